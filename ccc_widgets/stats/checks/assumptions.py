"""What normal limits assume: one bias, one spread and normal differences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.bland_altman import check_options
from ccc_widgets.stats.checks.check import (
    FEWEST_UNITS,
    LEAST_TREND,
    SIGNIFICANCE,
    Check,
    Question,
    too_few,
)
from ccc_widgets.stats.checks.shape import independent_differences
from ccc_widgets.stats.digits import number_text
from ccc_widgets.stats.limits.scales import SCALES, levels_of, levels_vary
from ccc_widgets.stats.lines.least_squares import Trend, trend_of
from ccc_widgets.stats.moments import centred, mean_product, root_mean_square
from ccc_widgets.stats.paired_result import PairedResult, about
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry

LEAST_SKEWNESS, LEAST_KURTOSIS = 0.5, 1.0
_SHAPIRO_MOST = 5000
_ONE_LEVEL = "all pairs are at the same level"
_REGRESSION = "Use regression limits."


@dataclass(frozen=True, repr=False, kw_only=True)
class Assumptions(PairedResult):
    """What normal limits of agreement assume, checked on one scale."""

    proportional_bias: Check
    changing_spread: Check
    non_normality: Check
    scale: str

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.proportional_bias, self.changing_spread, self.non_normality

    @property
    def title(self) -> str:
        return f"Assumption checks of {SCALES[self.scale].title(self.x_name, self.y_name)}"

    def entries(self) -> list[Entry]:
        return [Entry(c.key, f"{c.title} (p value)", c.p_value, c.status) for c in self.checks]

    def grid(self) -> list[tuple[str, ...]]:
        rows = [(c.title, c.status, f"{c.finding} {c.next_step}".rstrip()) for c in self.checks]
        return [("", "Result", "Finding and next step"), *rows]

    def __repr__(self) -> str:
        lines = [f"[{check.status}] {check}" for check in self.checks]
        return "\n".join([self._caption(), *lines, *(f"Note: {note}" for note in self.notes)])


def check_assumptions(
    x: ArrayLike,
    y: ArrayLike,
    *,
    scale: str = "absolute",
    against: str = "mean",
    subject: object = None,
) -> Assumptions:
    """Look for proportional bias, a spread that changes with the level, and non-normality.

    The options are those of `bland_altman`.

    >>> x = [10, 20, 30, 40, 50]
    >>> check_assumptions(x, [1.05 * v for v in x]).proportional_bias.flagged
    True
    """
    options = check_options(scale=scale, against=against)
    return estimate_assumptions(Pairs.of(x, y, subject), **options)


def estimate_assumptions(
    pairs: Pairs, *, scale: str = "absolute", against: str = "mean"
) -> Assumptions:
    """The checks of validated pairs."""
    chosen, levels = SCALES[scale], levels_of(pairs, against)
    differences, noise = chosen.working(pairs), chosen.noise(pairs)
    bias, spread, shape = (
        Question("proportional_bias", "Proportional bias"),
        Question("changing_spread", "Changing spread"),
        Question("non_normality", "Non-normal differences"),
    )
    if obstacle := _obstacle(pairs, differences, noise):
        checks = [question.skipped(obstacle) for question in (bias, spread, shape)]
    elif not levels_vary(levels):
        checks = [bias.skipped(_ONE_LEVEL), spread.skipped(_ONE_LEVEL), _shape(shape, pairs, scale)]
    else:
        trend = trend_of(differences, levels, pairs.subjects)
        checks = [
            _bias(bias, pairs, trend, levels, scale, against),
            _spread(spread, pairs, trend, levels, scale),
            _shape(shape, pairs, scale),
        ]
    return Assumptions(
        proportional_bias=checks[0],
        changing_spread=checks[1],
        non_normality=checks[2],
        scale=scale,
        **about(pairs, 1 - SIGNIFICANCE),
    )


def _obstacle(pairs: Pairs, differences: Floats, noise: float) -> str | None:
    if pairs.n_units < FEWEST_UNITS:
        return too_few(pairs)
    return (
        "the differences are all equal"
        if root_mean_square(centred(differences)[1]) <= noise
        else None
    )


def _other_scale(pairs: Pairs, scale: str) -> str:
    """A step to offer before regression limits, if the data allow it."""
    if scale != "absolute":
        return "Try the absolute scale, or use regression limits."
    positive = min(pairs.x.min(), pairs.y.min()) > 0
    return "Try the percent or ratio scale, or use regression limits." if positive else _REGRESSION


def _bias(
    question: Question, pairs: Pairs, trend: Trend, levels: Floats, scale: str, against: str
) -> Check:
    chosen, ends = SCALES[scale], np.array([levels.min(), levels.max()])
    first, last = map(number_text, chosen.shown(trend.line.at(ends)).tolist())
    step = f"{_other_scale(pairs, scale)} A fitted line gives the bias at each decision level."
    if against == "reference":
        step = f"Error in {pairs.x_name} alone causes such a trend: check against the mean. {step}"
    return question.answer(
        trend.p_value,
        trend.explained >= LEAST_TREND * trend.scatter,
        none="There is no clear sign that the bias changes with the level",
        found=f"The bias of {chosen.title(pairs.x_name, pairs.y_name)} goes from {first} at the "
        f"lowest level to {last} at the highest",
        step=step,
    )


def _spread(question: Question, pairs: Pairs, bias: Trend, levels: Floats, scale: str) -> Check:
    if bias.scatter <= SCALES[scale].noise(pairs):
        return question.skipped("the differences lie exactly on a line")
    trend = trend_of(np.abs(bias.residuals), levels, pairs.subjects)
    grows = trend.line.slope > 0
    return question.answer(
        trend.p_value,
        trend.explained >= LEAST_TREND * trend.line.height,
        none="There is no clear sign that the spread changes with the level",
        found=f"The differences scatter {'more' if grows else 'less'} widely at higher levels",
        step=_other_scale(pairs, scale) if grows == (scale == "absolute") else _REGRESSION,
    )


def _shape(question: Question, pairs: Pairs, scale: str) -> Check:
    values = centred(independent_differences(pairs, scale))[1]
    what = "The subjects' mean differences" if pairs.subjects else "The differences"
    if (size := root_mean_square(values)) <= SCALES[scale].noise(pairs):
        return question.skipped(f"{what.lower()} are all equal")
    values /= size
    squares = values * values
    skewness, kurtosis = mean_product(squares, values), mean_product(squares, squares) - 3
    if len(values) <= _SHAPIRO_MOST:
        from scipy import stats

        p_value = float(stats.shapiro(values).pvalue)
    else:  # Jarque and Bera's test, whose large-sample form is sound by now.
        p_value = float(special.chdtrc(2, len(values) * (skewness**2 + kurtosis**2 / 4) / 6))
    if abs(skewness) >= LEAST_SKEWNESS:
        shape = f"trail off toward {'high' if skewness > 0 else 'low'} values"
    elif abs(kurtosis) >= LEAST_KURTOSIS:
        shape = "have more extreme values than normal" if kurtosis > 0 else "are flat or two-humped"
    else:
        shape = "depart from a normal distribution"
    remedy = "try another scale" if pairs.subjects else "use percentile limits"
    return question.answer(
        p_value,
        abs(skewness) >= LEAST_SKEWNESS or abs(kurtosis) >= LEAST_KURTOSIS,
        none=f"{what} are consistent with a normal distribution",
        found=f"{what} {shape}",
        step=f"Look for outliers and for the other two faults first. If it remains, {remedy}.",
    )
