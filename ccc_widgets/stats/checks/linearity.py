"""What every fitted line assumes: that the relation is straight."""

import math

from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.checks.check import (
    FEWEST_UNITS,
    LEAST_TREND,
    Check,
    Question,
    too_few,
)
from ccc_widgets.stats.limits.scales import SCALES
from ccc_widgets.stats.lines.least_squares import residuals_of, trend_of
from ccc_widgets.stats.moments import centred, root_mean_square
from ccc_widgets.stats.pairs import Pairs


def check_linearity(x: ArrayLike, y: ArrayLike, *, subject: object = None) -> Check:
    """Whether the relation of y to x bends, by a squared term in the pairs' means.

    >>> x = [1, 2, 3, 4, 5, 6, 7, 8]
    >>> check_linearity(x, [v + v * v / 10 for v in x]).flagged
    True
    """
    return estimate_linearity(Pairs.of(x, y, subject))


def estimate_linearity(pairs: Pairs) -> Check:
    """The linearity check of validated pairs. It is the same for every method of fitting."""
    question, m = Question("linearity", "Curvature"), pairs.moments
    if pairs.n_units < FEWEST_UNITS:
        return question.skipped(too_few(pairs))
    if m.var_x == 0 or m.var_y == 0:
        return question.skipped(f"{pairs.y_name if m.var_x else pairs.x_name} is constant")
    # In SD units the two methods have an equal say in the level, and a falling line works too.
    x, y = centred(pairs.x)[1] / m.sd_x, centred(pairs.y)[1] / m.sd_y
    levels = (x + math.copysign(1, m.cov) * y) / 2
    noise = SCALES["absolute"].noise(pairs) / min(m.sd_x, m.sd_y)
    gaps, bend = residuals_of(y, levels), residuals_of(levels**2, levels)
    none = f"A straight line describes how {pairs.y_name} follows {pairs.x_name}"
    if root_mean_square(gaps) <= noise:
        return Check(question.key, question.title, False, f"{none} exactly.", p_value=1.0)
    if root_mean_square(bend) <= noise or not (_has_three(pairs.x) and _has_three(pairs.y)):
        return question.skipped("there are only two levels")
    trend = trend_of(gaps, bend, pairs.subjects)
    return question.answer(
        trend.p_value,
        trend.explained >= LEAST_TREND * trend.scatter,
        none=f"There is no clear sign that {pairs.y_name} bends against {pairs.x_name}",
        found=f"{pairs.y_name} bends {'up' if trend.line.slope > 0 else 'down'}ward against "
        f"{pairs.x_name}",
        step="A straight line misstates the bias. Fit a narrower range, or check the calibration.",
    )


def _has_three(values: Floats) -> bool:
    return bool(((values > values.min()) & (values < values.max())).any())
