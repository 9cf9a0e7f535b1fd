"""Conversion of whatever a user passes as one set of measurements into float64."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ccc_widgets.stats.arrays import Floats, frozen
from ccc_widgets.stats.errors import DataError

if TYPE_CHECKING:
    import pandas as pd

MAX_PAIRS = 50_000_000
# Inside this range, sums of squares neither overflow nor vanish.
SMALLEST, LARGEST = 1e-100, 1e100


@dataclass(frozen=True, eq=False)
class Column:
    """A read-only float64 copy of a user's values, with NaN where one is missing."""

    values: Floats
    name: str | None = None
    index: pd.Index[Any] | None = None
    complete: bool = False
    """True if it is known that nothing is missing."""
    simulated: bool = False
    """True for a column of one of the simulated samples."""


def as_column(source: object, argument: str, *, copy: bool = True) -> Column:
    """Validate and copy one set of measurements; `argument` names it in errors."""
    if isinstance(source, Column):
        return source
    _check_container(source, argument)
    name, index, simulated = None, None, False
    pandas = sys.modules.get("pandas")  # Its objects cannot arrive unless it is loaded.
    if pandas and isinstance(source, pandas.DataFrame) and source.shape[1] == 1:
        source = source.iloc[:, 0]
    if pandas and isinstance(source, pandas.Series):
        index, simulated = source.index, bool(source.attrs.get("simulated"))
    if (label := getattr(source, "name", None)) is not None and label != "":
        name = label_text(label)

    array = _as_vector(source, argument)
    copy = copy or isinstance(source, np.ma.MaskedArray)
    try:
        if array.dtype.kind in "fiub":
            values = array.astype(np.float64) if copy else np.asarray(array, float).view()
        else:
            values = _from_objects(array, argument, index)
    except OverflowError as error:
        raise DataError(f"{argument} holds an integer beyond ±{LARGEST:g}.") from error
    if isinstance(source, np.ma.MaskedArray):
        values[np.ma.getmaskarray(source).ravel()] = np.nan
    complete = _check_range(values, argument, index)
    return Column(frozen(values), name, index, complete, simulated)


def check_aligned(columns: Mapping[str, Column]) -> None:
    """Refuse columns whose rows do not belong together."""
    (first, reference), *others = columns.items()
    for argument, column in others:
        if len(column.values) != len(reference.values):
            raise DataError(
                f"{first} has {len(reference.values):,} values and {argument} has "
                f"{len(column.values):,}. Give one value of each for every row, with NaN where "
                "one is missing."
            )
    indexed = [(argument, c.index) for argument, c in columns.items() if c.index is not None]
    for argument, index in indexed[1:]:
        first, first_index = indexed[0]
        if not index.equals(first_index):
            raise DataError(
                f"{first} and {argument} are Series whose indexes differ, so it is unclear which "
                f"values belong together. Align them by label with {first}.align({argument}), or "
                "pass arrays (.to_numpy()) to pair them by position."
            )


def label_text(label: object) -> str:
    """The name of a row or column, which in a MultiIndex has several parts."""
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def place(position: int, index: pd.Index[Any] | None) -> str:
    """Name a row for a message."""
    if index is None or str(index[position]) == str(position):
        return f"position {position}"
    return f"position {position} (row {label_text(index[position])})"


def _check_container(source: object, argument: str) -> None:
    if isinstance(source, str):
        raise DataError(
            f"{argument} is the text {source[:40]!r}, not a set of numbers. Pass the values "
            f"themselves, such as table[{source[:40]!r}]."
        )
    scalar = getattr(source, "ndim", 1) == 0
    if scalar or not isinstance(source, Sized) or isinstance(source, Mapping | Set | bytes):
        raise DataError(
            f"{argument} must be a list, array or Series of numbers; got {type(source).__name__}."
        )
    if len(source) > MAX_PAIRS:
        raise DataError(
            f"{argument} has {len(source):,} values; the limit is {MAX_PAIRS:,} pairs. "
            "Analyse the data in parts."
        )


def _as_vector(source: Any, argument: str) -> np.ndarray[Any, Any]:
    # NumPy would turn a list's numbers into text beside "<5", and warn about np.ma.masked.
    mixed = isinstance(source, Sequence) and not all(
        issubclass(kind, Real) for kind in set(map(type, source))
    )
    try:
        array = np.asarray(source, dtype=object if mixed else None)
    except ValueError as error:
        raise DataError(f"{argument} is not one column of numbers: {error}") from error
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise DataError(f"{argument} has shape {array.shape}. Pass one column of numbers.")
    return array


def _from_objects(
    array: np.ndarray[Any, Any], argument: str, index: pd.Index[Any] | None
) -> Floats:
    missing = (None, np.ma.masked, getattr(sys.modules.get("pandas"), "NA", None))
    values = np.full(len(array), np.nan)
    for position, item in enumerate(array):
        if isinstance(item, Real | Decimal | np.bool_) and not isinstance(item, np.timedelta64):
            values[position] = float(item)
        elif not any(item is marker for marker in missing):
            if isinstance(item, str):
                # A table reader turns a whole column into text over one cell, so name that cell.
                position = next((k for k, v in enumerate(array) if _is_word(v)), position)
                item = array[position]
            what = f"the text {str(item)[:40]!r}" if isinstance(item, str) else f"{item!r:.60}"
            raise DataError(
                f"{argument} holds {what} at {place(position, index)}, which is not a real "
                "number. Replace it with a number, or with NaN to drop that pair."
            )
    return values


def _is_word(item: object) -> bool:
    try:
        float(item if isinstance(item, str) else 0)
    except ValueError:
        return True
    return False


def _check_range(values: Floats, argument: str, index: pd.Index[Any] | None) -> bool:
    """Refuse infinities and unworkable magnitudes, and tell whether no value is missing."""
    # The sum of squares settles the usual case in one pass: NaN fails both comparisons.
    if SMALLEST**2 * len(values) < np.einsum("i,i", values, values) < LARGEST**2:
        return True
    size = np.maximum(values.max(initial=0), -values.min(initial=0))
    complete = not np.isnan(size)
    if not complete:
        size = np.nanmax(np.abs(values), initial=0)
    if size > LARGEST:
        position = int(np.argmax(np.abs(values) > LARGEST))
        remedy = (
            "Replace it with a finite number, or with NaN to drop that pair."
            if np.isinf(values[position])
            else f"The limit is ±{LARGEST:g}; express the data in larger units."
        )
        raise DataError(
            f"{argument} holds {values[position]:g} at {place(position, index)}. {remedy}"
        )
    if 0 < size < SMALLEST:
        raise DataError(
            f"{argument} has no value further from zero than {size:g}. The limit is "
            f"{SMALLEST:g}; express the data in smaller units."
        )
    return complete
