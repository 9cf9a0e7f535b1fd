"""Layers of a scene as long-lived bqplot marks."""

import io
from typing import Any

import bqplot as bq
import ipywidgets as w
import numpy as np
from PIL import Image, ImageColor

from ccc_widgets.scene import Band, Density, Layer, Line, Points, Text

_INK = "var(--jp-ui-font-color1)"


class _DensityMark(bq.Image):  # type: ignore[misc]
    """bqplot redraws only for another image widget, so two of them take turns."""

    def __init__(self, **traits: Any) -> None:
        self._spare = w.Image(format="png")
        self._shown: Density | None = None
        super().__init__(image=w.Image(format="png"), pixelated=False, **traits)

    def picture(self, layer: Density) -> w.Image:
        shown, self._shown = self._shown, layer
        if shown is not None and shown.shade is layer.shade and shown.color == layer.color:
            return self.image
        fresh, self._spare = self._spare, self.image
        fresh.value = _png(layer)
        return fresh

    def parts(self) -> list[w.Widget]:
        return [self._spare]


def new_mark(layer: Layer, scales: dict[str, bq.Scale]) -> bq.Mark:
    """A mark that shows this layer."""
    if isinstance(layer, Density):
        mark = _DensityMark(scales=scales)
        update_mark(mark, layer)
        return mark
    kind = {Points: bq.Scatter, Line: bq.Lines, Band: bq.Lines, Text: bq.Label}[type(layer)]
    return kind(scales=scales, **_properties(layer))


def update_mark(mark: bq.Mark, layer: Layer) -> None:
    """Make a mark show a new version of its layer."""
    if isinstance(layer, Density):
        x, y = np.array(layer.x), np.array(layer.y)
        assign(mark, image=mark.picture(layer), x=x, y=y, visible=True)
    else:
        assign(mark, visible=True, **_properties(layer))


def hide_mark(mark: bq.Mark) -> None:
    if isinstance(mark, bq.Scatter):  # Hidden points would still cost time on every zoom.
        assign(mark, x=np.empty(0), y=np.empty(0))
    assign(mark, visible=False)


def assign(widget: w.Widget, **values: Any) -> None:
    """Set the traits that differ, and send them in one message."""
    changed = {name: new for name, new in values.items() if not _same(getattr(widget, name), new)}
    if changed:
        with widget.hold_sync():
            for name, value in changed.items():
                setattr(widget, name, value)


def _same(old: Any, new: Any) -> bool:
    if isinstance(new, np.ndarray):
        return old is new or (
            old is not None and old.shape == new.shape and old.tobytes() == new.tobytes()
        )
    return old is None if new is None else bool(old == new)


def _properties(layer: Points | Line | Band | Text) -> dict[str, Any]:
    if isinstance(layer, Points):
        return {
            "x": layer.x,
            "y": layer.y,
            "colors": [layer.color],
            "default_size": round(layer.size),
            "marker": layer.shape,
            "fill": layer.filled,
            "stroke_width": 0.5 if layer.filled else 1.4,
            "opacities": np.array([layer.opacity]),
        }
    if isinstance(layer, Line):
        return {
            "x": layer.x,
            "y": layer.y,
            "colors": [layer.color],
            "stroke_width": layer.width,
            "line_style": layer.style,
            "opacities": [layer.opacity],
        }
    if isinstance(layer, Band):
        return {
            "x": layer.x,
            "y": np.array([layer.low, layer.high]),
            "fill": "between",
            "stroke_width": 0,
            "fill_colors": [layer.color],
            "fill_opacities": [layer.opacity],
        }
    return {
        "x": np.array([layer.x]),
        "y": np.array([layer.y]),
        "text": np.array([layer.text]),
        "align": "end",
        "colors": [_INK],
        "default_size": 11,
        "font_weight": "normal",
    }


def _png(layer: Density) -> bytes:
    image = Image.fromarray(layer.shade[::-1])
    image.putpalette(ImageColor.getrgb(layer.color)[:3] * 256)
    buffer = io.BytesIO()
    image.save(buffer, "png", transparency=bytes(range(256)), compress_level=1)
    return buffer.getvalue()
