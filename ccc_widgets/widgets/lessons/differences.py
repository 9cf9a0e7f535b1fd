"""Reading a Bland-Altman plot."""

from dataclasses import replace
from typing import Any

import ipywidgets as w
import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.scene import Block, Frame
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.traits import Choice, Number
from ccc_widgets.stats.checks.assumptions import estimate_assumptions
from ccc_widgets.stats.limits.scales import AXES
from ccc_widgets.views.analyses import agreement
from ccc_widgets.views.assumptions import check_sentence
from ccc_widgets.views.headline import card_for
from ccc_widgets.widgets.lessons.lesson import Lesson, knob
from ccc_widgets.widgets.section import Section, column, controls, side_by_side


class BlandAltmanLesson(Lesson):
    """Limits against their intervals, a bias or a spread that grows, and the choice of axis."""

    n = Number(20.0, 10, 500, "The number of pairs.")
    proportional_bias = Number(0.0, -20, 20, "By how many percent the new method reads high.")
    fanning = Number(
        0.0, 0, 1, "0 for errors of one size, 1 for errors in proportion to the level."
    )
    noise = Number(5.0, 1, 12, "The SD of each reading's error at the average level.")
    scale = Choice("absolute", ("absolute", "ratio"), "Differences or ratios.")
    against = Choice("mean", AXES, "The horizontal axis.")

    def simulate(self) -> pd.DataFrame:
        return method_comparison(
            round(self.n),
            spread=30,
            offset=self.proportional_bias,
            scale=1 + self.proportional_bias / 100,
            noise=self.noise,
            fanning=self.fanning,
            skewed=True,
            rng=self.seed,
        )

    def analysis_options(self) -> dict[str, Any]:
        return {"scale": self.scale, "against": self.against, "point_size": 18}

    def frames(self) -> dict[str, Frame]:
        reach = 25 + 3 * self.noise + abs(self.proportional_bias)
        low, high = (
            (1 / (1 + reach / 80), 1 + reach / 80) if self.scale == "ratio" else (-reach, reach)
        )
        return {"bland_altman": (20, 250, low, high)}

    def build(self, section: Section) -> list[w.Widget]:
        knobs = column(
            knob(section, "n", "Pairs", 10),
            knob(section, "proportional_bias", "Proportional bias, %", 1),
            knob(section, "fanning", "Fanning", 0.1, 1),
            knob(section, "noise", "Noise", 1),
            controls(
                section.menu("scale", "Show", {"absolute": "differences", "ratio": "ratios"}),
                section.menu(
                    "against", "against", {"mean": "the mean", "reference": "the reference"}
                ),
            ),
            self.about_pairs(section, _checks),
            basis=350,
        )
        knobs.layout.max_width = "440px"
        return [
            self.about_pairs(section, _cards),
            side_by_side(self.difference_figure(section), knobs),
        ]


def _cards(pairs: PairState) -> list[Block]:
    result = agreement(pairs, pairs.included)
    parts = {"Lower limit": result.lower, "Bias": result.bias, "Upper limit": result.upper}
    return [card_for(pairs, label, estimate) for label, estimate in parts.items()]


def _checks(pairs: PairState) -> list[Block]:
    found = pairs.included.get(estimate_assumptions, scale=pairs.scale, against=pairs.against)
    # The next steps speak of controls that only the explorer has.
    return [
        check_sentence(replace(c, next_step=""))
        for c in (found.proportional_bias, found.changing_spread)
    ]
