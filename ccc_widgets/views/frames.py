"""The part of the plane that a plot shows."""

from collections.abc import Iterable

import numpy as np

from ccc_widgets.scene import Axis

Span = tuple[float, float]


def span_of(*values: Iterable[float] | float) -> Span:
    """The smallest and largest of the finite numbers among these."""
    flat = np.concatenate([[], *(np.ravel(np.asarray(part, dtype=float)) for part in values)])
    flat = flat[np.isfinite(flat)]
    return (float(flat.min()), float(flat.max())) if len(flat) else (0.0, 1.0)


def padded(span: Span, share: float = 0.05) -> Span:
    """A span with room at both ends, and wide enough for distinct ticks."""
    low, high = span
    size = max(abs(low), abs(high))
    room = max((high - low) * share, size * 1e-14) if high > low else size * share or 1.0
    return low - room, high + room


def axis_for(label: str, *values: Iterable[float] | float, share: float = 0.05) -> Axis:
    """An axis that holds all of these values."""
    return Axis(label, *padded(span_of(*values), share))


def at(axis: Axis, share: float) -> float:
    """The value that lies this share of the way along an axis."""
    return axis.low + share * (axis.high - axis.low)


def ends(axis: Axis) -> np.ndarray:
    return np.array([axis.low, axis.high])


def clipped(values: np.ndarray, axis: Axis) -> np.ndarray:
    """Bring infinite and far values in to where they can be drawn, but are still out of view."""
    reach = 100 * (axis.high - axis.low)
    near: np.ndarray = np.clip(values, axis.low - reach, axis.high + reach)
    return near


def joined(*lines: np.ndarray) -> np.ndarray:
    """One coordinate of several lines, for one layer."""
    return np.concatenate([np.empty(0), *(np.append(line, np.nan) for line in lines)])[:-1]
