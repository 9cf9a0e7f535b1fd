"""Python that makes a widget again as it stands. Users' text enters it only through `repr`."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.sources import Labels
from ccc_widgets.stats.columns import Column, label_text

MOST_WRITTEN = 20_000
"""Up to this many values are written into the code; more are left to variables."""


def explorer_code(state: PairState, *, with_data: bool = True) -> str:
    data = state.dataset.original or state.dataset
    inputs: dict[str, Any] = {"x": data.x, "y": data.y}
    if data.subject is not None:
        inputs["subject"] = data.subject
    if data.others:
        inputs["others"] = {str(column.name): column for column in data.others}
    settings = state.settings()
    settings.pop("exclusion_reasons", None)
    lines = [construction("explorer", "ConcordanceExplorer", inputs, settings, with_data)]

    by_reason = defaultdict(list)
    for row in state.excluded:
        by_reason[state.exclusion_reasons.get(row, "")].append(row)
    for reason, rows in by_reason.items():
        lines.append(f"explorer.exclude({_wrapped(rows)}{f', reason={reason!r}' * bool(reason)})")
    for row in state.altered:
        lines.append(
            f"explorer.move_point({row}, {float(state.x[row])!r}, {float(state.y[row])!r})"
        )
    if state.selected:
        lines.append(f"explorer.selected = {_wrapped(list(state.selected))}")
    return "\n".join([*lines, "explorer", ""])


def construction(
    variable: str,
    kind: str,
    inputs: Mapping[str, Any],
    settings: Mapping[str, Any],
    with_data: bool,
) -> str:
    """Imports, the data or a comment that asks for them, and the call that makes the widget."""
    columns = [c for v in inputs.values() for c in (v.values() if isinstance(v, Mapping) else [v])]
    if with_data and sum(len(column.values) for column in columns) <= MOST_WRITTEN:
        index = next((column.index for column in columns if column.index is not None), None)
        labels = [] if index is None else [label_text(label) for label in index]
        numbered = labels == [str(position) for position in range(len(labels))]
        lines = ["import pandas as pd", "", f"rows = {None if numbered else repr(labels)}"]
        lines += [f"{name} = {_literal(value)}" for name, value in inputs.items()]
        lines += ['x.attrs["simulated"] = True'] * any(column.simulated for column in columns)
    else:
        lines = ["", f"# Define {', '.join(inputs)} as before, with the rows in the same order."]
    settings = {k: v for k, v in settings.items() if (k, v) != ("tab", "Export")}
    arguments = [f"{name}={name}" for name in inputs]
    arguments += [f"{k}={dict(v) if isinstance(v, Mapping) else v!r}" for k, v in settings.items()]
    call = "".join(f"    {argument},\n" for argument in arguments)
    return "\n".join(["import ccc_widgets as cw", *lines, "", f"{variable} = cw.{kind}(\n{call})"])


def _literal(value: Column | Mapping[str, Column]) -> str:
    if isinstance(value, Mapping):
        return "{\n" + "".join(f"    {k!r}: {_values(v)},\n" for k, v in value.items()) + "}"
    return f"pd.Series({_values(value)}, rows, name={value.name!r})"


def _values(column: Column) -> str:
    if isinstance(column, Labels):
        codes = zip(column.values, column.given, strict=True)
        return repr([None if code != code else str(label) for code, label in codes])
    return _wrapped([None if value != value else value for value in column.values.tolist()])


def _wrapped(numbers: list[Any]) -> str:
    return textwrap.fill(repr(numbers), 88, subsequent_indent="    ", break_on_hyphens=False)
