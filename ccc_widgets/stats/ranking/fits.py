"""One experiment and its candidate fits, validated and cut to the rows that all of them have."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from types import MappingProxyType
from typing import Any

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints, frozen
from ccc_widgets.stats.columns import Column, as_column, check_aligned
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_number
from ccc_widgets.stats.pairs import MIN_PAIRS, Pairs

MAX_FITS = 10_000
MAX_VALUES = 50_000_000
"""The limit on fits × points."""

Window = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Given:
    """The input in full, with NaN where a value is missing."""

    x: Column
    fits: Mapping[str, Column]
    axis: Column | None
    parameters: Mapping[str, int]
    window: Window | None


@dataclass(frozen=True, eq=False)
class Fits:
    """An experiment and at least one fit, on the same complete rows.

    Each fit keeps its `Pairs`, and with them whatever has been computed. A value derived from this
    one takes over the pairs of every fit whose numbers and rows are unchanged.
    """

    given: Given = field(repr=False)
    pairs: Mapping[str, Pairs] = field(repr=False)
    """Each fit against the experiment, in the order given."""
    n_outside: int
    """Rows left out by the window."""

    @classmethod
    def of(
        cls,
        x: object,
        fits: object,
        *,
        axis: object = None,
        parameters: object = None,
        window: object = None,
        previous: Fits | None = None,
    ) -> Fits:
        """Validate a user's input. Work done on `previous` is kept where it still applies."""
        observed = as_column(x, "x")
        sources = _by_name(fits, "fits", "DataFrame", "each fit's values, such as {'model A': y}")
        _check_size(sources, len(observed.values))
        columns = {name: as_column(y, _argument(name)) for name, y in sources.items()}
        places = None if axis is None else as_column(axis, "axis")
        counts = _parameter_counts(parameters, columns)
        given = Given(observed, MappingProxyType(columns), places, counts, _window(window, places))
        check_aligned(_arguments(given))
        return _on_common_rows(given, previous)

    def with_fit(self, name: str, y: object, *, parameters: int | None = None) -> Fits:
        """These fits and one more, which replaces any of the same name."""
        given, name = self.given, str(name)
        return Fits.of(
            given.x,
            {**given.fits, name: y},
            axis=given.axis,
            parameters={**given.parameters, name: parameters},
            window=given.window,
            previous=self,
        )

    def within(self, window: Window | None) -> Fits:
        """The rows whose axis value is in `(low, high)`, ends included. None gives all rows."""
        return _on_common_rows(replace(self.given, window=_window(window, self.given.axis)), self)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.pairs)

    @property
    def x(self) -> Floats:
        """The experiment on the rows in use."""
        return self._first.x

    @property
    def x_name(self) -> str:
        return self._first.x_name

    @property
    def n(self) -> int:
        return self._first.n

    @property
    def n_dropped(self) -> int:
        """Rows left out for a missing value, other than those outside the window."""
        return self._first.n_dropped

    @property
    def simulated(self) -> bool:
        """Whether the experiment comes from one of the simulated samples."""
        return self.given.x.simulated

    @cached_property
    def axis(self) -> Floats | None:
        """The axis on the rows in use."""
        axis = self.given.axis
        return None if axis is None else _on(axis, self._first.kept)

    @cached_property
    def along(self) -> Ints:
        """The positions that put the rows in use in order of the axis, or else of the rows."""
        axis = self.axis
        return frozen(np.arange(self.n) if axis is None else np.argsort(axis, kind="stable"))

    @cached_property
    def missing(self) -> str:
        """Which columns lack values, in words."""
        return _missing(self.given)

    @property
    def _first(self) -> Pairs:
        return next(iter(self.pairs.values()))


