"""The fits along their axis, and each fit's score against δ."""

import numpy as np

from ccc_widgets.scene import GREY, PALETTE, Axis, Layer, Line, Scene
from ccc_widgets.state.ranking_state import RankingState
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.ranking.fits import Fits
from ccc_widgets.stats.ranking.losses import score_curves
from ccc_widgets.views.bland_altman_plot import bland_altman_plot
from ccc_widgets.views.coefficients import DELTA_AXIS, DELTAS
from ccc_widgets.views.concordance_plot import concordance_plot
from ccc_widgets.views.frames import axis_for, ends, joined
from ccc_widgets.views.thinning import thinned

MOST_DRAWN = len(PALETTE)
_MOST_CURVES = 100


def overlay(state: RankingState) -> Scene:
    """The experiment and the picked fits."""
    fits = state.checked
    places, values = state.remember("experiment", (fits, None, False), _curve)
    lines = [Line("experiment", places, values, GREY, 2.2, opacity=0.7, legend=fits.x_name)]
    lines += _fit_lines(state, residuals=False)
    notes = (f"The first {MOST_DRAWN} picked fits are drawn.",) * (len(state.drawn) > MOST_DRAWN)
    y = axis_for(fits.x_name, *(line.y for line in lines))
    return Scene("Experiment and fits", _along(state, places), y, tuple(lines), notes=notes)


def residuals(state: RankingState) -> Scene:
    """Where along the axis each picked fit fails."""
    lines = _fit_lines(state, residuals=True)
    x = _along(state, lines[0].x)
    y = axis_for(f"{state.checked.x_name} − fit", 0, *(line.y for line in lines))
    return Scene("Residuals", x, y, (Line("zero", ends(x), np.zeros(2), GREY, 1), *lines))


def scores_against_delta(state: RankingState) -> Scene:
    """Where two curves cross, the ranking depends on δ."""
    state.prepare_for_any_delta()
    curves = state.remember("curves", (state.checked,), _score_curves)
    order = [name for name in state.result.order if np.isfinite(curves[name]).all()]
    named = [name for name in _in_color(state) if name in order]
    rest = [curves[name] for name in order[:_MOST_CURVES] if name not in named]
    y = axis_for("King's CCC", *(curves[name] for name in named), *rest[:MOST_DRAWN])
    layers: list[Layer] = [
        Line("others", joined(*[DELTAS] * len(rest)), joined(*rest), GREY, 1, opacity=0.4),
        Line("slider", np.full(2, state.delta), ends(y), GREY, 1, "dashed"),
    ]
    for k, name in enumerate(named):
        layers.append(Line(f"fit {k}", DELTAS, curves[name], _color(state, name), 2, legend=name))
    return Scene("Score against δ", DELTA_AXIS, y, tuple(layers))


def picked_concordance(state: RankingState) -> Scene:
    return concordance_plot(state.closeup)


def picked_differences(state: RankingState) -> Scene:
    return bland_altman_plot(state.closeup)


def _in_color(state: RankingState) -> list[str]:
    """The drawn fits, then the first ones given, which keep their colours as δ reorders them."""
    few = state.checked.names if len(state.checked.names) <= MOST_DRAWN else ()
    return list(few or dict.fromkeys(state.drawn + state.result.order))[:MOST_DRAWN]


def _color(state: RankingState, name: str) -> str:
    return PALETTE[_in_color(state).index(name)]


def _fit_lines(state: RankingState, *, residuals: bool) -> list[Line]:
    lines = []
    for k, name in enumerate(state.drawn[:MOST_DRAWN]):
        curve = state.remember(f"curve {k} {residuals}", (state.checked, name, residuals), _curve)
        lines.append(Line(f"fit {k}", *curve, _color(state, name), 1.2, legend=name))
    return lines


def _curve(fits: Fits, name: str | None, residuals: bool) -> tuple[Floats, Floats]:
    pairs = fits.pairs[fits.names[0] if name is None else name]
    values = pairs.x if name is None else pairs.differences if residuals else pairs.y
    places = pairs.rows.astype(np.float64) if fits.axis is None else fits.axis
    return thinned(places[fits.along], values[fits.along])


def _score_curves(fits: Fits) -> dict[str, Floats]:
    return dict(zip(fits.names, score_curves(fits, DELTAS), strict=True))


def _along(state: RankingState, places: Floats) -> Axis:
    return axis_for(state.whole_axis.name or "Axis", places[[0, -1]], share=0.005)
