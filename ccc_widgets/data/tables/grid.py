"""A table as it comes from a text file or a sheet, before its cells are read as numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from ccc_widgets.stats.errors import DataError

HEAD_ROWS = 500
"""The layout is worked out from this many rows."""
MAX_COLUMNS = 16_384
MAX_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows under the header, indexed by the file's own row numbers."""

    names: Sequence[str]
    """The header's cells. There may be fewer than there are columns."""
    body: pd.DataFrame
    notes: tuple[str, ...]
    separator: str | None = None
    """None for a sheet."""
    marks: frozenset[str] = frozenset()
    """Decimal marks that the first rows show beyond doubt."""
    uneven: Sequence[int] = ()
    """Rows whose cells cannot be matched to the columns."""


def check_extent(rows: int, columns: int) -> None:
    """Refuse a table that would take too much memory, however many of its cells are empty."""
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise DataError(
            f"source spans {rows:,} rows and {columns:,} columns; the limits are {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Delete what you do not need, and any stray cell far "
            "from the table."
        )


def rows_text(rows: Sequence[int]) -> str:
    """Name a few rows in a sentence."""
    more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:5]))}{more}"


def quoted(cells: Iterable[object]) -> str:
    """The start of a row, for a message."""
    text = " | ".join(str(cell) for cell in cells if not pd.isna([cell])[0] and cell != "")
    return repr(text if len(text) <= 60 else text[:59] + "…")
