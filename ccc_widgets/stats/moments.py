"""Means, variances and the covariance of paired values."""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats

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


def moments_of(x: Floats, y: Floats, differences: Floats) -> Moments:
    """Compute the moments of complete pairs."""
    mean_d, d = centred(differences)
    var_d = mean_product(d, d)
    del d
    (mean_x, dx), (mean_y, dy) = centred(x), centred(y)
    var_x, var_y, cov = mean_product(dx, dx), mean_product(dy, dy), mean_product(dx, dy)
    return Moments(mean_x, mean_y, mean_d, var_x, var_y, var_d, cov)
