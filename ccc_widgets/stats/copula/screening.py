"""What the pairs show before any model: rank correlations and tests of unequal spread."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ccc_widgets.stats.moments import centred, mean_product
from ccc_widgets.stats.pairs import Pairs


@dataclass(frozen=True)
class Screening:
    kendall_tau: float
    """The sample's tau-b."""
    spearman_rho: float
    bartlett_p: float
    """Bartlett's test that x and y have one variance. It takes no account of the pairing."""
    spread_p: float
    """Koenker's Breusch-Pagan test that the differences' spread does not change with the mean."""
    spread_trend: float
    """The correlation of the squared residuals with the mean: above zero if the spread grows."""


def screen(pairs: Pairs) -> Screening:
    """Screen pairs in which neither set is constant."""
    from scipy import stats

    m, n = pairs.moments, pairs.n
    ratio = math.log1p((m.sd_x - m.sd_y) ** 2 / (2 * m.sd_x * m.sd_y))
    bartlett = 2 * (n - 1) * ratio / (1 + 1 / (2 * (n - 1)))
    trend = _spread_trend(pairs)
    return Screening(
        kendall_tau=float(stats.kendalltau(pairs.x, pairs.y, method="asymptotic").statistic),
        spearman_rho=float(np.corrcoef(stats.rankdata(pairs.x), stats.rankdata(pairs.y))[0, 1]),
        bartlett_p=float(special.chdtrc(1, bartlett)),
        spread_p=float(special.chdtrc(1, n * trend**2)),
        spread_trend=trend,
    )


def _spread_trend(pairs: Pairs) -> float:
    level, difference = centred(pairs.means)[1], centred(pairs.differences)[1]
    rounding = 4 * np.spacing(max(np.abs(pairs.x).max(), np.abs(pairs.y).max()))
    if level.std() <= rounding:
        return math.nan
    residuals = difference - level * mean_product(level, difference) / mean_product(level, level)
    if np.abs(residuals).std() <= rounding:
        return math.nan
    return float(np.corrcoef(residuals**2, level)[0, 1])
