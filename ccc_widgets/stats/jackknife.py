"""Leaving out each pair, or each subject, in turn, in O(n) for all of them together."""

import math
from typing import NamedTuple

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.moments import centred, mean_product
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


def sums_without_each(values: Floats, subjects: Subjects | None) -> Floats:
    """The sum of the values outside each subject, or without each value."""
    own = subjects.sums(values) if subjects else values
    rest: Floats = own.sum() - own
    return rest


def moments_without_each(
    x: Floats, y: Floats, subjects: Subjects | None, weights: Floats | None = None
) -> RestMoments:
    """The (weighted) moments of what is left without each unit; NaN if nothing is."""
    dx, dy = centred(x)[1], centred(y)[1]
    if weights is None:
        left = len(x) - (subjects.sizes if subjects else np.ones(1))
        wx, wy = dx, dy
    else:
        left = sums_without_each(weights, subjects)
        dx, dy = dx - np.average(dx, weights=weights), dy - np.average(dy, weights=weights)
        wx, wy = weights * dx, weights * dy
    share = 1 / np.where(left > 0, left, np.nan)

    # These overwrite their arguments: for large data, fresh memory costs more than the arithmetic.
    def mean(values: Floats) -> Floats:
        rest = subjects.sums(values) if subjects else values
        np.subtract(rest.sum(), rest, out=rest)
        rest *= share
        return rest

    floors = _CANCELLED * len(x) * mean_product(wx, dx), _CANCELLED * len(x) * mean_product(wy, dy)
    var_x, var_y, cov = mean(wx * dx), mean(wy * dy), mean(wx * dy)
    sx, sy = mean(wx), mean(wy)
    scratch = np.empty_like(sx)
    for moment, first, second in ((var_x, sx, sx), (var_y, sy, sy), (cov, sx, sy)):
        moment -= np.multiply(first, second, out=scratch)
    for variance, floor in zip((var_x, var_y), floors, strict=True):
        variance[variance < floor * share] = 0
    return RestMoments(sx, sy, var_x, var_y, cov)


def jackknife_error(others: Floats) -> float:
    """The standard error of a statistic, from its values without each of at least 3 units."""
    if len(others) < 3 or not np.isfinite(others).all():
        return math.nan
    return math.sqrt((len(others) - 1) * others.var())
