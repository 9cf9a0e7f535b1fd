"""Columns given by their values, or by their names in a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ccc_widgets.stats.arrays import frozen
from ccc_widgets.stats.columns import Column, as_column, label_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.subjects import as_labels


@dataclass(frozen=True, eq=False, kw_only=True)
class Labels(Column):
    """Subjects as codes, with the labels that the user gave them."""

    given: np.ndarray


def column_from(source: object, argument: str, data: Any = None) -> Column:
    """A column given as values, or by its name in the table `data`."""
    if data is None and isinstance(source, str):
        raise DataError(f"{argument} is the name {source!r}; pass the table that has it as data=.")
    if data is None or not _is_name(source, data):
        return as_column(source, argument)
    return replace(as_column(named_in(data, source, argument), argument), name=label_text(source))


def named_in(data: Any, name: object, argument: str) -> Any:
    """The values of one column of a table."""
    if not (isinstance(data, Mapping) or hasattr(data, "columns")):
        raise DataError(f"data must be a DataFrame or a mapping; got {type(data).__name__}.")
    names = list(data if isinstance(data, Mapping) else data.columns)
    if names.count(name) != 1:
        problem = "several columns" if name in names else "no column"
        listed = ", ".join(map(repr, names[:20])) + (", …" if len(names) > 20 else "")
        raise DataError(f"{argument}: data has {problem} named {name!r}. Its columns are {listed}.")
    return data[name]


def labels_from(source: Any, data: Any = None) -> Labels | None:
    """Each row's subject, given as labels or by the name of a column of `data`."""
    if source is None:
        return None
    name = source if data is not None and _is_name(source, data) else None
    source = source if name is None else named_in(data, name, "subject")
    codes = as_labels(source)
    given = frozen(np.fromiter(source, dtype=object, count=len(codes.values)))
    return Labels(
        codes.values, None if name is None else label_text(name), codes.index, given=given
    )


def others_from(source: Any, data: Any = None) -> tuple[Column, ...]:
    """Further methods: a mapping or DataFrame of values, or names of columns of `data`."""
    if hasattr(source, "items") and not hasattr(source, "dtype"):
        return tuple(
            replace(as_column(values, f"others[{name!r}]"), name=str(name))
            for name, values in source.items()
        )
    names = [source] if isinstance(source, str) else source
    if not isinstance(names, list | tuple) or not all(_is_name(n, data) for n in names):
        raise DataError(
            "others must map each further method's name to its values, or list columns of data=; "
            f"got {source!r:.60}."
        )
    return tuple(column_from(name, "others", data) for name in names)


def _is_name(source: object, data: object) -> bool:
    """A tuple is a name only in a table whose columns have several levels."""
    levels = getattr(getattr(data, "columns", None), "nlevels", 1)
    return bool(np.isscalar(source) or (isinstance(source, tuple) and len(source) == levels > 1))
