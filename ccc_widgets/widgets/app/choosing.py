"""The app's choice of columns, and the analysis that follows from it."""

from typing import Any

from traitlets import Bunch, observe

from ccc_widgets.data.arrangement import likely_axis, long_roles, measurements, repeated_subject
from ccc_widgets.data.tables.guess import LABEL_NAME
from ccc_widgets.data.tables.table import Table
from ccc_widgets.state.traits import Checked, Choice, check_switch, check_text, check_texts
from ccc_widgets.stats.errors import DataError
from ccc_widgets.widgets.app.marks import Marks
from ccc_widgets.widgets.app.reading import Reading
from ccc_widgets.widgets.explorer.explorer import ConcordanceExplorer
from ccc_widgets.widgets.ranking import FitRanking

_LONG = ("arrangement", "subject_column", "method_column", "value_column", "replicate_column")
_ROLES = ("task", "x_column", "y_column", "more_columns", "axis_column", "drop_text", *_LONG)


def _column(help: str) -> Checked[str | None]:
    return Checked[str | None](None, check_text, help)


class Choosing(Reading):
    """A new table starts with a guess at each role."""

    task = Choice("compare", ("compare", "rank"), "Compare two methods, or rank several fits.")
    arrangement = Choice("wide", ("wide", "long"), "A column per method, or a row per reading.")
    x_column = _column("The reference method, or the experiment.")
    y_column = _column("The new method.")
    more_columns = Checked[tuple[str, ...]]((), check_texts, "The fits, or further methods.")
    subject_column = _column("The subject of each row.")
    axis_column = _column("The axis along which the fits are drawn.")
    method_column = _column("In a long table, the method of each reading.")
    value_column = _column("In a long table, the readings.")
    replicate_column = _column("In a long table, which readings of a subject belong together.")
    drop_text = Checked(False, check_switch, "Whether rows with text such as '<5' are dropped.")

    wide: Table | None = None
    """The table with a column per method."""
    problem: DataError | None = None
    _chosen_with: object = None
    _dropping_in: frozenset[str] | None = None
    """The columns whose text the user has agreed to drop."""

    def __init__(self, **traits: Any) -> None:
        self._analyses: dict[str, ConcordanceExplorer | FitRanking] = {}
        self._references: dict[str, object] = {}
        self._marks = Marks()
        super().__init__(**traits)

    @property
    def analysis(self) -> ConcordanceExplorer | FitRanking | None:
        """The explorer or ranking of the chosen columns, or None while there is a `problem`."""
        return None if self.problem else self._analyses.get(self.task)

    def _take(self, table: Table, name: str, *, fresh: bool) -> None:
        old = self.table
        super()._take(table, name, fresh=fresh)
        with self.hold_trait_notifications():
            self.drop_text = False
            if fresh or old is None or list(table.frame) != list(old.frame):
                while self._analyses:
                    self._analyses.popitem()[1].close()
                self._marks = Marks()
                self._guess(table)
            self._choose()

    def _guess(self, table: Table) -> None:
        for role in _ROLES:
            setattr(self, role, self.trait_defaults(role))
        self.x_column, self.y_column = table.guess_pair() or (None, None)
        self.subject_column, self.axis_column = repeated_subject(table), likely_axis(table)
        measured = sum(not LABEL_NAME.fullmatch(name) for name in table.numeric)
        if self.axis_column is not None and self.subject_column is None and measured > 3:
            self.task = "rank"
            self._pick_all_fits()
        roles = long_roles(table)
        self.method_column, self.value_column = roles["method"], roles["value"]
        self.replicate_column = roles["replicate"]
        if self.x_column is None and roles["subject"] and roles["method"] and roles["value"]:
            self.arrangement, self.subject_column = "long", roles["subject"]

    def _pick_all_fits(self) -> None:
        taken = (self.x_column, self.axis_column, self.subject_column)
        names = (name for name in self.wide_names() if not LABEL_NAME.fullmatch(name))
        self.more_columns = [name for name in names if name not in taken]

    @observe("x_column", "y_column")
    def _swap(self, change: Bunch) -> None:
        """Choosing one method's column for the other exchanges them."""
        if self.x_column == self.y_column is not None and self.task == "compare":
            setattr(self, "y_column" if change.name == "x_column" else "x_column", change.old)

    @observe("task")
    def _change_task(self, change: Bunch) -> None:
        # The list holds fits in one task and further methods in the other.
        if change.new == "rank" and not self.more_columns:
            self._pick_all_fits()
        elif change.new == "compare":
            self.more_columns = ()

    def wide_names(self) -> tuple[str, ...]:
        """The columns that can hold measurements."""
        table = self.wide if self.arrangement == "long" else self.table
        return table.numeric if table else ()

    def measured_columns(self) -> list[str]:
        """The columns of the table as read whose cells must be numbers."""
        second = self.axis_column if self.task == "rank" else self.y_column
        wide = [self.x_column, second, *self.more_columns]
        return list(filter(None, [self.value_column] if self.arrangement == "long" else wide))

    @observe(*_ROLES)
    def _choose(self, _: object = None) -> None:
        if self.table is None or self._chosen_with == self._choices():
            return
        self._chosen_with = self._choices()
        try:
            self.wide = None
            self._check_consent(self.table)
            self.wide = self._widened(self.table)
            self._analyse(self.wide)
            self.problem = None
        except DataError as problem:
            self.problem = problem.with_traceback(None)

    def _check_consent(self, table: Table) -> None:
        """Agreeing to drop some cells is no consent to drop those of another column."""
        columns = [name for name in self.measured_columns() if name in table.frame]
        with_text = frozenset(table.text_cells(columns)["column"] if self.drop_text else ())
        if self._dropping_in is None:
            self._dropping_in = with_text
        if not with_text <= self._dropping_in:
            self.drop_text = False
        if not self.drop_text:
            self._dropping_in = None

    def _choices(self) -> list[object]:
        return [self.table, *(getattr(self, role) for role in _ROLES)]

    def _widened(self, table: Table) -> Table:
        if self.arrangement == "wide":
            return table
        if not (self.subject_column and self.method_column and self.value_column):
            raise DataError("Choose the columns that hold the subject, the method and the value.")
        wide = table.to_wide(
            subject=self.subject_column,
            method=self.method_column,
            value=self.value_column,
            replicate=self.replicate_column,
            drop_text=self.drop_text,
        )
        if not {self.x_column, self.y_column} <= set(wide.numeric) and len(wide.numeric) > 1:
            self._chosen_with, self.wide = None, wide
            with self.hold_trait_notifications():
                (self.x_column, self.y_column), self.more_columns = wide.numeric[:2], ()
        return wide

    def _analyse(self, table: Table) -> None:
        ranking = self.task == "rank"
        main = [self.x_column] if ranking else [self.x_column, self.y_column]
        extra = self.axis_column if ranking else None
        more = [name for name in self.more_columns if name not in (*main, extra)]
        if None in main or (ranking and not more):
            wanted = "the experiment and its fits" if ranking else "the two methods"
            raise DataError(f"Choose the columns of {wanted}.")
        subject = None if ranking else self.subject_column
        if subject in table.frame and not table.frame[subject].duplicated().any():
            subject = None  # With one row each, the subjects are the rows.
        names = [name for name in (*main, extra, *more) if name is not None]
        chosen = measurements(table, names, subject, drop_text=self.drop_text)
        kind = FitRanking if ranking else ConcordanceExplorer
        inputs: dict[str, Any] = {"x": self.x_column, "data": chosen.frame}
        inputs |= (
            {"fits": more, "axis": extra}
            if ranking
            else {"y": self.y_column, "subject": subject, "others": more}
        )
        # Limits, levels and labels belong to one quantity. Another reference may be another one.
        held, reference = (
            self._analyses.get(self.task),
            (table.sheet, self.x_column, self.value_column),
        )
        if held is not None:
            self._marks.keep(held)
        if held is not None and self._references[self.task] == reference:
            with held.batch():
                held.set_data(**inputs)
                self._marks.give_back(held)
        else:
            self._analyses[self.task], self._references[self.task] = kind(**inputs), reference
            self._marks.give_back(self._analyses[self.task])
            if held is not None:
                held.close()
        sheet = f", sheet {table.sheet!r}" if table.sheet else ""
        self._analyses[self.task].data_notes = (f"Source: {self.table_name}{sheet}.", *chosen.notes)
