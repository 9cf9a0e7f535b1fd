"""Passing and Bablok's line (1983, J Clin Chem Clin Biochem 21:709)."""

import math
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, Ints
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.lines.inversions import count_inversions, stable_order
from ccc_widgets.stats.lines.slopes import Slopes
from ccc_widgets.stats.lines.straight import NO_MARGINS, Line
from ccc_widgets.stats.moments import ROUNDING
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import normal_multiplier, quantile_bounds


def passing_bablok(pairs: Pairs, confidence_level: float) -> Line:
    """The shifted median of all slopes, through the median of y - slope × x."""
    ranked = _Ranked(pairs.x, pairs.y)
    slope = ranked.slope(0)
    if not math.isfinite(slope):
        raise NotEstimable(
            f"The Passing-Bablok line is vertical, because {pairs.x_name} has too many ties or "
            f"is too weakly related to {pairs.y_name}. Use least squares."
        )
    centre = float(np.median(pairs.x))
    height = float(np.median(pairs.y - slope * (pairs.x - centre)))
    if pairs.subjects:
        return Line(centre, height, slope, NO_MARGINS)
    return Line(centre, height, slope, partial(_margins, pairs, ranked, centre, confidence_level))


def heavily_tied(x: Floats) -> bool:
    """Whether over 1% of all slopes are lost to ties, a sign of coarsely rounded readings."""
    return _tied(np.diff(np.sort(x)) == 0) > 0.01 * math.comb(len(x), 2) + 1


@dataclass(frozen=True)
class RankMargins:
    """The slope's rank interval, and what it and the median's own error do to the height."""

    slope_changes: tuple[float, float]
    height_changes: tuple[float, float]
    """How the height at the centre changes when the slope goes to each of its bounds."""
    median_margins: tuple[float, float]
    correlation: float
    """Between the errors of the median and the slope. It arises if the spread grows with x."""

    def of_slope(self) -> tuple[float, float]:
        return -self.slope_changes[0], self.slope_changes[1]

    def from_slope(self, offsets: Floats) -> tuple[Floats, Floats, Floats]:
        """The height's margins if only the slope were uncertain, as in the 1983 paper.

        The third array is 1 where a steeper slope raises the height, and -1 where it lowers it.
        """
        if not all(map(math.isfinite, self.slope_changes)):
            return np.full(offsets.shape, np.inf), np.full(offsets.shape, np.inf), 0 * offsets
        changes = np.array(self.height_changes)[:, None] + np.outer(self.slope_changes, offsets)
        below, above = -changes.min(axis=0, initial=0), changes.max(axis=0, initial=0)
        return below, above, np.sign(changes[1] - changes[0])

    def of_height(self, offsets: Floats) -> tuple[Floats, Floats]:
        *by_slope, direction = self.from_slope(offsets)
        below, above = (
            np.hypot(a + self.correlation * direction * b, math.sqrt(1 - self.correlation**2) * b)
            if math.isfinite(b)
            else np.full(offsets.shape, np.inf)
            for a, b in zip(by_slope, self.median_margins, strict=True)
        )
        return below, above


def classic_intercept_interval(line: Line) -> tuple[float, float]:
    """The intercepts at the slope's two bounds."""
    if not isinstance(line.margins, RankMargins):
        return math.nan, math.nan
    below, above, _ = line.margins.from_slope(np.array([-line.centre]))
    return line.intercept - float(below[0]), line.intercept + float(above[0])


class _Signs(NamedTuple):
    """Counts of the slopes among some points."""

    order: Ints
    identical: int
    finite: int
    score: int
    """Kendall's S: finite rising slopes less falling ones."""

    @classmethod
    def of(cls, x: Floats, y: Floats) -> "_Signs":
        order, n = _by_x_then_y(x, y), len(x)
        same_x = np.diff(x[order]) == 0
        identical = _tied(same_x & (np.diff(y[order]) == 0))
        finite = n * (n - 1) // 2 - _tied(same_x)
        level = _tied(np.diff(np.sort(y)) == 0) - identical
        falling = count_inversions(stable_order(y[order]))
        return cls(order, identical, finite, finite - level - 2 * falling)


