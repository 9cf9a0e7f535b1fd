"""Which character parts the cells of a text table."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ccc_widgets.data.tables.options import SEPARATORS
from ccc_widgets.data.tables.spelling import is_value

_COMMA_BY_LETTER = re.compile(r"[^\W\d],\d")


def records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The cells of each row, split as pandas splits them. A quoted cell may span lines."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(lines: Sequence[str]) -> str:
    """The separator under which the most lines hold a number in a cell of its own."""
    support, purity = {}, {}
    for separator in SEPARATORS:
        rows = [row for row in records(lines, separator) if len(row) > 1]
        if separator == " ":
            rows = [row for row in rows if not any(map(_COMMA_BY_LETTER.search, row))]
        counts = [sum(is_value(cell.strip()) for cell in row) for row in rows]
        support[separator] = sum(map(bool, counts))
        cells = sum(len(row) for row, count in zip(rows, counts, strict=True) if count)
        purity[separator] = sum(counts) / max(cells, 1)
    likely = [sign for sign, count in support.items() if 2 * count >= max(support.values())]
    # Commas and spaces also occur inside numbers and names, so they come last, and compete.
    return likely[0] if likely[0] not in ", " else max(likely, key=purity.__getitem__)


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The commonest number of cells among the rows that hold a number."""
    widths = Counter(len(row) for row in rows if any(map(is_value, row)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def regrouped(row: Sequence[str], line: str, width: int) -> Sequence[str]:
    """A line of names split at spaces, put together again where a name holds a space."""
    line = line.strip().lstrip("#%").strip()
    for gap in (r"\s+", r"\s{2,}|\t", r"\s+(?![\s(\[])"):
        if '"' not in line and len(cells := re.split(gap, line)) == width:
            return cells
    return row
