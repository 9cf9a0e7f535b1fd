"""A simulation study's results, as a sentence, a table and plots."""

import math
from collections import defaultdict

import numpy as np

from ccc_widgets.scene import (
    GREY,
    LINE_STYLES,
    PALETTE,
    SHAPES,
    Block,
    Layer,
    Line,
    Points,
    Row,
    Scene,
    Sentence,
    Table,
)
from ccc_widgets.state.study_state import StudyState
from ccc_widgets.stats.copula.joint import COPULAS
from ccc_widgets.stats.copula.study_result import CopulaStudyResult, StudyRow
from ccc_widgets.stats.digits import count_text, percent_text
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.views.frames import axis_for, ends, joined
from ccc_widgets.views.tables import notes_of

MOST_SERIES = 18
_NAMES = {
    "ccc": "CCC",
    "tdi": "TDI",
    "tdi_normal": "TDI by the normal formula",
    "tau": "Kendall's tau",
    "bounds": "joint bounds on CCC and TDI",
}
_MEASURES = {"bias": "Bias", "mse": "Mean squared error", "coverage": "Coverage, %"}


def quantities(state: StudyState) -> dict[str, str]:
    """The quantities of the result, by key, in words."""
    keys = dict.fromkeys([state.quantity, *(row.parameter for row in _result(state).rows)])
    return {key: _NAMES.get(key) or " of ".join(key.split(".")[::-1]) for key in sorted(keys)}


def study_finding(state: StudyState) -> list[Block]:
    if (result := state.result) is None:
        return [Sentence("Choose the settings, then run the study. All its data are simulated.")]
    text = f"{count_text(result.n + result.n_dropped, 'fit')} of simulated data, "
    text += f"of which {result.n_dropped:,} failed (seed {result.seed})."
    joint = [r.coverage for r in result.rows if r.parameter == "bounds" and r.used]
    if joint:
        span = " to ".join(dict.fromkeys(f"{share:.1%}" for share in (min(joint), max(joint))))
        level = percent_text(result.confidence_level)
        text += f" The joint one-sided {level} bounds on CCC and TDI held in {span} of samples."
        text += " Coverage of any single quantity is that of its two-sided interval."
    blocks: list[Block] = [Sentence(text), *notes_of(result)[:10]]
    if state.outdated:
        stale = "These results are for the earlier settings. Run the study again."
        blocks.insert(0, Sentence(stale, "warning", "The settings have changed."))
    return blocks


def study_table(state: StudyState) -> list[Block]:
    """The chosen quantity in every setting."""
    result = _result(state)
    headings, *grid = result.grid()
    rows = [c for row, c in zip(result.rows, grid, strict=True) if row.parameter == state.quantity]
    keep = [k for k, heading in enumerate(headings) if heading != "Quantity"]
    caption = f"{quantities(state)[state.quantity]} (± is a Monte Carlo standard error)"
    body = tuple(Row(tuple(cells[k] for k in keep)) for cells in rows)
    return [Table(tuple(headings[k] for k in keep), body, caption)]


def study_plot(state: StudyState, measure: str) -> Scene:
    """A measure against n, or against tau if there is one n, with ± 2 Monte Carlo errors."""
    result = _result(state)
    rows = [r for r in result.rows if r.parameter == state.quantity]
    rows = [r for r in rows if math.isfinite(getattr(r, measure))]
    name = quantities(state)[state.quantity]
    if not rows:
        raise NotEstimable(f"There is no {_MEASURES[measure].lower().rstrip(', %')} for {name}.")
    across = "tau" if len({r.n for r in rows}) == 1 < len({r.tau for r in rows}) else "n"
    series: defaultdict[str, list[StudyRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda r: getattr(r, across)):
        series[_series_name(row, across == "n" and len({r.tau for r in rows}) > 1)].append(row)
    x = axis_for(
        "Pairs" if across == "n" else "Kendall's tau", [getattr(r, across) for r in rows], share=0.1
    )
    factor, shown = 100 if measure == "coverage" else 1, list(series.items())[:MOST_SERIES]
    ideal = 100 * result.confidence_level if measure == "coverage" else 0.0
    layers: list[Layer] = [Line("ideal", ends(x), np.full(2, ideal), GREY, 1)]
    heights = [np.array([ideal])]
    for k, (label, members) in enumerate(shown):
        # Series stand slightly apart, so that their error bars do not hide each other.
        nudge = (k - (len(shown) - 1) / 2) / len(shown) * (x.high - x.low) * 0.05
        places = np.array([getattr(r, across) for r in members]) + nudge
        values, errors = factor * np.array(
            [[getattr(r, measure + s) for r in members] for s in ("", "_se")]
        )
        color, turn = PALETTE[k % len(PALETTE)], k // len(PALETTE)
        whiskers = values + 2 * np.nan_to_num(errors) * np.array([[-1], [1]])
        heights.append(whiskers.ravel())
        layers += [
            Line(f"line {k}", places, values, color, 1.5, LINE_STYLES[turn]),
            Line(
                f"errors {k}", joined(*np.array([places, places]).T), joined(*whiskers.T), color, 1
            ),
            Points(
                f"points {k}", places, values, color, 30, SHAPES[(k + turn) % 6], True, 1, label
            ),
        ]
    notes = (f"The first {MOST_SERIES} series are drawn.",) * (len(series) > MOST_SERIES)
    y = axis_for(_MEASURES[measure], *heights)
    return Scene(f"{y.label.rstrip(', %')}: {name}", x, y, tuple(layers), notes=notes)


def _result(state: StudyState) -> CopulaStudyResult:
    if state.result is None:
        raise NotEstimable("The study has not been run.")
    return state.result


def _series_name(row: StudyRow, with_tau: bool) -> str:
    fitted = f" as {COPULAS[row.fitted].label}" if row.fitted != row.family else ""
    return COPULAS[row.family].label + fitted + (f", tau {row.tau:g}" if with_tau else "")
