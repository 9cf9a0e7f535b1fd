"""The tab that walks through the steps of the copula model."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from weakref import WeakSet

import ipywidgets as w

from ccc_widgets.render.live_text import LiveText
from ccc_widgets.scene import Scene
from ccc_widgets.state.cache import Cache
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.views import copula_plots as plots
from ccc_widgets.views import copula_text as text
from ccc_widgets.widgets.section import Section, column, controls, side_by_side
from ccc_widgets.widgets.tabs import pages

_TITLES = {
    "spread": "1 Spread",
    "marginals": "2 Marginals",
    "transform": "3 Transform",
    "copula": "4 Copula",
    "agreement": "5 Agreement",
}
_SMALL = 210
_AUTOMATIC = 100_000
"""Up to this many pairs, the model is fitted as soon as the tab is open."""

View = Callable[..., Scene]


def copula_tab(section: Section) -> list[w.Widget]:
    def family(name: str, label: str, kinds: Mapping[str, Any]) -> w.Widget:
        return section.menu(name, label, {None: "best"} | {k: v.label for k, v in kinds.items()})

    state = section.state
    asked: WeakSet[Cache] = WeakSet()

    def wanted() -> bool:
        return bool(state.included.pairs.n <= _AUTOMATIC or state.included in asked)

    finding, steps = section.display(LiveText(), text.copula_finding, wanted), Section(state)
    builders = zip(_TITLES, (_spread, _marginals, _transform, _copula, _agreement), strict=True)
    # Without a model, every part would only repeat the finding's reason.
    body = section.part(
        steps,
        pages(steps, "copula_step", dict(builders), w.Stack),
        lambda: wanted() and not finding.failed,
    )
    buttons = w.ToggleButtons(options=[(title, step) for step, title in _TITLES.items()])
    start = section.button(
        "Fit the model (several seconds for this many pairs)",
        lambda: asked.add(state.included),
        lambda: not wanted(),
        button_style="primary",
    )
    choices = controls(
        section.bind("copula_step", buttons),
        family("marginal_x", "x", MARGINALS),
        family("marginal_y", "y", MARGINALS),
        family("copula", "Copula", COPULAS),
        section.menu("criterion", "Best by", {"aic": "AIC", "bic": "BIC"}),
    )
    return [controls(start), finding, choices, body]


def _spread(section: Section) -> list[w.Widget]:
    return [section.text(text.spread_step)]


def _per_side(section: Section, wide: View, square: View) -> w.Widget:
    def both(side: str) -> w.Widget:
        row = side_by_side(
            section.plot(partial(wide, side=side), height=_SMALL, width=240),
            section.plot(partial(square, side=side), height=_SMALL, square=True),
        )
        return column(row, basis=480)

    return side_by_side(both("x"), both("y"))


def _marginals(section: Section) -> list[w.Widget]:
    figures = _per_side(section, plots.marginal_density, plots.marginal_quantiles)
    return [section.text(text.marginal_tables), figures]


def _transform(section: Section) -> list[w.Widget]:
    figures = _per_side(section, plots.transformed_histogram, plots.marginal_probabilities)
    return [section.text(text.transform_step), figures]


def _copula(section: Section) -> list[w.Widget]:
    return [
        section.text(text.copula_table),
        side_by_side(
            section.plot(plots.transformed_pairs, height=250, square=True),
            section.plot(plots.model_contours, height=250, square=True),
            section.plot(plots.residual_cloud, height=250, width=250),
            section.plot(plots.residual_quantiles, height=250, square=True),
        ),
    ]


def _agreement(section: Section) -> list[w.Widget]:
    proportion = section.slider("proportion", "Proportion for the TDI", 0.01, readout_format=".0%")
    proportion.layout.width = "380px"
    return [
        side_by_side(
            column(controls(proportion), section.text(text.agreement_step)),
            section.plot(plots.agreement_along_range, height=320, width=400),
        )
    ]
