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
from ccc_widgets.scene import Block, Row, Sentence, Table
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.views.preview import preview
from ccc_widgets.widgets.app.choosing import Choosing
from ccc_widgets.widgets.app.reading import READ_OPTIONS, SAMPLES
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.section import Section, column, controls, side_by_side
from ccc_widgets.widgets.transfer import Upload
from ccc_widgets.widgets.typed import read_whole

_MOST_ANSWERS = 8
_MOST_CELLS = 12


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
            *_question(section, lambda: self.unread and self.unread[1], _unread),
            section.only(_read_options(section), lambda: self._source),
            side_by_side(column(section.text(_preview), basis=420), column(choices, basis=420)),
            *_question(section, lambda: self.problem, _problem),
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
    samples = w.Dropdown(options=[("Or pick a simulated sample", None), *((s, s) for s in SAMPLES)])

    def pick(change: Any) -> None:
        if change.new is not None:
            app.attempt(lambda: app.load_sample(change.new))
            samples.value = None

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
    folded = w.Accordion([options], titles=["How the table is read"])
    return w.VBox([section.only(sheet, lambda: len(app.sheets) > 1), folded])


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
        section.display(LiveList(pick, rows=3), more, lambda: ranking() or has_further_methods()),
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


def _preview(app: AgreementApp) -> list[Block]:
    if app.table is None:
        return []
    frame = app.table.frame
    caption = f"{app.table_name}: {count_text(len(frame), 'row')}"
    return [
        preview(frame, caption),
        *(Sentence(note, "quiet") for note in (app.wide or app.table).notes),
    ]


def _unread(app: AgreementApp) -> list[Block]:
    if app.unread is None:
        return []
    name, problem = app.unread
    kept = " What is shown below is from the earlier reading." if app.table else ""
    return [Sentence(f"{problem}{kept}", "bad", f"{name} was not read.")]


def _problem(app: AgreementApp) -> list[Block]:
    if app.table is None or app.problem is None:
        return []
    if not (isinstance(app.problem, OptionNeeded) and app.problem.option == "drop_text"):
        return [Sentence(str(app.problem), "warning")]
    cells = app.table.text_cells(app.measured_columns())
    rows = tuple(Row(tuple(map(str, cell))) for cell in cells[:_MOST_CELLS].to_numpy())
    text = (
        "Correct the file, or leave those rows out. Leaving out results below a detection limit "
        "can bias the rest."
    )
    caption = f"The first {_MOST_CELLS}" if len(cells) > _MOST_CELLS else ""
    return [
        Sentence(
            text, "warning", f"Text in place of a number, in {count_text(len(cells), 'cell')}."
        ),
        Table(("Row", "Column", "Text"), rows, caption, words_from=1),
    ]
