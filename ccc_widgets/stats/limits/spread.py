"""The mean and SD of the differences, with what their intervals need."""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.limits.scales import SCALES
from ccc_widgets.stats.moments import centred, mean_product
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import variance_factors
from ccc_widgets.stats.subjects import Subjects


@dataclass(frozen=True)
class Spread:
    """A normal model of the working difference of one new pair."""

    mean: float
    mean_error: float
    df: int
    """Degrees of freedom of the mean."""
    parts: tuple[tuple[float, int], ...]
    """Independent parts of the variance, each with its degrees of freedom."""

    @property
    def sd(self) -> float:
        return math.sqrt(sum(part for part, _ in self.parts))

    @property
    def sd_error(self) -> float:
        """The large-sample standard error of the SD."""
        terms = (part / math.sqrt(2 * df) for part, df in self.parts)
        return math.hypot(*terms) / self.sd if self.sd else 0.0

    def sd_bounds(self, tail: float) -> tuple[float, float]:
        """Chi-square bounds, joined over the parts by MOVER (Zou 2013)."""
        moves = [[part * (f - 1) for f in variance_factors(tail, df)] for part, df in self.parts]
        down, up = (math.hypot(*side) for side in zip(*moves, strict=True))
        return math.sqrt(max(self.sd**2 - down, 0)), math.sqrt(self.sd**2 + up)


def spread_of(pairs: Pairs, scale: str, true_value: str) -> Spread:
    """With subjects, each counts once in the mean (Bland and Altman 1999 and 2007)."""
    subjects = pairs.subjects
    if subjects is None and scale == "absolute":
        return _of_independent(pairs.moments.mean_d, pairs.moments.var_d, pairs.n)
    differences = SCALES[scale].working(pairs)
    mean, deviations = centred(differences)
    if subjects is None:
        return _of_independent(mean, mean_product(deviations, deviations), pairs.n)

    subjects.require_several()
    shift, deviations = centred(subjects.means(deviations))
    between = _of_independent(mean + shift, mean_product(deviations, deviations), subjects.count)
    # The subjects' means hide this share of the variance within subjects.
    hidden = 1 - float(np.mean(1 / subjects.sizes))
    sources = [differences] if true_value == "varying" else readings_on(pairs, subjects, scale)
    df = max(subjects.within_df, 1)
    within = tuple((hidden * subjects.within_variance(values), df) for values in sources)
    return Spread(between.mean, between.mean_error, between.df, between.parts + within)


def readings_on(pairs: Pairs, subjects: Subjects, scale: str) -> list[Floats]:
    """Each method's readings in the working units of a scale."""
    readings = [pairs.x, pairs.y]
    if scale == "percent":
        level = subjects.means(np.abs(pairs.means))[subjects.codes]
        return [100 * values / level for values in readings]
    return [np.log(values) for values in readings] if scale == "ratio" else readings


def _of_independent(mean: float, variance_over_n: float, n: int) -> Spread:
    variance = variance_over_n * n / (n - 1)
    return Spread(mean, math.sqrt(variance / n), n - 1, ((variance, n - 1),))
