"""What a plot or a page shows, as frozen data that any renderer can draw."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Frame = tuple[float, float, float, float]
"""The left, right, bottom and top of a plot, in the data's units."""

SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross")
LINE_STYLES = ("solid", "dashed", "dotted", "dash_dotted")

# Okabe and Ito's palette, which is safe for colour blindness. Its blue is lightened, and a grey
# added, to show on both light and dark pages.
BLUE, VERMILION, GREEN, PURPLE = "#1a84cc", "#d55e00", "#009e73", "#cc79a7"
ORANGE, SKY, GREY = "#e69f00", "#56b4e9", "#808080"
PALETTE = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)


@dataclass(frozen=True, eq=False)
class Points:
    name: str
    x: Numbers
    y: Numbers
    color: str = BLUE
    size: float = 30
    """Area in square pixels."""
    shape: str = "circle"
    filled: bool = True
    opacity: float = 0.7
    legend: str = ""
    rows: NDArray[np.intp] | None = None
    """The row behind each point. Only points that have one answer the mouse."""


@dataclass(frozen=True, eq=False)
class Line:
    """A line through points. NaN lifts the pen."""

    name: str
    x: Numbers
    y: Numbers
    color: str = GREY
    width: float = 1.5
    style: str = "solid"
    opacity: float = 1.0
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Band:
    name: str
    x: Numbers
    low: Numbers
    high: Numbers
    color: str = GREY
    opacity: float = 0.15
    legend: str = ""


@dataclass(frozen=True, eq=False)
class Text:
    """A label in the page's own text colour, which ends at its place."""

    name: str
    x: float
    y: float
    text: str


@dataclass(frozen=True, eq=False)
class Density:
    """An image of one colour, whose opacity runs from 0 to 255. Its first row is the lowest."""

    name: str
    shade: NDArray[np.uint8]
    x: tuple[float, float]
    y: tuple[float, float]
    color: str = BLUE
    legend: str = ""


Layer = Points | Line | Band | Text | Density


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Scene:
    """A plot. Layers are drawn in order, and each has a name of its own."""

    title: str
    x: Axis
    y: Axis
    layers: tuple[Layer, ...]
    square: bool = False
    notes: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> Layer:
        return {layer.name: layer for layer in self.layers}[name]


Tone = Literal["plain", "quiet", "good", "warning", "bad"]


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]
    marked: bool = False
    key: int | None = None
    """What picking the row means, in a list that can be picked from."""


@dataclass(frozen=True)
class Table:
    """Text in columns. Those from the second to `words_from` hold numbers."""

    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    caption: str = ""
    words_from: int | None = None


@dataclass(frozen=True)
class Sentence:
    text: str
    tone: Tone = "plain"
    lead: str = ""
    """Opening words, set in bold."""


@dataclass(frozen=True)
class Card:
    """One headline figure."""

    label: str
    value: str
    detail: str = ""
    tone: Tone = "plain"


Block = Table | Sentence | Card


def bars(name: str, edges: Numbers, heights: Numbers, color: str = BLUE, legend: str = "") -> Band:
    """A histogram, as a band with a stepped upper edge."""
    high = heights.repeat(2)
    return Band(name, edges.repeat(2)[1:-1], np.zeros_like(high), high, color, 0.4, legend)
