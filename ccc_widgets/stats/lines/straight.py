"""A straight line and the uncertainty of its height and slope."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.jackknife import jackknife_error
from ccc_widgets.stats.moments import mean_product
from ccc_widgets.stats.quantiles import t_multiplier


class Margins(Protocol):
    """How far a confidence interval reaches below and above an estimate."""

    def of_slope(self) -> tuple[float, float]: ...

    def of_height(self, offsets: Floats) -> tuple[Floats, Floats]:
        """The margins at these distances from the line's centre."""


@dataclass(frozen=True)
class Errors:
    """Standard errors of the height at the centre and of the slope, with their correlation."""

    height: float
    slope: float
    correlation: float
    df: float
    confidence_level: float

    @classmethod
    def of_jackknife(
        cls, heights: Floats, slopes: Floats, df: float, confidence_level: float
    ) -> Errors:
        """From the lines without each unit in turn."""
        height, slope, correlation = jackknife_error(heights), jackknife_error(slopes), 0.0
        if height * slope > 0:
            product = mean_product(heights - heights.mean(), slopes - slopes.mean())
            correlation = min(max((len(slopes) - 1) * product / height / slope, -1), 1)
        return cls(height, slope, correlation, df, confidence_level)

    def of_slope(self) -> tuple[float, float]:
        margin = t_multiplier(self.confidence_level, self.df) * self.slope
        return margin, margin

    def of_height(self, offsets: Floats) -> tuple[Floats, Floats]:
        own = self.height * math.sqrt(1 - self.correlation**2)
        error = np.hypot(own, self.height * self.correlation + self.slope * offsets)
        margin = t_multiplier(self.confidence_level, self.df) * error
        return margin, margin


NO_MARGINS = Errors(math.nan, math.nan, 0.0, 1, 0.95)


@dataclass(frozen=True)
class Line:
    """The line through (centre, height). Costly margins are computed when first read."""

    centre: float
    height: float
    slope: float
    source: Margins | Callable[[], Margins]

    @cached_property
    def margins(self) -> Margins:
        return self.source() if callable(self.source) else self.source

    @property
    def pending(self) -> bool:
        return callable(self.source) and "margins" not in self.__dict__

    @property
    def intercept(self) -> float:
        return self.height - self.slope * self.centre

    def at(self, levels: Floats) -> Floats:
        return self.height + self.slope * (levels - self.centre)

    def band(self, levels: Floats) -> tuple[Floats, Floats]:
        below, above = self.margins.of_height(levels - self.centre)
        return self.at(levels) - below, self.at(levels) + above

    def slope_interval(self) -> tuple[float, float]:
        below, above = self.margins.of_slope()
        return self.slope - below, self.slope + above

    def interval_at(self, level: float, less: float = 0.0) -> tuple[float, float]:
        """The interval of the height at one level, less a constant."""
        low, high = self.band(np.array([level]))
        return float(low[0]) - less, float(high[0]) - less
