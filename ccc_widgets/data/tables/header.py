"""Where the column names are, and where the data start."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ccc_widgets.data.tables.grid import HEAD_ROWS, quoted, rows_text
from ccc_widgets.data.tables.guess import LABEL_NAME
from ccc_widgets.data.tables.options import OptionNeeded
from ccc_widgets.data.tables.spelling import is_gap, is_value, is_word
from ccc_widgets.stats.errors import DataError

Rows = Sequence[Sequence[str]]

_UNIT = re.compile(
    r"[(\[].*[)\]]|[%‰]|°.?|\S{1,6}/\S{1,8}( ?m?[lL])?|units?|a\.u\.|mmHg|bpm|ppm|min|cps|counts"
    r"|[kmcµμunp]?(?:g|m|s|[lL]|mol|Hz|Pa)|[kmµμun][VATMW]|[GKVh]"
)


class NoNumbers(DataError):
    """The file or sheet holds no table of numbers."""


@dataclass(frozen=True)
class Header:
    names: Sequence[str]
    """Empty if there is no header."""
    start: int
    """How many rows come before the data."""
    notes: tuple[str, ...]


def find_header(rows: Rows, header_row: int | None) -> Header:
    """Work out the layout from a table's first rows, whose cells are stripped text."""
    numeric = _numeric_columns(rows)
    first = _first_data_row(rows, numeric)
    if header_row is None:
        at = _header_among(rows[:first], numeric)
        if at is None:
            at = _numbers_as_names(rows, first, numeric)
    elif header_row >= len(rows):
        raise DataError(f"header_row is {header_row}, but no data follow that row.")
    else:
        at = header_row - 1 if header_row else None

    if at is None:
        start = first
        while (
            start
            and len(rows[start - 1]) == len(rows[first])
            and _tally(rows[start - 1], numeric)[0]
        ):
            start -= 1
        unnamed = "No row of column names was found, so the columns are numbered."
        return Header((), start, (*_skipped(rows[:start]), *[unnamed] * (header_row is None)))
    names, start, notes = _with_groups(rows, at), at + 1, _skipped(rows[:at])
    if header_row is None and _tally(rows[at], numeric)[0]:
        notes.append(
            f"Row {start} ({quoted(rows[at])}) was taken as the column names, though it holds "
            "numbers. Pass header_row=0 if it is data."
        )
    if start < len(rows) and _is_units(rows[start], numeric):
        units = [*rows[start], *[""] * len(names)]
        names = [
            name if is_gap(unit) else f"{name} ({unit.strip('()[]')})"
            for name, unit in zip(names, units, strict=False)
        ]
        start += 1
        notes.append(f"Row {start} holds units, which were added to the column names.")
    return Header(names, start, tuple(notes))


def unique_names(names: Sequence[str], positions: Sequence[int]) -> tuple[list[str], list[str]]:
    """A name of its own for the column at each position, and notes on those that were repeated."""
    given = [" ".join(names[p].split()) if p < len(names) else "" for p in positions]
    taken, counts, unique = set(given), Counter[str](), []
    notes: list[str] = []
    for position, name in zip(positions, given, strict=True):
        stem = new = name or f"Column {position + 1}"
        counts[stem] += 1
        if counts[stem] > 1 or not name:
            while new in taken:
                counts[stem] = max(counts[stem], 2) + (new != stem)
                new = f"{stem} ({counts[stem]})"
            if name and len(notes) < 5:
                notes.append(
                    f"Column {position + 1} repeats the name {name!r}, and is now {new!r}."
                )
        taken.add(new)
        unique.append(new)
    return unique, notes


def _numeric_columns(rows: Rows) -> list[int]:
    counts = [sum(map(is_value, row)) for row in rows]
    if not any(counts):
        raise NoNumbers(
            f"source has no numbers in its first {HEAD_ROWS} rows. It should hold a column for "
            "each method, with one number in a cell and the units in the column names."
            if any(map(any, rows))
            else "source is empty. Check that the export worked."
        )
    # Details above a table, such as "Points, 2401", seldom hold more than one number.
    least = 2 if sum(count > 1 for count in counts) > 1 else 1
    votes = Counter[int]()
    for row in (row for row, count in zip(rows, counts, strict=True) if count >= least):
        votes.update(
            {p: 1 if is_value(cell) else -1 for p, cell in enumerate(row) if not is_gap(cell)}
        )
    some = {p for row in rows for p, cell in enumerate(row) if votes[p] <= 0 and is_value(cell)}
    return sorted([p for p, vote in votes.items() if vote > 0] or some)


