"""A scene in a bqplot figure that is updated in place."""

from collections.abc import Callable
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np

from ccc_widgets.render.html import blocks_html, legend_html
from ccc_widgets.render.marks import assign, hide_mark, new_mark, update_mark
from ccc_widgets.render.ticks import axis_title, ticks_for
from ccc_widgets.scene import Axis, Layer, Scene, Sentence

_MARGIN = {"left": 62, "right": 12, "top": 24, "bottom": 38}
_WIDER_THAN_TALL = _MARGIN["left"] + _MARGIN["right"] - _MARGIN["top"] - _MARGIN["bottom"]
_CHARACTER_WIDTH = 6.3


class ReportsGestures:
    """Tells `gesture` when the browser, and not the kernel, has changed a widget."""

    gesture: Callable[[], object] | None = None

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state(sync_data)  # type: ignore[misc]
        if self.gesture is not None:
            self.gesture()


class _Scale(ReportsGestures, bq.LinearScale):  # type: ignore[misc]
    pass


class LivePlot(w.VBox):  # type: ignore[misc]
    """A figure with its legend and notes. It keeps one mark for each name of a layer."""

    def __init__(self, *, height: int = 250, width: int | None = 300, square: bool = False) -> None:
        """A square plot has a fixed size. Any other grows from `width`, or has a row to itself."""
        self.scene: Scene | None = None
        self.marks: dict[str, bq.Mark] = {}
        self.scales = {side: _Scale(min=0, max=1, allow_padding=False) for side in "xy"}
        self._height, self._width = height, height + _WIDER_THAN_TALL if square else width or 560
        self._legend = w.HTML()
        self.figure = bq.Figure(
            axes=[
                bq.Axis(scale=self.scales["x"], label_offset="30px"),
                bq.Axis(scale=self.scales["y"], side="left", label_offset="50px"),
            ],
            fig_margin=_MARGIN,
            padding_y=0,
            display_toolbar=False,
            layout={"height": f"{height}px", "width": "100%"},
        )
        if square:  # The plot area is then square, whatever room the page leaves for the figure.
            ratio = self._width / height
            self.figure.min_aspect_ratio = self.figure.max_aspect_ratio = ratio
        layout = {
            "flex": f"0 0 {self._width}px" if square else f"1 1 {width}px" if width else "none"
        }
        super().__init__([self.figure, self._legend], layout=layout)

    def show(self, scene: Scene) -> None:
        """Draw a scene, sending only what differs from the last one."""
        self.scene = scene
        self._set_limits(scene)
        self._set_ticks(self.figure.axes[0], scene.x, self._width - 40, 42)
        self._set_ticks(self.figure.axes[1], scene.y, self._height - 30, 30)
        for layer in scene.layers:
            self._draw(layer)
        names = [layer.name for layer in scene.layers]
        for name in self.marks.keys() - names:
            hide_mark(self.marks[name])
        shown = [self.marks[name] for name in names]
        if [mark for mark in self.figure.marks if mark in shown] != shown:
            self.figure.marks = shown
        assign(self.figure, title=scene.title)
        assign(self.figure.layout, display=None)
        assign(self._legend, value=legend_html(scene))

    def fail(self, reason: str) -> None:
        """Clear the plot and say why."""
        self.scene = None
        for mark in self.marks.values():
            hide_mark(mark)
        assign(self.figure.layout, display="none")
        assign(self._legend, value=blocks_html([Sentence(reason, "warning")]))

    def parts(self) -> list[w.Widget]:
        """Widgets of its own that the figure may not hold at the moment."""
        return list(self.marks.values())

    def _draw(self, layer: Layer) -> None:
        if layer.name in self.marks:
            update_mark(self.marks[layer.name], layer)
        else:
            self.marks[layer.name] = new_mark(layer, self.scales)

    def _set_limits(self, scene: Scene) -> None:
        assign(self.scales["x"], min=scene.x.low, max=scene.x.high)
        assign(self.scales["y"], min=scene.y.low, max=scene.y.high)

    def _set_ticks(self, widget: bq.Axis, axis: Axis, pixels: int, spacing: int) -> None:
        # Both axes of a square plot take the same ticks.
        square = self.scene is not None and self.scene.square
        ticks = ticks_for(axis, 9 if square else max(5, min(9, pixels // spacing)))
        assign(
            widget,
            label=axis_title(axis, ticks, int(pixels / _CHARACTER_WIDTH)),
            tick_values=np.array(ticks.values),
            tick_labels=dict(zip(map(_javascript_text, ticks.values), ticks.texts, strict=True)),
        )


def _javascript_text(value: float) -> str:
    """bqplot looks a tick's label up by the text that JavaScript gives its value."""
    if value == 0 or 1e-6 <= abs(value) < 1e21:
        return np.format_float_positional(value, trim="-")
    return np.format_float_scientific(value, trim="-", exp_digits=1)
