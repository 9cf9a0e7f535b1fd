"""The straight line that predicts y from x."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.moments import centred, mean_product
from ccc_widgets.stats.options import check_level
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import t_multiplier
from ccc_widgets.stats.result import Entry, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class LineFit(Result):
    """The line y = intercept + slope * x."""

    slope: Estimate
    intercept: Estimate
    x_name: str
    y_name: str
    _centre: tuple[float, float]
    _margins: tuple[float, float]
    """Margins of error of the height at the centre, and of the slope."""

    @property
    def title(self) -> str:
        return f"Least-squares line of {self.y_name} on {self.x_name}"

    def entries(self) -> list[Entry]:
        return [
            Entry("intercept", "Intercept", self.intercept),
            Entry("slope", "Slope", self.slope),
        ]

    def predict(self, levels: Floats) -> Floats:
        """The height of the line at these values of x."""
        return self._centre[1] + self.slope.value * (levels - self._centre[0])

    def band(self, levels: Floats) -> tuple[Floats, Floats]:
        """The lower and upper edges of the line's pointwise confidence band."""
        margin = np.hypot(self._margins[0], self._margins[1] * (levels - self._centre[0]))
        return self.predict(levels) - margin, self.predict(levels) + margin


def fit_line(x: ArrayLike, y: ArrayLike, *, confidence_level: float = 0.95) -> LineFit:
    """The least-squares line of y on x, with t intervals on n - 2 degrees of freedom.

    Raises `NotEstimable` if x is constant.

    >>> print(fit_line([10, 20, 30, 40, 50], [11, 19, 33, 41, 51]).slope)
    1.02 (95% CI 0.86 to 1.18)
    """
    return estimate_line(Pairs.of(x, y), confidence_level=check_level(confidence_level))


def estimate_line(pairs: Pairs, *, confidence_level: float = 0.95) -> LineFit:
    """The line through validated pairs."""
    m, n = pairs.moments, pairs.n
    if m.var_x == 0:
        raise NotEstimable(f"No line can be fitted, because {pairs.x_name} is constant.")
    slope = m.cov / m.var_x
    residuals = centred(pairs.y)[1] - slope * centred(pairs.x)[1]
    error = math.sqrt(mean_product(residuals, residuals) / (n - 2))
    height_margin = t_multiplier(confidence_level, n - 2) * error
    slope_margin = height_margin / m.sd_x

    def around(value: float, margin: float) -> Estimate:
        ends = (value - margin, value + margin)
        return Estimate(
            value, ends, confidence_level=confidence_level, n=n, n_dropped=pairs.n_dropped
        )

    return LineFit(
        slope=around(slope, slope_margin),
        intercept=around(
            m.mean_y - slope * m.mean_x, math.hypot(height_margin, slope_margin * m.mean_x)
        ),
        x_name=pairs.x_name,
        y_name=pairs.y_name,
        _centre=(m.mean_x, m.mean_y),
        _margins=(height_margin, slope_margin),
        n=n,
        n_dropped=pairs.n_dropped,
        confidence_level=confidence_level,
    )
