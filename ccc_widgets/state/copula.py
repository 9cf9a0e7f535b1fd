"""The options of the copula model."""

from functools import partial

from traitlets import HasTraits

from ccc_widgets.state.traits import Checked, Choice, check_switch
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.stats.copula.selection import CRITERIA
from ccc_widgets.stats.options import check_choice

STEPS = ("spread", "marginals", "transform", "copula", "agreement")

_marginal = partial(check_choice, choices=MARGINALS)


class CopulaOptions(HasTraits):
    """A family that is None is chosen by the criterion."""

    criterion = Choice("aic", CRITERIA, "How the families are ranked.")
    marginal_x = Checked[str | None](None, _marginal, "The distribution of x.")
    marginal_y = Checked[str | None](None, _marginal, "The distribution of y.")
    copula = Checked[str | None](None, partial(check_choice, choices=COPULAS), "The copula.")
    copula_step = Choice("spread", STEPS, "The step of the analysis that its tab shows.")
    report_copula = Checked(False, check_switch, "Whether reports and frames include the model.")
