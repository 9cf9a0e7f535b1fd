"""Circular block resamples of King's coefficient, from sums that are made once per point."""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.distances.cross import CrossDistances
from ccc_widgets.stats.moments import centred
from ccc_widgets.stats.pairs import Pairs

MAX_CELLS = 4096
"""More points than this are resampled in small groups, so that a resample's cost is bounded."""


@dataclass(frozen=True, eq=False)
class Blocks:
    """Points in a circle of cells, from which runs of `span` cells are drawn."""

    order: Ints
    """The points, in their order round the circle."""
    edges: Ints
    """Where in `order` each cell starts."""
    span: int

    @classmethod
    def of(cls, order: Ints, block_length: int) -> "Blocks":
        cells = min(len(order), MAX_CELLS)
        span = max(round(block_length * cells / len(order)), 1)
        return cls(order, np.arange(cells) * len(order) // cells, span)

    @property
    def length(self) -> int:
        """Points in a block."""
        return round(self.span * len(self.order) / len(self.edges))

    @property
    def per_resample(self) -> int:
        return round(len(self.edges) / self.span)

    def sums(self, values: Floats) -> Floats:
        """The sum of the points' values over the block that starts at each cell."""
        cells = np.add.reduceat(values[self.order], self.edges)
        # Differences of a running sum would lose small blocks behind one huge value.
        return np.convolve(np.r_[cells, cells[: self.span - 1]], np.ones(self.span), "valid")

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        """How often each block is drawn[resample, block]."""
        cells = len(self.edges)
        starts = rng.integers(cells, size=(count, self.per_resample))
        starts += cells * np.arange(count)[:, None]
        drawn = np.bincount(starts.ravel(), minlength=count * cells)
        return drawn.reshape(count, cells).astype(np.float64)

    def widening(self, count: int, rng: np.random.Generator) -> Floats:
        """For each resample, a factor on its deviations that allows for having few blocks.

        The first part undoes the shrinkage of a variance taken about the sample's own mean. The
        second turns a normal spread into Student's, with the degrees of freedom of overlapping
        blocks: n - 1 for single points, and 1.5 (n / b - 1) for long blocks.
        """
        blocks = len(self.edges) / self.span
        df = (blocks - 1) * 3 * self.span**2 / (2 * self.span**2 + 1)
        return math.sqrt(self.per_resample / (blocks - 1)) * np.sqrt(df / rng.chisquare(df, count))


def point_terms(pairs: Pairs, delta: float) -> tuple[Floats, Floats]:
    """Each point's part in the coefficient's numerator and denominator, scaled to a mean of 1.

    The numerator is a plain mean, so a resample's is exact. The denominator is a mean over all
    i and j, and a resample's is taken to first order: a point's part is the mean distance of its
    x to all y, plus that of its y to all x, less the denominator itself.
    """
    own = np.abs(pairs.differences) ** delta
    if delta == 2:
        m = pairs.moments
        cross = (centred(pairs.x)[1] + m.mean_d) ** 2 + (centred(pairs.y)[1] - m.mean_d) ** 2
        cross += m.var_x + m.var_y
    else:  # These sums are not kept with the pairs: they would double the memory of every fit.
        cross = np.add(*CrossDistances(pairs.x, pairs.y).by_point(delta))
    return own / own.mean() if own.any() else own + 1, 2 * cross / cross.mean() - 1


def log_changes(numerators: Floats, denominators: Floats) -> Floats:
    """log(a resample's 1 - CCC over the sample's), from its sums of `point_terms`."""
    least = np.finfo(np.float64).eps  # The terms average 1, so this is a relative floor.
    return np.log(np.maximum(numerators, least) / np.maximum(denominators, least))
