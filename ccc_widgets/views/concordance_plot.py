"""y against x, with the identity line and the fitted line."""

import numpy as np

from ccc_widgets.scene import Axis, Band, Frame, Layer, Line, Scene
from ccc_widgets.state.backlog import Pending
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.line import LINE_METHODS, LineFit
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.views.analyses import fitted_line
from ccc_widgets.views.bland_altman_plot import acceptance_line
from ccc_widgets.views.frames import clipped, ends
from ccc_widgets.views.pair_layers import home_frame, pair_layers


def concordance_plane(pairs: Pairs) -> tuple[Floats, Floats]:
    return pairs.x, pairs.y


def concordance_plot(state: PairState) -> Scene:
    """The concordance plot. Both axes span the same length, so the identity line is at 45°."""
    frame = _frame(state)
    x, y = Axis(state.x_label, *frame[:2]), Axis(state.y_label, *frame[2:])
    layers, notes = pair_layers(state, concordance_plane, frame)
    identity = Line(
        "identity",
        ends(x),
        ends(x),
        state.identity_color,
        state.identity_width,
        state.identity_style,
        legend="y = x",
    )
    layers.append(identity)
    try:
        layers += _fit_layers(state, x, y)
    except NotEstimable as reason:
        notes.append(str(reason))
    except Pending:
        notes.append("The fitted line is pending.")
    if acceptance := state.acceptance:
        grid = acceptance.grid(x.low, x.high, "reference")
        layers.append(acceptance_line(grid, *acceptance.allowed_y(grid)))
    return Scene("Concordance", x, y, tuple(layers), square=True, notes=tuple(notes))


def equation(line: LineFit) -> str:
    """The fitted line, to the digits that its intervals support."""
    intercept, slope = line.intercept.texts()[0], line.slope.texts()[0]
    sign = "−" if slope.startswith("−") else "+"
    return f"y = {intercept} {sign} {slope.lstrip('−')} x"


def square_frame(state: PairState) -> Frame:
    """A frame around all the pairs, with the same limits on both axes."""
    left, right, bottom, top = home_frame(state, concordance_plane)
    return (min(left, bottom), max(right, top)) * 2


def _frame(state: PairState) -> Frame:
    if "concordance" not in state.zoom:
        return square_frame(state)
    left, right, bottom, top = state.zoom["concordance"]
    excess = (right - left) - (top - bottom)
    if abs(excess) > 1e-6 * (right - left):
        bottom, top = bottom - excess / 2, top + excess / 2
    return left, right, bottom, top


def _fit_layers(state: PairState, x: Axis, y: Axis) -> list[Layer]:
    line = fitted_line(state, state.included)
    name = "" if line.method == "ols" else f"{LINE_METHODS[line.method]}: "
    style = state.fit_color, state.fit_width, state.fit_style
    fit = Line("fit", ends(x), line.predict(ends(x)), *style, legend=name + equation(line))
    levels = np.linspace(x.low, x.high, 61)
    low, high = (clipped(edge, y) for edge in line.band(levels))
    if np.isnan(low).any():
        return [fit]
    return [Band("fit band", levels, low, high, state.fit_color, 0.18), fit]