def _on_common_rows(given: Given, previous: Fits | None) -> Fits:
    total = len(given.x.values)
    unused = np.zeros(total, dtype=bool)
    if given.window and given.axis:
        unused = (given.axis.values < given.window[0]) | (given.axis.values > given.window[1])
    n_outside = int(unused.sum())
    columns = _arguments(given).values()
    for column in columns:
        if not column.complete:
            unused |= np.isnan(column.values)
    kept = frozen(np.flatnonzero(~unused)) if unused.any() else None
    x = _on(given.x, kept)
    n_dropped = total - n_outside - len(x)
    if len(x) < MIN_PAIRS:
        where = (
            " in the window from {:.15g} to {:.15g}".format(*given.window) if given.window else ""
        )
        cause = f" Values are missing in {_missing(given)}." if n_dropped else ""
        raise DataError(
            f"x and the fits need at least {MIN_PAIRS} complete rows in common; got "
            f"{len(x)}{where}.{cause}"
        )
    index = next((column.index for column in columns if column.index is not None), None)
    template = Pairs(x, x, n_dropped, given.x.name or "x", "", index, kept)
    old = previous.pairs if previous and _same_rows(previous._first, template) else {}

    def pairs_of(name: str, column: Column) -> Pairs:
        y = _on(column, kept)
        if name in old and np.array_equal(old[name].y, y):
            return old[name]
        return replace(template, y=y, y_name=name)

    pairs = {name: pairs_of(name, column) for name, column in given.fits.items()}
    return Fits(given, MappingProxyType(pairs), n_outside)


def _same_rows(old: Pairs, new: Pairs) -> bool:
    labels = old.index is new.index or (old.index is not None and old.index.equals(new.index))
    return (
        labels
        and (old.x_name, old.n_dropped) == (new.x_name, new.n_dropped)
        and np.array_equal(old.rows, new.rows)
        and np.array_equal(old.x, new.x)
    )


def _on(column: Column, kept: Ints | None) -> Floats:
    return column.values if kept is None else frozen(column.values[kept])


def _argument(name: str) -> str:
    return f"fits[{name!r}]"


def _arguments(given: Given) -> dict[str, Column]:
    fits = {_argument(name): column for name, column in given.fits.items()}
    return {"x": given.x, **fits, **({"axis": given.axis} if given.axis else {})}


def _missing(given: Given) -> str:
    counts = [
        (int(np.isnan(column.values).sum()), argument)
        for argument, column in _arguments(given).items()
        if not column.complete
    ]
    counts.sort(key=lambda item: -item[0])
    listed = ", ".join(f"{argument} ({count:,})" for count, argument in counts[:5])
    return listed + (f" and {len(counts) - 5:,} more" if len(counts) > 5 else "")


def _by_name(source: Any, argument: str, table: str, content: str) -> dict[str, Any]:
    pandas = sys.modules.get("pandas")  # Its objects cannot arrive unless it is loaded.
    kinds: tuple[type[Any], ...] = (Mapping, getattr(pandas, table, Mapping))
    if not isinstance(source, kinds):
        raise DataError(f"{argument} must map names to {content}; got {type(source).__name__}.")
    named = {}
    for key, value in source.items():
        if str(key) in named:
            raise DataError(f"{argument} has the name {str(key)!r} twice. Give each fit its own.")
        named[str(key)] = value
    return named


def _check_size(sources: Mapping[str, Sized], n: int) -> None:
    if not sources:
        raise DataError("fits is empty. Give at least one fit, such as {'model A': y}.")
    if len(sources) > MAX_FITS or len(sources) * n > MAX_VALUES:
        raise DataError(
            f"fits holds {len(sources):,} fits of {n:,} points; the limits are {MAX_FITS:,} fits "
            f"and {MAX_VALUES:,} values in all. Rank them in groups, and then the groups' leaders."
        )


def _parameter_counts(parameters: object, fits: Mapping[str, Column]) -> Mapping[str, int]:
    content = "each fit's number of parameters, such as {'model A': 3}"
    counts = {}
    named = {} if parameters is None else _by_name(parameters, "parameters", "Series", content)
    for name, count in named.items():
        if name not in fits:
            raise DataError(f"parameters names {name!r}, which is not one of the fits.")
        if isinstance(count, Integral) and not isinstance(count, bool) and int(count) >= 0:
            counts[name] = int(count)
        elif count is not None:
            raise DataError(f"parameters[{name!r}] must be a whole number from 0; got {count!r}.")
    return MappingProxyType(counts)


def _window(window: Any, axis: Column | None) -> Window | None:
    if window is None:
        return None
    if axis is None:
        raise DataError("window is a range on the axis, but there is none. Pass axis= as well.")
    if np.shape(np.asarray(window, dtype=object)) != (2,):
        raise DataError(f"window must be (low, high); got {window!r:.60}.")
    low, high = sorted(
        check_number(end, "each end of window", -math.inf, math.inf, closed=True) for end in window
    )
    return low, high
