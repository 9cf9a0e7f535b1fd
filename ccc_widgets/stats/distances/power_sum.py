"""A list of distances, condensed so that the sum of any power of them is nearly free."""

import math
from collections.abc import Iterable
from itertools import starmap

import numpy as np

from ccc_widgets.stats.arrays import LARGE_CHUNK, Floats, chunks

# d^δ = exp(δ c) exp(δ r) for a bin centred on log d = c. With |δ r| <= 1/64, five terms of the
# second factor's series leave a relative error below 1e-11.
_BINS_PER_UNIT = 64
_TERMS = 5
_ORDERS = np.arange(_TERMS)
_FACTORIALS = np.array([math.factorial(order) for order in range(_TERMS)])
_FEW = 2500


class PowerSum:
    """Σ w d^δ over distances d >= 0 with weights w, as a function of δ up to 2."""

    def __init__(self, parts: Iterable[tuple[Floats, Floats | None]]) -> None:
        """Take distances and their weights, in parts that fit the processor's cache."""
        condensed = list(starmap(_condensed, parts))
        self._centres, self._moments = condensed[0]
        if len(condensed) > 1:
            centres, moments = map(np.hstack, zip(*condensed, strict=True))
            self._centres, bins = np.unique(centres, return_inverse=True)
            self._moments = np.array([np.bincount(bins, row) for row in moments], dtype=float)

    @classmethod
    def paired(cls, x: Floats, y: Floats) -> "PowerSum":
        """For the distance from each x to its own y."""
        return cls((np.abs(x[part] - y[part]), None) for part in chunks(len(x), LARGE_CHUNK))

    def __call__(self, deltas: Floats) -> Floats:
        """The sum for each power."""
        terms = np.exp(deltas[:, None] * self._centres) @ self._moments.T
        sums: Floats = np.vecdot(terms, (deltas[:, None] / _BINS_PER_UNIT) ** _ORDERS / _FACTORIALS)
        return sums


def _condensed(distances: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    """The centres of the bins that hold a distance, and moments[order, bin] about them."""
    positive = distances > 0
    rest = np.log(distances[positive])
    term = np.ones(len(rest)) if weights is None else weights[positive]
    if len(rest) <= _FEW:  # Each distance is then a bin of its own, with no remainder.
        moments = np.zeros((_TERMS, len(rest)))
        moments[0] = term
        return rest, moments
    rest *= _BINS_PER_UNIT
    bins = np.rint(rest)
    rest -= bins
    index = bins.astype(np.intp)
    first = index.min()
    index -= first
    moments = np.empty((_TERMS, index.max() + 1))
    for row in moments:
        row[:] = np.bincount(index, term)
        term *= rest
    used = np.flatnonzero(moments[0])
    return (used + first) / _BINS_PER_UNIT, moments[:, used]
