"""How far along a series its values stay correlated, and the block length that this calls for."""

import math

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.moments import centred

MIN_BLOCKS = 4


def autocorrelations(series: Floats) -> Floats:
    """The correlation at lags 1, 2, ..., up to the first that is not positive."""
    deviations = centred(series)[1]
    size = np.abs(deviations).max()
    if size == 0:
        return np.zeros(0)
    lags = len(series) // 2
    padded = 1 << (len(series) + lags).bit_length()
    power = np.abs(np.fft.rfft(deviations / size, padded)) ** 2
    covariances = np.fft.irfft(power, padded)[: lags + 1]
    ends = np.flatnonzero(covariances <= 0)
    correlations: Floats = covariances[1 : ends[0] if len(ends) else None] / covariances[0]
    return correlations


def wanted_length(correlations: Floats, n: int) -> int:
    """The block length for an interval on n points with these autocorrelations.

    Blocks of b points miss a share Γ / b of the variance, where Γ is the mean lag weighted by
    correlation, and leave about n / b degrees of freedom. The two losses balance near √(n Γ).
    The first is the harder to allow for afterwards, so the length errs on the long side. Rules
    that aim at the variance alone grow as the cube root of n, and give too narrow an interval.
    """
    lags = np.arange(1, len(correlations) + 1)
    mean_lag = 2 * float((lags * correlations).sum()) / (1 + 2 * float(correlations.sum()))
    return max(math.ceil(1.5 * math.sqrt(n * mean_lag)), 1)


def variance_factor(correlations: Floats, block_length: int) -> float:
    """The variance of a long mean over what blocks of this length see of it, at most 2."""
    seen = np.maximum(1 - np.arange(1, len(correlations) + 1) / block_length, 0)
    return min(float((1 + 2 * correlations.sum()) / (1 + 2 * (seen * correlations).sum())), 2.0)


def longest_block(n: int) -> int:
    """The length past which too few blocks are left to resample."""
    return max(n // MIN_BLOCKS, 1)
