"""The numbers behind a histogram and a normal Q-Q plot of the differences."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.limits.scales import SCALES
from ccc_widgets.stats.moments import centred, root_mean_square
from ccc_widgets.stats.pairs import Pairs

MOST_BINS, MOST_POINTS = 60, 400


@dataclass(frozen=True, eq=False)
class Shape:
    """The distribution of the differences beside a normal one with their mean and SD."""

    title: str
    """What the values are. Ratios appear as their logarithms, which is what should be normal."""
    edges: Floats
    counts: Ints
    curve_values: Floats
    curve_counts: Floats
    """The normal density at `curve_values`, in counts per bin."""
    expected: Floats
    """Normal quantiles in the values' own units: the Q-Q plot's reference line is y = x."""
    observed: Floats


def independent_differences(pairs: Pairs, scale: str) -> Floats:
    """The working differences, or each subject's mean of them."""
    differences = SCALES[scale].working(pairs)
    return pairs.subjects.means(differences) if pairs.subjects else differences


def estimate_shape(pairs: Pairs, *, scale: str = "absolute") -> Shape:
    """At most 60 bins and 400 Q-Q points, which always include the extremes."""
    values = np.sort(independent_differences(pairs, scale))
    n, (mean, deviations) = len(values), centred(values)
    if (size := root_mean_square(deviations)) <= SCALES[scale].noise(pairs):
        raise NotEstimable("The differences are all equal, so they have no distribution to show.")
    sd, edges = size * math.sqrt(n / (n - 1)), _edges(values)
    curve = np.linspace(min(edges[0], mean - 3 * sd), max(edges[-1], mean + 3 * sd), 200)
    density = np.exp(-(((curve - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))
    ranks = np.arange(n)
    if n > MOST_POINTS:  # Even steps along the axis keep the tails, where the faults show.
        reach = -special.ndtri(0.5 / n)
        ranks = np.unique((n * special.ndtr(np.linspace(-reach, reach, MOST_POINTS))).astype(int))
    title = SCALES[scale].title(pairs.x_name, pairs.y_name)
    title = f"ln({title})" if scale == "ratio" else title
    return Shape(
        title=f"{title} (each subject's mean)" if pairs.subjects else title,
        edges=edges,
        counts=np.diff(np.searchsorted(values, edges[1:-1]), prepend=0, append=n),
        curve_values=curve,
        curve_counts=density * n * (edges[1] - edges[0]),
        expected=mean + sd * special.ndtri((ranks + 0.5) / n),
        observed=values[ranks],
    )


def _edges(ordered: Floats) -> Floats:
    low, span = ordered[0], ordered[-1] - ordered[0]
    bins = min(math.ceil(2 * len(ordered) ** (1 / 3)), MOST_BINS)
    # Rounded readings lie on a lattice. Bins that hold unequal numbers of its points make a comb.
    gaps = np.diff(ordered)
    step = gaps[gaps > span * 1e-6].min(initial=span)
    if np.abs(gaps / step - np.round(gaps / step)).max() > 1e-3:
        return np.linspace(low, ordered[-1], bins + 1)
    points = round(span / step) + 1
    each = math.ceil(points / bins)
    edges: Floats = low + step * (each * np.arange(math.ceil(points / each) + 1) - 0.5)
    return edges
