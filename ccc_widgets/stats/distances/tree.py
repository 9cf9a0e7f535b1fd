"""One set of values in a binary tree of cells, each summarised by its moments."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, Ints, chunks_of_work
from ccc_widgets.stats.distances.kernel import ORDER, to_legendre, to_parent

_CHUNK = 1 << 15


class Tree:
    """Distinct sorted values, in cells that halve from level to level.

    Cell edges are multiples of a power of two, so that they are exact in floating point and two
    trees share one grid. Cells are numbered through all levels; `low`, `high` and `left`
    describe those of the deepest level so far.
    """

    def __init__(self, values: Floats) -> None:
        self._given = values
        ordered = np.sort(values)
        fresh = np.empty(len(ordered) + 1, dtype=bool)
        fresh[0] = fresh[-1] = True
        np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:-1])
        self._ranks = None if fresh.all() else np.flatnonzero(fresh)
        self.values = ordered if self._ranks is None else ordered[self._ranks[:-1]]
        self.ties = None if self._ranks is None else np.diff(self._ranks).astype(np.float64)
        """How often each value occurs, or None if all occur once."""
        self.first = 0
        """The number of the deepest level's first cell."""
        self._splits: list[Ints] = []
        self._leaves: list[tuple[Ints, Ints, Ints, Floats, Floats]] = []

    def plant(self, left: float, width: float) -> None:
        """Start with two cells, which must hold every value."""
        middle = np.searchsorted(self.values, left + width)
        self.low, self.high = np.array([0, middle]), np.array([middle, len(self.values)])
        self.left, self.width = np.array([left, left + width]), width

    def weights(self) -> Floats:
        """The number of values in each cell, ties included."""
        ranks = self._ranks
        counts = self.high - self.low if ranks is None else ranks[self.high] - ranks[self.low]
        return np.asarray(counts, dtype=np.float64)

    def even(self, weights: Floats) -> Flags:
        """Whether each cell's values are spread over it rather than bunched.

        (Σ √gap)² / width counts the places that are taken: 1 per value on a lattice, 0.79 for
        random values, and 1 per bunch however many values it holds.
        """
        last = np.maximum(self.high - 1, 0)
        roots = self._root_gaps[last] - self._root_gaps[np.minimum(self.low, last)]
        spread: Flags = roots**2 > 0.6 * weights * self.width
        return spread

    def descend(self, cells: Ints) -> Ints:
        """Halve these cells, and return for each its left half's place in the new level."""
        split = np.zeros(len(self.low), dtype=bool)
        split[cells] = True
        leaves = np.flatnonzero(~split & (self.high > self.low))
        self.width /= 2
        low, high, centres = self.low[leaves], self.high[leaves], self.left[leaves] + self.width
        scales = np.full(len(leaves), 1 / self.width)
        self._leaves.append((leaves + self.first, low, high - low, centres, scales))

        parents = np.flatnonzero(split)
        self._splits.append(parents + self.first)
        self.first += len(split)
        left = self.left[parents]
        middle = np.searchsorted(self.values, left + self.width)
        self.low = np.stack([self.low[parents], middle], axis=1).ravel()
        self.high = np.stack([middle, self.high[parents]], axis=1).ravel()
        self.left = np.stack([left, left + self.width], axis=1).ravel()
        halves: Ints = 2 * (np.cumsum(split) - 1)[cells]
        return halves

    @cached_property
    def moments(self) -> Floats:
        """Legendre moments[cell, degree] of the finished tree."""
        self.__dict__.pop("_root_gaps", None)
        moments = np.zeros((self.first, ORDER))
        for cells, span, counts, places in self._batches():
            term = np.ones(len(places)) if self.ties is None else self.ties[span].copy()
            starts = np.cumsum(counts) - counts
            powers = np.empty((ORDER, len(cells)))
            for row in powers:
                np.add.reduceat(term, starts, out=row)
                term *= places
            moments[cells] = powers.T @ to_legendre()
        for parents, children in reversed(self._families):
            moments[parents] = moments[children].reshape(-1, 2 * ORDER) @ to_parent()
        return moments

    def evaluate(self, series: Floats) -> Floats:
        """At each distinct value, add up the Legendre series[cell] of the cells around it."""
        for parents, children in self._families:
            series[children] += (series[parents] @ to_parent().T).reshape(-1, ORDER)
        sums = np.empty(len(self.values))
        for cells, span, counts, places in self._batches():
            total = np.zeros(len(places))
            for row in (to_legendre() @ series[cells].T)[::-1]:
                total *= places
                total += row.repeat(counts)
            sums[span] = total
        return sums

    @cached_property
    def inverse(self) -> Ints:
        """For each value as given, its place among the distinct sorted values."""
        places = np.arange(len(self.values))
        inverse = np.empty(len(self._given), dtype=np.intp)
        ranks = self._ranks
        inverse[np.argsort(self._given)] = (
            places if ranks is None else places.repeat(np.diff(ranks))
        )
        return inverse

    @cached_property
    def _root_gaps(self) -> Floats:
        gaps = np.zeros(len(self.values))
        np.subtract(self.values[1:], self.values[:-1], out=gaps[1:])
        return np.cumsum(np.sqrt(gaps, out=gaps), out=gaps)

    @cached_property
    def _families(self) -> list[tuple[Ints, slice]]:
        """The cells split at each level, and the range of their halves."""
        edges = np.cumsum([2, *(2 * len(parents) for parents in self._splits)])
        return list(zip(self._splits, map(slice, edges[:-1], edges[1:]), strict=True))[:-1]

    @cached_property
    def _ordered_leaves(self) -> list[np.ndarray]:
        columns = [np.concatenate(column) for column in zip(*self._leaves, strict=True)]
        order = np.argsort(columns[1])
        return [column[order] for column in columns]

    def _batches(self) -> Iterator[tuple[Ints, slice, Ints, Floats]]:
        """Runs of leaves that fit the processor's cache, with their values' places in [-1, 1]."""
        cells, low, counts, centres, scales = self._ordered_leaves
        for run in chunks_of_work(counts, _CHUNK):
            span = slice(low[run][0], low[run][-1] + counts[run][-1])
            places = self.values[span] - centres[run].repeat(counts[run])
            places *= scales[run].repeat(counts[run])
            yield cells[run], span, counts[run], places
