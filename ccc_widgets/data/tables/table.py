"""A table that has been read, and the way from it to columns of numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ccc_widgets.data.tables import guess
from ccc_widgets.data.tables.grid import MAX_CELLS, MAX_COLUMNS, rows_text
from ccc_widgets.data.tables.header import unique_names
from ccc_widgets.data.tables.options import OptionNeeded
from ccc_widgets.stats.arrays import Flags
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError


@dataclass(frozen=True, eq=False)
class Table:
    """A user's table, and what was done to read it."""

    frame: pd.DataFrame
    """The data, indexed by the file's row numbers. A cell that is not a number keeps its text."""
    numeric: tuple[str, ...]
    """The columns that hold mostly numbers."""
    notes: tuple[str, ...] = ()
    """What was skipped, renamed or assumed."""
    summary: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Rows such as means and totals, which are not in `frame`."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """The workbook's sheets; empty for text."""

    def guess_pair(self) -> tuple[str, str] | None:
        """The likeliest x and y, or None if there are not two columns of measurements."""
        return guess.guess_pair(self.numbers(self.numeric, drop_text=True))

    def text_cells(self, columns: Iterable[str]) -> pd.DataFrame:
        """The `row`, `column` and `text` of each cell that is neither a number nor a gap."""
        found: list[tuple[Any, str, str]] = []
        for name in self._known(columns):
            texts = self.frame[name][_is_text(self.frame[name])]
            found.extend((row, name, text) for row, text in texts.items())
        cells = pd.DataFrame(found, columns=["row", "column", "text"])
        return cells.sort_values("row", kind="stable", ignore_index=True)

    def numbers(self, columns: Iterable[str], *, drop_text: bool = False) -> pd.DataFrame:
        """The columns as floats. Text is refused, unless `drop_text` makes gaps of it."""
        names = self._known(columns)
        if not drop_text and len(cells := self.text_cells(names)):
            shown = ", ".join(
                f"{text[:40]!r} in row {row} of {name!r}"
                for row, name, text in cells[:3].to_numpy()
            )
            raise OptionNeeded(
                f"Found {count_text(len(cells), 'cell')} with text in place of a number: {shown}"
                f"{', …' * (len(cells) > 3)}. Correct the file, or pass drop_text=True to leave "
                "those rows out. Leaving out results below a detection limit can bias the rest.",
                "drop_text",
                {True: "Leave those rows out"},
            )
        return pd.DataFrame({name: _floats(self.frame[name]) for name in names}, self.frame.index)

    def to_wide(
        self,
        *,
        subject: str,
        method: str,
        value: str,
        replicate: str | None = None,
        drop_text: bool = False,
    ) -> "Table":
        """From a row per reading to a column per method, in order of first appearance."""
        keys = [subject] if replicate is None else [subject, replicate]
        roles = [*keys, method, value]
        if len(self._known(roles)) < len(roles):
            raise DataError(f"subject, method, value and replicate must differ; got {roles}.")
        values = self.numbers([value], drop_text=drop_text)[value]
        labels = self.frame[[*keys, method]]
        unlabelled = labels.isna().any(axis=1)
        if len(rows := labels.index[unlabelled & values.notna()]):
            raise DataError(
                f"A reading lacks its {' or '.join(map(repr, labels))} in {rows_text(list(rows))}. "
                "Fill in every row, also where cells were merged."
            )
        labels, values = labels[~unlabelled], values[~unlabelled]
        self._check_single(labels, replicate, value)
        across, methods = pd.factorize(labels[method])
        down = labels.groupby(keys, sort=False).ngroup().to_numpy()
        wide = labels[keys].drop_duplicates()
        if len(methods) > MAX_COLUMNS or len(wide) * len(methods) > MAX_CELLS:
            raise DataError(
                f"method is {method!r}, which has {len(methods):,} different values. Choose the "
                "column that names the method of each reading."
            )
        readings = np.full((len(wide), len(methods)), np.nan)
        readings[down, across] = values
        titles = [*keys, *(f"{m:.15g}" if isinstance(m, float) else str(m) for m in methods)]
        names, notes = unique_names(titles, range(len(titles)))
        measured = pd.DataFrame(readings, wide.index, names[len(keys) :])
        if dropped := len(self.text_cells([value])):
            notes.append(f"Left out {count_text(dropped, 'reading')} with text in {value!r}.")
        if len({name.casefold() for name in measured.columns}) < len(methods):
            notes.append(f"Some names in {method!r} differ only in case, and were kept apart.")
        frame, numeric = pd.concat([wide, measured], axis=1), tuple(measured.columns)
        return replace(self, frame=frame, numeric=numeric, notes=(*self.notes, *notes))

    def _check_single(self, labels: pd.DataFrame, replicate: str | None, value: str) -> None:
        repeats = labels[labels.duplicated(keep=False)]
        if len(repeats):
            same = repeats.index[(repeats == repeats.iloc[0]).all(axis=1)]
            what = ", ".join(f"{name} {label}" for name, label in repeats.iloc[0].items())
            others = [name for name in self.frame if name not in [*labels, value]]
            raise OptionNeeded(
                f"There is more than one reading for {what}, in {rows_text(list(same))}. "
                + ("Correct the file, or pass" if replicate else "Pass")
                + " replicate= with the column that tells which readings belong together.",
                "replicate",
                {name: str(name) for name in others},
            )

    def _known(self, columns: Iterable[str]) -> list[str]:
        names = [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))
        for name in names:
            if name not in self.frame:
                listed = ", ".join(map(repr, self.frame.columns[:20]))
                raise DataError(f"The table has no column {name!r}. Its columns are {listed}.")
        return names


def _is_text(column: "pd.Series[Any]") -> Flags:
    if column.dtype.kind in "fi":
        return np.zeros(len(column), dtype=bool)
    return np.array([isinstance(cell, str) for cell in column.tolist()], dtype=bool)


def _floats(column: "pd.Series[Any]") -> "pd.Series[float]":
    if column.dtype.kind not in "fi":
        column = column.astype(object).mask(_is_text(column))
    return column.astype(np.float64)
