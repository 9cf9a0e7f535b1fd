"""Least-squares lines, with the usual errors or with ones that assume less."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.jackknife import RestMoments, without_each
from ccc_widgets.stats.lines.straight import Errors, Line
from ccc_widgets.stats.moments import centred, mean_product, root_mean_square
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.subjects import Subjects


def least_squares(pairs: Pairs, confidence_level: float) -> Line:
    """The line of y on an x that varies."""
    if pairs.subjects:
        return trend_of(pairs.y, pairs.x, pairs.subjects, confidence_level).line
    m, n = pairs.moments, pairs.n
    slope = m.cov / m.var_x
    residuals = centred(pairs.y)[1] - slope * centred(pairs.x)[1]
    error = math.sqrt(mean_product(residuals, residuals) / (n - 2))
    errors = Errors(error, error / m.sd_x, 0.0, n - 2, confidence_level)
    return Line(m.mean_x, m.mean_y, slope, errors)


@dataclass(frozen=True)
class Trend:
    """A least-squares line whose jackknife errors allow for uneven spread and for subjects."""

    line: Line
    errors: Errors
    residuals: Floats
    explained: float
    """The SD of the fitted values."""
    scatter: float
    """The root mean square of the residuals."""

    @property
    def p_value(self) -> float:
        """For the hypothesis that the slope is zero."""
        if self.errors.slope == 0:
            return float(self.line.slope == 0)
        return 2 * float(special.stdtr(self.errors.df, -abs(self.line.slope) / self.errors.slope))


def residuals_of(values: Floats, levels: Floats) -> Floats:
    """What a straight line in levels that vary leaves of the values."""
    offsets, deviations = centred(levels)[1], centred(values)[1]
    return deviations - mean_product(offsets, deviations) / mean_product(offsets, offsets) * offsets


def trend_of(
    values: Floats, levels: Floats, subjects: Subjects | None, confidence_level: float = 0.95
) -> Trend:
    """Regress values on levels that vary."""
    (centre, offsets), (height, residuals) = centred(levels), centred(values)
    variance = mean_product(offsets, offsets)
    slope = mean_product(offsets, residuals) / variance
    residuals -= slope * offsets
    heights, slopes = without_each(_height_and_slope, offsets, residuals, subjects)
    errors = Errors.of_jackknife(heights, slopes, len(slopes) - 2, confidence_level)
    explained, scatter = abs(slope) * math.sqrt(variance), root_mean_square(residuals)
    return Trend(Line(centre, height, slope, errors), errors, residuals, explained, scatter)


def _height_and_slope(rest: RestMoments) -> tuple[Floats, Floats]:
    slopes = rest.cov / np.where(rest.var_x > 0, rest.var_x, np.nan)
    return rest.shift_y - slopes * rest.shift_x, slopes
