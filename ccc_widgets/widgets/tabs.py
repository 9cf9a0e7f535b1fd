"""Pages that are built when first opened, and redrawn only while open."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from ccc_widgets.widgets.section import Section

PageBuilder = Callable[[Section], list[w.Widget]]


def pages(
    parent: Section, trait: str, builders: Mapping[str, PageBuilder], kind: type = w.Tab
) -> w.Widget:
    """A tab, or a page of a stack, for each name. The state's `trait` names the open one."""
    state, names = parent.state, list(builders)
    widget = kind([w.VBox() for _ in names], titles=names)
    sections: dict[str, Section] = {}

    def redraw() -> None:
        name = getattr(state, trait)
        page = widget.children[names.index(name)]
        if name in sections:
            sections[name].redraw()
        else:
            sections[name] = Section(state)
            children = builders[name](sections[name])
            sections[name].redraw()  # So that the browser's first drawing is the right one.
            page.children = children
        widget.selected_index = names.index(name)

    parent.on_redraw(redraw)
    widget.observe(lambda change: setattr(state, trait, names[change.new]), "selected_index")
    return widget
