"""The app's table: where it comes from, and how it is read."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
from traitlets import observe

from ccc_widgets.data import simulation
from ccc_widgets.data.spectrum import epr_spectrum
from ccc_widgets.data.tables.options import Options
from ccc_widgets.data.tables.read import load_table, sheet_names
from ccc_widgets.data.tables.source import Source, content_of
from ccc_widgets.data.tables.table import Table
from ccc_widgets.state.base import State
from ccc_widgets.state.traits import Checked
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_choice

SAMPLES = {
    "Two methods": simulation.method_comparison,
    "Three readings per subject": simulation.replicated_comparison,
    "Skewed blood pressures": simulation.blood_pressures,
    "A spectrum with six fits": epr_spectrum,
}
READ_OPTIONS = (
    "sheet",
    "separator",
    "decimal",
    "header_row",
    "encoding",
    "missing",
    "summary_rows",
)


def _read_option(value: Any, name: str) -> Any:
    Options(**{name: value})
    return tuple(value) if name == "missing" else value


class Reading(State):
    """The traits are the options of `read_table`. A table that cannot be read replaces nothing."""

    sheet = Checked[Any](None, _read_option, "The sheet of a workbook.")
    separator = Checked[Any](None, _read_option, "What stands between the cells.")
    decimal = Checked[Any](None, _read_option, "The decimal mark.")
    header_row = Checked[Any](None, _read_option, "The row of names from 1, or 0 for none.")
    encoding = Checked[Any](None, _read_option, "The encoding of a text file.")
    missing = Checked[Any]((), _read_option, "Further spellings of a gap.")
    summary_rows = Checked[Any](None, _read_option, "What to do with rows such as means.")

    table: Table | None = None
    table_name = ""
    sheets: tuple[str, ...] = ()
    unread: tuple[str, DataError] | None = None
    """The name of the latest source and why it could not be read, if it could not."""
    _source: tuple[str, bytes | str] | None = None
    _read_with: object = None
    _taken: bytes | str | None = None

    def load(self, source: Source, name: str = "") -> None:
        """Read a path, bytes or text, as an upload would. A problem is shown, not raised."""
        content = content_of(source)
        pasted = isinstance(content, str) and isinstance(source, str)
        path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
        name = name or ("Pasted text" if pasted else Path(str(path)).name or "The table")
        with self.hold_trait_notifications():
            self._source, self._read_with, self.sheets = (name, content), None, ()
            with suppress(DataError):  # Reading will say what is wrong.
                self.sheets = sheet_names(content) if isinstance(content, bytes) else ()
            for option in READ_OPTIONS:
                setattr(self, option, self.trait_defaults(option))
            self._read()

    def load_sample(self, name: str) -> None:
        """Open one of the simulated samples."""
        frame: pd.DataFrame = SAMPLES[check_choice(name, "name", SAMPLES)]()  # type: ignore[operator]
        with self.hold_trait_notifications():
            self._source, self._taken, self.sheets = None, None, ()
            self._take(Table(frame, tuple(frame.columns)), f"{name} (simulated)", fresh=True)

    @observe(*READ_OPTIONS)
    def _read(self, _: object = None) -> None:
        options = {name: getattr(self, name) for name in READ_OPTIONS}
        if self._source is None or self._read_with == options:
            return
        (name, content), self._read_with = self._source, options
        # A string with no line break would be taken for a path.
        source = content if isinstance(content, bytes) else f"{content}\n"
        try:
            table = load_table(source, **options)
        except DataError as problem:
            self.unread = name, problem.with_traceback(None)
        else:
            self._take(table, name, fresh=content is not self._taken)
            self._taken = content

    def _take(self, table: Table, name: str, *, fresh: bool) -> None:
        """Make a table the present one. It is `fresh` unless it is the same source read again."""
        self.table, self.table_name, self.unread = table, name, None
