"""Validated readings of the same samples by two or more methods."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.columns import as_column, check_aligned
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.pairs import MIN_PAIRS, Pairs
from ccc_widgets.stats.subjects import Subjects, as_labels

MAX_METHODS = 1000


@dataclass(frozen=True, eq=False)
class Readings:
    """Complete rows, as one array for each method."""

    columns: tuple[Floats, ...]
    n_dropped: int = 0
    subjects: Subjects | None = None

    @classmethod
    def of(cls, source: object, subject: object = None) -> "Readings":
        """Validate a user's columns and drop the rows that lack a reading.

        Complete columns are not copied, so read them before the user's call returns.
        """
        columns = {name: as_column(values, name, copy=False) for name, values in _named(source)}
        labels = None if subject is None else as_labels(subject)
        check_aligned(columns | ({"subject": labels} if labels else {}))
        arrays = [column.values for column in columns.values()]
        rows, kept = len(arrays[0]), None
        if not all(column.complete for column in columns.values()):
            kept = np.flatnonzero(~np.any([np.isnan(values) for values in arrays], axis=0))
            arrays = [values[kept] for values in arrays]
        if (n := len(arrays[0])) < MIN_PAIRS:
            raise DataError(f"columns need at least {MIN_PAIRS} complete rows; got {n}.")
        return cls(tuple(arrays), rows - n, Subjects.of(labels, kept) if labels else None)

    @classmethod
    def of_pairs(cls, pairs: Pairs) -> "Readings":
        return cls((pairs.x, pairs.y), pairs.n_dropped, pairs.subjects)

    @property
    def n(self) -> int:
        return len(self.columns[0])

    def split(self) -> tuple[Floats, list[Floats]]:
        """Each row's mean, and each method's departures from it, exactly 0 where all agree."""
        gaps = [values - self.columns[0] for values in self.columns]
        mean_gap = np.sum(gaps[1:], axis=0) / len(gaps)
        for gap in gaps:
            gap -= mean_gap
        return self.columns[0] + mean_gap, gaps


def _named(source: Any) -> list[tuple[str, object]]:
    pandas = sys.modules.get("pandas")
    if isinstance(source, np.ndarray) and source.ndim == 2:
        source = source.T
    elif not isinstance(source, (Mapping, Sequence, *([pandas.DataFrame] if pandas else []))):
        raise DataError(
            "columns must be a DataFrame, a dict or list of columns, or an array with a column "
            f"for each method; got {type(source).__name__}."
        )
    count = source.shape[1] if hasattr(source, "columns") else len(source)
    if not 2 <= count <= MAX_METHODS:
        raise DataError(f"columns must hold 2 to {MAX_METHODS:,} methods; got {count:,}.")
    if hasattr(source, "items"):  # A frame's names may repeat, so each also has its place.
        return [(f"column {i} ({name})", v) for i, (name, v) in enumerate(source.items())]
    return [(f"column {i}", values) for i, values in enumerate(source)]
