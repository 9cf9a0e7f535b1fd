"""Which pairs come from the same subject."""

from __future__ import annotations

from collections.abc import Mapping, Set, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, Ints, frozen
from ccc_widgets.stats.columns import Column, place
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.options import check_choice

TRUE_VALUES = ("varying", "constant")


@dataclass(frozen=True, eq=False)
class Subjects:
    """Each pair's subject, numbered from 0 without gaps."""

    codes: Ints

    @classmethod
    def numbered(cls, codes: Ints) -> Subjects:
        """Close the gaps that dropped rows leave in the numbering."""
        return cls(frozen((np.cumsum(np.bincount(codes) > 0) - 1)[codes]))

    @classmethod
    def of(cls, labels: Column, kept: Ints | None) -> Subjects:
        """The subjects of the kept rows, each of which must have one."""
        codes = labels.values if kept is None else labels.values[kept]
        if np.isnan(codes).any():
            first = int(np.isnan(codes).argmax())
            row = first if kept is None else int(kept[first])
            raise DataError(
                f"subject is missing at {place(row, labels.index)}. Name the subject on every "
                "row that has readings, or remove that row."
            )
        return cls.numbered(codes.astype(np.intp))

    @cached_property
    def sizes(self) -> Ints:
        """The number of pairs of each subject."""
        return frozen(np.bincount(self.codes))

    @property
    def count(self) -> int:
        return len(self.sizes)

    @property
    def within_df(self) -> int:
        """Degrees of freedom of the variation within subjects."""
        return len(self.codes) - self.count

    def sums(self, values: Floats | Flags) -> Floats:
        return np.asarray(np.bincount(self.codes, values), dtype=np.float64)

    def means(self, values: Floats) -> Floats:
        return self.sums(values) / self.sizes

    def deviations(self, values: Floats) -> Floats:
        """Each value less its subject's mean: exactly zero where a subject's values are equal."""
        origins = np.empty(self.count)
        origins[self.codes] = values
        shifted = values - origins[self.codes]
        return shifted - self.means(shifted)[self.codes]

    def within_variance(self, values: Floats) -> float:
        """The pooled variance within subjects, or 0 if none has a second pair."""
        return float(np.square(self.deviations(values)).sum()) / max(self.within_df, 1)

    def require_several(self) -> None:
        """Refuse to generalise from fewer than three subjects."""
        if self.count < 3:
            raise NotEstimable(f"This analysis needs at least 3 subjects; there are {self.count}.")


def as_labels(source: object) -> Column:
    """Turn labels of any hashable kind into a column of codes, with NaN for a missing label."""
    import pandas as pd

    if isinstance(source, Column):
        return source
    listed = isinstance(source, Sized) and not isinstance(source, str | bytes | Mapping | Set)
    if not listed or getattr(source, "ndim", 1) != 1:
        raise DataError(
            f"subject must be one column with a label for each row; got {source!r:.60}."
        )
    try:
        codes = pd.Series(source).factorize()[0]
    except TypeError as error:
        raise DataError(f"subject must hold labels such as numbers or text: {error}.") from error
    index = source.index if isinstance(source, pd.Series) else None
    return Column(frozen(np.where(codes < 0, np.nan, codes)), index=index)


def check_true_value(true_value: object) -> str:
    return check_choice(true_value, "true_value", TRUE_VALUES)


def refuse_subjects(subjects: Subjects | None, what: str, instead: str) -> None:
    """Stop a method that takes rows to be independent, if they are not."""
    if subjects is not None:
        raise NotEstimable(f"With several pairs per subject, {what} does not apply. {instead}")
