"""A text table, split into cells."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from ccc_widgets.data.tables.grid import HEAD_ROWS, MAX_CELLS, Grid, check_extent
from ccc_widgets.data.tables.guess import LABEL_NAME
from ccc_widgets.data.tables.header import Header, find_header
from ccc_widgets.data.tables.options import Options
from ccc_widgets.data.tables.separator import find_separator, records, regrouped, usual_width
from ccc_widgets.data.tables.spelling import GAPS, is_value, marks_of
from ccc_widgets.stats.errors import DataError

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_HEAD_CHARACTERS = 300_000
_LONGEST_LINE = 1_000_000


def text_grid(text: str, options: Options, file: Path | None = None) -> Grid:
    """Find the layout from the first lines, and have pandas split the rest.

    `file` holds exactly this text. pandas splits a large file on several cores, but not a string.
    """
    try:
        return _grid(text, options, file)
    except (csv.Error, pd.errors.ParserError) as error:
        raise DataError(
            f"source could not be split into cells ({str(error).strip()}). Look for a quotation "
            "mark that is never closed."
        ) from error


def _grid(text: str, options: Options, file: Path | None) -> Grid:
    lines = _first_lines(text, HEAD_ROWS + min(options.header_row or 0, len(text)))
    separator = options.separator or find_separator(lines)
    rows, ends = _head(lines, separator)
    header = find_header(rows, options.header_row)
    sample = rows[header.start :]
    marks = frozenset(m for row in sample for cell in row if len(m := marks_of(cell)) == 1)
    start = sum(map(len, lines[: ends[header.start]]))
    mark = options.decimal or _plain_mark(marks, separator, text, start)

    counts = None
    try:
        body = _split(text, start, separator, max(map(len, sample), default=1), mark, file)
    except pd.errors.ParserError:  # A later row is wider than the first ones.
        counts = _cell_counts(text[start:], separator)
        body = _split(text, start, separator, max(counts, default=1), mark, file)
    body.index = pd.RangeIndex(header.start + 1, header.start + 1 + len(body), name="row")
    if text.find('"', start) >= 0:
        _check_quotes(body, separator)

    width, uneven = usual_width(sample), []
    names, notes = _fit_names(header, sample, separator, width)
    # Where spaces separate, an empty cell leaves no trace, and those after it move left.
    if separator == " " and width and (body.shape[1] > width or body[width - 1].hasnans):
        counts = counts or _cell_counts(text[start:], separator)
        uneven = [row for row, n in enumerate(counts, header.start + 1) if n not in (0, width)]
    return Grid(names, body, notes, separator, marks, uneven)


def _first_lines(text: str, count: int) -> list[str]:
    lines, size = [], 0
    for match in islice(_LINE.finditer(text), count):
        lines.append(match[0])
        size += len(match[0])
        if len(match[0]) > _LONGEST_LINE:
            raise DataError(
                f"Line {len(lines)} of source is over {_LONGEST_LINE:,} characters long. Save the "
                "table with a column for each method and a row for each sample."
            )
        if size > _HEAD_CHARACTERS and len(lines) > count - HEAD_ROWS + 20:
            break
    return lines


def _head(lines: Sequence[str], separator: str) -> tuple[list[Sequence[str]], list[int]]:
    """The first rows, and how many lines come before each."""
    remaining = list(reversed(lines))
    rows: list[Sequence[str]] = []
    ends = [0]
    for row in records((remaining.pop() for _ in lines), separator):
        check_extent(1, len(row))
        rows.append([cell.strip() for cell in row])
        ends.append(len(lines) - len(remaining))
    if separator == " ":
        width = usual_width(rows)
        for at, cells in enumerate(rows):
            if not any(map(is_value, cells)):
                rows[at] = regrouped(cells, lines[ends[at]], width)
    return rows, ends


def _plain_mark(marks: frozenset[str], separator: str, text: str, start: int) -> str | None:
    """The decimal mark with which pandas may convert columns, or None if it is in doubt."""
    if separator == ",":
        return None if "," in marks else "."
    if len(marks) == 1:
        return min(marks)
    return None if max(text.find(".", start), text.find(",", start)) >= 0 else "."


def _split(
    text: str, start: int, separator: str, width: int, mark: str | None, file: Path | None
) -> pd.DataFrame:
    """The rows from the character at `start`, with the columns that hold only numbers converted."""
    if len(text) * width > 2 * MAX_CELLS:  # Less is split quickly, and checked afterwards.
        check_extent(text.count("\n"), width)
    head = text[:start]
    source: Path | io.BytesIO
    if file is not None and separator != " " and '"' not in head:
        source, skipped = file, head.count("\n")
    else:
        if separator == " ":  # pandas misplaces the row after a line of nothing but spaces.
            text, head = re.sub(r"\n[ \t]+(?=\r?\n|\Z)", "\n", "\n" + text[start:]), "\n"
        source, skipped = io.BytesIO(text.encode(errors="replace")), 0
        source.seek(len(head.encode(errors="replace")))
    with warnings.catch_warnings():
        # A column that mixes numbers and text is expected, and is dealt with cell by cell.
        warnings.simplefilter("ignore", pd.errors.DtypeWarning)
        body = pd.read_csv(
            source,
            compression=None,
            skiprows=skipped,
            sep=r"\s+" if separator == " " else separator,
            header=None,
            names=range(width + 1),
            dtype=object if mark in (None, separator) else None,
            decimal=mark if mark and mark != separator else ".",
            na_values=list(GAPS),
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=separator + " " in text[: start + _HEAD_CHARACTERS],
        )
    # pandas can cut a long row short, or make an index of its excess. The spare column shows it.
    if body[width].count() or not isinstance(body.index, pd.RangeIndex):
        raise pd.errors.ParserError("a row has more cells than expected")
    del body[width]
    check_extent(len(body), width)
    return body


def _cell_counts(text: str, separator: str) -> list[int]:
    return list(map(len, records((match[0] for match in _LINE.finditer(text)), separator)))


def _check_quotes(body: pd.DataFrame, separator: str) -> None:
    """Refuse a cell that has swallowed rows, as happens between two ditto marks."""
    for _, column in body.select_dtypes(exclude=[np.number, bool]).items():
        for row, cell in zip(column.index, column.tolist(), strict=True):
            if isinstance(cell, str) and "\n" in cell:
                inner = cell.split("\n")[1].split(separator)
                if len(inner) > 1 and 2 * sum(is_value(part.strip()) for part in inner) >= len(
                    inner
                ):
                    raise DataError(
                        f"A quotation mark in row {row} makes one cell of the rows after it. "
                        "Remove it, or close it in the same row."
                    )


def _fit_names(
    header: Header, sample: Sequence[Sequence[str]], separator: str, width: int
) -> tuple[Sequence[str], tuple[str, ...]]:
    """Match a header to the columns where it has another number of cells."""
    names = header.names
    if not names or len(names) == width:
        return names, header.notes
    rows = [row for row in sample if any(row)]
    labels = all(row[0] == str(n) or not is_value(row[0]) for n, row in enumerate(rows, 1))
    short = len(names) == width - 1 and not LABEL_NAME.fullmatch(names[0])
    if short and labels and all(row[-1] for row in rows):
        note = "The header is one name short, so the first column was taken as row labels."
        return ["", *names], (*header.notes, note)  # R's write.table saves a table so.
    if separator != " ":
        note = f"The header has {len(names)} cells and the rows have {width}. Check the names."
        return names, (*header.notes, *[note] * (len(names) < width))
    note = (
        f"The names {' '.join(names)[:60]!r} do not match the {width} columns, which are numbered."
    )
    return (), (*header.notes, note)
