"""CCC depends on the range."""

from typing import ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.scene import Block, Card, Frame
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.traits import Number
from ccc_widgets.views.analyses import total_deviation
from ccc_widgets.views.headline import limits_cards, lin_card
from ccc_widgets.widgets.lessons.lesson import Lesson, knob
from ccc_widgets.widgets.section import Section, controls, side_by_side


class RangeLesson(Lesson):
    """The same errors on specimens that are more or less alike."""

    FRAMES: ClassVar[dict[str, Frame]] = {
        "concordance": (50, 350, 50, 350),
        "bland_altman": (50, 350, -25, 25),
    }

    spread = Number(6.0, 2, 50, "The SD of the specimens' true values.")
    noise = Number(4.0, 1, 6, "The SD of each reading's error.")

    def simulate(self) -> pd.DataFrame:
        return method_comparison(
            100, mean=200, spread=self.spread, offset=0, scale=1, noise=self.noise, rng=self.seed
        )

    def build(self, section: Section) -> list[w.Widget]:
        return [
            self.about_pairs(section, _figures),
            controls(
                knob(section, "spread", "Spread of patients", 1),
                knob(section, "noise", "Noise", 0.5, 1),
            ),
            side_by_side(self.concordance_figure(section), self.difference_figure(section)),
        ]


def _figures(pairs: PairState) -> list[Block]:
    index = total_deviation(pairs, pairs.included).texts()[0]
    return [
        lin_card(pairs),
        limits_cards(pairs)[1],
        Card("TDI(90%)", index, "90% of differences are smaller"),
    ]
