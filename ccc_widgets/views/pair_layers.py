"""The user's pairs in a plot: included, excluded, outlying, moved and selected."""

from dataclasses import replace

import numpy as np

from ccc_widgets.scene import GREEN, GREY, ORANGE, PURPLE, Density, Frame, Layer, Points
from ccc_widgets.state.backlog import Pending
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import Ints
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.mcd import fit_mcd
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.views.cloud import MOST_POINTS, Plane, cloud_of, extent_of, inside
from ccc_widgets.views.frames import padded

_MOST_MARKED = 1000


def home_frame(state: PairState, plane: Plane) -> Frame:
    """A frame around all the pairs. Moving a point inside it leaves it as it is."""
    dataset = state.dataset
    left, right, bottom, top = (dataset.original or dataset).cache.get(extent_of, plane=plane)
    (left, right), (bottom, top) = padded((left, right)), padded((bottom, top))
    now = dataset.cache.get(extent_of, plane=plane)
    x, y = padded(now[:2], 0.02), padded(now[2:], 0.02)
    if dataset.original is None:
        return left, right, bottom, top
    return min(left, x[0]), max(right, x[1]), min(bottom, y[0]), max(top, y[1])


def rows_inside(state: PairState, plane: Plane, frame: Frame) -> Ints:
    """Every row within a frame, whether or not it is drawn as a point."""
    pairs = state.dataset.cache.pairs
    return pairs.rows[inside(*plane(pairs), frame)]


def pair_layers(state: PairState, plane: Plane, frame: Frame) -> tuple[list[Layer], list[str]]:
    """The layers that show the pairs, and notes on them."""
    nowhere = np.empty(0)
    points = Points(
        "points",
        nowhere,
        nowhere,
        state.point_color,
        state.point_size,
        state.point_shape,
        state.point_filled,
        state.point_opacity,
    )

    def ring(name: str, legend: str, color: str, shape: str, room: float) -> Points:
        size = (state.point_size**0.5 + room) ** 2
        return Points(name, nowhere, nowhere, color, size, shape, False, 1.0, legend)

    dataset = state.dataset
    grey = replace(points, name="excluded", legend="excluded", color=GREY, opacity=0.4)
    groups = [
        (points, state.included),
        (grey, dataset.subset("excluded", state.excluded)),
        (
            ring("selected", "selected", ORANGE, "circle", 4),
            dataset.subset("selected", state.selected),
        ),
    ]
    if state.show_mcd and (outliers := _outliers(state)) is not None:
        groups.append((ring("outliers", "MCD outlier", PURPLE, "square", 5), outliers))
    if state.altered:
        moved = dataset.subset("moved", state.altered)
        groups.append((ring("moved", "moved", GREEN, "diamond", 7), moved))

    densities: list[Layer] = []
    dots: list[Layer] = []
    for style, cache in groups:
        most, n = MOST_POINTS if style is points else _MOST_MARKED, cache.pairs.n
        # Few points are all sent once, so that a zoom has nothing to send.
        cloud = cache.get(cloud_of, plane=plane, frame=frame if n > most else None, most=most)
        legend = style.legend if n else ""
        # Full-sized points around a density would look like its heaviest part.
        size = style.size if cloud.shade is None else max(style.size / 3, 1)
        dots.append(replace(style, x=cloud.x, y=cloud.y, rows=cloud.rows, size=size, legend=legend))
        if cloud.shade is not None:
            name = f"{style.name} density"
            densities.append(Density(name, cloud.shade, frame[:2], frame[2:], style.color))
    notes = ["Shading shows density; points are outlying pairs."] if densities else []
    return densities + dots, notes


def _outliers(state: PairState) -> Cache | None:
    try:
        state.backlog.result(state.included, fit_mcd)
    except (NotEstimable, Pending):  # The table says which.
        return None
    return state.included.get(_outlying_pairs)


def _outlying_pairs(pairs: Pairs) -> Cache:
    return Cache(pairs.subset(fit_mcd(pairs).outliers))
