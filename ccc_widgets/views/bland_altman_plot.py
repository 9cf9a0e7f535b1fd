"""The differences against the level, with the bias, the limits of agreement and their intervals."""

from dataclasses import dataclass

import numpy as np

from ccc_widgets.scene import GREEN, GREY, SKY, Axis, Band, Frame, Layer, Line, Scene, Text
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.bland_altman import BlandAltman
from ccc_widgets.stats.digits import number_text, percent_text
from ccc_widgets.stats.limits.scales import plotted_points
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.views.analyses import agreement
from ccc_widgets.views.frames import at, clipped, ends, joined, padded, span_of
from ccc_widgets.views.pair_layers import home_frame, pair_layers


@dataclass(frozen=True)
class DifferencePlane:
    scale: str
    against: str

    def __call__(self, pairs: Pairs) -> tuple[Floats, Floats]:
        return plotted_points(pairs, scale=self.scale, against=self.against)


def difference_plane(state: PairState) -> DifferencePlane:
    return DifferencePlane(state.scale, state.against)


def bland_altman_plot(state: PairState) -> Scene:
    """The Bland-Altman plot."""
    result = agreement(state, state.included)
    frame = state.zoom.get("bland_altman") or _home(state, result)
    x, y = Axis(result.level_title, *frame[:2]), Axis(result.difference_title, *frame[2:])
    dots, notes = pair_layers(state, difference_plane(state), frame)
    levels = np.linspace(x.low, x.high, 41 if state.limits == "regression" else 2)
    bias, lower, upper = ([clipped(v, y) for v in curve] for curve in result.curves(levels))
    interval = f"{percent_text(state.confidence_level)} CI"
    layers: list[Layer] = [
        Band("limits", levels, lower[0], upper[0], SKY, 0.12, "95% limits of agreement"),
        Band("lower interval", levels, lower[1], lower[2], GREY, 0.16, interval),
        Band("upper interval", levels, upper[1], upper[2], GREY, 0.16),
        Band("bias interval", levels, bias[1], bias[2], state.fit_color, 0.16),
        Line("zero", ends(x), np.full(2, result.no_difference), GREY, 1),
        Line("lower", levels, lower[0], GREY, 1.2, "dashed"),
        Line("upper", levels, upper[0], GREY, 1.2, "dashed"),
    ]
    if acceptance := state.acceptance:
        grid = acceptance.grid(x.low, x.high, state.against)
        allowed = acceptance.allowed(grid, scale=state.scale, against=state.against)
        layers.append(acceptance_line(grid, *(clipped(edge, y) for edge in allowed)))
    layers += [*_labels(state, result, x, y), *dots]  # A label must not hide a point.
    layers.append(Line("bias", levels, bias[0], state.fit_color, 2, legend="bias"))
    return Scene("Bland-Altman", x, y, tuple(layers), notes=tuple(notes))


def acceptance_line(levels: Floats, low: Floats, high: Floats) -> Line:
    """The acceptance limits, as they look in every plot."""
    places = joined(levels, levels), joined(low, high)
    return Line("acceptance", *places, GREEN, 1.8, "dash_dotted", legend="acceptance limits")


def _home(state: PairState, result: BlandAltman) -> Frame:
    home = home_frame(state, difference_plane(state))
    _, lower, upper = result.curves(np.array(home[:2]))
    low, high = span_of(home[2:], lower.value, upper.value)
    # Wide intervals and acceptance limits are shown, but may not squeeze the points flat.
    extras = [lower.low, upper.high]
    if acceptance := state.acceptance:
        middle = np.array([sum(home[:2]) / 2])
        extras += acceptance.allowed(middle, scale=state.scale, against=state.against)
    reach = 2 * (high - low) or np.inf
    heights = np.concatenate(extras)
    shown = heights[(heights > low - reach) & (heights < high + reach)]
    room_for_labels = 0.08 * (home[1] - home[0])
    return (home[0], home[1] + room_for_labels, *padded(span_of(low, high, shown), 0.06))


def _labels(state: PairState, result: BlandAltman, x: Axis, y: Axis) -> list[Text]:
    gap, right = (y.high - y.low) * 0.033, at(x, 0.99)
    bias, lower, upper = (float(curve.value[0]) for curve in result.curves(np.array([right])))
    # The bias is labelled on the side that is free of the line of no difference.
    beside = bias - gap if bias < result.no_difference else bias + gap
    places = {
        "upper limit": (result.upper, upper, max(upper + gap, beside + 2 * gap)),
        "bias": (result.bias, bias, beside),
        "lower limit": (result.lower, lower, min(lower - gap, beside - 2 * gap)),
    }
    labels = []
    for name, (estimate, here, height) in places.items():
        # A sloping line has no single value, so its label gives the one at the edge.
        sloping = state.limits == "regression"
        value = f"here {number_text(here)}" if sloping else estimate.texts()[0]
        place = float(clipped(np.array(height), y))
        labels.append(Text(f"{name} label", right, place, f"{name} {value}"))
    return labels
