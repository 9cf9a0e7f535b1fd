"""Σ |x_i - y_j|^δ over all i and j, by a one-dimensional fast multipole method."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, Ints, chunks_of_work, ranges
from ccc_widgets.stats.distances import kernel
from ccc_widgets.stats.distances.power_sum import PowerSum
from ccc_widgets.stats.distances.tree import Tree

_DIRECT_BLOCK = 64
"""Two touching cells with at most this many distances between them have them listed."""
_DIRECT_TOTAL = 12_000
"""Listing this many distances is quicker than working through further levels."""
_TOLERANCE = 2e-9
"""The relative error that touching cells may add in all, were their values at their worst."""
_EVEN_GAIN = 1000
"""How much smaller than that worst case the error is taken to be for evenly spread values."""


class _Block(NamedTuple):
    """Pairs of cells of one level, all the same number of cells apart."""

    level: int
    offset: int
    """An index into `kernel.OFFSETS`."""
    x_cells: Ints
    y_cells: Ints


class CrossDistances:
    """All n² distances between two sets of values, summarised once for every δ from 0.5 to 2.

    Both sets are put on one grid of halving cells. Two cells that do not touch meet through
    their moments. Two that touch are halved again, until their few distances can be listed or
    they hold too little of the sum for the cusp at distance zero to matter. Every value counts;
    time is O(n log n) and memory O(n).
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self._n = len(x)
        self._x, self._y = Tree(x), Tree(y)
        self._widths: list[float] = []
        self._blocks: list[_Block] = []
        self._direct: list[Ints] = []
        sizes = len(self._x.values), len(self._y.values)
        if sizes[0] * sizes[1] <= _DIRECT_TOTAL:
            self._direct.append(np.array([[0], [sizes[0]], [0], [sizes[1]]]))
        else:
            self._walk()

    def total(self, deltas: Floats) -> Floats:
        """The sum over all i and j, for each δ."""
        sums = self._listed_sum(deltas)
        if self._blocks:
            lengths = kernel.quadrature()[0].ravel()
            by_level = self._profile @ np.power.outer(lengths, deltas)
            sums += (by_level * np.power.outer(self._widths, deltas)).sum(axis=0)
        return sums

    def by_point(self, delta: float) -> tuple[Floats, Floats]:
        """For each x its sum over all y, and for each y its sum over all x, in the given order."""
        x, y = self._x, self._y
        x_sums, y_sums = np.zeros(len(x.values)), np.zeros(len(y.values))
        for i, j, distances in self._listed():
            powers = distances**delta
            np.add.at(x_sums, i, powers if y.ties is None else powers * y.ties.take(j))
            np.add.at(y_sums, j, powers if x.ties is None else powers * x.ties.take(i))
        if self._blocks:
            matrices = kernel.coefficients(delta)
            x_series, y_series = np.zeros_like(x.moments), np.zeros_like(y.moments)
            for level, offset, x_cells, y_cells in self._blocks:
                matrix = matrices[offset] * self._widths[level] ** delta
                x_series[x_cells] += y.moments.take(y_cells, axis=0) @ matrix.T
                y_series[y_cells] += x.moments.take(x_cells, axis=0) @ matrix
            x_sums += x.evaluate(x_series)
            y_sums += y.evaluate(y_series)
        return x_sums[x.inverse], y_sums[y.inverse]

    def _walk(self) -> None:
        x, y = self._x, self._y
        low, high = min(x.values[0], y.values[0]), max(x.values[-1], y.values[-1])
        width = math.ldexp(1.0, math.frexp(high - low)[1]) if high > low else 1.0
        for tree in (x, y):
            tree.plant(low // width * width, width)
        i, j = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
        offsets = j - i
        root_sum = 0.0  # A lower bound on the sum at δ = 0.5, from the cells settled so far.
        while len(i):
            self._widths.append(x.width)
            x_weights, y_weights = x.weights(), y.weights()
            sizes = (x.high - x.low)[i] * (y.high - y.low)[j]
            apart = np.abs(offsets)
            far, near = (apart > 1) & (sizes > 0), (apart <= 1) & (sizes > 0)
            masses = x_weights[i[far]] * y_weights[j[far]]
            root_sum += float((masses * np.sqrt(apart[far] - 1)).sum()) * math.sqrt(x.width)

            slight = self._negligible(i, j, x_weights, y_weights, root_sum) & near
            near &= ~slight
            direct = near & ((sizes <= _DIRECT_BLOCK) | (sizes[near].sum() <= _DIRECT_TOTAL))
            self._settle(i, j, offsets, far | slight, direct)

            near &= ~direct
            i = (x.descend(i[near]) + np.array([[0], [0], [1], [1]])).ravel()
            j = (y.descend(j[near]) + np.array([[0], [1], [0], [1]])).ravel()
            offsets = (2 * offsets[near] + np.array([[0], [1], [-1], [0]])).ravel()

    def _negligible(
        self, i: Ints, j: Ints, x_weights: Floats, y_weights: Floats, root_sum: float
    ) -> Flags:
        """Which pairs of cells may meet through their moments even if they touch."""
        slight = np.zeros(len(i), dtype=bool)
        typical = root_sum / self._n**2
        if math.sqrt(self._x.width) >= typical:
            return slight
        # At δ = 0.5, the hardest case, one distance is off by at most 0.2 √width. Each pair of
        # cells gets a share of the tolerance in proportion to the values that it holds.
        allowed = _TOLERANCE * self._n * typical / (0.4 * math.sqrt(self._x.width))
        if allowed * _EVEN_GAIN < 4:  # Such small cells are listed anyway.
            return slight
        a, b = x_weights[i], y_weights[j]
        even = self._x.even(x_weights)[i] | self._y.even(y_weights)[j]
        return np.less_equal(a * b, allowed * (a + b) * np.where(even, _EVEN_GAIN, 1), out=slight)

    def _settle(self, i: Ints, j: Ints, offsets: Ints, by_moments: Flags, direct: Flags) -> None:
        x, y = self._x, self._y
        a, b = i[direct], j[direct]
        self._direct.append(
            np.array([x.low[a], x.high[a] - x.low[a], y.low[b], y.high[b] - y.low[b]])
        )
        a, b = i[by_moments] + x.first, j[by_moments] + y.first
        offsets = offsets[by_moments] - kernel.OFFSETS[0]
        for offset in np.flatnonzero(np.bincount(offsets)).tolist():
            chosen = offsets == offset
            self._blocks.append(_Block(len(self._widths) - 1, offset, a[chosen], b[chosen]))

    @cached_property
    def _profile(self) -> Floats:
        """For each level, the weight that its blocks put on each length of the quadrature."""
        shape = (len(self._widths), len(kernel.OFFSETS), kernel.ORDER, kernel.ORDER)
        products = np.zeros(shape)
        x, y = self._x.moments, self._y.moments
        for level, offset, x_cells, y_cells in self._blocks:
            products[level, offset] = x.take(x_cells, axis=0).T @ y.take(y_cells, axis=0)
        weights = kernel.quadrature()[1]
        return (products.reshape(*shape[:2], -1) @ weights.T).reshape(shape[0], -1)

    def _listed(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """Batches of the distances taken one by one, after the places of their two ends."""
        cells = np.hstack(self._direct)
        for part in chunks_of_work(cells[1] * cells[3]):
            x_low, x_count, y_low, y_count = cells[:, part]
            per_row = y_count.repeat(x_count)
            i = ranges(x_low, x_count).repeat(per_row)
            j = ranges(y_low.repeat(x_count), per_row)
            yield i, j, np.abs(self._x.values.take(i) - self._y.values.take(j))

    @cached_property
    def _listed_sum(self) -> PowerSum:
        return PowerSum((distances, self._ties(i, j)) for i, j, distances in self._listed())

    def _ties(self, i: Ints, j: Ints) -> Floats | None:
        """How often each listed distance occurs, or None if all occur once."""
        x_ties, y_ties = self._x.ties, self._y.ties
        if x_ties is None:
            return None if y_ties is None else y_ties.take(j)
        return x_ties.take(i) if y_ties is None else x_ties.take(i) * y_ties.take(j)
