"""One version of the user's data, and the subsets of it that are shown."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from ccc_widgets.state.cache import Cache
from ccc_widgets.state.sources import Labels
from ccc_widgets.stats.arrays import Flags
from ccc_widgets.stats.columns import Column, as_column, check_aligned
from ccc_widgets.stats.pairs import Pairs


@dataclass(frozen=True, eq=False)
class Dataset:
    """Valid columns and the results on all their complete pairs."""

    x: Column
    y: Column
    subject: Labels | None
    others: tuple[Column, ...]
    """Readings of the same rows by further methods."""
    cache: Cache
    original: Dataset | None = None
    """The data as given, if points have been moved since."""
    moved: tuple[int, ...] = ()
    _subsets: dict[str, tuple[tuple[int, ...], Cache]] = field(default_factory=dict, init=False)

    @classmethod
    def of(
        cls,
        names: tuple[str, str],
        x: Column,
        y: Column,
        subject: Labels | None,
        others: tuple[Column, ...],
    ) -> Dataset:
        pairs = Pairs.of(replace(x, name=names[0]), replace(y, name=names[1]), subject)
        check_aligned({"x": x, "y": y} | {f"others[{c.name!r}]": c for c in others})
        return cls(x, y, subject, others, Cache(pairs))

    def named(self, names: tuple[str, str]) -> Dataset:
        """The same data, with results that speak of them by these names."""
        pairs = self.cache.pairs
        if names == (pairs.x_name, pairs.y_name):
            return self
        return replace(self, cache=Cache(pairs.named(*names)))

    def with_point(self, row: int, x: float, y: float) -> Dataset:
        """A copy in which one pair has other values."""
        columns = []
        for argument, column, value in (("x", self.x, x), ("y", self.y, y)):
            values = column.values.copy()
            values[row] = value
            columns.append(replace(column, values=as_column(values, argument).values))
        pairs = self.cache.pairs
        altered = Dataset.of(
            (pairs.x_name, pairs.y_name), columns[0], columns[1], self.subject, self.others
        )
        moved = tuple(sorted({*self.moved, row}))
        return replace(altered, original=self.original or self, moved=moved)

    def subset(self, role: str, rows: tuple[int, ...], *, others: bool = False) -> Cache:
        """The complete pairs in these rows, or in all the others. One is kept for each role."""
        if others and not rows:
            return self.cache
        held = self._subsets.get(role)
        if held is None or held[0] is not rows:
            keep = self.flags(rows)
            held = (rows, Cache(self.cache.pairs.subset(~keep if others else keep)))
            self._subsets[role] = held
        return held[1]

    def flags(self, rows: tuple[int, ...]) -> Flags:
        """For each complete pair, whether it is in one of these rows."""
        flags = np.zeros(len(self.x.values), dtype=bool)
        flags[np.array(rows, dtype=np.intp)] = True
        kept = self.cache.pairs.kept
        return flags if kept is None else flags[kept]
