"""The tab of controls for the look of the points and the two lines."""

import ipywidgets as w

from ccc_widgets.render.live_text import LiveText
from ccc_widgets.scene import Sentence
from ccc_widgets.widgets.section import Section, side_by_side


def appearance_tab(section: Section) -> list[w.Widget]:
    def aligned() -> dict[str, object]:
        return {"style": {"description_width": "64px"}, "layout": {"width": "auto"}}

    def color(name: str) -> w.Widget:
        return section.bind(name, w.ColorPicker(description="Colour", **aligned()))

    def line(prefix: str) -> list[w.Widget]:
        return [
            color(f"{prefix}_color"),
            section.slider(f"{prefix}_width", "Width", 0.5, readout_format=".1f", **aligned()),
            section.menu(f"{prefix}_style", "Line type", None, **aligned()),
        ]

    groups = {
        "Points": [
            color("point_color"),
            section.slider("point_size", "Size", 1, readout_format=".0f", **aligned()),
            section.slider("point_opacity", "Opacity", 0.05, **aligned()),
            section.menu("point_shape", "Shape", None, **aligned()),
            section.switch("point_filled", "Filled", indent=True, **aligned()),
        ],
        "Identity line": line("identity"),
        "Fitted line": line("fit"),
        "Names": [
            section.entry("x_label", "x", str, str, 0, **aligned()),
            section.entry("y_label", "y", str, str, 0, **aligned()),
        ],
    }
    return [side_by_side(*(_group(title, members) for title, members in groups.items()))]


def _group(title: str, members: list[w.Widget]) -> w.Widget:
    heading = LiveText()
    heading.show([Sentence("", lead=title)])
    return w.VBox([heading, *members], layout={"flex": "1 1 240px"})
