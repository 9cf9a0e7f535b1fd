"""Python that makes a widget again as it stands. Users' text enters it only through `repr`."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from ccc_widgets.state.pair_state import PairState

MOST_WRITTEN = 20_000
"""Up to this many values are written into the code; more are left to variables."""


def explorer_code(state: PairState, *, with_data: bool = True) -> str:
    data = state.dataset.original or state.dataset
    inputs: dict[str, Any] = {"x": data.x.values, "y": data.y.values}
    if data.subject is not None:
        inputs["subject"] = np.array([str(label) for label in data.subject.given], dtype=object)
    if data.others:
        inputs["others"] = {str(column.name): column.values for column in data.others}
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
    arrays = [a for v in inputs.values() for a in (v.values() if isinstance(v, Mapping) else [v])]
    if with_data and sum(map(len, arrays)) <= MOST_WRITTEN:
        data = "\n".join(f"{name} = {_literal(value)}" for name, value in inputs.items())
    else:
        data = f"# Define {', '.join(inputs)} as before, with the rows in the same order."
    # A new scale resets the zoom, so the zoom is given last.
    ordered = sorted(settings.items(), key=lambda setting: setting[0] == "zoom")
    arguments = [f"{name}={name}" for name in inputs]
    arguments += [f"{name}={dict(v) if isinstance(v, Mapping) else v!r}" for name, v in ordered]
    call = "".join(f"    {argument},\n" for argument in arguments)
    return f"import ccc_widgets as cw\n\n{data}\n\n{variable} = cw.{kind}(\n{call})"


def _literal(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{\n" + "".join(f"    {k!r}: {_literal(v)},\n" for k, v in value.items()) + "}"
    if value.dtype == object:
        return repr(value.tolist())
    return _wrapped([None if v != v else v for v in value.tolist()])


def _wrapped(numbers: list[Any]) -> str:
    return textwrap.fill(repr(numbers), 88, subsequent_indent="    ", break_on_hyphens=False)
