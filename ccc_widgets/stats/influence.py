"""How much each pair moves the concordance coefficient."""

from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints, frozen
from ccc_widgets.stats.king import king_curve, leave_one_out
from ccc_widgets.stats.pairs import Pairs

LISTED = 10


@dataclass(frozen=True, eq=False)
class Influence:
    changes: Floats
    """For each pair, the coefficient without it minus the coefficient with it."""
    strongest: Ints
    """Positions of the largest changes in either direction, largest first."""


def estimate_influence(pairs: Pairs, *, delta: float) -> Influence:
    """Every pair's influence on King's coefficient, which at δ = 2 is Lin's."""
    value = king_curve(pairs, np.array([delta]))[0]
    changes = leave_one_out(pairs, delta=delta) - value
    if pairs.moments.var_x == 0 or pairs.moments.var_y == 0:
        changes *= 0  # The coefficient is exactly 0 with or without any pair.
    # A pair without which there is no coefficient at all is the most influential one.
    order = -np.nan_to_num(np.abs(changes), nan=np.inf, copy=False)
    top = np.sort(np.argpartition(order, min(LISTED, pairs.n) - 1)[:LISTED])
    return Influence(frozen(changes), top[np.argsort(order[top], kind="stable")])
