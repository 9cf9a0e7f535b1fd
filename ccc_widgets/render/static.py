"""A scene in matplotlib, for files and reports."""

import io
import math
import textwrap
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from ccc_widgets.render.ticks import Ticks, axis_title, ticks_for
from ccc_widgets.scene import Band, Density, Layer, Line, Points, Scene, Text

_POINTS_PER_PIXEL = 0.75
# Margins, and the height of a line of the legend, in inches.
_LEFT, _RIGHT, _TOP, _BOTTOM, _LINE = 0.4, 0.22, 0.32, 0.5, 0.18
_DIGIT = 0.09
_CHARACTERS_PER_INCH = 15
_MARKERS = {
    "circle": "o",
    "square": "s",
    "diamond": "d",
    "triangle-up": "^",
    "triangle-down": "v",
    "cross": "P",
}
_DASHES = {"solid": "-", "dashed": "--", "dotted": ":", "dash_dotted": "-."}
# Users' names are never read as mathematics, whatever their own settings are.
_STYLE: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False, "font.size": 9}
# Journals ask for TrueType fonts. A fixed salt makes equal figures equal files.
_SAVING: dict[Any, Any] = {"pdf.fonttype": 42, "svg.hashsalt": "ccc_widgets"}


def figure_of(scene: Scene, *, height: float = 3.0) -> Figure:
    """A figure whose plot area is this many inches tall. It grows to hold its legend and notes."""
    width = height * (1 if scene.square else 1.5)
    ticks = [ticks_for(axis, 8 if scene.square else 7) for axis in (scene.x, scene.y)]
    left = _LEFT + _DIGIT * max(map(len, ticks[1].texts), default=0)
    across = left + width + _RIGHT
    room = int(across * _CHARACTERS_PER_INCH)
    keys = [layer for layer in scene.layers if not isinstance(layer, Text) and layer.legend]
    columns = _legend_columns([len(layer.legend) + 8 for layer in keys], room)
    notes = [line for note in scene.notes for line in textwrap.wrap(note, room)]
    under = _LINE * (math.ceil(len(keys) / columns) + len(notes)) + 0.05
    down = _TOP + height + _BOTTOM + under
    with rc_context(_STYLE):
        figure = Figure(figsize=(across, down), facecolor="white")
        box = (left / across, (_BOTTOM + under) / down, width / across, height / down)
        artists = _draw(figure.add_axes(box), scene, ticks, (width, height))
        if keys:
            legend = figure.legend(
                [artists[layer.name] for layer in keys],
                ["key"] * len(keys),
                loc="upper center",
                bbox_to_anchor=(0.5, under / down),
                borderaxespad=0,
                columnspacing=1.2,
                fontsize=8,
                frameon=False,
                ncols=columns,
            )
            # Given to legend(), a name that starts with an underscore would be left out.
            for text, layer in zip(legend.get_texts(), keys, strict=True):
                text.set_text(layer.legend)
        figure.text(0.5, 0.04 / down, "\n".join(notes), fontsize=8, ha="center", va="bottom")
    return figure


def figure_bytes(figure: Figure, kind: str, *, dpi: int = 300) -> bytes:
    buffer = io.BytesIO()
    with rc_context(_SAVING):
        figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def _legend_columns(lengths: list[int], room: int) -> int:
    def fits(columns: int) -> bool:
        return bool(sum(part.max() for part in np.array_split(lengths, columns)) <= room)

    return max(filter(fits, range(1, min(len(lengths), 4) + 1)), default=1)


def _draw(
    axes: Axes, scene: Scene, all_ticks: list[Ticks], size: tuple[float, float]
) -> dict[str, Any]:
    artists = {layer.name: _artist(axes, layer) for layer in scene.layers}
    for order, (name, artist) in enumerate(artists.items(), 1):
        artist.set(zorder=order, gid=name)
    sides = zip((scene.x, scene.y), (axes.xaxis, axes.yaxis), all_ticks, size, strict=True)
    for axis, own, ticks, inches in sides:
        own.set_ticks(ticks.values, ticks.texts, parse_math=False)
        own.set_label_text(axis_title(axis, ticks, int((inches + 0.3) * _CHARACTERS_PER_INCH)))
    axes.set(xlim=(scene.x.low, scene.x.high), ylim=(scene.y.low, scene.y.high), axisbelow=True)
    axes.set_aspect("auto")
    axes.set_title(scene.title, fontsize=10, fontweight="bold")
    axes.grid(color="0.92", linewidth=0.6)
    return artists


def _artist(axes: Axes, layer: Layer) -> Any:
    if isinstance(layer, Points):
        return axes.scatter(
            layer.x,
            layer.y,
            layer.size * _POINTS_PER_PIXEL**2 * (4 / np.pi if layer.shape == "circle" else 1),
            marker=_MARKERS[layer.shape],
            facecolors=layer.color if layer.filled else "none",
            edgecolors=layer.color,
            linewidths=0.3 if layer.filled else 1,
            alpha=layer.opacity,
        )
    if isinstance(layer, Line):
        # matplotlib cannot dash a line of no width.
        dashes = _DASHES[layer.style] if layer.width else "-"
        style: dict[str, Any] = {"color": layer.color, "alpha": layer.opacity, "linestyle": dashes}
        return axes.plot(layer.x, layer.y, linewidth=layer.width * _POINTS_PER_PIXEL, **style)[0]
    if isinstance(layer, Band):
        return axes.fill_between(
            layer.x, layer.low, layer.high, color=layer.color, alpha=layer.opacity, linewidth=0
        )
    if isinstance(layer, Density):
        pixels = np.empty((*layer.shade.shape, 4))
        pixels[..., :3], pixels[..., 3] = to_rgb(layer.color), layer.shade / 255
        return axes.imshow(
            pixels, extent=(*layer.x, *layer.y), origin="lower", interpolation="none"
        )
    halo = [withStroke(linewidth=2, foreground="white")]
    place: dict[str, Any] = {"ha": "right", "va": "center_baseline", "clip_on": True}
    return axes.text(layer.x, layer.y, layer.text, fontsize=8, path_effects=halo, **place)
