"""Means, variances and the covariance of paired values."""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import CHUNK, Floats, chunks

ROUNDING = 2.0**-50
"""Values closer than this share of their size differ only by floating-point rounding."""


@dataclass(frozen=True)
class Moments:
    """First and second moments, divided by n. `d` is the difference x - y."""

    mean_x: float
    mean_y: float
    mean_d: float
    var_x: float
    var_y: float
    var_d: float
    cov: float

    @property
    def sd_x(self) -> float:
        return math.sqrt(self.var_x)

    @property
    def sd_y(self) -> float:
        return math.sqrt(self.var_y)


def centred(values: Floats) -> tuple[float, Floats]:
    """Return the mean and the deviations from it, which are exactly zero for a constant."""
    # Shifting by a value of the data first keeps the digits that a large offset would take.
    origin = values[0]
    deviations = values - origin
    shift = deviations.mean()
    if abs(shift) > abs(origin + shift):  # A far outlier came first, and is no good origin.
        mean = values.mean()
        return float(mean), np.subtract(values, mean, out=deviations)
    deviations -= shift
    return float(origin + shift), deviations


def mean_product(a: Floats, b: Floats) -> float:
    """The mean of a * b. BLAS is avoided: waking its threads costs more than the sum."""
    return float(np.einsum("i,i", a, b)) / len(a)


def root_mean_square(values: Floats) -> float:
    return math.sqrt(mean_product(values, values))


def moments_of(x: Floats, y: Floats) -> Moments:
    """Compute the moments of complete pairs, reading each value from memory once."""
    # Shifting by the first pair keeps the digits that an offset would take, and makes a constant 0.
    origin_x, origin_y = float(x[0]), float(y[0])
    buffer = np.empty((3, min(len(x), CHUNK)))
    seen, means, squares, cross = 0, np.zeros(3), np.zeros(3), 0.0
    for part in chunks(len(x)):
        xs, ys = x[part], y[part]
        rows = dx, dy, dd = buffer[:, : len(xs)]
        np.subtract(xs, origin_x, out=dx)
        np.subtract(ys, origin_y, out=dy)
        np.subtract(xs, ys, out=dd)
        dd -= origin_x - origin_y
        own = np.einsum("ij->i", rows) / len(xs)
        rows -= own[:, None]
        # Chan, Golub and LeVeque's rule for joining two parts' sums of squares.
        step, share = own - means, len(xs) / (seen + len(xs))
        squares += np.vecdot(rows, rows) + step * step * (seen * share)
        cross += np.vecdot(dx, dy) + step[0] * step[1] * (seen * share)
        means += step * share
        seen += len(xs)
    (mean_x, mean_y, mean_d), (var_x, var_y, var_d) = means.tolist(), (squares / seen).tolist()
    cov = var_x if var_d == 0 and var_x == var_y else float(cross) / seen
    means_as_given = origin_x + mean_x, origin_y + mean_y, origin_x - origin_y + mean_d
    return Moments(*means_as_given, var_x, var_y, var_d, cov)
