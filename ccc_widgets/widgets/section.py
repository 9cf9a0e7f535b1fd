"""A part of a dashboard: controls bound to its traits, and displays bound to views of it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

import ipywidgets as w
from traitlets import Bunch

from ccc_widgets.render.live_plot import LivePlot, ReportsGestures
from ccc_widgets.render.live_text import LiveText
from ccc_widgets.render.marks import assign
from ccc_widgets.scene import Block, Scene
from ccc_widgets.state.backlog import Pending
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.widgets.dashboard import Dashboard

_LOG = logging.getLogger("ccc_widgets")
_SNUG = {"description_width": "initial"}


class Display(Protocol):
    def show(self, content: Any, /) -> None: ...

    def fail(self, reason: str, /) -> None: ...


_Display = TypeVar("_Display", bound=Display)


class _Menu(ReportsGestures, w.Dropdown):  # type: ignore[misc]
    pass


class Section:
    """Makes the widgets of one part of a dashboard, and remembers how to redraw them."""

    def __init__(self, state: Dashboard) -> None:
        self.state: Any = state
        self._redraws: list[Callable[[], None]] = []

    def redraw(self) -> None:
        for redraw in self._redraws:
            redraw()

    def on_redraw(self, redraw: Callable[[], None]) -> None:
        self._redraws.append(redraw)

    def display(
        self,
        widget: _Display,
        view: Callable[[Any], object],
        when: Callable[[], bool] | None = None,
    ) -> _Display:
        """Keep `widget` showing `view(state)`. If the view fails, it is cleared and says why."""

        def redraw() -> None:
            if when is not None and not when():
                return
            try:
                widget.show(view(self.state))
            except (DataError, NotEstimable) as reason:
                widget.fail(str(reason))
            except Pending:
                widget.fail("Computing: the result is pending.")
            except Exception as error:  # noqa: BLE001 (one fault must not freeze the others)
                _LOG.exception("A view failed.")
                widget.fail(f"This could not be shown ({type(error).__name__}: {error}).")

        if when is not None:
            self.only(widget, when)
        self.on_redraw(redraw)
        return widget

    def text(self, view: Callable[[Any], Sequence[Block]], **layout: str) -> LiveText:
        return self.display(LiveText(layout=layout), view)

    def plot(self, view: Callable[[Any], Scene], **size: Any) -> LivePlot:
        return self.display(LivePlot(**size), view)

    def only(self, widget: w.Widget, when: Callable[[], object]) -> w.Widget:
        """Show a widget only while a condition holds."""
        self.on_redraw(lambda: assign(widget.layout, display=None if when() else "none"))
        return widget

    def part(self, inner: "Section", widget: w.Widget, when: Callable[[], object]) -> w.Widget:
        """Show a widget, and redraw its own section, only while a condition holds."""
        self.on_redraw(lambda: inner.redraw() if when() else None)
        return self.only(widget, when)

    def bind(
        self,
        name: str,
        control: w.Widget,
        read: Callable[[Any], Any] = lambda value: value,
        write: Callable[[Any], Any] = lambda value: value,
    ) -> w.Widget:
        """Keep a control and a trait in step; `read` and `write` convert the control's value."""
        state = self.state

        def to_control(_: object = None) -> None:
            value = write(getattr(state, name))
            if value != control.value and not _close(value, control.value):
                control.value = value

        def to_trait(change: Bunch) -> None:
            new = change.new
            if new != write(getattr(state, name)) and not state.attempt(
                lambda: setattr(state, name, read(new))
            ):
                to_control()

        to_control()
        state.observe(to_control, name)
        control.observe(to_trait, "value")
        return control

    def slider(self, name: str, label: str, step: float, **traits: Any) -> w.Widget:
        trait = self.state.traits()[name]
        traits = {"min": trait.low, "max": trait.high, "style": _SNUG, **traits}
        slider = w.FloatSlider(description=label, step=step, **traits)
        return self.bind(name, slider, lambda value: round(value, 10))

    def menu(
        self, name: str, label: str, words: Mapping[Any, str] | None = None, **traits: Any
    ) -> w.Widget:
        """A menu of a trait's choices, in `words` or else in words made from their names."""
        if words is None:
            choices = self.state.traits()[name].choices
            words = {choice: choice.replace("_", " ").replace("-", " ") for choice in choices}
        traits = {**self.snug(), **traits}
        # A Dropdown shows the value None as no choice at all.
        options = [(text, choice or "") for choice, text in words.items()]
        menu = w.Dropdown(options=options, description=label, **traits)
        return self.bind(name, menu, lambda value: value or None, lambda value: value or "")

    def changing_menu(
        self, name: str, label: str, words: Callable[[], Mapping[Any, str]]
    ) -> w.Widget:
        """A menu whose choices depend on the state."""
        menu = _Menu(description=label, **self.snug())
        choices: list[Any] = []

        def redraw() -> None:
            named, value = words(), getattr(self.state, name)
            choices[:] = named
            assign(menu, options=tuple(named.values()))
            assign(menu, index=choices.index(value) if value in choices else None)

        def choose() -> None:
            if menu.index is not None:
                setattr(self.state, name, choices[menu.index])

        menu.gesture = lambda: self.state.attempt(choose)
        self.on_redraw(redraw)
        return menu

    @staticmethod
    def snug() -> dict[str, Any]:
        """The traits of a menu that takes only the room that its words need."""
        return {"style": _SNUG, "layout": {"width": "max-content"}}

    def switch(self, name: str, label: str, **traits: Any) -> w.Widget:
        return self.bind(name, w.Checkbox(description=label, **{"indent": False, **traits}))

    def entry(
        self,
        name: str,
        label: str,
        read: Callable[[str], Any] = str,
        write: Callable[[Any], str] = str,
        width: int = 200,
        **traits: Any,
    ) -> w.Widget:
        """A box to type in, which takes effect on Enter or on leaving it."""
        traits = {"style": _SNUG, "layout": {"width": f"{width}px"}, **traits}
        box = w.Text(description=label, continuous_update=False, **traits)
        return self.bind(name, box, read, write)

    def button(
        self,
        label: str,
        action: Callable[[], object],
        when: Callable[[], object] | None = None,
        **traits: Any,
    ) -> w.Widget:
        """A button, shown only `when` it has something to do."""
        button = w.Button(description=label, **traits)
        button.on_click(lambda _: self.state.attempt(action))
        return button if when is None else self.only(button, when)


def controls(*children: w.Widget) -> w.Widget:
    """A row of controls that wraps."""
    return w.HBox(children).add_class("ccc-controls")


def column(*children: w.Widget, basis: int = 400) -> w.Widget:
    """Widgets above each other, which share a row with others if they get `basis` pixels."""
    return w.VBox(children, layout={"flex": f"1 1 {basis}px"})


def side_by_side(*children: w.Widget) -> w.Widget:
    """A row of plots or tables that wraps."""
    return w.HBox(children).add_class("ccc-wrap")


def _close(a: object, b: object) -> bool:
    """A slider's 1.1500000000000001 must not be corrected in the middle of a drag."""
    return isinstance(a, float) and isinstance(b, float) and a == round(b, 10)
