"""Reading a table, from its source to its columns."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ccc_widgets.data.tables.cells import Cells, read_cells
from ccc_widgets.data.tables.grid import Grid, quoted, rows_text
from ccc_widgets.data.tables.header import NoNumbers, unique_names
from ccc_widgets.data.tables.options import SEPARATORS, OptionNeeded, Options
from ccc_widgets.data.tables.source import Source, content_of, text_of, verbatim_file
from ccc_widgets.data.tables.summary import remark_rows, summary_rows
from ccc_widgets.data.tables.table import Table
from ccc_widgets.data.tables.text import text_grid
from ccc_widgets.data.tables.workbook import Workbook, is_workbook
from ccc_widgets.stats.arrays import Ints

_MISSING_CODES = (-999, -9999, -99999)


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    missing: Sequence[str] = (),
    summary_rows: str | None = None,
) -> pd.DataFrame:
    r"""Read a text table or an xlsx workbook from a path, bytes, an open file or pasted text.

    The separator, decimal mark and header are worked out from the content. Where it could be read
    in two ways, a `DataError` names the option that settles it. `header_row` counts from 1, and is
    0 for no header. `missing` lists further spellings of a gap.

    The index is the file's row numbers. A cell such as "<5" keeps its text, so that a statistic
    refuses it. Summary rows are left out with a warning, unless `summary_rows` is "drop" (no
    warning) or "keep". `attrs["notes"]` lists all that was skipped or assumed.

    >>> read_table("Run 7\n\nold;new\n1,5;1,25\n2,5;2,75\n").to_dict("list")
    {'old': [1.5, 2.5], 'new': [1.25, 2.75]}
    """
    table = load_table(
        source,
        sheet=sheet,
        separator=separator,
        decimal=decimal,
        header_row=header_row,
        encoding=encoding,
        missing=missing,
        summary_rows=summary_rows,
    )
    if len(table.summary) and summary_rows is None:
        warnings.warn(_summary_note(table.summary), stacklevel=2)
    table.frame.attrs["notes"] = table.notes
    return table.frame


def load_table(source: Source, **options: Any) -> Table:
    """Like `read_table`, but gives a `Table`, which helps to choose and clean the columns."""
    chosen, content = Options(**options), content_of(source)
    if isinstance(content, bytes) and is_workbook(content):
        book = Workbook(content)
        sheet, grid = book.grid(chosen)
        return replace(_table(grid, chosen), sheet=sheet, sheets=book.sheets)
    text = text_of(content, chosen.encoding)
    file = verbatim_file(source, content, text)
    del content  # Each step can reuse the memory of the one before.
    grid = text_grid(text, chosen, file)
    del text
    return _table(grid, chosen)


def sheet_names(source: Source) -> tuple[str, ...]:
    """A workbook's sheets, even if none of them can be read as it is; empty for a text table."""
    content = content_of(source)
    return Workbook(content).sheets if isinstance(content, bytes) and is_workbook(content) else ()


def _table(grid: Grid, options: Options) -> Table:
    columns, rows = read_cells(grid, options), grid.body.index
    filled = np.zeros(len(rows), dtype=bool)
    for column in columns:
        filled |= column.filled
    remarks = remark_rows(columns, filled, spaced=grid.separator == " ")
    data = np.flatnonzero(filled & ~remarks)
    summaries = summary_rows(columns, data, rows[0] if len(rows) else 1, options.summary_rows)
    if summaries:
        data = data[~np.isin(data, summaries)]
    if not any(column.numeric for column in columns) or not len(data):
        raise NoNumbers("source has no column of numbers under its header. Check the export.")
    _check_rows(grid, columns, data)

    named = {position for position, name in enumerate(grid.names) if name}
    used = [p for p, column in enumerate(columns) if p in named or column.filled[data].any()]
    names, renamed = unique_names(grid.names, used)
    kept = {name: columns[position] for name, position in zip(names, used, strict=True)}
    frame, summary = (_frame(kept, rows, part) for part in (data, np.array(summaries, np.intp)))
    notes = [*grid.notes, *renamed, *_column_notes(kept)]
    if empty := int(np.count_nonzero(~filled[data[0] : data[-1]])):
        notes.append(f"Skipped {empty:,} row{'s' * (empty > 1)} with no values among the data.")
    if remarks.any():
        first = quoted(grid.body.iloc[int(remarks.argmax())])
        notes.append(f"Skipped the text in {rows_text(list(rows[remarks]))}: {first}.")
    if summaries:
        notes.append(_summary_note(summary))
    numeric = tuple(n for n, c in kept.items() if c.numeric or frame[n].dtype.kind == "i")
    return Table(frame, numeric, tuple(notes), summary)


def _check_rows(grid: Grid, columns: Sequence[Cells], data: Ints) -> None:
    """Refuse rows whose numbers may have slipped into the wrong columns."""
    rows = grid.body.index
    if len(grid.uneven) and len(bad := rows[data].intersection(list(grid.uneven))):
        raise OptionNeeded(
            f"The number of cells is unusual in {rows_text(list(bad))} "
            f"({quoted(grid.body.loc[bad[0]])}). With spaces between cells, it is unclear which "
            "column each belongs to. Write NA in empty cells, or name another separator=.",
            "separator",
            SEPARATORS,
        )
    if grid.separator == "," and grid.names:
        for column in columns[len(grid.names) :]:
            if len(bad := rows[data[~np.isnan(column.numbers[data])]]):
                raise OptionNeeded(
                    f"There are more cells than column names in {rows_text(list(bad))} "
                    f"({quoted(grid.body.loc[bad[0]])}), perhaps from a comma inside a number or a "
                    "name. Put such cells in quotation marks, or name another separator=.",
                    "separator",
                    SEPARATORS,
                )


def _frame(columns: dict[str, Cells], rows: "pd.Index[int]", places: Ints) -> pd.DataFrame:
    part = slice(None) if len(places) == len(rows) else places
    content = {name: _content(column, part) for name, column in columns.items()}
    return pd.DataFrame(content, rows[part], copy=False)


def _content(column: Cells, part: slice | Ints) -> NDArray[Any]:
    numbers = column.numbers[part]
    if len(column.places) and (column.filled[part] & np.isnan(numbers)).any():
        return column.mixed()[part]
    # Whole numbers are often labels, which should not gain a ".0".
    if (numbers[:100] % 1).any():
        return numbers
    with np.errstate(invalid="ignore"):  # A gap or a huge value fails the comparison below.
        whole = numbers.astype(np.int64)
    return whole if (whole == numbers).all() else numbers


def _column_notes(columns: dict[str, Cells]) -> Iterator[str]:
    for name, column in columns.items():
        if column.note:
            yield f"{name!r} {column.note}."
        lowest = np.fmin.reduce(column.numbers)
        if (
            lowest in _MISSING_CODES
            and not ((column.numbers < 0) & (column.numbers > lowest)).any()
        ):
            yield f"{name!r} holds {lowest:g}. If that marks a gap, pass missing=['{lowest:g}']."


def _summary_note(summary: pd.DataFrame) -> str:
    return (
        f"Left out {rows_text(list(summary.index))} as a summary of the data: "
        f"{quoted(summary.astype(object).iloc[0])}. Pass summary_rows='keep' to keep such rows."
    )
