"""A list of distances, condensed so that the sum of any power of them is nearly free."""

import math

import numpy as np

from ccc_widgets.stats.arrays import Floats

# d^δ = exp(δ c) exp(δ r) for a bin centred on log d = c. With |δ r| <= 1/64, five terms of the
# second factor's series leave a relative error below 1e-11.
_BINS_PER_UNIT = 64
_TERMS = 5
_ORDERS = np.arange(_TERMS)
_FACTORIALS = np.array([math.factorial(order) for order in range(_TERMS)])
_CHUNK = 1 << 16
_FEW = 2500


class PowerSum:
    """Σ w d^δ over distances d >= 0 with weights w, as a function of δ up to 2."""

    def __init__(self, distances: Floats, weights: Floats | None = None) -> None:
        if len(distances) <= _FEW:  # Each distance is then a bin of its own, with no remainder.
            positive = distances > 0
            self._centres = np.log(distances[positive])
            self._moments = (
                np.ones((1, len(self._centres))) if weights is None else weights[None, positive]
            )
            return
        first = math.floor(math.log(_smallest_that_counts(distances)) * _BINS_PER_UNIT)
        last = math.ceil(math.log(distances.max(initial=0) or 1.0) * _BINS_PER_UNIT)
        moments = np.zeros((_TERMS, max(last - first, 0) + 1))
        for start in range(0, len(distances), _CHUNK):  # Chunks stay in the processor's cache.
            chunk = distances[start : start + _CHUNK]
            positive = chunk > 0
            rest = np.log(chunk[positive]) * _BINS_PER_UNIT - first
            bins = np.rint(rest)
            rest -= bins
            index = bins.astype(np.intp)
            term = np.ones(len(rest)) if weights is None else weights[start:][:_CHUNK][positive]
            for row in moments:
                row += np.bincount(index, term, len(row))
                term *= rest
        used = np.flatnonzero(moments[0])
        self._centres = (used + first) / _BINS_PER_UNIT
        self._moments = moments[:, used]

    def __call__(self, deltas: Floats) -> Floats:
        """The sum for each power."""
        terms = np.exp(deltas[:, None] * self._centres) @ self._moments.T
        orders = _ORDERS[: len(self._moments)]
        sums: Floats = np.vecdot(
            terms, (deltas[:, None] / _BINS_PER_UNIT) ** orders / _FACTORIALS[orders]
        )
        return sums


def _smallest_that_counts(distances: Floats) -> float:
    smallest = distances.min(initial=np.inf) or distances.min(initial=np.inf, where=distances > 0)
    return float(smallest) if math.isfinite(smallest) else 1.0
