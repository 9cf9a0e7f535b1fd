"""Quantiles of sampling distributions, from which intervals are made."""

import math
from bisect import bisect_right

from scipy import special

from ccc_widgets.stats.arrays import Floats


def normal_multiplier(confidence_level: float) -> float:
    """1.959964 at 0.95."""
    return float(special.ndtri((1 + confidence_level) / 2))


def t_multiplier(confidence_level: float, df: float) -> float:
    """The same for Student's t with `df` degrees of freedom."""
    return float(special.stdtrit(df, (1 + confidence_level) / 2))


def variance_factors(tail: float, df: float) -> tuple[float, float]:
    """What a variance is multiplied by for its bounds, each wrong with probability `tail`."""
    return df / float(special.chdtri(df, tail)), df / float(special.chdtri(df, 1 - tail))


def rank_below(n: int, proportion: float, tail: float) -> int:
    """The highest rank, from 1, that exceeds a quantile with probability at most `tail`.

    It is 0 if even the smallest of the n values exceeds it too often.
    """
    return bisect_right(range(n), tail, key=lambda k: special.betaincc(k + 1, n - k, proportion))


def quantile_bounds(ordered: Floats, proportion: float, tail: float) -> tuple[float, float]:
    """Distribution-free bounds of a quantile of sorted values; infinite if they are too few."""
    n = len(ordered)
    below, above = rank_below(n, proportion, tail), rank_below(n, 1 - proportion, tail)
    low = float(ordered[below - 1]) if below else -math.inf
    return low, float(ordered[n - above]) if above else math.inf
