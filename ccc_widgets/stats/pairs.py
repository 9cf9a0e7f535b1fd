"""Validated, complete pairs, and the work that statistics share on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, Ints, frozen
from ccc_widgets.stats.columns import as_column, check_aligned, label_text
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.moments import Moments, moments_of
from ccc_widgets.stats.subjects import Subjects, as_labels

if TYPE_CHECKING:
    import pandas as pd

MIN_PAIRS = 3

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Pairs:
    """Complete pairs in read-only float64 arrays. Every estimator takes one of these."""

    x: Floats
    y: Floats
    n_dropped: int = 0
    """Rows left out for a missing value."""
    x_name: str = "x"
    y_name: str = "y"
    index: pd.Index[Any] | None = None
    """Labels of the rows as given, dropped ones included."""
    kept: Ints | None = None
    """Positions of these pairs among the rows as given, or None if they are all of them."""
    subjects: Subjects | None = None
    """Each pair's subject, or None if the pairs are independent."""
    _shared: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, x: object, y: object, subject: object = None, *, copy: bool = True) -> Pairs:
        """Validate a user's two sets of measurements and drop the incomplete pairs.

        The copy may be spared only if nothing will read the pairs after the user's call returns.
        """
        first, second = as_column(x, "x", copy=copy), as_column(y, "y", copy=copy)
        labels = None if subject is None else as_labels(subject)
        check_aligned({"x": first, "y": second} | ({"subject": labels} if labels else {}))
        xs, ys, kept = first.values, second.values, None
        if not (first.complete and second.complete):
            kept = frozen(np.flatnonzero(~(np.isnan(xs) | np.isnan(ys))))
            xs, ys = frozen(xs[kept]), frozen(ys[kept])
        n_dropped = len(first.values) - len(xs)
        if len(xs) < MIN_PAIRS:
            dropped = f" after dropping {n_dropped} with a missing value" if n_dropped else ""
            raise DataError(
                f"x and y need at least {MIN_PAIRS} complete pairs; got {len(xs)}{dropped}."
            )
        index = first.index if first.index is not None else second.index
        subjects = Subjects.of(labels, kept) if labels else None
        return cls(xs, ys, n_dropped, first.name or "x", second.name or "y", index, kept, subjects)

    def subset(self, keep: Flags) -> Pairs:
        """The pairs for which `keep` is true. They remember their rows."""
        x, y, rows = frozen(self.x[keep]), frozen(self.y[keep]), frozen(self.rows[keep])
        subjects = self.subjects and Subjects.numbered(self.subjects.codes[keep])
        return Pairs(x, y, self.n_dropped, self.x_name, self.y_name, self.index, rows, subjects)

    def named(self, x_name: str, y_name: str) -> Pairs:
        """The same pairs under other names. The work that they share is kept."""
        renamed = replace(self, x_name=x_name, y_name=y_name)
        renamed._shared.update(self._shared)
        return renamed

    def shared(self, build: Callable[[Pairs], _T]) -> _T:
        """Return `build(self)`, computed once for these pairs.

        What is built must not refer back to the pairs, or their memory outlives them.
        """
        if build not in self._shared:
            self._shared[build] = build(self)
        result: _T = self._shared[build]
        return result

    def label(self, row: int) -> str:
        """The user's label for a row position, or the position itself."""
        return label_text(row if self.index is None else self.index[row])

    def name_rows(self, chosen: Flags) -> str:
        """Name the rows of the chosen pairs for a message, such as 'rows 2, 7'."""
        rows = self.rows[chosen]
        more = f" and {len(rows) - 5:,} more" if len(rows) > 5 else ""
        return f"row{'s' * (len(rows) > 1)} {', '.join(map(self.label, rows[:5]))}{more}"

    def require_positive(self, what: str, instead: str) -> None:
        """Stop a method that works on ratios if a value is zero or negative."""
        if min(self.x.min(), self.y.min()) <= 0:
            rows = self.name_rows((self.x <= 0) | (self.y <= 0))
            raise NotEstimable(
                f"{what} needs values above zero, but {self.x_name} or {self.y_name} is zero or "
                f"negative in {rows}. {instead}"
            )

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def n_units(self) -> int:
        """The number of independent units: subjects if they are given, otherwise pairs."""
        return self.subjects.count if self.subjects else self.n

    @cached_property
    def rows(self) -> Ints:
        """Each pair's position among the rows as given."""
        return frozen(np.arange(self.n)) if self.kept is None else self.kept

    @cached_property
    def differences(self) -> Floats:
        """x - y."""
        return frozen(self.x - self.y)

    @cached_property
    def means(self) -> Floats:
        """(x + y) / 2."""
        return frozen((self.x + self.y) / 2)

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.x, self.y)
