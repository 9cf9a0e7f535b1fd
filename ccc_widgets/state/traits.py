"""Traits that check on entry and say what is wrong."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from contextlib import contextmanager
from functools import partial
from types import MappingProxyType
from typing import Any, Generic, TypeVar

import numpy as np
from PIL import ImageColor
from traitlets import HasTraits, TraitError, TraitType

from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_choice, check_number

_T = TypeVar("_T")


class SettingError(DataError, TraitError):
    """A trait was refused. As a `TraitError`, it makes `hold_trait_notifications` roll back."""


@contextmanager
def refusing() -> Iterator[None]:
    """Turn bad input into a refused trait."""
    try:
        yield
    except DataError as error:
        raise SettingError(*error.args) from None


class Checked(TraitType[_T, Any], Generic[_T]):
    """A trait whose values pass through `check(value, name)`."""

    def __init__(self, default: _T, check: Callable[[Any, str], _T], help: str) -> None:
        super().__init__(help=help, allow_none=default is None)
        self.default_value, self._check = default, check

    def validate(self, obj: HasTraits, value: Any) -> _T:
        with refusing():
            return self._check(value, str(self.name))


class Number(Checked[float]):
    """A number between two ends, which a slider takes as its own."""

    def __init__(self, default: float, low: float, high: float, help: str) -> None:
        super().__init__(default, partial(check_number, low=low, high=high, closed=True), help)
        self.low, self.high = low, high


class Choice(Checked[str]):
    """One of several names, which a menu takes as its own."""

    def __init__(self, default: str, choices: Collection[str], help: str) -> None:
        super().__init__(default, partial(check_choice, choices=choices), help)
        self.choices = tuple(choices)


def check_switch(value: object, name: str) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise DataError(f"{name} must be True or False; got {value!r}.")


def check_seed(value: object, name: str) -> int:
    if isinstance(value, int | np.integer) and value >= 0:
        return int(value)
    raise DataError(f"{name} must be a whole number from 0 up; got {value!r}.")


def check_text(value: object, name: str) -> str:
    if isinstance(value, str):
        return value
    raise DataError(f"{name} must be text; got {value!r}.")


def check_texts(value: object, name: str) -> tuple[str, ...]:
    """One text or several."""
    listed = value if isinstance(value, list | tuple) else [value]
    return tuple(dict.fromkeys(check_text(item, f"each of {name}") for item in listed))


def check_color(value: object, name: str) -> str:
    """Accept the colours that browsers and image libraries read alike."""
    if isinstance(value, str) and (
        value.lower() in ImageColor.colormap or re.fullmatch("#([0-9a-fA-F]{3}){1,2}", value)
    ):
        return value
    raise DataError(f"{name} must be a colour such as 'teal' or '#0072b2'; got {value!r}.")


def check_rows(value: Any, name: str, count: int) -> tuple[int, ...]:
    """Sorted row positions, from positions or from a true/false value for every row."""
    listed = list(value) if isinstance(value, Set) else value
    try:
        rows = np.atleast_1d(listed)
    except ValueError:
        rows = np.array([None])
    if rows.dtype == bool and rows.shape == (count,):
        rows = np.flatnonzero(rows)
    if rows.size and (rows.ndim != 1 or rows.dtype.kind not in "iu"):
        raise DataError(
            f"{name} must be row positions, such as [0, 5], or True or False for each of the "
            f"{count:,} rows; got {value!r:.60}."
        )
    outside = rows[(rows < 0) | (rows >= count)] if rows.size else rows
    if outside.size:
        raise DataError(f"{name} holds {outside[0]}, but row positions run from 0 to {count - 1}.")
    rows = np.sort(rows, axis=None)
    return tuple(rows[np.diff(rows.astype(np.intp), prepend=-1) > 0].tolist())


def check_reasons(value: object, name: str) -> Mapping[int, str]:
    if isinstance(value, Mapping) and all(isinstance(text, str) for text in value.values()):
        return MappingProxyType(dict(value))
    raise DataError(f"{name} must map row positions to text; got {value!r:.60}.")
