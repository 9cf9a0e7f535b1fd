"""Ranking in one call."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.king import check_delta
from ccc_widgets.stats.ranking.bootstrap import RankingBootstrap
from ccc_widgets.stats.ranking.fits import Fits, Window
from ccc_widgets.stats.ranking.ranking import Ranking, estimate_ranking

if TYPE_CHECKING:
    import pandas as pd


def rank_fits(
    x: ArrayLike,
    fits: Mapping[Any, ArrayLike] | pd.DataFrame,
    delta: float = 2.0,
    *,
    axis: ArrayLike | None = None,
    window: Window | None = None,
    parameters: Mapping[Any, int] | None = None,
    bootstrap: bool = False,
    n_resamples: int = 2000,
    block_length: int | None = None,
    confidence_level: float = 0.95,
    rng: int | np.random.Generator | None = 0,
) -> Ranking:
    """Rank named fits against the experiment `x` by King's coefficient at the power `delta`.

    All fits are scored on the rows that are complete in all of them. `axis` gives each row's place
    (field, time, wavelength), and `window` restricts the ranking to `(low, high)` on it.
    `parameters` maps names to numbers of fitted parameters, and adds AIC and BIC.

    With `bootstrap`, each fit gets an interval for its gap to the leader, which allows for the
    leader being chosen from the same data, and its share of first places. Points are resampled in
    blocks along the axis; `block_length` is chosen from the residuals unless it is given.

    >>> fits = {"high": [15, 25, 35, 45, 55], "close": [11, 19, 33, 41, 51]}
    >>> ranking = rank_fits([10, 20, 30, 40, 50], fits, delta=1)
    >>> ranking.order, round(ranking["close"].king, 4)
    (('close', 'high'), 0.9148)
    """
    delta = check_delta(delta)
    if not isinstance(bootstrap, bool | np.bool_):
        raise DataError(
            f"bootstrap must be True or False; got {bootstrap!r}. n_resamples sets its size."
        )
    checked = Fits.of(x, fits, axis=axis, parameters=parameters, window=window)
    if not bootstrap:
        return estimate_ranking(checked, delta=delta)
    return RankingBootstrap(
        checked,
        delta=delta,
        n_resamples=n_resamples,
        block_length=block_length,
        confidence_level=confidence_level,
        rng=rng,
    ).result()
