"""Deming's line, for error in both methods, and Linnet's weighted form for a constant CV."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.jackknife import RestMoments, without_each
from ccc_widgets.stats.lines.straight import NO_MARGINS, Errors, Line
from ccc_widgets.stats.pairs import Pairs

_REFIT_CELLS = 250_000
"""Up to this many units × pairs, the weighted jackknife refits; beyond, it is linearised."""
_SETTLED = 1e-12
_MAX_STEPS = 200


def deming(pairs: Pairs, error_ratio: float, confidence_level: float) -> Line:
    """The line for errors of constant size; `error_ratio` is x's error variance over y's."""
    m = pairs.moments
    slope = float(_slope(np.array(m.var_x), np.array(m.var_y), np.array(m.cov), error_ratio))
    if not np.isfinite(slope):
        raise NotEstimable(
            f"There is no Deming line, because {pairs.x_name} and {pairs.y_name} are uncorrelated."
        )
    return Line(m.mean_x, m.mean_y, slope, partial(_errors, pairs, error_ratio, confidence_level))


def weighted_deming(pairs: Pairs, error_ratio: float, confidence_level: float) -> Line:
    """The line for errors in proportion to the level (Linnet 1990, Stat Med 9:1463)."""
    pairs.require_positive("Weighted Deming regression", "Use Deming or Passing-Bablok.")
    m, start = pairs.moments, deming(pairs, error_ratio, confidence_level)
    problem = _Weighted(pairs.x - m.mean_x, pairs.y - m.mean_y, m.mean_x, m.mean_y, error_ratio)
    fit = problem.settle(np.array([[0.0], [start.slope]]))
    if np.isnan(fit).any():
        raise NotEstimable(
            f"The weighted Deming line does not settle, because {pairs.x_name} and "
            f"{pairs.y_name} are too weakly related. Use Deming or Passing-Bablok."
        )
    errors = partial(_weighted_errors, pairs, problem, fit, confidence_level)
    return Line(m.mean_x, m.mean_y + float(fit[0, 0]), float(fit[1, 0]), errors)


def _slope(var_x: Floats, var_y: Floats, cov: Floats, error_ratio: float) -> Floats:
    gap = error_ratio * var_y - var_x
    root = np.hypot(gap, 2 * np.sqrt(error_ratio) * cov)
    # Of the two equal forms, take the one that does not cancel.
    with np.errstate(divide="ignore", invalid="ignore"):
        slope = np.where(gap > 0, (gap + root) / (2 * error_ratio * cov), 2 * cov / (root - gap))
    return np.where(np.isfinite(slope), slope, np.nan)


def _without_each(pairs: Pairs, error_ratio: float, weights: Floats | None = None) -> list[Floats]:
    """Heights at the full data's (weighted) mean, relative to it, and slopes."""

    def line(rest: RestMoments) -> tuple[Floats, Floats]:
        slopes = _slope(rest.var_x, rest.var_y, rest.cov, error_ratio)
        return rest.shift_y - slopes * rest.shift_x, slopes

    return without_each(line, pairs.x, pairs.y, pairs.subjects, weights)


def _errors(pairs: Pairs, error_ratio: float, confidence_level: float) -> Errors:
    heights, slopes = _without_each(pairs, error_ratio)
    return Errors.of_jackknife(heights, slopes, pairs.n_units - 2, confidence_level)


@dataclass(frozen=True)
class _Weighted:
    """Centred data. A `fits` array holds heights at 0 in its first row, slopes in its second."""

    x: Floats
    y: Floats
    mean_x: float
    mean_y: float
    ratio: float

    def weights(self, fits: Floats) -> Floats:
        """One over the square of each pair's estimated true level: a row for each fit."""
        height, slope = fits[:, :, None]
        ratio = self.ratio
        pull = ratio * (slope - 1) / (1 + ratio * slope**2)
        centre = self.mean_x + ratio * self.mean_y
        level = (1 - pull * slope) * self.x + (ratio + pull) * self.y + (centre - pull * height)
        weights: Floats = np.square(centre / level)
        return weights

    def step(self, fits: Floats, kept: Floats | None = None) -> Floats:
        weights = self.weights(fits) if kept is None else self.weights(fits) * kept
        weights /= weights.sum(axis=1, keepdims=True)
        mean_x, mean_y = (np.einsum("ki,i->k", weights, v) for v in (self.x, self.y))
        dx, dy = self.x - mean_x[:, None], self.y - mean_y[:, None]
        var_x, var_y, cov = (
            np.einsum("ki,ki,ki->k", weights, a, b) for a, b in ((dx, dx), (dy, dy), (dx, dy))
        )
        slopes = _slope(var_x, var_y, cov, self.ratio)
        return np.array([mean_y - slopes * mean_x, slopes])

    def settle(self, fits: Floats, kept: Floats | None = None) -> Floats:
        """Reweight until the lines stop moving, or give NaN."""
        for count in range(_MAX_STEPS):
            with np.errstate(divide="ignore", invalid="ignore"):
                change = self.step(fits, kept) - fits
            # Shorter steps end the swinging between two lines that low values can cause.
            fits = fits + (change if count < 20 else change / 2)
            if not (np.abs(change) > _SETTLED * self.sizes(fits)).any():
                return fits
        return np.full_like(fits, np.nan)

    def sizes(self, fits: Floats) -> Floats:
        """What a change in height or slope is large or small against."""
        sizes: Floats = np.abs(fits[1]) * np.array([[np.ptp(self.x)], [1]])
        return sizes


def _weighted_errors(
    pairs: Pairs, problem: _Weighted, fit: Floats, confidence_level: float
) -> Errors:
    units = pairs.n_units
    if fit[1, 0] == 0:
        return NO_MARGINS
    if units * pairs.n <= _REFIT_CELLS or units <= 50:
        codes = pairs.subjects.codes if pairs.subjects else np.arange(units)
        batches = np.array_split(np.arange(units), min(units * pairs.n // _REFIT_CELLS + 1, units))
        others = np.hstack([problem.settle(fit, 1.0 * (codes != b[:, None])) for b in batches])
    else:
        # Leave each unit out at fixed weights, then add the weights' response to first order.
        weights = problem.weights(fit)[0]
        others = np.array(_without_each(pairs, problem.ratio, weights))
        others[0] -= others[1] * np.average(problem.x, weights=weights)
        sizes = problem.sizes(fit)
        response = (problem.step(fit + 1e-6 * sizes * np.eye(2)) - fit) / (1e-6 * sizes)
        others = sizes * (np.linalg.inv(np.eye(2) - response) @ (others / sizes))
    return Errors.of_jackknife(others[0], others[1], units - 2, confidence_level)
