"""The steps of the copula model, as plots."""

from collections.abc import Iterable

import numpy as np

from ccc_widgets.scene import (
    GREY,
    PURPLE,
    SKY,
    VERMILION,
    Axis,
    Band,
    Layer,
    Line,
    Points,
    Scene,
    bars,
)
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.copula.along_range import AgreementAlongRange
from ccc_widgets.stats.copula.contours import Contour
from ccc_widgets.stats.copula.diagnostics import Curve, MarginalCheck
from ccc_widgets.stats.copula.joint import MARGINALS
from ccc_widgets.stats.copula.result import CopulaModel
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.views.analyses import copula_model
from ccc_widgets.views.assumptions import diagonal_plot
from ccc_widgets.views.bland_altman_plot import DifferencePlane
from ccc_widgets.views.concordance_plot import concordance_plane, square_frame
from ccc_widgets.views.frames import axis_for, ends, joined, padded, span_of
from ccc_widgets.views.pair_layers import home_frame, pair_layers

_MEAN_AND_DIFFERENCE = DifferencePlane("absolute", "mean")


def marginal_density(state: PairState, side: str) -> Scene:
    name, check, family = _side(state, side)
    chosen = check.densities[family]
    rest = [curve for other, curve in check.densities.items() if other != family]
    layers = (
        bars("values", check.histogram.edges, check.histogram.density, state.point_color),
        Line("others", *_one_line(rest), GREY, 1, opacity=0.7, legend="others"),
        Line("chosen", chosen.x, chosen.y, VERMILION, 2, legend=MARGINALS[family].label),
    )
    tallest = check.histogram.density.max()
    top = 1.08 * min(span_of(tallest, chosen.y)[1], 2 * tallest)
    x = axis_for(name, check.histogram.edges, share=0.02)
    return Scene("Fitted densities", x, Axis("Density", 0, top), layers)


def marginal_quantiles(state: PairState, side: str) -> Scene:
    name, check, _ = _side(state, side)
    return diagonal_plot("Q-Q plot", ("Fitted", name), check.qq.x, check.qq.y, state.point_color)


def marginal_probabilities(state: PairState, side: str) -> Scene:
    name, check, _ = _side(state, side)
    labels = ("Fitted", f"Observed, {name}")
    return diagonal_plot("P-P plot", labels, check.pp.x, check.pp.y, state.point_color)


def transformed_histogram(state: PairState, side: str) -> Scene:
    name, check, _ = _side(state, side)
    x, heights = Axis(f"Probability of {name}", 0, 1), check.transformed.density
    layers = (
        bars("values", check.transformed.edges, heights, state.point_color),
        Line("flat", ends(x), np.ones(2), VERMILION, 2),
    )
    return Scene("Transformed values", x, Axis("Density", 0, 1.1 * heights.max()), layers)


def transformed_pairs(state: PairState) -> Scene:
    model = copula_model(state, state.included)
    cloud = model.check_copula.transformed
    x, y = (Axis(f"Probability of {n}", -0.03, 1.03) for n in (model.x_name, model.y_name))
    return Scene("Transformed pairs", x, y, (_dots(state, cloud),), True, _thinned(model))


def model_contours(state: PairState) -> Scene:
    model = copula_model(state, state.included)
    lines = [
        line for contour in state.included.get(_contours, model=model) for line in contour.lines
    ]
    frame = square_frame(state)
    layers, notes = pair_layers(state, concordance_plane, frame)
    legend = "50%, 80% and 95% of the model"
    layers.append(Line("contours", *_one_line(lines), VERMILION, 1.6, legend=legend))
    x, y = Axis(model.x_name, *frame[:2]), Axis(model.y_name, *frame[2:])
    return Scene("The model over the data", x, y, tuple(layers), True, tuple(notes))


def residual_cloud(state: PairState) -> Scene:
    model = copula_model(state, state.included)
    cloud = model.check_copula.residuals
    x = axis_for(f"Normal score of {model.x_name}", cloud.x)
    layers = (Line("zero", ends(x), np.zeros(2), GREY, 1), _dots(state, cloud))
    notes = ("A round cloud if the model is right.", *_thinned(model))
    return Scene("Residuals", x, axis_for("Residual", cloud.y), layers, notes=notes)


def residual_quantiles(state: PairState) -> Scene:
    points = copula_model(state, state.included).check_copula.residual_qq
    labels = ("Expected", "Residual")
    return diagonal_plot("Q-Q plot of residuals", labels, points.x, points.y, state.point_color)


def agreement_along_range(state: PairState) -> Scene:
    """The model's limits for the difference, and its TDI, at each level."""
    model = copula_model(state, state.included)
    along = state.included.get(_along_range, model=model)
    known = np.isfinite(along.median)
    level, median, lower, upper, tdi = (
        values[known] for values in (along.level, along.median, along.lower, along.upper, along.tdi)
    )
    home = home_frame(state, _MEAN_AND_DIFFERENCE)
    frame = (*home[:2], *padded(span_of(home[2:], lower, upper, tdi, -tdi), 0.02))
    dots, notes = pair_layers(state, _MEAN_AND_DIFFERENCE, frame)
    index = f"± TDI({percent_text(model.proportion)})"
    layers: list[Layer] = [
        Band("limits", level, lower, upper, SKY, 0.18, "95% limits"),
        *dots,
        Line("median", level, median, VERMILION, 2, legend="median"),
        Line("tdi", joined(level, level), joined(tdi, -tdi), PURPLE, 1.8, "dashed", legend=index),
    ]
    x = Axis(f"Mean of {model.x_name} and {model.y_name}", *frame[:2])
    y = Axis(f"{model.x_name} − {model.y_name}", *frame[2:])
    return Scene("The model's agreement along the range", x, y, tuple(layers), notes=tuple(notes))


def _contours(_: Pairs, *, model: CopulaModel) -> tuple[Contour, ...]:
    return model.contours((0.5, 0.8, 0.95))


def _along_range(_: Pairs, *, model: CopulaModel) -> AgreementAlongRange:
    return model.along_range()


def _side(state: PairState, side: str) -> tuple[str, MarginalCheck, str]:
    model = copula_model(state, state.included)
    if side == "x":
        return model.x_name, model.check_x, model.marginal_x.family
    return model.y_name, model.check_y, model.marginal_y.family


def _one_line(curves: Iterable[Curve]) -> tuple[np.ndarray, np.ndarray]:
    listed = list(curves)
    return joined(*(curve.x for curve in listed)), joined(*(curve.y for curve in listed))


def _dots(state: PairState, cloud: Curve) -> Points:
    return Points("points", cloud.x, cloud.y, state.point_color, 14, opacity=state.point_opacity)


def _thinned(model: CopulaModel) -> tuple[str, ...]:
    shown = len(model.check_copula.rows)
    return (f"{shown:,} of the pairs are drawn.",) if shown < model.n else ()
