"""Leaving out each pair, or each subject, in turn, in O(n) for all of them together."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ccc_widgets.stats.arrays import CHUNK, Floats, chunks
from ccc_widgets.stats.moments import centred
from ccc_widgets.stats.subjects import Subjects

_CANCELLED = 1e-13
"""A variance that falls to this share of its full value is rounding error."""


class RestMoments(NamedTuple):
    """Moments without each unit. A shift is the change in a mean."""

    shift_x: Floats
    shift_y: Floats
    var_x: Floats
    var_y: Floats
    cov: Floats


def without_each(
    statistics: Callable[[RestMoments], Sequence[Floats]],
    x: Floats,
    y: Floats,
    subjects: Subjects | None,
    weights: Floats | None = None,
) -> list[Floats]:
    """Statistics of the (weighted) moments without each unit, which are NaN if nothing is left.

    They are asked for a block of units at a time, so large data stay in the processor's cache.
    """
    dx, dy = centred(x)[1], centred(y)[1]
    if weights is not None:
        dx -= np.average(dx, weights=weights)
        dy -= np.average(dy, weights=weights)

    def sums(part: slice) -> Floats:
        """A column for each unit: its sums of 1, x, y, x², y² and xy."""
        a, b = dx[part], dy[part]
        terms = np.array([np.ones(len(a)), a, b, a * a, b * b, a * b])
        if weights is not None:
            terms *= weights[part]
        return np.array([subjects.sums(row) for row in terms]) if subjects else terms

    if subjects or len(x) <= CHUNK:
        own = sums(slice(None))
        return list(statistics(_rest(own.sum(axis=1, keepdims=True), own)))
    # Forming a block's sums a second time is quicker than keeping them all.
    parts = chunks(len(x))
    totals = np.sum([sums(part).sum(axis=1, keepdims=True) for part in parts], axis=0)
    results: list[Floats] = []
    for part in parts:
        values = statistics(_rest(totals, sums(part)))
        results = results or [np.empty(len(x)) for _ in values]
        for result, block in zip(results, values, strict=True):
            result[part] = block
    return results


def _rest(totals: Floats, own: Floats) -> RestMoments:
    left, shift_x, shift_y, var_x, var_y, cov = rest = np.subtract(totals, own, out=own)
    share = 1 / np.where(left > 0, left, np.nan)
    rest[1:] *= share
    for variance, shift, full in ((var_x, shift_x, totals[3]), (var_y, shift_y, totals[4])):
        variance -= shift * shift
        variance[variance < _CANCELLED * full * share] = 0
    return RestMoments(shift_x, shift_y, var_x, var_y, cov - shift_x * shift_y)


def jackknife_error(others: Floats) -> float:
    """The standard error of a statistic, from its values without each of at least 3 units."""
    if len(others) < 3 or not np.isfinite(others).all():
        return math.nan
    return math.sqrt((len(others) - 1) * others.var())
