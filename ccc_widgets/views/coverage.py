"""The total deviation index and the coverage probability."""

from functools import partial

import numpy as np

from ccc_widgets.scene import (
    BLUE,
    GREEN,
    GREY,
    VERMILION,
    Axis,
    Block,
    Layer,
    Line,
    Points,
    Scene,
    Sentence,
)
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.tdi import estimate_coverage_curve
from ccc_widgets.views.analyses import coverage_entries, tolerance_of, total_deviation, within
from ccc_widgets.views.frames import axis_for, clipped
from ccc_widgets.views.tables import results_table


def coverage_finding(state: PairState) -> list[Block]:
    index = total_deviation(state, state.included)
    value, bound = index.texts()
    share = percent_text(state.proportion)
    text = f"The methods are {within(state, value)} of each other in {share} of pairs"
    if index.high is not None and np.isfinite(index.high):
        sure = percent_text(state.confidence_level)
        text += f"; with {sure} confidence, {within(state, bound.removeprefix('at most '))}"
    return [Sentence(f"{text}.")]


def coverage_table(state: PairState) -> list[Block]:
    return [results_table(state, partial(coverage_entries, state), interval="bound")]


def coverage_plot(state: PairState) -> Scene:
    """The share of pairs within each tolerance."""
    curve = state.included.get(estimate_coverage_curve, **state.options("scale", "true_value"))
    index, tolerance = total_deviation(state, state.included).value, tolerance_of(state)
    usual = curve.proportions <= 0.99
    least = 1 if state.scale == "ratio" else 0
    reach = (curve.model[usual], curve.observed[usual], index, tolerance or least)
    x = axis_for(curve.tolerance_title, least, *reach, share=0.03)
    percent, bound = 100 * curve.proportions, f"its {percent_text(state.confidence_level)} bound"
    here = np.array([index]), np.array([100 * state.proportion])
    layers: list[Layer] = [
        Line("observed", clipped(curve.observed, x), percent, GREY, 1.5, legend="observed"),
        Line("model", clipped(curve.model, x), percent, BLUE, 2, legend="normal model"),
        Line("bound", clipped(curve.bound, x), percent, BLUE, 1.2, "dashed", legend=bound),
        Points("tdi", *here, VERMILION, 70, opacity=1, legend="TDI"),
    ]
    if tolerance:
        upright = np.full(2, tolerance), np.array([0.0, 102])
        layers.append(Line("tolerance", *upright, GREEN, 1.8, "dash_dotted", legend="tolerance"))
    return Scene("Coverage against tolerance", x, Axis("Pairs within it, %", 0, 102), tuple(layers))
