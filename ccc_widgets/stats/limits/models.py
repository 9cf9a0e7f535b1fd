"""The three models of the bias and the limits, on working values."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.limits.spread import Spread
from ccc_widgets.stats.lines.least_squares import trend_of
from ccc_widgets.stats.lines.straight import Line
from ccc_widgets.stats.quantiles import normal_multiplier, quantile_bounds, t_multiplier
from ccc_widgets.stats.subjects import Subjects

WITHIN_LIMITS = 0.95
Z = normal_multiplier(WITHIN_LIMITS)
INTERVALS = ("exact", "approximate", "mover")


class Curve(NamedTuple):
    """Heights at some levels, and the edges of their pointwise confidence band."""

    value: Floats
    low: Floats
    high: Floats


class Curves(NamedTuple):
    bias: Curve
    lower: Curve
    upper: Curve


class Model(Protocol):
    def at(self, levels: Floats) -> Curves: ...


@dataclass(frozen=True)
class Flat:
    """The bias, the lower and the upper limit, each as (value, low, high) at every level."""

    rows: tuple[tuple[float, float, float], ...]

    def at(self, levels: Floats) -> Curves:
        return Curves(*(Curve(*(np.full(len(levels), v) for v in row)) for row in self.rows))


def exact_factor(n: int, probability: float) -> float:
    """The number of SDs from the bias to a confidence bound of a limit, by the noncentral t."""
    return float(special.nctdtrit(n - 1, Z * math.sqrt(n), probability)) / math.sqrt(n)


def normal_limits(spread: Spread, interval: str, confidence_level: float) -> Flat:
    """The mean ± 1.96 SD. The exact interval is for independent pairs."""
    mean, sd, tail = spread.mean, spread.sd, (1 - confidence_level) / 2
    t, z = t_multiplier(confidence_level, spread.df), normal_multiplier(confidence_level)
    if interval == "exact":
        inner, outer = (sd * exact_factor(spread.df + 1, p) for p in (tail, 1 - tail))
    elif interval == "mover":
        bounds = spread.sd_bounds(tail)
        down, up = (math.hypot(z * spread.mean_error, Z * (bound - sd)) for bound in bounds)
        inner, outer = Z * sd - down, Z * sd + up
    else:
        margin = t * math.hypot(spread.mean_error, Z * spread.sd_error)
        inner, outer = Z * sd - margin, Z * sd + margin
    return Flat(
        (
            (mean, mean - t * spread.mean_error, mean + t * spread.mean_error),
            (mean - Z * sd, mean - outer, mean - inner),
            (mean + Z * sd, mean + inner, mean + outer),
        )
    )


def percentile_limits(differences: Floats, confidence_level: float) -> Flat:
    """The median and the 2.5th and 97.5th percentiles, with intervals from ranks."""
    ordered, tail = np.sort(differences), (1 - confidence_level) / 2
    proportions = (0.5, (1 - WITHIN_LIMITS) / 2, (1 + WITHIN_LIMITS) / 2)
    rows = []
    for value, p in zip(np.quantile(ordered, proportions).tolist(), proportions, strict=True):
        low, high = quantile_bounds(ordered, p, tail)
        rows.append((value, min(low, value), max(high, value)))
    return Flat(tuple(rows))


@dataclass(frozen=True)
class Sloped:
    """A line for the bias and a line for the SD (Bland and Altman 1999)."""

    bias: Line
    sd: Line
    shrinkage: float
    """The factor by which residuals are smaller than the errors that they stand for."""

    def at(self, levels: Floats) -> Curves:
        bias, (low, high) = self.bias.at(levels), self.bias.band(levels)
        fitted = self.sd.at(levels)
        sd, margin = np.maximum(fitted, 0), self.sd.margins.of_height(levels - self.sd.centre)[0]
        # An SD's error grows with its size, so its interval leans upward. Measuring the lean
        # against at least the average SD keeps it finite where the line comes down to zero.
        lean = 1 + margin / (np.maximum(sd, self.sd.height) if self.sd.height else 1)
        least = np.clip(fitted / self.shrinkage - margin / lean, 0, sd)
        most = sd / self.shrinkage + margin * lean
        inner = Z * sd - np.hypot(high - bias, Z * (sd - least))
        outer = Z * sd + np.hypot(high - bias, Z * (most - sd))
        return Curves(
            Curve(bias, low, high),
            Curve(bias - Z * sd, bias - outer, bias - inner),
            Curve(bias + Z * sd, bias + inner, bias + outer),
        )


def regression_limits(
    differences: Floats, levels: Floats, subjects: Subjects | None, confidence_level: float
) -> Sloped:
    """Regress the differences on the level, then the sizes of the residuals."""
    bias = trend_of(differences, levels, subjects, confidence_level)
    sizes = math.sqrt(math.pi / 2) * np.abs(bias.residuals)
    sd = trend_of(sizes, levels, subjects, confidence_level)
    units = subjects.count if subjects else len(levels)
    return Sloped(bias.line, sd.line, shrinkage=math.sqrt((units - 2) / units))
