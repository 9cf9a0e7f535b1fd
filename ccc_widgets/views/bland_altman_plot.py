"""The differences against the level, with the bias and the limits of agreement."""

import numpy as np

from ccc_widgets.scene import GREY, SKY, Axis, Band, Layer, Line, Scene, Text
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.bland_altman import estimate_bland_altman
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.views.frames import at, ends, padded, span_of
from ccc_widgets.views.pair_layers import home_frame, pair_layers


def difference_plane(pairs: Pairs) -> tuple[Floats, Floats]:
    return pairs.means, pairs.differences


def bland_altman_plot(state: PairState) -> Scene:
    """The Bland-Altman plot."""
    result = state.included.get(estimate_bland_altman, confidence_level=state.confidence_level)
    bias, lower, upper = result.bias.value, result.lower.value, result.upper.value
    home = home_frame(state, difference_plane)
    home = (*home[:2], *padded(span_of(home[2:], lower, upper), 0.06))
    frame = state.zoom.get("bland_altman", home)
    x = Axis(f"Mean of {state.x_label} and {state.y_label}", *frame[:2])
    y = Axis(f"{state.x_label} − {state.y_label}", *frame[2:])
    dots, notes = pair_layers(state, difference_plane, frame)

    def level(value: float) -> Floats:
        return np.full(2, value)

    layers: list[Layer] = [
        Band("limits", ends(x), level(lower), level(upper), SKY, 0.14, "95% limits of agreement"),
        *dots,
        Line("zero", ends(x), level(0), GREY, 1),
        Line("lower", ends(x), level(lower), GREY, 1.2, "dashed"),
        Line("upper", ends(x), level(upper), GREY, 1.2, "dashed"),
        Line("bias", ends(x), level(bias), state.fit_color, 2, legend="bias"),
    ]
    gap, right = (y.high - y.low) * 0.028, at(x, 0.99)
    places = {
        "upper limit": (result.upper, max(upper + gap, bias + 3 * gap)),
        "bias": (result.bias, bias + gap),
        "lower limit": (result.lower, min(lower - gap, bias - gap)),
    }
    for name, (estimate, height) in places.items():
        layers.append(Text(f"{name} label", right, height, f"{name} {estimate.texts()[0]}"))
    return Scene("Bland-Altman", x, y, tuple(layers), notes=tuple(notes))
