"""Columns of cells, read as numbers where they are numbers and left as text where they are not."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ccc_widgets.data.tables.grid import Grid
from ccc_widgets.data.tables.options import DECIMALS, OptionNeeded, Options
from ccc_widgets.data.tables.spelling import PLAIN, is_gap, is_result, is_word, marks_of
from ccc_widgets.stats.arrays import Flags, Floats, Ints

Texts = NDArray[np.object_]

_NINES = str.maketrans("12345678", "9" * 8)
_INNER_ZERO = re.compile(r"0(?<=[\d.,]0)")
_UNIT = re.compile(r"(?<=\d)(?: ?[%‰]| ?°[CF]?| (?![AP]M$)[^\W\d]\S{0,11})$")
_MANY = 2000
_OTHER = {".": ",", ",": "."}


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Each cell is a number, a text or a gap."""

    numbers: Floats
    """NaN where a cell is not a number."""
    places: Ints
    """The positions of the cells that are text."""
    texts: Texts
    numeric: bool
    """Whether at least half of the filled cells are numbers or stand in for them."""
    note: str = ""

    @cached_property
    def filled(self) -> Flags:
        filled = ~np.isnan(self.numbers)
        filled[self.places] = True
        return filled

    def mixed(self) -> Texts:
        """Every cell as a float or a string."""
        if len(self.places) == len(self.numbers):
            return self.texts
        cells = self.numbers.astype(object)
        cells[self.places] = self.texts
        return cells


def read_cells(grid: Grid, options: Options) -> list[Cells]:
    """Read every column. A column settles its own decimal mark if it can; else the others do."""
    columns = [_sorted(column, options.missing) for _, column in grid.body.items()]
    shown = grid.marks.union(*(c.mark for c in columns if isinstance(c, _Spelled) and c.numeric))
    return [
        c
        if isinstance(c, Cells)
        else c.read(options.decimal or c.mark or c.borrow(shown, grid), options)
        for c in columns
    ]


