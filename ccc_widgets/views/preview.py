"""A user's table as it was read."""

import pandas as pd

from ccc_widgets.scene import Row, Table

_HEAD, _TAIL, _COLUMNS, _LONGEST = 4, 2, 14, 40


def preview(frame: pd.DataFrame, caption: str) -> Table:
    """The first and last rows, which are where a misreading shows."""
    part = frame.iloc[:, :_COLUMNS]
    more = ("…",) * (frame.shape[1] > _COLUMNS)

    def rows(some: pd.DataFrame) -> list[Row]:
        return [Row((*map(_cell, cells), *more)) for cells in some.itertuples(name=None)]

    gap = Row(("⋮", *[""] * (part.shape[1] + len(more))))
    long = len(part) > _HEAD + _TAIL + 1
    body = [*rows(part[:_HEAD]), gap, *rows(part[-_TAIL:])] if long else rows(part)
    return Table(("Row", *map(_cell, part.columns), *more), tuple(body), caption)


def _cell(value: object) -> str:
    text = f"{value:.8g}" if isinstance(value, float) else str(value)
    if value is None or value != value:
        return ""
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
