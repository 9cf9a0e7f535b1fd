"""The fitted line: its coefficients, its bias at decision levels, and whether it is straight."""

from functools import partial

import numpy as np

from ccc_widgets.scene import GREY, Axis, Band, Block, Layer, Line, Points, Scene, Sentence
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.checks.linearity import estimate_linearity
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.views.analyses import fitted_line, line_entries
from ccc_widgets.views.assumptions import check_sentence
from ccc_widgets.views.bland_altman_plot import acceptance_line
from ccc_widgets.views.cloud import extent_of
from ccc_widgets.views.concordance_plot import concordance_plane, equation
from ccc_widgets.views.frames import axis_for, clipped, ends
from ccc_widgets.views.tables import notes_of, results_table


def regression_finding(state: PairState) -> list[Block]:
    line = fitted_line(state, state.included)
    findings = [
        _departure(line.slope, 1, "slope", "proportional"),
        _departure(line.intercept, 0, "intercept", "constant"),
    ]
    return [Sentence(f"{line.title}: {equation(line)}. {' '.join(filter(None, findings))}")]


def regression_table(state: PairState) -> list[Block]:
    line = fitted_line(state, state.included)
    blocks: list[Block] = [results_table(state, partial(line_entries, state)), *notes_of(line)]
    low, high = state.included.get(extent_of, plane=concordance_plane)[:2]
    if beyond := [f"{level:.10g}" for level in state.decision_levels if not low <= level <= high]:
        text = f"The bias at {', '.join(beyond)} is extrapolated: no pair was measured there."
        blocks.append(Sentence(text, "warning"))
    if state.line_method == "ols":
        text = f"Least squares assumes no error in {state.x_label}; any error flattens the slope."
        blocks.append(Sentence(text, "quiet"))
    return [*blocks, check_sentence(state.included.get(estimate_linearity))]


def bias_plot(state: PairState) -> Scene:
    """How far the line lies from the identity line, along the range."""
    line, marked = fitted_line(state, state.included), np.array(state.decision_levels)
    x = axis_for(state.x_label, state.included.get(extent_of, plane=concordance_plane)[:2], marked)
    levels = np.linspace(x.low, x.high, 61)
    bias, (low, high) = line.predict(levels) - levels, (v - levels for v in line.band(levels))
    y: Axis = axis_for(f"{state.y_label} − {state.x_label}", 0, bias, low, high, share=0.15)
    band = f"{percent_text(state.confidence_level)} CI"
    layers: list[Layer] = [
        Line("zero", ends(x), np.zeros(2), GREY, 1),
        Line("bias", levels, bias, state.fit_color, 2, legend="bias"),
        Points("levels", marked, line.predict(marked) - marked, state.fit_color, 60, opacity=1),
    ]
    if not np.isnan(low).any():
        edges = clipped(low, y), clipped(high, y)
        layers.insert(0, Band("band", levels, *edges, state.fit_color, 0.18, band))
    if acceptance := state.acceptance:
        grid = acceptance.grid(x.low, x.high, "reference")
        allowed = [edge - grid for edge in acceptance.allowed_y(grid)]
        y = axis_for(y.label, ends(y), *allowed)
        layers.append(acceptance_line(grid, *allowed))
    return Scene("Bias along the range", x, y, tuple(layers))


def _departure(estimate: Estimate, ideal: float, name: str, kind: str) -> str:
    low, high = estimate.interval
    if low is None or high is None or np.isnan(low):
        return ""
    rounding = 1e-9 * (high - low)  # Passing-Bablok's ends are often exactly 0 or 1.
    if low - rounding <= ideal <= high + rounding:
        return f"The {name}'s interval includes {ideal:g}."
    return f"The {name} differs from {ideal:g}: a {kind} bias."
