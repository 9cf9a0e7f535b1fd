"""Long curves cut down to what a screen can show, with every peak kept."""

import numpy as np

from ccc_widgets.stats.arrays import Floats

SLICES = 900


def thinned(places: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The ends, and the lowest and highest point in each narrow slice of the sorted `places`."""
    if len(places) <= 3 * SLICES:
        return places, values
    starts = np.unique(np.searchsorted(places, np.linspace(places[0], places[-1], SLICES, False)))
    sizes = np.diff(starts, append=len(places))
    kept = [np.array([0, len(places) - 1])]
    for extreme in (np.minimum, np.maximum):
        reached = np.flatnonzero(values == extreme.reduceat(values, starts).repeat(sizes))
        kept.append(reached[np.searchsorted(reached, starts)])
    chosen = np.unique(np.concatenate(kept))
    return places[chosen], values[chosen]
