"""How many pairs a Bland-Altman study needs."""

import math
from bisect import bisect_left

import numpy as np
from scipy import special

from ccc_widgets.stats.columns import LARGEST, MAX_PAIRS
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.limits.models import Z, exact_factor
from ccc_widgets.stats.options import check_level, check_number
from ccc_widgets.stats.pairs import MIN_PAIRS


def bland_altman_sample_size(
    *, bias: float, sd: float, acceptable: float, power: float = 0.8, confidence_level: float = 0.95
) -> int:
    """The fewest independent pairs that give an "acceptable" verdict with this `power`.

    `bias` and `sd` are those expected of normal differences, and ± `acceptable` are the
    acceptance limits, all on one scale. The power is exact for the default interval of
    `bland_altman`. Raises `NotEstimable` if the true limits of agreement are not acceptable.

    >>> bland_altman_sample_size(bias=0, sd=1, acceptable=2.5)
    123
    """
    bias = abs(check_number(bias, "bias", -LARGEST, LARGEST))
    sd = check_number(sd, "sd", 0, LARGEST)
    acceptable = check_number(acceptable, "acceptable", 0, LARGEST)
    power, level = check_number(power, "power", 0, 1), check_level(confidence_level)
    if bias + Z * sd >= acceptable:
        raise NotEstimable(
            f"No study can be expected to pass: a limit of agreement is {bias + Z * sd:.4g} from "
            f"zero, and only {acceptable:.4g} is acceptable."
        )

    def enough(n: int) -> bool:
        return _power(n, bias / sd, acceptable / sd, level) >= power

    most = MIN_PAIRS
    while not enough(most):
        if most == MAX_PAIRS:
            raise NotEstimable(
                f"More than {MAX_PAIRS:,} pairs are needed: the limits of agreement are too close "
                "to what is acceptable."
            )
        most = min(2 * most, MAX_PAIRS)
    return bisect_left(range(most), True, lo=max(most // 2, MIN_PAIRS), key=enough)


def _power(n: int, bias: float, acceptable: float, confidence_level: float) -> float:
    """P(|mean| + factor × s < acceptable) for an SD of 1, integrated over the quantiles of s."""
    factor, df = exact_factor(n, (1 + confidence_level) / 2), n - 1
    reach = special.chdtr(df, df * min(acceptable / factor, 1e3) ** 2)
    nodes, weights = np.polynomial.legendre.leggauss(64)
    s = np.sqrt(2 * special.gammaincinv(df / 2, reach * (nodes + 1) / 2) / df)
    room, root = acceptable - factor * s, math.sqrt(n)
    chances = special.ndtr(root * (room - bias)) - special.ndtr(-root * (room + bias))
    return float(reach * (weights @ chances) / 2)
