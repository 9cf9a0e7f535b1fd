"""What is measured on each fit, and the ranks that follow from it."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.lin import estimate_cb, estimate_pearson, lin_value, shifts, strength_of
from ccc_widgets.stats.pairs import Pairs

TIE = 1e-8
"""Losses that differ by less than this fraction are equal: King's sums are good to about 1e-9."""


@dataclass(frozen=True)
class FitScore:
    """One row of a ranking. A statistic that does not exist is NaN."""

    name: str
    rank: int
    """1 for the best. Equal scores share a rank: 1, 1, 3."""
    loss: float
    """1 - `king`, by which the fits are ordered."""
    gap: Estimate
    """The leader's coefficient minus this one. It has an interval after a bootstrap."""
    lin: float
    pearson: float
    cb: float
    scale_shift: float
    location_shift: float
    rmse: float
    mae: float
    parameters: int | None = None
    aic: float = math.nan
    bic: float = math.nan
    first: float = math.nan
    """The share of the bootstrap's resamples in which this fit comes first."""

    @property
    def king(self) -> float:
        """King's coefficient at the ranking's δ."""
        return 1 - self.loss

    @property
    def strength(self) -> str:
        """McBride's label for Lin's coefficient."""
        return strength_of(self.lin)


def measures_of(pairs: Pairs) -> dict[str, float]:
    """The fields of a `FitScore` that depend on the pairs alone."""
    m = pairs.moments
    lin = pearson = cb = scale_shift = location_shift = math.nan
    with suppress(NotEstimable):  # Whatever stops one of these also stops those after it.
        lin = lin_value(m)
        pearson, cb = estimate_pearson(pairs).value, estimate_cb(pairs).value
        scale_shift, location_shift = shifts(pairs)
    return {
        "lin": lin,
        "pearson": pearson,
        "cb": cb,
        "scale_shift": scale_shift,
        "location_shift": location_shift,
        "rmse": math.sqrt(m.var_d + m.mean_d**2),
        "mae": float(np.abs(pairs.differences).mean()),
    }


def information(rmse: float, n: int, parameters: int | None) -> dict[str, float]:
    """AIC and BIC for independent normal errors, whose variance counts as one more parameter."""
    if parameters is None or rmse == 0:
        return {}
    deviance = n * (math.log(2 * math.pi) + 2 * math.log(rmse) + 1)
    return {
        "aic": deviance + 2 * (parameters + 1),
        "bic": deviance + math.log(n) * (parameters + 1),
    }


def ranks_of(losses: Floats) -> list[int]:
    """Competition ranks, with 1 for the least loss and NaN last."""
    values = np.where(np.isnan(losses), np.inf, losses).tolist()
    ranks, rank, reach = [0] * len(values), 0, -math.inf
    for place, position in enumerate(sorted(range(len(values)), key=values.__getitem__), 1):
        if values[position] > reach:
            rank, reach = place, values[position] * (1 + TIE)
        ranks[position] = rank
    return ranks
