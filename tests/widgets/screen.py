"""What a widget shows, read from the widgets that it is made of."""

import html
import re
import sys
from contextlib import contextmanager

import ipywidgets as w

from ccc_widgets.render.live_plot import LivePlot


def visible(widget, kind=w.Widget):
    """The widgets of a kind that a user can see, in reading order."""
    if widget.layout.display == "none":
        return []
    children = getattr(widget, "children", ())
    if isinstance(widget, w.Tab | w.Stack):
        children = [children[widget.selected_index]]
    own = [widget] if isinstance(widget, kind) else []
    return own + [found for child in children for found in visible(child, kind)]


def text(widget):
    markup = " ".join(part.value for part in visible(widget, w.HTML))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def plots(widget):
    return visible(widget, LivePlot)


def control(widget, label, index=0):
    return [c for c in visible(widget) if getattr(c, "description", None) == label][index]


def open_widgets():
    return len(w.widget._instances)


@contextmanager
def functions_called(folder="stats"):
    """Collect the names of the package's functions under a folder that run inside."""
    names = set()

    def record(frame, event, _):
        if event == "call" and f"ccc_widgets.{folder}" in frame.f_globals.get("__name__", ""):
            names.add(frame.f_code.co_name)

    sys.setprofile(record)
    try:
        yield names
    finally:
        sys.setprofile(None)