class _Ranked:
    """All slopes in order. The median moves up a place for each below -1, and half for each -1."""

    def __init__(self, x: Floats, y: Floats) -> None:
        n = len(x)
        x, y = _merged(x, np.abs(x)), _merged(y, np.abs(y))
        signs = _Signs.of(x, y)
        # A falling relation is fitted as its mirror image.
        self._sign = -1 if signs.score < 0 else 1
        order = signs.order if self._sign > 0 else _by_x_then_y(x, -y)
        x, y, identical = x[order], self._sign * y[order], signs.identical
        sums = _merged(x + y, np.abs(x) + np.abs(y))
        steeper = count_inversions(stable_order(sums))
        minus_one = _tied(np.diff(np.sort(sums)) == 0) - identical
        self._twice_middle = n * (n - 1) // 2 - identical + 2 * steeper + minus_one - 1
        self._slopes = Slopes(x, y, signs.finite)
        self._found: dict[int, float] = {}

    def slope(self, half_places: int) -> float:
        """The slope this many half places above the shifted median."""
        twice = self._twice_middle + self._sign * half_places
        return self._sign * (self._at(twice // 2) + self._at((twice + 1) // 2)) / 2 + 0.0

    def _at(self, rank: int) -> float:
        if rank not in self._found:
            self._found[rank] = self._slopes.select(rank)
        return self._found[rank]


def _margins(pairs: Pairs, ranked: _Ranked, centre: float, confidence_level: float) -> RankMargins:
    n, offsets = pairs.n, pairs.x - centre
    score_sd = math.sqrt(n * (n - 1) * (2 * n + 5) / 18)
    reach = round(normal_multiplier(confidence_level) * score_sd)
    slope, low, high = (ranked.slope(places) for places in (0, -reach, reach))
    residuals = pairs.y - slope * offsets
    height = float(np.median(residuals))
    under, over = quantile_bounds(np.sort(residuals), 0.5, (1 - confidence_level) / 2)
    at_low, at_high = (
        float(np.median(pairs.y - bound * offsets)) - height if math.isfinite(bound) else math.nan
        for bound in (low, high)
    )
    # The median follows the sum of the residuals' signs, and the slope their Kendall's S with x.
    # In the covariance of the two, slopes that cross the line cancel.
    residuals = _merged(residuals, 4 * (np.abs(pairs.y) + np.abs(slope * pairs.x)))
    sides = np.sign(residuals - np.median(residuals))
    upper, lower = (_Signs.of(pairs.x[sides == s], residuals[sides == s]).score for s in (1, -1))
    correlation = min(max(2 * (upper - lower) / (math.sqrt(n) * score_sd), -1), 1)
    return RankMargins(
        (low - slope, high - slope), (at_low, at_high), (height - under, over - height), correlation
    )


def _merged(values: Floats, sizes: Floats) -> Floats:
    """Make values equal that differ only by the rounding of numbers of these sizes."""
    order = np.argsort(values)
    ordered, sizes = values[order], sizes[order]
    new = np.append(True, np.diff(ordered) > ROUNDING * np.maximum(sizes[1:], sizes[:-1]))
    merged = np.empty_like(values)
    merged[order] = ordered[new][np.cumsum(new) - 1]
    return merged


def _by_x_then_y(x: Floats, y: Floats) -> Ints:
    by_y = np.argsort(y)
    return by_y[stable_order(x[by_y])]


def _tied(same_as_previous: Flags) -> int:
    """The number of pairs within runs of equal values."""
    runs = np.diff(np.flatnonzero(np.concatenate([[True], ~same_as_previous, [True]])))
    return int((runs * (runs - 1) // 2).sum())
