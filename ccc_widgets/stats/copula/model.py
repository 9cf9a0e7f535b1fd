"""Fitting the copula agreement model (Aravind and Nawarathna 2017)."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.cautions import limitations, misfits
from ccc_widgets.stats.copula.diagnostics import check_copula, check_marginal
from ccc_widgets.stats.copula.distribution import check_proportion
from ccc_widgets.stats.copula.inference import infer, influences_of
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS, MIN_PAIRS, Joint
from ccc_widgets.stats.copula.result import CopulaModel
from ccc_widgets.stats.copula.rivals import selection_variances
from ccc_widgets.stats.copula.screening import screen
from ccc_widgets.stats.copula.selection import CRITERIA, Selection, chosen, ranked
from ccc_widgets.stats.copula.solve import quietly
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import UNIT_ENDS, Estimate, Interval
from ccc_widgets.stats.lin import lin_value
from ccc_widgets.stats.options import check_choice, check_level
from ccc_widgets.stats.paired_result import about, estimate_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.tdi import estimate_tdi

MAX_PAIRS = 2_000_000
_BOUNDED = ("ccc", "tau", "copula.rho")


def fit_copula_model(
    x: ArrayLike,
    y: ArrayLike,
    *,
    criterion: str = "aic",
    marginal_x: str | None = None,
    marginal_y: str | None = None,
    copula: str | None = None,
    proportion: float = 0.9,
    confidence_level: float = 0.95,
) -> CopulaModel:
    """Agreement of skewed or heteroscedastic pairs, from two marginals joined by a copula.

    Each marginal ('normal', 'gamma', 'lognormal', 'weibull' or 'logistic') is fitted by maximum
    likelihood, and then the copula ('frank', 'clayton', 'gumbel', 'joe', 'normal' or 'student')
    on the fitted probabilities. A family that is not named is chosen by `criterion`, 'aic' or
    'bic'. The model's CCC has a lower bound and its TDI, the `proportion` quantile of |x - y|, an
    upper one; the two hold together at `confidence_level` (Aravind and Nawarathna 2017, J Med
    Stat Inform 5:3), and allow for the choice of families. The `notes` say when the model fits
    poorly.

    Raises `NotEstimable` for under 5 or over 2,000,000 pairs, a constant set, perfect
    dependence, or a named family that cannot apply.

    >>> from ccc_widgets import CopulaDistribution
    >>> x, y = CopulaDistribution("gumbel", 0.6).sample(200, rng=1)
    >>> model = fit_copula_model(x, y)
    >>> model.copula.family, str(model.ccc)
    ('gumbel', '0.772 (95% CI at least 0.697)')
    """
    return estimate_copula_model(
        Pairs.of(x, y),
        criterion=check_choice(criterion, "criterion", CRITERIA),
        marginal_x=_check_family(marginal_x, "marginal_x", MARGINALS),
        marginal_y=_check_family(marginal_y, "marginal_y", MARGINALS),
        copula=_check_family(copula, "copula", COPULAS),
        proportion=check_proportion(proportion),
        confidence_level=check_level(confidence_level),
    )


@quietly
def estimate_copula_model(
    pairs: Pairs,
    *,
    criterion: str = "aic",
    marginal_x: str | None = None,
    marginal_y: str | None = None,
    copula: str | None = None,
    proportion: float = 0.9,
    confidence_level: float = 0.95,
) -> CopulaModel:
    """The copula model of validated pairs. Other options on the same pairs reuse its fits."""
    _require_suitable(pairs)
    selection = pairs.shared(Selection)
    xs, ys = (ranked(side.candidates, criterion) for side in (selection.x, selection.y))
    first = chosen(xs, marginal_x, f"marginal of {pairs.x_name}")
    second = chosen(ys, marginal_y, f"marginal of {pairs.y_name}")
    candidates, copulas = selection.copulas(first.family, second.family)
    ranking = ranked(candidates, criterion)
    link = chosen(ranking, copula, "copula")
    marginals = selection.x.marginals[first.family], selection.y.marginals[second.family]
    joint = Joint(*marginals, copulas[link.family])
    influences, checks = pairs.shared(_Latest).of(selection, joint)
    parts = ("x", marginal_x, xs), ("y", marginal_y, ys), ("copula", copula, ranking)
    open_choices = {part: fits for part, named, fits in parts if named is None}
    added = selection_variances(selection, joint, open_choices, proportion)
    found = infer(joint, influences, proportion, confidence_level, added=added)

    def estimate(key: str) -> Estimate:
        uncertain = found.estimates[key]
        interval: Interval
        if key in found.bounds:
            bound = found.bounds[key].item()
            interval = (bound, None) if key == "ccc" else (None, bound)
        else:
            low, high = uncertain.interval(confidence_level)
            interval = low.item(), high.item()
        plain = estimate_of(pairs, uncertain.quantity.value.item(), interval, confidence_level)
        return replace(plain, landmarks=UNIT_ENDS) if key in _BOUNDED else plain

    sizes, tdi = np.abs(pairs.differences), estimate("tdi")
    model = CopulaModel(
        marginal_x=first,
        marginal_y=second,
        copula=link,
        marginal_x_candidates=xs,
        marginal_y_candidates=ys,
        copula_candidates=ranking,
        criterion=criterion,
        proportion=proportion,
        ccc=estimate("ccc"),
        tdi=tdi,
        tdi_normal=estimate("tdi_normal"),
        parameters={key: estimate(key) for key in found.estimates if key not in found.bounds},
        standard_errors={key: each.standard_error.item() for key, each in found.estimates.items()},
        sample_ccc=lin_value(pairs.moments),
        sample_tdi=estimate_tdi(pairs, proportion=proportion, method="empirical").value,
        within_tdi=float(np.mean(sizes <= tdi.value)) if tdi.value > 0 else math.nan,
        screening=pairs.shared(screen),
        **checks,
        level_range=(float(pairs.means.min()), float(pairs.means.max())),
        _joint=joint,
        **about(pairs, confidence_level),
    )
    problems = tuple(misfits(model))
    return replace(model, poor_fit=bool(problems), notes=(*problems, *limitations(model)))


class _Latest:
    """The work on every pair for the latest choice of families. Only one is kept: it is large."""

    def __init__(self, pairs: Pairs) -> None:
        self._copula: object = None

    def of(self, selection: Selection, joint: Joint) -> tuple[Floats, dict[str, Any]]:
        if joint.copula is not self._copula:  # Each pair of marginals has its own copulas.
            checks = {
                "check_x": check_marginal(selection.x, joint.x.family),
                "check_y": check_marginal(selection.y, joint.y.family),
                "check_copula": check_copula(selection, joint),
            }
            self._work = influences_of(joint, selection.x.values, selection.y.values), checks
            self._copula = joint.copula
        return self._work


def _check_family(family: object, argument: str, families: Collection[str]) -> str | None:
    return None if family is None else check_choice(family, argument, families)


def _require_suitable(pairs: Pairs) -> None:
    if pairs.subjects is not None:
        raise NotEstimable(
            "The copula model treats the rows as independent, so it does not apply to several "
            "pairs from each subject."
        )
    if not MIN_PAIRS <= pairs.n <= MAX_PAIRS:
        raise NotEstimable(
            f"The copula model needs {MIN_PAIRS} to {MAX_PAIRS:,} complete pairs; got {pairs.n:,}."
        )
    m = pairs.moments
    for name, variance in ((pairs.x_name, m.var_x), (pairs.y_name, m.var_y)):
        if variance == 0:
            raise NotEstimable(f"No marginal can be fitted to {name}, because it is constant.")
    if abs(m.cov) / (m.sd_x * m.sd_y) > 1 - 1e-12:
        raise NotEstimable(
            "No copula can be fitted: the pairs lie on a straight line, so the dependence is "
            "perfect."
        )
