"""The model's distribution of x - y at each level, the level being the pair's mean."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.probabilities import Probabilities

_CELLS = 100
_NEW_CELLS = (50, 50, 100, 500)


@dataclass(frozen=True, eq=False)
class AgreementAlongRange:
    """Each array has a value for each level: NaN where the model has no pairs with that mean."""

    level: Floats
    """(x + y) / 2, as on a Bland-Altman plot."""
    median: Floats
    """Of x - y."""
    lower: Floats
    upper: Floats
    """The 95% limits of agreement: the 2.5% and 97.5% points of x - y."""
    tdi: Floats


def along_range(model: Joint, levels: Floats, proportion: float) -> AgreementAlongRange:
    edges, totals = _distributions(model, levels[:, None])
    found = np.full((4, len(levels)), np.nan)
    for i in np.flatnonzero(np.isfinite(totals[:, -1])):
        d, total = edges[i], totals[i]
        sizes = np.sort(np.abs(d))
        within = np.interp(sizes, d, total) - np.interp(-sizes, d, total)
        found[:3, i] = np.interp([0.5, 0.025, 0.975], total, d)
        found[3, i] = np.interp(proportion, within, sizes)
    return AgreementAlongRange(levels, *found)


def _distributions(model: Joint, levels: Floats) -> tuple[Floats, Floats]:
    """Differences, and the distribution function at each, with a row for each level.

    It integrates the joint density across the identity line. Each round adds cells where the
    last one found mass, since the ridge may be far thinner than the range.
    """
    x, y = model.x, model.y
    from_x, from_y = levels - x.origin, levels - y.origin
    far = Probabilities(z=np.array([-8.0, 8.0]))
    by_x, by_y = 2 * (x.offsets(far) - from_x), 2 * (from_y - y.offsets(far))
    # Either method may be far in its tail at an outlying level, but never below zero.
    ends = np.hstack([by_x, by_y])
    low = np.maximum(ends.min(axis=1, keepdims=True), -2 * levels if x.positive else -np.inf)
    high = np.minimum(ends.max(axis=1, keepdims=True), 2 * levels if y.positive else np.inf)
    high = np.where(high > low, high, np.nan)
    edges = low + (high - low) * np.linspace(0, 1, _CELLS + 1)

    def densities(edges: Floats) -> Floats:
        """In the middle of each cell, relative to the highest."""
        half = (edges[:, 1:] + edges[:, :-1]) / 4
        logs = model.log_density(x.reduce_offsets(from_x + half), y.reduce_offsets(from_y - half))
        logs = np.where(np.isfinite(logs), logs, -np.inf)
        relative: Floats = np.exp(logs - logs.max(axis=1, keepdims=True))
        return relative

    for count in _NEW_CELLS:
        # The root spreads cells into the tails. A cell beside a dense one may hide the peak.
        root = np.pad(np.sqrt(densities(edges)), ((0, 0), (1, 1)))
        wanted = _cumulative((root[:, :-2] + root[:, 1:-1] + root[:, 2:]) * np.diff(edges))
        shares = np.linspace(0, 1, count + 1)
        new = [np.interp(shares, *row) for row in zip(wanted, edges, strict=True)]
        edges = np.sort(np.hstack([edges, new]))
    return edges, _cumulative(densities(edges) * np.diff(edges))


def _cumulative(masses: Floats) -> Floats:
    totals = np.pad(np.cumsum(masses, axis=1), ((0, 0), (1, 0)))
    result: Floats = totals / totals[:, -1:]
    return result
