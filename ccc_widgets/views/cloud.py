"""Pairs as points or, where there are too many to draw, as a density under the outlying ones."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ccc_widgets.scene import Frame
from ccc_widgets.stats.arrays import LARGE_CHUNK, Flags, Floats, Ints, chunks
from ccc_widgets.stats.pairs import Pairs

Plane = Callable[[Pairs], tuple[Floats, Floats]]
"""Gives each pair its place in a plot, or a height of NaN. Equal planes must compare equal."""

MOST_POINTS = 3000
OUTLYING_POINTS = 300


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Floats
    y: Floats
    rows: Ints
    shade: NDArray[np.uint8] | None = None


def extent_of(pairs: Pairs, *, plane: Plane) -> Frame:
    """The smallest frame that holds every pair."""
    x, y = plane(pairs)
    return float(x.min()), float(x.max()), float(np.fmin.reduce(y)), float(np.fmax.reduce(y))


def inside(x: Floats, y: Floats, frame: Frame) -> Flags:
    left, right, bottom, top = frame
    return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)


def cloud_of(pairs: Pairs, *, plane: Plane, frame: Frame | None, most: int = MOST_POINTS) -> Cloud:
    """What to draw of these pairs within a frame, or all of them if there is none."""
    x, y = plane(pairs)
    rows = pairs.rows
    shown = np.isfinite(y) if frame is None else inside(x, y, frame)
    if not shown.all():
        x, y, rows = x[shown], y[shown], rows[shown]
    if frame is None or len(x) <= most:
        return Cloud(x, y, rows)

    from scipy import ndimage  # Slow to import, and small data never need it.

    side = int(np.clip(len(x) ** 0.5, 100, 256))
    counts, samples = _binned(x, y, frame, side)
    taken = np.flatnonzero(counts)
    counts = counts.reshape(side, side)
    crowding = ndimage.gaussian_filter(counts.astype(float), side / 64).ravel()[taken]
    outlying = np.sort(samples[taken[np.argsort(crowding, kind="stable")[:OUTLYING_POINTS]]])
    if len(taken) < min(counts.size / 25, len(x) / 10):
        # Rounded values pile up in lone pixels, which are too small to see.
        counts = np.maximum(counts, ndimage.maximum_filter(counts * (counts > 2), 3))
    strength = np.log1p(counts) / np.log1p(counts.max())
    shade = np.where(counts > 0, 50 + 205 * strength, 0).astype(np.uint8)
    return Cloud(x[outlying], y[outlying], rows[outlying], shade)


def _binned(x: Floats, y: Floats, frame: Frame, side: int) -> tuple[Ints, Ints]:
    """For each pixel, the number of points in it and the position of one of them."""
    left, right, bottom, top = frame
    reach = side * (1 - 1e-9)  # A point on the far edge belongs to the last pixel.
    counts, samples = np.zeros((2, side * side), dtype=np.intp)
    for part in chunks(len(x), LARGE_CHUNK):
        pixels = ((y[part] - bottom) * (reach / (top - bottom))).astype(np.intp) * side
        pixels += ((x[part] - left) * (reach / (right - left))).astype(np.intp)
        counts += np.bincount(pixels, minlength=side * side)
        samples[pixels] = np.arange(part.start, part.start + len(pixels))
    return counts, samples
