"""Newton's method with safeguards, for many one-dimensional problems at once.

SciPy's elementwise solvers use no derivative and no starting value, and need several times as
many passes over the data.
"""

from collections.abc import Callable

import numpy as np

from ccc_widgets.stats.arrays import Floats

MAX_ITERATIONS = 100

quietly = np.errstate(all="ignore")
"""Decorates the entry points: below them NaN and infinity are ordinary values."""


def find_root(
    function: Callable[[Floats], tuple[Floats, Floats]],
    start: Floats,
    bounds: tuple[float, float] = (-np.inf, np.inf),
    *,
    tolerance: float = 1e-7,
    max_step: float = 2.0,
) -> Floats:
    """Where a rising function, which returns its value and slope, crosses zero.

    The result is a bound if the root lies beyond it, and NaN if the search fails. A problem stops
    moving once it is solved, so its result does not depend on the others.
    """
    x: Floats = np.clip(start, *bounds)
    below, above = np.full_like(x, -np.inf), np.full_like(x, np.inf)
    active = np.ones(x.shape, dtype=bool)
    for iteration in range(MAX_ITERATIONS):
        value, slope = function(x)
        below, above = np.where(value < 0, x, below), np.where(value > 0, x, above)
        step = np.where(slope > 0, -value / slope, -np.sign(value) * max_step)
        target = np.clip(x + np.clip(step, -max_step, max_step), *bounds)
        moving = np.abs(target - x) > tolerance
        # Late in the search, every other step halves the bracket, in case Newton is cycling.
        halve = (target <= below) | (target >= above) | (iteration > 10 and iteration % 2 == 0)
        target = np.where(moving & halve & np.isfinite(above - below), (below + above) / 2, target)
        x = np.where(active, target, x)
        active &= moving & (above - below > tolerance)
        if not active.any():
            break
    return np.where(active, np.nan, x)


def invert(function: Callable[[Floats], Floats], target: Floats, start: Floats) -> Floats:
    """Where a smooth rising function, of an argument of order one, reaches `target`."""

    def gap(x: Floats) -> tuple[Floats, Floats]:
        value = function(x)
        return value - target, (function(x + 1e-6) - value) / 1e-6

    return find_root(gap, start, tolerance=1e-6)


def maximise(
    function: Callable[[Floats], Floats],
    start: Floats,
    bounds: tuple[float, float],
    *,
    max_step: float = 2.0,
) -> tuple[Floats, Floats]:
    """The place and height of a smooth function's peak within bounds."""
    h = 1e-4
    parabola: list[Floats] = []

    def descent(x: Floats) -> tuple[Floats, Floats]:
        left, middle, right = function(x - h), function(x), function(x + h)
        slope, curvature = (right - left) / (2 * h), (right - 2 * middle + left) / h**2
        parabola[:] = x, middle, slope, curvature
        return -slope, -curvature

    peak = find_root(descent, start, bounds, tolerance=h, max_step=max_step)
    x, height, slope, curvature = parabola
    return peak, height + (peak - x) * (slope + (peak - x) * curvature / 2)


def descend(function: Callable[[Floats], tuple[Floats, Floats]], start: Floats) -> Floats:
    """The root of a rising convex function, from a start above it, where Newton cannot fail."""
    x = start
    for _ in range(MAX_ITERATIONS):
        value, slope = function(x)
        step = value / slope
        x = x - step
        if not (np.abs(step) > 1e-6).any():  # The error left is about this step squared.
            break
    return x
