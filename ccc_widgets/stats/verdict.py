"""Whether the limits of agreement lie within the user's acceptance limits."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ccc_widgets.stats.acceptance import AcceptanceLimits
from ccc_widgets.stats.arrays import Flags, Floats
from ccc_widgets.stats.bland_altman import BlandAltman, check_options, estimate_bland_altman
from ccc_widgets.stats.digits import number_text, percent_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.limits.models import WITHIN_LIMITS
from ccc_widgets.stats.limits.scales import levels_of
from ccc_widgets.stats.moments import ROUNDING
from ccc_widgets.stats.paired_result import PairedResult, about
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry

ACCEPTABLE, NOT_ACCEPTABLE, INCONCLUSIVE = "acceptable", "not acceptable", "inconclusive"
_OTHER_MODEL = "Look at the assumption checks, and try another scale or other limits."


@dataclass(frozen=True, repr=False, kw_only=True)
class Verdict(PairedResult):
    """The decision on one new method, over the range of levels in the data."""

    outcome: str
    """ "acceptable", "not acceptable" or "inconclusive"."""
    reason: str
    acceptance: AcceptanceLimits
    agreement: BlandAltman
    n_outside: int
    """Pairs whose own difference is beyond the acceptance limits."""

    @property
    def title(self) -> str:
        return f"Agreement of {self.y_name} with {self.x_name} is {self.outcome}. {self.reason}"

    def entries(self) -> list[Entry]:
        outside = Entry("n_outside", "Pairs outside the acceptance limits", self.n_outside)
        return [*self.agreement.entries()[:3], outside]


def judge_agreement(
    x: ArrayLike,
    y: ArrayLike,
    acceptance: AcceptanceLimits,
    *,
    subject: object = None,
    **options: Any,
) -> Verdict:
    """Compare the confidence bounds of the limits of agreement with acceptance limits.

    The outcome is "acceptable" if the outer bounds are within them at every level of the data,
    "not acceptable" if an inner bound is beyond them, and otherwise "inconclusive". It is also
    inconclusive if the pairs themselves contradict the fitted limits. The other options are
    those of `bland_altman`.

    >>> x, y = [10, 20, 30, 40, 50], [11, 19, 33, 41, 51]
    >>> [judge_agreement(x, y, AcceptanceLimits(absolute=a)).outcome for a in (1, 5, 12)]
    ['not acceptable', 'inconclusive', 'acceptable']
    """
    if not isinstance(acceptance, AcceptanceLimits):
        raise DataError(
            f"acceptance must be such as AcceptanceLimits(absolute=5); got {acceptance!r:.60}."
        )
    checked = check_options(**options)
    return estimate_verdict(Pairs.of(x, y, subject), acceptance=acceptance, **checked)


def estimate_verdict(pairs: Pairs, *, acceptance: AcceptanceLimits, **options: Any) -> Verdict:
    """The verdict on validated pairs. The options are those of `estimate_bland_altman`."""
    agreement = estimate_bland_altman(pairs, **options)
    slack = ROUNDING * np.abs(pairs.x)
    outside = np.abs(pairs.differences) - slack > acceptance.allowance(pairs.means)
    outcome, reason = _decide(pairs, agreement, acceptance, outside)
    return Verdict(
        outcome=outcome,
        reason=reason,
        acceptance=acceptance,
        agreement=agreement,
        n_outside=int(np.count_nonzero(outside)),
        **about(pairs, agreement.confidence_level),
    )


def _decide(
    pairs: Pairs, agreement: BlandAltman, acceptance: AcceptanceLimits, outside: Flags
) -> tuple[str, str]:
    # Flat limits do not depend on the axis, so their verdict must not.
    against = agreement.against if agreement.limits == "regression" else "mean"
    levels = levels_of(pairs, against)
    grid = acceptance.grid(levels.min(), levels.max(), against)
    least, most = acceptance.allowed(grid, scale=agreement.scale, against=against)
    _, lower, upper = agreement.curves(grid)
    passes = (lower.low >= least) & (upper.high <= most)
    too_low, too_high = lower.high < least, upper.low > most
    fails = too_low | too_high
    named = f"the acceptance limits ({acceptance})"
    sure = f"With {percent_text(agreement.confidence_level)} confidence"
    tail = 1 - agreement.confidence_level

    if passes.all():
        if where := _contradiction(pairs, outside, levels, tail):
            return INCONCLUSIVE, (
                f"The limits of agreement are within {named}, but too many pairs{where} are not, "
                f"so the limits describe the data badly. {_OTHER_MODEL}"
            )
        span = f"{number_text(grid[0])} to {number_text(grid[-1])}"
        return ACCEPTABLE, (
            f"{sure}, both limits of agreement are within {named} at levels from {span}."
        )
    if fails.any():
        side = (
            "the lower limit of agreement is"
            if too_low.any()
            else "the upper limit of agreement is"
        )
        which = "both limits of agreement are" if too_low.any() and too_high.any() else side
        if fails.all():
            return NOT_ACCEPTABLE, f"{sure}, {which} beyond {named}."
        # A failure at some levels only may come from a model that does not hold there.
        there = np.interp(levels, grid, fails) >= 0.5
        where = _stretches(grid, fails)
        if _too_many(pairs, outside, there, (1 - WITHIN_LIMITS) / 2, tail):
            return NOT_ACCEPTABLE, f"{sure}, {which} beyond {named} {where}."
        return INCONCLUSIVE, (
            f"As fitted, {which} beyond {named} {where}, but the pairs there do not confirm it. "
            "Measure more samples at those levels, or try another scale."
        )
    if np.isnan(upper.high).any():
        return INCONCLUSIVE, "The limits of agreement have no confidence bounds. Use normal limits."
    inside = ((lower.value >= least) & (upper.value <= most)).all()
    finding = (
        f"The limits of agreement are within {named}, but their confidence intervals reach beyond"
        if inside
        else f"A limit of agreement is beyond {named}, but its confidence interval reaches within"
    )
    return (
        INCONCLUSIVE,
        f"{finding}. More {'subjects' if pairs.subjects else 'pairs'} may settle it.",
    )


def _contradiction(pairs: Pairs, outside: Flags, levels: Floats, tail: float) -> str | None:
    """Where clearly more than 5% of pairs are outside: anywhere, or in an end fifth of them."""
    if not outside.any():
        return None
    low, high = np.quantile(levels, [0.2, 0.8])
    parts = {" at low levels": levels <= low, " at high levels": levels >= high}
    parts[" overall"] = np.ones(pairs.n, bool)
    rate, each = 1 - WITHIN_LIMITS, tail / len(parts)
    return next(
        (k for k, part in parts.items() if _too_many(pairs, outside, part, rate, each)), None
    )


def _too_many(pairs: Pairs, outside: Flags, part: Flags, rate: float, tail: float) -> bool:
    """A one-sided binomial test, in which a subject counts as one trial."""
    trials, count = float(np.count_nonzero(part)), float(np.count_nonzero(outside & part))
    if count and pairs.subjects:
        sizes = pairs.subjects.sums(part)
        shares = pairs.subjects.sums(outside & part)[sizes > 0] / sizes[sizes > 0]
        trials, count = len(shares), float(shares.sum())
    return count > 0 and bool(special.betainc(count, trials - count + 1, rate) < tail)


def _stretches(grid: Floats, chosen: Flags) -> str:
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2)
    spans = (
        dict.fromkeys(map(number_text, grid[[start, stop - 1]].tolist())) for start, stop in edges
    )
    return "at levels of " + " and of ".join(" to ".join(span) for span in spans)
