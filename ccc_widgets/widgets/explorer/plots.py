"""The two main plots, and what the mouse does on them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from ccc_widgets.render.touch_plot import Gestures, TouchPlot
from ccc_widgets.scene import Frame
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.views.bland_altman_plot import bland_altman_plot, difference_plane
from ccc_widgets.views.cloud import Plane
from ccc_widgets.views.concordance_plot import concordance_plane, concordance_plot
from ccc_widgets.views.pair_layers import rows_inside
from ccc_widgets.views.points import point_details
from ccc_widgets.widgets.dashboard import later
from ccc_widgets.widgets.section import Section, side_by_side

HEIGHT = 366


def main_plots(section: Section) -> w.Widget:
    state = section.state
    concordance = TouchPlot(
        _gestures(state, "concordance", lambda: concordance_plane, dragging(state)),
        height=HEIGHT,
        square=True,
    )
    differences = TouchPlot(
        _gestures(state, "bland_altman", partial(difference_plane, state)), height=HEIGHT, width=380
    )
    for plot in (concordance, differences):
        section.on_redraw(partial(_follow_mode, state, plot))
    return side_by_side(
        section.display(concordance, concordance_plot),
        section.display(differences, bland_altman_plot, lambda: state.show_bland_altman),
    )


def dragging(state: Any) -> Callable[[int, float, float, bool], None]:
    """Move a dragged point. The browser reports every pixel, so only the latest place is used."""
    waiting: list[Callable[[], None]] = []

    def move() -> None:
        if waiting:
            state.attempt(waiting.pop())

    def drag(row: int, x: float, y: float, dropped: bool) -> None:
        due = not waiting
        waiting[:] = [partial(state.move_point, row, x, y)]
        if dropped or (due and later(0.02, move) is None):
            move()

    return drag


def _follow_mode(state: PairState, plot: TouchPlot) -> None:
    plot.set_mode(state.mode)


def _gestures(
    state: Any,
    name: str,
    plane: Callable[[], Plane],
    drag: Callable[[int, float, float, bool], None] | None = None,
) -> Gestures:
    def click(row: int | None) -> None:
        state.selected = () if row is None else set(state.selected) ^ {row}

    def brush(frame: Frame | None) -> None:
        state.selected = () if frame is None else rows_inside(state, plane(), frame)

    def zoom(frame: Frame) -> None:
        state.attempt(lambda: setattr(state, "zoom", {**state.zoom, name: frame}))

    return Gestures(partial(point_details, state), click, brush, zoom, drag, state.batch)
