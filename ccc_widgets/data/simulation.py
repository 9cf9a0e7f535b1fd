"""Seeded simulated data. Every table here is marked as simulated, and the widgets say so."""

import numpy as np
import pandas as pd

from ccc_widgets.stats.columns import MAX_PAIRS
from ccc_widgets.stats.options import check_number

Seed = int | np.random.Generator | None


def method_comparison(
    n: int = 120,
    *,
    mean: float = 100.0,
    spread: float = 18.0,
    offset: float = 2.0,
    scale: float = 1.04,
    noise: float = 3.5,
    rng: Seed = 3,
) -> pd.DataFrame:
    """Simulate `n` specimens, each measured by a `reference` and by a `new method`.

    True values are normal with the given `mean` and SD `spread`. The new method reads `offset`
    too high at the mean, and stretches departures from the mean by `scale`. Each reading has a
    normal error with SD `noise`.

    >>> list(method_comparison(50))
    ['reference', 'new method']
    """
    size = int(check_number(n, "n", 3, MAX_PAIRS, closed=True))
    departures, first, second = np.random.default_rng(rng).standard_normal((size, 3)).T
    return simulated(
        {
            "reference": mean + spread * departures + noise * first,
            "new method": mean + offset + scale * spread * departures + noise * second,
        }
    )


def simulated(columns: dict[str, np.ndarray]) -> pd.DataFrame:
    """A table that is marked as simulated."""
    table = pd.DataFrame(columns)
    table.attrs["simulated"] = True
    return table