def _sorted(column: "pd.Series[Any]", missing: Collection[str]) -> "Cells | _Spelled":
    """A column's cells, or its text if that has yet to be read."""
    numbers, places, texts = _numbers_and_texts(column)
    if missing:
        kept = ~pd.Index(texts, dtype=object).isin(missing)
        return _Spelled(column.index, numbers, places[kept], texts[kept])
    if not len(texts):
        return Cells(numbers, places, texts, numeric=not np.isnan(numbers).all())
    if len(texts) > _MANY and np.isnan(numbers).all():
        spread = texts[:: len(texts) // _MANY]
        if all(text[:1].isalpha() and is_word(text) for text in spread):  # A long list of labels.
            kept = texts != ""
            return Cells(numbers, places[kept], texts[kept], numeric=False)
    return _Spelled(column.index, numbers, places, texts)


class _Spelled:
    """A column's text, grouped by shape: 12.50 and 31.07 are both 99.99, and are judged once."""

    def __init__(self, rows: "pd.Index[int]", numbers: Floats, places: Ints, texts: Texts) -> None:
        self._rows, self._numbers, self._places, self._texts = rows, numbers, places, texts
        # Among bare numbers, a few cells with a unit may well be in another one.
        alone = not len(texts) or bool(np.isnan(self._numbers).all())
        self._unit, self._plain = _without_unit(texts, alone)
        shapes = _INNER_ZERO.sub("9", self._plain.translate(_NINES)).split("\0")[: len(texts)]
        self._codes, distinct = pd.factorize(np.array(shapes, dtype=object))
        self._shapes: list[str] = list(distinct)
        self._marks = [marks_of(shape) for shape in self._shapes]

        counts = np.bincount(self._codes, minlength=len(self._shapes))
        given = np.count_nonzero(~np.isnan(self._numbers))
        self._gaps = np.array([is_gap(shape) for shape in self._shapes], dtype=bool)
        values = given + counts[np.array([is_result(s) for s in self._shapes], dtype=bool)].sum()
        self.numeric = bool(values and 2 * values >= given + counts[~self._gaps].sum())
        votes = {mark: counts[[m == mark for m in self._marks] or []].sum() for mark in ".,"}
        self.mark = max(votes, key=votes.__getitem__) if any(votes.values()) else ""
        """The decimal mark that the column itself shows, if any."""

    def borrow(self, shown: frozenset[str], grid: Grid) -> str:
        """The mark of a column that shows none beyond doubt, given those that the others show."""
        doubtful = self._doubtful(".,")
        if not (self.numeric and doubtful.any()):
            return "."
        signs = {sign for sign in ".," if self._doubtful(sign).any()}
        if len(signs) == 1 and signs == shown:
            return min(signs)
        # 1.234 beside a bare 987 is more likely a thousand than a number to three decimals.
        bare = any(re.fullmatch(r"-?999?", shape) for shape in self._shapes)
        if signs == {"."} and not shown and grid.separator != ";" and not bare:
            return "."
        first = int(np.argmax(doubtful[self._codes]))
        text = self._texts[first]
        raise OptionNeeded(
            f"{text!r} in row {self._rows[self._places[first]]} could be "
            f"{text.replace(',', '').replace('.', '')} or a number with three decimals, and "
            "nothing else in its column tells which. Pass decimal='.' if the table has decimal "
            "points, or decimal=',' if it has decimal commas.",
            "decimal",
            DECIMALS,
        )

    def read(self, mark: str, options: Options) -> Cells:
        readable = np.array([mark in marks for marks in self._marks], dtype=bool)
        other = _OTHER[mark]
        grouped = any(
            m == mark and other in s for m, s in zip(self._marks, self._shapes, strict=True)
        )
        if not (options.decimal or grouped):  # A lone 1,234 among 0.82 and 1.5 may be a slip.
            readable &= ~self._doubtful(other)
        numbers, chosen = self._numbers, readable[self._codes]
        if chosen.any():
            digits = str.maketrans({other: None, " ": None, "'": None, mark: "."})
            spelled = np.array(self._plain.translate(digits).split("\0"), dtype=object)
            values = spelled[chosen].astype(np.float64)
            chosen[chosen] = finite = np.isfinite(values)
            numbers[self._places[chosen]] = values[finite]
        codes = [
            float(t.replace(",", "."))
            for t in options.missing
            if re.fullmatch(r"-?\d+([.,]\d+)?", t)
        ]
        if codes:
            numbers[np.isin(numbers, codes)] = np.nan
        text = ~chosen & ~self._gaps[self._codes]
        note = (
            f"had {self._unit.strip()!r} after every number, which was removed"
            if self._unit
            else ""
        )
        if not (options.decimal or self.mark) and self._doubtful(mark).any():
            note = f"was read with decimal={mark!r}; pass decimal={other!r} if it has thousands"
        return Cells(numbers, self._places[text], self._texts[text], self.numeric, note)

    def _doubtful(self, signs: str) -> Flags:
        """Which shapes, such as 9,999, hold one of the signs and are numbers under either mark."""
        pairs = zip(self._marks, self._shapes, strict=True)
        return np.array(
            [len(m) == 2 and any(s in shape for s in signs) for m, shape in pairs], bool
        )


def _numbers_and_texts(column: "pd.Series[Any]") -> tuple[Floats, Ints, Texts]:
    """The cells that are finite numbers already, and the places and text of all others."""
    if column.dtype.kind in "fiu":
        numbers = column.to_numpy(dtype=np.float64)
        numbers.flags.writeable = True  # The grid is read only once, so its memory is taken over.
        places = np.flatnonzero(np.isinf(numbers))
        texts: Sequence[str] = [str(value) for value in numbers[places]]
    elif isinstance(column.dtype, pd.StringDtype):
        numbers, places = np.full(len(column), np.nan), np.flatnonzero(column.notna())
        texts = list(map(str.strip, np.asarray(column)[places].tolist()))
    else:
        cells, numbers = column.to_numpy(dtype=object), np.full(len(column), np.nan)
        given = np.array([type(cell) is float for cell in cells], dtype=bool)
        numbers[given] = cells[given]
        places = np.flatnonzero((~given & pd.notna(cells)) | np.isinf(numbers))
        texts = [str(cell).strip() for cell in cells[places]]
    numbers[places] = np.nan
    return numbers, places, np.array(texts, dtype=object)


def _without_unit(texts: Texts, alone: bool) -> tuple[str, str]:
    """A unit that follows every number, and the cells without it, plain and joined by zeros."""
    joined = "\0".join(texts).translate(PLAIN)
    first = texts[0].translate(PLAIN) if alone and len(texts) >= 3 else ""
    unit = _UNIT.search(first)
    if unit and marks_of(first[: unit.start()]):
        ending = unit[0] + "\0"
        if (joined + "\0").count(ending) == len(texts):
            return unit[0], (joined + "\0").replace(ending, "\0")[:-1]
    return "", joined