def _first_data_row(rows: Rows, numeric: list[int]) -> int:
    """The first row with values and no words in the numeric columns or, failing that, any value."""
    for at, row in enumerate(rows):
        values, words = _tally(row, numeric)
        if values >= min(2, len(numeric)) and not words:
            return at
    return next(at for at, row in enumerate(rows) if _tally(row, numeric)[0])


def _cells(row: Sequence[str], numeric: list[int]) -> list[str]:
    return [row[position] for position in numeric if position < len(row)]


def _tally(row: Sequence[str], numeric: list[int]) -> tuple[int, int]:
    """How many values, and how many different words, a row has in the numeric columns."""
    cells = _cells(row, numeric)
    return sum(map(is_value, cells)), len(set(filter(is_word, cells)))


def _header_among(rows: Rows, numeric: list[int]) -> int | None:
    """The last of the rows above the data that names the most numeric columns."""
    ranked = []
    for at, row in enumerate(rows):
        values, words = _tally(row, numeric)
        named = [position for position in numeric if position < len(row) and row[position]]
        spans = named and (2 * len(named) > len(numeric) or named[-1] == numeric[-1])
        adjoins = words > 1 and at == len(rows) - 1
        if words and (spans or adjoins) and not is_value(row[0]):
            ranked.append((not values, not _is_units(row, numeric), words + values, at))
    if not ranked:
        return None
    # A header with numbers in it, next to the data, outranks a narrower line of details.
    last, best = ranked[-1], max(ranked)
    at = last[3] if last[1] and last[2] > best[2] else best[3]
    # "S1, clotted, lost" under a full row of names is data, whose cells the user must be shown.
    while at and numeric[0] and _is_full(rows[at - 1], len(rows[at])):
        if LABEL_NAME.fullmatch(rows[at][0]) and not re.search(r"\d", rows[at][0]):
            break
        at -= 1
    return at


def _is_full(row: Sequence[str], width: int) -> bool:
    return len(set(filter(is_word, row))) == len(row) == width > 2


def _numbers_as_names(rows: Rows, first: int, numeric: list[int]) -> int | None:
    """Whether a first row of numbers names the columns, as years and run numbers do."""
    row = rows[first]
    if row[0] and LABEL_NAME.fullmatch(row[0]) and not any(map(str.isdigit, row[0])):
        return first
    cells = [cell for cell in _cells(row, numeric) if cell]
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return None
    below = [cell for later in rows[first + 1 :] for cell in _cells(later, numeric[-1:]) if cell]
    alike = 2 * sum(c.isdecimal() and abs(len(c) - len(cells[-1])) < 2 for c in below) >= len(below)
    counting = all(int(b) - int(a) == 1 for a, b in pairwise(cells))
    only_whole_row = len(below) > 2 and not any(map(str.isdecimal, below))
    if only_whole_row or (counting and not (alike and row[0])):
        raise OptionNeeded(
            f"Row {first + 1} ({quoted(row)}) could be column names or data. Pass "
            f"header_row={first + 1} if it is names, or header_row=0 if it is data.",
            "header_row",
            {first + 1: f"Row {first + 1} holds the column names", 0: "There are no column names"},
        )
    return None


def _is_units(row: Sequence[str], numeric: list[int]) -> bool:
    cells = [cell for cell in _cells(row, numeric) if not is_gap(cell)]
    return bool(cells) and all(_UNIT.fullmatch(c) and not re.match(r"\W?\d", c) for c in cells)


def _with_groups(rows: Rows, at: int) -> list[str]:
    """The names, told apart by the merged cells above them if they repeat."""
    names, above = list(rows[at]), rows[at - 1] if at else ()
    counts = Counter(filter(None, names))
    if sum(map(bool, above)) < 2:
        return names
    padded = [*above, *[""] * len(names)]
    groups: Iterator[str] = accumulate(padded, lambda last, cell: cell or last)
    return [
        f"{group} {name}".strip() if counts[name] > 1 else name
        for name, group in zip(names, groups, strict=False)
    ]


def _skipped(rows: Rows) -> list[str]:
    filled = [number for number, row in enumerate(rows, 1) if any(row)]
    if not filled:
        return []
    return [f"Skipped {rows_text(filled)} above the table: {quoted(rows[filled[0] - 1])}."]
