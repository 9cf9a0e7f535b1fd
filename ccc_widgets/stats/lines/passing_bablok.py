"""Passing and Bablok's line (1983, J Clin Chem Clin Biochem 21:709)."""

import math
from dataclasses import dataclass
from functools import partial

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


@dataclass(frozen=True)
class RankMargins:
    """The slope's rank interval, and what it and the median's own error do to the height."""

    slope_changes: tuple[float, float]
    height_changes: tuple[float, float]
    """How the height at the centre changes when the slope goes to each of its bounds."""
    median_margins: tuple[float, float]

    def of_slope(self) -> tuple[float, float]:
        return -self.slope_changes[0], self.slope_changes[1]

    def from_slope(self, offsets: Floats) -> tuple[Floats, Floats]:
        """The margins of the height if only the slope were uncertain, as in the 1983 paper."""
        if not all(map(math.isfinite, self.slope_changes)):
            return np.full(offsets.shape, np.inf), np.full(offsets.shape, np.inf)
        first, second = (
            height + slope * offsets
            for height, slope in zip(self.height_changes, self.slope_changes, strict=True)
        )
        return -np.minimum(np.minimum(first, second), 0), np.maximum(np.maximum(first, second), 0)

    def of_height(self, offsets: Floats) -> tuple[Floats, Floats]:
        below, above = self.from_slope(offsets)
        return np.hypot(below, self.median_margins[0]), np.hypot(above, self.median_margins[1])


def classic_intercept_interval(line: Line) -> tuple[float, float]:
    """The intercepts at the slope's two bounds."""
    if not isinstance(line.margins, RankMargins):
        return math.nan, math.nan
    below, above = line.margins.from_slope(np.array([-line.centre]))
    return line.intercept - float(below[0]), line.intercept + float(above[0])


class _Ranked:
    """All slopes in order. The median moves up a place for each below -1, and half for each -1."""

    def __init__(self, x: Floats, y: Floats) -> None:
        n = len(x)
        x, y = _merged(x, np.abs(x)), _merged(y, np.abs(y))
        order = _by_x_then_y(x, y)
        same_x = np.diff(x[order]) == 0
        identical = _tied(same_x & (np.diff(y[order]) == 0))
        finite = n * (n - 1) // 2 - _tied(same_x)
        level = _tied(np.diff(np.sort(y)) == 0) - identical
        falling = count_inversions(stable_order(y[order]))
        # A falling relation is fitted as its mirror image.
        self._sign = -1 if 2 * falling > finite - level else 1
        if self._sign < 0:
            y = -y
            order = _by_x_then_y(x, y)
        x, y = x[order], y[order]
        sums = _merged(x + y, np.abs(x) + np.abs(y))
        steeper = count_inversions(stable_order(sums))
        minus_one = _tied(np.diff(np.sort(sums)) == 0) - identical
        self._twice_middle = n * (n - 1) // 2 - identical + 2 * steeper + minus_one - 1
        self._slopes = Slopes(x, y, finite)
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
    reach = round(normal_multiplier(confidence_level) * math.sqrt(n * (n - 1) * (2 * n + 5) / 18))
    slope, low, high = (ranked.slope(places) for places in (0, -reach, reach))
    residuals = np.sort(pairs.y - slope * offsets)
    height = float(np.median(residuals))
    under, over = quantile_bounds(residuals, 0.5, (1 - confidence_level) / 2)
    at_low, at_high = (
        float(np.median(pairs.y - bound * offsets)) - height if math.isfinite(bound) else math.nan
        for bound in (low, high)
    )
    return RankMargins(
        (low - slope, high - slope), (at_low, at_high), (height - under, over - height)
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
