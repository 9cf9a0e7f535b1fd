"""The mouse's modes, and what can be done with a selection."""

import ipywidgets as w

from ccc_widgets.views.headline import data_warnings
from ccc_widgets.views.points import mouse_hint, selection_status
from ccc_widgets.widgets.section import Section, controls

_MODES = {
    "click": ("Select", "Hover over points, and click to select them"),
    "brush": ("Box select", "Drag a box around points"),
    "zoom": ("Zoom", "Scroll to zoom, and drag to pan"),
    "what_if": ("What if", "Drag points and watch the numbers"),
}


def toolbar(section: Section) -> w.Widget:
    modes = w.ToggleButtons(
        options=[(label, mode) for mode, (label, _) in _MODES.items()],
        tooltips=[hint for _, hint in _MODES.values()],
    )
    return controls(
        section.bind("mode", modes),
        section.switch("show_bland_altman", "Bland-Altman plot"),
        section.text(mouse_hint),
    )


def point_actions(section: Section) -> w.Widget:
    """These come and go, so they stand under the plots, which must not shift during a gesture."""
    state = section.state
    reason = w.Text(placeholder="Reason (optional)", layout={"width": "170px"})

    def excludable() -> bool:
        return bool(state.selected) and state.selection_counts()[0] > 0

    def exclude() -> None:
        state.exclude(reason=reason.value.strip())
        state.selected, reason.value = (), ""

    def restore() -> None:
        state.restore(state.selected)
        state.selected = ()

    return controls(
        section.only(section.text(data_warnings), lambda: state.altered),
        section.button("Put points back", state.reset_points, lambda: state.altered),
        section.only(section.text(selection_status), lambda: state.selected or state.excluded),
        section.only(reason, excludable),
        section.button("Exclude", exclude, excludable),
        section.button("Restore", restore, lambda: state.selection_counts()[1]),
        section.button("Deselect", lambda: setattr(state, "selected", ()), lambda: state.selected),
        section.button("Restore all", state.restore, lambda: state.excluded and not state.selected),
        section.button("Reset zoom", lambda: setattr(state, "zoom", {}), lambda: state.zoom),
    )
