"""A live plot whose points answer the mouse. It reports rows and places, and decides nothing."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import bqplot as bq
import ipywidgets as w
from bqplot.interacts import BrushSelector, PanZoom

from ccc_widgets.render.html import blocks_html
from ccc_widgets.render.live_plot import LivePlot, ReportsGestures
from ccc_widgets.render.marks import assign
from ccc_widgets.scene import ORANGE, Block, Frame, Layer, Points, Scene


@dataclass(frozen=True)
class Gestures:
    """What to call for each gesture."""

    describe: Callable[[int], Sequence[Block]] | None = None
    click: Callable[[int | None], None] | None = None
    """Takes a row, or None for the background."""
    brush: Callable[[Frame | None], None] | None = None
    zoom: Callable[[Frame], None] | None = None
    drag: Callable[[int, float, float, bool], None] | None = None
    """Takes a row, its new place, and whether it has been let go."""
    redrawing: Callable[[], AbstractContextManager[None]] = nullcontext
    """A context at whose end the plot is shown again, which brings the tooltip up to date."""


class _Brush(ReportsGestures, BrushSelector):  # type: ignore[misc]
    pass


class TouchPlot(LivePlot):
    """bqplot's brush and zoom block every other gesture, so the plot is in one mode at a time."""

    def __init__(self, gestures: Gestures, **size: Any) -> None:
        super().__init__(**size)
        self._gestures = gestures
        self._mode = "click"
        self._zooming = False
        self._grabbed: tuple[str, int] | None = None
        self._has_moved = False
        self._tip = w.HTML().add_class("ccc-tip")
        x, y = self.scales["x"], self.scales["y"]
        brush = _Brush(x_scale=x, y_scale=y, color=ORANGE)
        brush.gesture = self._brushed
        x.gesture = y.gesture = self._zoomed
        self._tools = {"brush": brush, "zoom": PanZoom(scales={"x": [x], "y": [y]})}
        self.add_class("ccc-touchable")

    def set_mode(self, mode: str) -> None:
        """Choose "click", "brush", "zoom" or "what_if"."""
        if mode == "what_if" and self._gestures.drag is None:
            mode = "click"
        if mode != self._mode:
            self._mode, self._grabbed = mode, None
            self.figure.interaction = self._tools.get(mode)
            (self.add_class if mode == "what_if" else self.remove_class)("ccc-movable")
            for mark in self.marks.values():
                if mark.tooltip is not None:
                    mark.enable_move = mode == "what_if"

    def show(self, scene: Scene) -> None:
        super().show(scene)
        self._describe()

    def parts(self) -> list[w.Widget]:
        return [*super().parts(), *self._tools.values(), self._tip]

    def close(self) -> None:
        if self.comm is not None:
            self._tip.value = ""  # bqplot leaves an open tooltip on the page.
        super().close()

    def _set_limits(self, scene: Scene) -> None:
        # During a gesture the browser is ahead of the kernel, and must not be pulled back.
        if not self._zooming and self._grabbed is None:
            super()._set_limits(scene)

    def _draw(self, layer: Layer) -> None:
        if self._grabbed is not None and layer.name == self._grabbed[0]:
            return
        new = layer.name not in self.marks
        super()._draw(layer)
        if new and isinstance(layer, Points) and layer.rows is not None:
            mark = self.marks[layer.name]
            assign(mark, tooltip=self._tip, enable_move=self._mode == "what_if")
            mark.observe(self._hovered, "hovered_point")
            mark.on_msg(partial(self._on_event, layer.name))

    def _row(self, name: str, index: int | None) -> int | None:
        for layer in self.scene.layers if self.scene and index is not None else ():
            if layer.name == name and isinstance(layer, Points) and layer.rows is not None:
                return int(layer.rows[index]) if index in range(len(layer.rows)) else None
        return None

    def _hovered(self, _: object) -> None:
        with self._gestures.redrawing():
            assign(self._tip, value="")

    def _describe(self) -> None:
        rows = (self._row(n, getattr(m, "hovered_point", None)) for n, m in self.marks.items())
        row = next((row for row in rows if row is not None), None)
        describe = self._gestures.describe
        assign(self._tip, value="" if row is None or not describe else blocks_html(describe(row)))

    def _on_event(self, name: str, mark: bq.Mark, content: dict[str, Any], _: object) -> None:
        event, click = content.get("event", ""), self._gestures.click
        if event.startswith("drag"):
            self._dragged(name, content)
        elif click and event == "element_click":
            if (row := self._row(name, content["data"]["index"])) is not None:
                click(row)
        elif click and event == "background_click":
            click(None)

    def _dragged(self, name: str, content: dict[str, Any]) -> None:
        event, point = content["event"], content["point"]
        if event == "drag_start":
            row = self._row(name, content["index"])
            self._grabbed, self._has_moved = None if row is None else (name, row), False
        elif self._grabbed is not None and self._gestures.drag is not None:
            row, dropped = self._grabbed[1], event == "drag_end"
            self._has_moved |= not dropped
            if dropped:
                self._grabbed = None
            if self._has_moved:  # A plain click also starts and ends a drag.
                self._gestures.drag(row, point["x"], point["y"], dropped)

    def _brushed(self) -> None:
        brush = self._tools["brush"]
        if brush.brushing or self._gestures.brush is None:
            return
        x, y = brush.selected_x, brush.selected_y
        assign(brush, selected_x=None, selected_y=None)
        self._gestures.brush(None if x is None or y is None else (x[0], x[1], y[0], y[1]))

    def _zoomed(self) -> None:
        x, y = self.scales["x"], self.scales["y"]
        self._zooming = True
        try:
            if self._gestures.zoom is not None:
                self._gestures.zoom((x.min, x.max, y.min, y.max))
        finally:
            self._zooming = False
