"""`AgreementApp`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets as w

from ccc_widgets.data.tables.guess import LABEL_NAME
from ccc_widgets.data.tables.options import DECIMALS, SEPARATORS, SUMMARY_ROWS, OptionNeeded
from ccc_widgets.data.tables.source import ENCODINGS, MAX_BYTES, Source
from ccc_widgets.render.live_text import LiveList
from ccc_widgets.render.marks import assign
from ccc_widgets.scene import Block, Row, Table
from ccc_widgets.stats.errors import DataError
from ccc_widgets.widgets.app import messages
from ccc_widgets.widgets.app.choosing import Choosing
from ccc_widgets.widgets.app.reading import READ_OPTIONS, SAMPLES
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.section import Section, column, controls, side_by_side
from ccc_widgets.widgets.transfer import Upload
from ccc_widgets.widgets.typed import read_whole

_MOST_ANSWERS = 8


class AgreementApp(Choosing, Dashboard):
    """From a file, pasted text or a sample to an analysis and its report, with no code.

    `source` is a table to start with. `analysis` is the explorer or ranking that is shown.

    >>> app = AgreementApp("old;new\\n1,0;1,1\\n2,0;2,1\\n3,5;3,4\\n")
    >>> app.analysis.result.n
    3
    >>> app.close()
    """

    def __init__(self, source: Source | None = None, **traits: Any) -> None:
        super().__init__(**traits)
        section, shown = Section(self), w.VBox()

        def show_analysis() -> None:
            assign(shown, children=(self.analysis,) if self.analysis else ())

        choices = section.only(w.VBox(_choices(section)), lambda: self.table)
        children = [
            _sources(section),
            *_question(section, lambda: self.unread and self.unread[1], messages.unread),
            section.only(_read_options(section), lambda: self._source),
            side_by_side(
                column(section.text(messages.table_preview), basis=420), column(choices, basis=420)
            ),
            *_question(section, lambda: self.problem, messages.problem),
            shown,
        ]
        self.lay_out(children, [section.redraw, show_analysis])
        if source is not None:
            try:
                self.load(source)
            except DataError:
                self.close()
                raise
            # A table starts with guesses, and so does each new way of reading it.
            for name in sorted(traits, key=lambda name: (name not in READ_OPTIONS, name != "task")):
                setattr(self, name, traits[name])

    def parts(self) -> list[w.Widget]:
        return list(self._analyses.values())

    def __repr__(self) -> str:
        return f"AgreementApp({self.table_name or 'no table yet'})"


def _sources(section: Section) -> w.Widget:
    app = section.state
    upload = Upload(MAX_BYTES, lambda name, content: app.attempt(lambda: app.load(content, name)))
    samples = w.Dropdown(options=[("Or pick a simulated sample", ""), *((s, s) for s in SAMPLES)])

    def pick(change: Any) -> None:
        if change.new:
            app.attempt(lambda: app.load_sample(change.new))
            samples.value = ""

    samples.observe(pick, "value")
    return side_by_side(column(upload, basis=500), controls(samples))


def _read_options(section: Section) -> w.Widget:
    app = section.state

    def automatic(name: str, label: str, words: Mapping[str, str]) -> w.Widget:
        return section.changing_menu(name, label, lambda: {None: "automatic", **words})

    header = section.entry(
        "header_row",
        "Names in row",
        lambda text: read_whole(text) if text.strip() else None,
        lambda row: "" if row is None else str(row),
        190,
        placeholder="automatic",
    )
    options = controls(
        automatic("separator", "Separator", SEPARATORS),
        automatic("decimal", "Decimals", DECIMALS),
        automatic("encoding", "Encoding", ENCODINGS),
        header,
        section.entry(
            "missing", "Also missing", str.split, " ".join, 200, placeholder="such as -999"
        ),
        automatic("summary_rows", "Summary rows", SUMMARY_ROWS),
    )
    sheet = section.changing_menu(
        "sheet", "Sheet", lambda: {None: "first with data", **_named(app.sheets)}
    )
    # An Accordion would do, but cannot be opened from the keyboard.
    unfold = w.Checkbox(description="Show the reading options", indent=False)
    unfold.observe(lambda _: app.attempt(lambda: None), "value")
    several_sheets = section.only(sheet, lambda: len(app.sheets) > 1)
    return w.VBox([controls(several_sheets, unfold), section.only(options, lambda: unfold.value)])


def _choices(section: Section) -> list[w.Widget]:
    app = section.state

    def role(name: str, label: str, when: Callable[[], object], optional: bool = False) -> w.Widget:
        def words() -> dict[str | None, str]:
            measured = name in ("x_column", "y_column", "axis_column")
            names = app.wide_names() if measured else app.table.frame if app.table else ()
            return {**({None: "none"} if optional else {}), **_named(names)}

        return section.only(section.changing_menu(name, label, words), when)

    def more(_: Any) -> Table:
        taken = (app.x_column, app.axis_column) if ranking() else (app.x_column, app.y_column)
        names = enumerate(app.wide_names())
        rows = [Row((name,), name in app.more_columns, k) for k, name in names if name not in taken]
        caption = "Fits" if ranking() else "Further methods, for the overall CCC (optional)"
        return Table(("Ctrl-click or ⌘-click to pick several",), tuple(rows), caption)

    def pick(places: list[int]) -> None:
        app.attempt(lambda: setattr(app, "more_columns", [app.wide_names()[k] for k in places]))

    def ranking() -> bool:
        return bool(app.task == "rank")

    def has_further_methods() -> bool:
        return sum(not LABEL_NAME.fullmatch(name) for name in app.wide_names()) > 2

    def long() -> bool:
        return bool(app.arrangement == "long")

    return [
        controls(
            section.menu(
                "task", "Task", {"compare": "compare two methods", "rank": "rank several fits"}
            ),
            section.menu(
                "arrangement",
                "Layout",
                {"wide": "a column per method", "long": "a row per reading"},
            ),
        ),
        controls(
            role("subject_column", "Subject", lambda: long() or not ranking(), optional=True),
            role("method_column", "Method", long),
            role("value_column", "Value", long),
            role("replicate_column", "Replicate", long, optional=True),
        ),
        controls(
            role("x_column", "Reference (x)", lambda: not ranking()),
            role("y_column", "New method (y)", lambda: not ranking()),
            role("x_column", "Experiment", ranking),
            role("axis_column", "Axis", ranking, optional=True),
        ),
        section.display(LiveList(pick, rows=6), more, lambda: ranking() or has_further_methods()),
        section.only(
            section.switch("drop_text", "Drop rows with text in place of a number"),
            lambda: app.drop_text,
        ),
    ]


def _question(
    section: Section, problem: Callable[[], DataError | None], view: Callable[[Any], list[Block]]
) -> list[w.Widget]:
    """A problem and, if an option settles it, a button for each likely answer."""
    app = section.state

    def answers() -> list[tuple[Any, str]]:
        asked = problem()
        return list(asked.choices.items()) if isinstance(asked, OptionNeeded) else []

    def answer(place: int) -> None:
        asked = problem()
        assert isinstance(asked, OptionNeeded)
        setattr(
            app,
            {"replicate": "replicate_column"}.get(asked.option, asked.option),
            answers()[place][0],
        )

    def label() -> None:
        for button, (_, words) in zip(buttons, answers(), strict=False):
            assign(button, description=words)

    buttons = [
        section.button("", partial(answer, k), partial(lambda k: k < len(answers()), k))
        for k in range(_MOST_ANSWERS)
    ]
    section.on_redraw(label)
    return [section.only(w.VBox([section.text(view), controls(*buttons)]), problem)]


def _named(names: Any) -> dict[str | None, str]:
    return {str(name): str(name) for name in names}
