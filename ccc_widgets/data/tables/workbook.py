"""A sheet of an xlsx workbook, split into cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ccc_widgets.data.tables.grid import HEAD_ROWS, Grid, check_extent
from ccc_widgets.data.tables.header import NoNumbers, find_header
from ccc_widgets.data.tables.options import OptionNeeded, Options
from ccc_widgets.stats.errors import DataError

MAX_EXPANDED_BYTES = 600_000_000

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,7}\d{1,10})["'][^<>/]*>""")
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


class Workbook:
    """An xlsx workbook whose size has been checked."""

    def __init__(self, content: bytes) -> None:
        with _reading():
            self._notes = _inspect(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        listed = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        listed.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in listed)
        """The worksheets' names, with hidden ones last."""

    def grid(self, options: Options) -> tuple[str, Grid]:
        """The chosen sheet or else the first with a table of numbers, and its name."""
        if options.sheet is not None:
            name = self._name_of(options.sheet)
            return name, self._grid(name, options)
        found = []
        for name in self.sheets:
            try:
                found.append((name, grid := self._grid(name, options)))
            except NoNumbers:
                continue
            if len(grid.body) >= 3 and grid.body.shape[1] >= 2:  # Less is a cover sheet.
                found = found[-1:]
                break
        if not found:
            raise NoNumbers(" ".join(["No sheet of source holds numbers.", *self._notes]))
        name, grid = found[0]
        if len(self.sheets) > 1:
            note = f"Read the sheet {name!r}, one of {len(self.sheets)}. Pass sheet= for another."
            grid = replace(grid, notes=(note, *grid.notes))
        return name, grid

    def _name_of(self, sheet: str | int) -> str:
        if isinstance(sheet, str) and sheet in self.sheets:
            return sheet
        if type(sheet) is int and 0 <= sheet < len(self.sheets):
            return self.sheets[sheet]
        raise OptionNeeded(
            f"sheet must be one of {', '.join(map(repr, self.sheets))}, or a position counted "
            f"from 0; got {sheet!r}.",
            "sheet",
            {name: name for name in self.sheets},
        )

    def _grid(self, name: str, options: Options) -> Grid:
        with _reading():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
        above = (sheet.start or (0, 0))[0]
        count = HEAD_ROWS + (options.header_row or 0)
        head = [[cell_text(cell) for cell in row] for row in rows[:count]]
        header = find_header([*[[]] * above, *head], options.header_row)
        skip = max(header.start - above, 0)
        index = pd.RangeIndex(above + skip + 1, above + len(rows) + 1, name="row")
        columns = zip(*rows[skip:], strict=True)
        body = pd.DataFrame({p: _column(cells, index) for p, cells in enumerate(columns)}, index)
        return Grid(header.names, body, (*self._notes, *header.notes))


def cell_text(cell: object) -> str:
    """A cell as a spreadsheet shows it. A date stays a date, and never becomes its day number."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    text = cell.value if isinstance(cell, CellError) else "" if cell is None else str(cell)
    return text.replace("\0", "").strip()


def _column(cells: tuple[object, ...], index: pd.RangeIndex) -> "pd.Series[float]":
    plain = {float, int, type(None)}
    if set(map(type, cells)) <= plain:
        return pd.Series(cells, index, dtype=float)
    return pd.Series([c if type(c) in plain else cell_text(c) for c in cells], index, dtype=object)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except BaseException as error:
        # A panic in the reader's Rust code arrives as a class that cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise DataError(
            f"source is a damaged workbook ({str(error)[:200]}). Save it again as xlsx or CSV."
        ) from error


def _inspect(content: bytes) -> tuple[str, ...]:
    """Refuse what would exhaust memory: the reader lays out every cell up to the farthest one."""
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
    if archive is None or "xl/workbook.xml" not in archive.namelist():
        raise DataError(
            "source is not an xlsx workbook: it may be xls, ods, an archive or protected by a "
            "password. Save the table as xlsx or CSV, without a password."
        )
    expanded = sum(part.file_size for part in archive.infolist())
    if expanded > MAX_EXPANDED_BYTES:
        raise DataError(
            f"source is a workbook that expands to {expanded / 1e6:,.0f} MB; the limit is "
            f"{MAX_EXPANDED_BYTES / 1e6:g} MB. Save the sheet that you need as CSV."
        )
    uncalculated = False
    for part in archive.infolist():
        rows, columns, tail = 0, 0, b""
        with archive.open(part) as stream:  # Reading to the end checks the size that it states.
            while chunk := stream.read(1 << 22):
                if "worksheets/" in part.filename:
                    rows, columns = map(max, (rows, columns), _extent(tail + chunk))
                    check_extent(rows, columns)
                    uncalculated = uncalculated or bool(_UNCALCULATED.search(tail + chunk))
                    tail = chunk[-200:]
    note = "Some formulas have no saved result, and read as empty. Open the workbook and save it."
    return (note,) if uncalculated else ()


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column that hold a value."""
    places = b" ".join(_FILLED_CELL.findall(xml)).upper()
    rows = set(places.translate(None, bytes(range(ord("A"), ord("Z") + 1))).split())
    letters = set(places.translate(None, b"0123456789").split())
    columns = (sum((c - 64) * 26**k for k, c in enumerate(reversed(name))) for name in letters)
    return max(map(int, rows), default=0), max(columns, default=0)
