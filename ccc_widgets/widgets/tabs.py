"""Tabs that are built when first opened, and redrawn only while open."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from ccc_widgets.widgets.section import Section

TabBuilder = Callable[[Section], list[w.Widget]]


def tabs(parent: Section, builders: Mapping[str, TabBuilder]) -> w.Widget:
    """One tab for each title. The state's `tab` trait holds the title of the open one."""
    state, titles = parent.state, list(builders)
    widget = w.Tab([w.VBox() for _ in titles], titles=titles)
    sections: dict[str, Section] = {}

    def redraw() -> None:
        index = titles.index(state.tab)
        if state.tab not in sections:
            section = sections[state.tab] = Section(state)
            children = builders[state.tab](section)
            section.redraw()
            widget.children[index].children = children
        else:
            sections[state.tab].redraw()
        widget.selected_index = index

    parent.on_redraw(redraw)
    widget.observe(lambda change: setattr(state, "tab", titles[change.new]), "selected_index")
    return widget
