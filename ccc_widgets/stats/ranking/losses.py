"""Each fit's loss, 1 - King's coefficient, at any δ.

Fits are ordered by their losses, which keep their digits where the coefficients all round to 1.
"""

import math

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.distances.cross import CrossDistances
from ccc_widgets.stats.distances.power_sum import PowerSum
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.ranking.fits import Fits

# The summary of one fit's cross distances takes megabytes. The logarithm of the loss is smooth in
# δ, so its values at these Chebyshev nodes stand in for that summary, to about 1e-12.
_ANGLES = np.pi * (np.arange(96) + 0.5) / 96
_NODES = MIN_DELTA + (MAX_DELTA - MIN_DELTA) * (1 + np.cos(_ANGLES)) / 2
_ORDERS = np.arange(len(_NODES))


def losses_at(fits: Fits, delta: float) -> Floats:
    """The loss of each fit, in the order of `fits.names`; NaN where it does not exist."""
    return _loss_curves(fits, np.array([delta]))[:, 0]


def score_curves(fits: Fits, deltas: Floats) -> Floats:
    """King's coefficient[fit, δ] for powers from 0.5 to 2, in the order of `fits.names`."""
    return 1 - _loss_curves(fits, np.asarray(deltas, dtype=np.float64))


def prepare(pairs: Pairs) -> None:
    """Do now the one pass over a fit that every δ below 2 needs."""
    pairs.shared(_log_series)


def _loss_curves(fits: Fits, deltas: Floats) -> Floats:
    every = fits.pairs.values()
    at_two = np.array([[_lin_loss(pairs)] for pairs in every])
    curves = at_two.repeat(len(deltas), axis=1)
    if (below := deltas < MAX_DELTA).any():
        places = 2 * (deltas[below] - MIN_DELTA) / (MAX_DELTA - MIN_DELTA) - 1
        series = np.array([pairs.shared(_log_series) for pairs in every])
        curves[:, below] *= np.exp(series @ np.cos(np.outer(_ORDERS, np.arccos(places))))
    capped: Floats = np.minimum(curves, 2)
    return capped


def _lin_loss(pairs: Pairs) -> float:
    m = pairs.moments
    square = m.var_d + m.mean_d**2
    return square / (square + 2 * m.cov) if square or m.cov else math.nan


def _log_series(pairs: Pairs) -> Floats:
    """Chebyshev coefficients of log(the loss at δ over the loss at 2)."""
    m, at_two = pairs.moments, _lin_loss(pairs)
    if at_two == 0 or m.var_x == 0 or m.var_y == 0:  # Then δ makes no difference.
        return np.zeros(len(_NODES))
    paired = pairs.n * PowerSum.paired(pairs.x, pairs.y)(_NODES)
    logs = np.log(paired / CrossDistances(pairs.x, pairs.y).total(_NODES)) - math.log(at_two)
    series: Floats = np.cos(np.outer(_ORDERS, _ANGLES)) @ logs * (2 / len(_NODES))
    series[0] /= 2
    return series
