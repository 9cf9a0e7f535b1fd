"""The checks of what normal limits assume, with a histogram and a Q-Q plot."""

from ccc_widgets.scene import GREY, VERMILION, Axis, Block, Line, Points, Scene, Sentence, bars
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.checks.assumptions import estimate_assumptions
from ccc_widgets.stats.checks.check import Check
from ccc_widgets.stats.checks.shape import estimate_shape
from ccc_widgets.views.frames import axis_for, ends, span_of


def check_sentence(check: Check) -> Sentence:
    text = f"{check.finding} {check.next_step}".strip()
    return Sentence(
        text, "warning" if check.flagged else "plain", f"{check.title}: {check.status}."
    )


def assumption_checks(state: PairState) -> list[Block]:
    result = state.included.get(estimate_assumptions, scale=state.scale, against=state.against)
    return [check_sentence(check) for check in result.checks]


def difference_histogram(state: PairState) -> Scene:
    shape = state.included.get(estimate_shape, scale=state.scale)
    counts = shape.counts.astype(float)
    layers = (
        bars("counts", shape.edges, counts, state.point_color),
        Line("normal", shape.curve_values, shape.curve_counts, VERMILION, 2, legend="normal"),
    )
    y = Axis("Count", 0, 1.08 * span_of(counts, shape.curve_counts)[1])
    return Scene("Histogram", axis_for(shape.title, shape.curve_values, share=0.02), y, layers)


def difference_quantiles(state: PairState) -> Scene:
    shape = state.included.get(estimate_shape, scale=state.scale)
    labels = ("Expected if normal", "Observed")
    return diagonal_plot("Q-Q plot", labels, shape.expected, shape.observed, state.point_color)


def diagonal_plot(title: str, labels: tuple[str, str], x: Floats, y: Floats, color: str) -> Scene:
    """Points that lie on the diagonal if a model holds."""
    across = axis_for(labels[0], x, y)
    layers = (
        Line("diagonal", ends(across), ends(across), GREY, 1.2),
        Points("points", x, y, color, size=14),
    )
    return Scene(title, across, Axis(labels[1], across.low, across.high), layers)
