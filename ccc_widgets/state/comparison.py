"""The options of a method comparison."""

import math
from collections.abc import Iterable
from typing import Any

from traitlets import HasTraits

from ccc_widgets.state.traits import Checked, Choice, Number
from ccc_widgets.stats.acceptance import AcceptanceLimits
from ccc_widgets.stats.bland_altman import LIMITS
from ccc_widgets.stats.columns import LARGEST
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.limits.models import INTERVALS
from ccc_widgets.stats.limits.scales import AXES, SCALES
from ccc_widgets.stats.line import LINE_METHODS
from ccc_widgets.stats.options import check_number
from ccc_widgets.stats.subjects import TRUE_VALUES
from ccc_widgets.stats.tdi import TDI_METHODS

MOST_LEVELS = 20


def _positive(value: object, name: str) -> float:
    return check_number(value, name, 0, math.inf)


def _percent(value: object, name: str) -> float:
    return check_number(value, name, 0, 200)


def _levels(value: Any, name: str) -> tuple[float, ...]:
    listed = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if len(listed) > MOST_LEVELS:
        raise DataError(f"{name} has {len(listed):,} values; the limit is {MOST_LEVELS}.")
    return tuple(
        dict.fromkeys(check_number(v, f"each of {name}", -LARGEST, LARGEST) for v in listed)
    )


class ComparisonOptions(HasTraits):
    """Each trait has the meaning of the functions' option of the same name."""

    scale = Choice("absolute", SCALES, "Differences as they are, in percent, or as ratios.")
    limits = Choice("normal", LIMITS, "How the limits of agreement are estimated.")
    interval = Choice("exact", INTERVALS, "The confidence interval of normal limits.")
    against = Choice("mean", AXES, "The horizontal axis of the Bland-Altman plot.")
    true_value = Choice("varying", TRUE_VALUES, "What a subject's true value does between pairs.")

    acceptable_difference = Checked[float | None](
        None, _positive, "The largest acceptable |x − y|."
    )
    acceptable_percent = Checked[float | None](
        None, _percent, "The same in percent of a pair's mean. If both are set, the larger holds."
    )
    power = Number(0.8, 0.5, 0.99, "The chance of success for which a study's size is given.")

    line_method = Choice("ols", LINE_METHODS, "The fitted line of the concordance plot.")
    error_ratio = Checked(1.0, _positive, "For Deming's lines, x's error variance over y's.")
    decision_levels = Checked[tuple[float, ...]](
        (), _levels, "Values of x at which to give the bias."
    )

    proportion = Number(0.9, 0.5, 0.99, "The proportion of differences that the TDI covers.")
    tdi_method = Choice("normal", TDI_METHODS, "How the TDI and the coverage are estimated.")
    tolerance = Checked[float | None](None, _positive, "The tolerance of the coverage probability.")

    @property
    def acceptance(self) -> AcceptanceLimits | None:
        """The acceptance limits, if any are set."""
        absolute, percent = self.acceptable_difference, self.acceptable_percent
        return AcceptanceLimits(absolute=absolute, percent=percent) if absolute or percent else None

    @property
    def acceptable_on_scale(self) -> float | None:
        """The acceptance limit that is in the units of the present scale, if one is set."""
        return {"absolute": self.acceptable_difference, "percent": self.acceptable_percent}.get(
            self.scale
        )

    def options(self, *names: str) -> dict[str, Any]:
        """These traits and the confidence level, as keywords for an estimator."""
        return {name: getattr(self, name) for name in (*names, "confidence_level")}
