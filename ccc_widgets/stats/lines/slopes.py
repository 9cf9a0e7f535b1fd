"""The k-th smallest slope between any two points, without listing the slopes.

The slope of two points is below t when y - t x puts them in the opposite order to x. So one
sort and one count of inversions give the rank of t. A few such cuts close in on the wanted
rank, and the O(n) slopes between the last two are listed.
"""

import math
from functools import cached_property

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints, chunks
from ccc_widgets.stats.lines.inversions import count_inversions, list_inversions, stable_order

_BLUR = 2e-12
"""Slopes that differ by less than this share of their size are one slope, blurred by rounding."""


class Slopes:
    """The finite slopes among points that are sorted by x, then by y."""

    def __init__(self, x: Floats, y: Floats, count: int) -> None:
        self._x, self._y, self.count = x, y, count
        # Centring keeps the digits of y - t x under a large offset.
        self._dx, self._dy = x - x[len(x) // 2], y - np.sort(y)[len(y) // 2]
        self._budget = max(2 * len(x), 5_000)
        self._cuts = {-math.inf: 0, math.inf: count}
        self._listed: tuple[int, Floats] = (0, np.empty(0))

    def select(self, rank: int) -> float:
        """The slope with `rank` slopes before it; infinite outside the list."""
        if not 0 <= rank < self.count:
            return math.copysign(math.inf, rank)
        start, listed = self._listed
        if start <= rank < start + len(listed):
            return float(listed[rank - start])
        widths = [math.inf, math.inf]
        while True:
            low = max(t for t, below in self._cuts.items() if below <= rank)
            high = min(t for t, below in self._cuts.items() if below > rank and t > low)
            start, width = self._cuts[low], self._cuts[high] - self._cuts[low]
            if width <= self._budget:
                return self._from_list(low, high, rank)
            inside = self._sample[slice(*np.searchsorted(self._sample, [low, high]))]
            middle = float(inside[len(inside) // 2]) if len(inside) else (low + high) / 2
            if math.isfinite(high - low) and high - low <= 4 * self._blur(middle):
                return middle
            share = (rank - start) / width
            # Aim a little past the rank, so that the farther end is the one that moves.
            lean = 1 if share < 0.5 else -1
            if math.isfinite(high - low) and width < min(self.count / 5, widths[-2] / 2):
                past = max(self._budget / 8 / width, 0.02 * min(share, 1 - share))
                self._cut(low + (share + lean * past) * (high - low))
            elif len(inside):
                # Many equal slopes defeat interpolation. A sampled slope is likely to be one.
                place = share * len(inside) + lean * math.sqrt(len(inside))
                pivot = float(inside[int(min(max(place, 0), len(inside) - 1))])
                if not self._cut_beside(pivot, low, high, rank):
                    return pivot
            elif math.isfinite(middle):
                self._cut(middle)
            else:
                return self._from_list(low, high, rank)
            widths.append(width)

    def _cut_beside(self, pivot: float, low: float, high: float, rank: int) -> bool:
        """Cut between the pivot and the wanted slope. False if the pivot is that slope."""
        under, over = pivot - self._blur(pivot), pivot + self._blur(pivot)
        return (under > low and self._cut(under) > rank) or (
            over < high and self._cut(over) <= rank
        )

    def _cut(self, slope: float) -> int:
        self._cuts[slope] = count_inversions(self._order(slope))
        return self._cuts[slope]

    def _order(self, slope: float) -> Ints:
        if math.isinf(slope):
            return np.arange(len(self._x)) if slope < 0 else stable_order(-self._x)
        return stable_order(self._dy - slope * self._dx)

    def _from_list(self, low: float, high: float, rank: int) -> float:
        first, places = self._order(low), np.empty(len(self._x), np.intp)
        places[self._order(high)] = np.arange(len(places))
        i, j = list_inversions(places[first])
        slopes, start = _between(self._x[first], self._y[first], i, j), self._cuts[low]
        self._listed = (start, slopes)
        return float(slopes[min(rank - start, len(slopes) - 1)])

    def _blur(self, slope: float) -> float:
        return _BLUR * (abs(slope) or self._typical)

    @cached_property
    def _typical(self) -> float:
        sizes = np.abs(self._sample[self._sample != 0])
        return float(np.median(sizes)) if len(sizes) else 1 / float(np.ptp(self._x))

    @cached_property
    def _sample(self) -> Floats:
        """Random slopes. They guide the search and have no say in its result."""
        n = len(self._x)
        i, j = np.random.default_rng(0).integers(n, size=(2, self._budget))
        return _between(self._x, self._y, i, j)


def _between(x: Floats, y: Floats, i: Ints, j: Ints) -> Floats:
    """The finite slopes from each point i to its j, in order."""
    slopes, count = np.empty(len(i)), 0
    for part in chunks(len(i)):
        run, rise = x[j[part]] - x[i[part]], y[j[part]] - y[i[part]]
        finite = rise[run != 0] / run[run != 0]
        slopes[count : count + len(finite)] = finite
        count += len(finite)
    slopes[:count].sort()
    return slopes[:count]
