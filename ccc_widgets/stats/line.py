"""The straight line that predicts y from x."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.columns import LARGEST
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate, Interval
from ccc_widgets.stats.lines.deming import deming, weighted_deming
from ccc_widgets.stats.lines.least_squares import least_squares
from ccc_widgets.stats.lines.passing_bablok import (
    classic_intercept_interval,
    heavily_tied,
    passing_bablok,
)
from ccc_widgets.stats.lines.straight import Line
from ccc_widgets.stats.options import check_choice, check_level, check_number
from ccc_widgets.stats.paired_result import PairedResult, about, estimate_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry

LINE_METHODS = {
    "ols": "Least-squares",
    "deming": "Deming",
    "weighted_deming": "Weighted Deming",
    "passing_bablok": "Passing-Bablok",
}


@dataclass(frozen=True, repr=False, kw_only=True)
class LineFit(PairedResult):
    """The line y = intercept + slope * x."""

    slope: Estimate
    intercept: Estimate
    method: str
    _line: Line

    @property
    def title(self) -> str:
        return f"{LINE_METHODS[self.method]} line of {self.y_name} on {self.x_name}"

    @property
    def pending(self) -> bool:
        """True until the costly work behind the band and all intervals has been done."""
        return self._line.pending

    def entries(self) -> list[Entry]:
        return [
            Entry("intercept", "Intercept", self.intercept),
            Entry("slope", "Slope", self.slope),
        ]

    def predict(self, levels: Floats) -> Floats:
        """The height of the line at these values of x."""
        return self._line.at(levels)

    def band(self, levels: Floats) -> tuple[Floats, Floats]:
        """The lower and upper edges of the line's pointwise confidence band."""
        return self._line.band(levels)

    def bias_at(self, level: float) -> Estimate:
        """The predicted y minus the level: how far y reads high at a decision level of x."""
        level, line = check_number(level, "level", -LARGEST, LARGEST, closed=True), self._line
        value = line.height - level + line.slope * (level - line.centre)
        return self.estimate(value, _when_ready(line, partial(line.interval_at, level, level)))

    def bias_entries(self, levels: Iterable[float]) -> list[Entry]:
        """A row for the bias at each decision level."""
        label = f"{self.y_name} − {self.x_name} at"
        return [Entry(f"bias_at_{v:.12g}", f"{label} {v:.12g}", self.bias_at(v)) for v in levels]


def fit_line(
    x: ArrayLike,
    y: ArrayLike,
    *,
    method: str = "ols",
    error_ratio: float = 1.0,
    classic_intercept: bool = False,
    subject: object = None,
    confidence_level: float = 0.95,
) -> LineFit:
    """The line of y on x, by one of four methods.

    - "ols": least squares, for an x without error; t intervals on n - 2 degrees of freedom.
    - "deming": errors of constant size in both; `error_ratio` is x's error variance over y's.
    - "weighted_deming": errors in proportion to the level. Both have jackknife intervals.
    - "passing_bablok": a median of slopes, which resists outliers; rank intervals. The
      intercept's allows for the error of the median. `classic_intercept` leaves that out, as
      the 1983 paper does, which is too narrow for data that reach down to zero.

    With `subject`, intervals are a jackknife over the subjects; Passing-Bablok then has none.
    Raises `NotEstimable` if the line is vertical or does not exist.

    >>> print(fit_line([10, 20, 30, 40, 50], [11, 19, 33, 41, 51]).slope)
    1.02 (95% CI 0.86 to 1.18)
    """
    return estimate_line(
        Pairs.of(x, y, subject),
        method=check_choice(method, "method", LINE_METHODS),
        error_ratio=check_number(error_ratio, "error_ratio", 0, math.inf),
        classic_intercept=classic_intercept,
        confidence_level=check_level(confidence_level),
    )


def estimate_line(
    pairs: Pairs,
    *,
    method: str = "ols",
    error_ratio: float = 1.0,
    classic_intercept: bool = False,
    confidence_level: float = 0.95,
) -> LineFit:
    """The line through validated pairs."""
    if pairs.moments.var_x == 0:
        raise NotEstimable(f"No line can be fitted, because {pairs.x_name} is constant.")
    ranks = method == "passing_bablok"
    if ranks:
        line = passing_bablok(pairs, confidence_level)
    elif method == "ols":
        line = least_squares(pairs, confidence_level)
    else:
        fit = {"deming": deming, "weighted_deming": weighted_deming}[method]
        line = fit(pairs, error_ratio, confidence_level)

    notes: tuple[str, ...] = ()
    if ranks and pairs.subjects:
        notes = (
            "Passing-Bablok's intervals do not apply with several pairs per subject. "
            "Deming's line has intervals that allow for the subjects.",
        )
    elif ranks and heavily_tied(pairs.x):
        notes = (
            f"Many values of {pairs.x_name} are tied. On coarsely rounded readings Passing-Bablok "
            "favours round slopes such as 1, and its intervals can be too narrow. Compare Deming.",
        )
    elif pairs.n_units < 3:
        notes = ("There are no intervals, because they need at least 3 subjects.",)
    intercept_interval = (
        partial(classic_intercept_interval, line)
        if ranks and classic_intercept
        else partial(line.interval_at, 0.0)
    )
    estimate = partial(estimate_of, pairs, confidence_level=confidence_level)
    return LineFit(
        slope=estimate(line.slope, _when_ready(line, line.slope_interval)),
        intercept=estimate(line.intercept, _when_ready(line, intercept_interval)),
        method=method,
        _line=line,
        **about(pairs, confidence_level, notes),
    )


def _when_ready(line: Line, interval: Callable[[], Interval]) -> Interval | Callable[[], Interval]:
    return interval if line.pending else interval()
