"""Correlation is not agreement."""

from typing import ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.data.simulation import method_comparison, true_concordance
from ccc_widgets.scene import Block, Card, Frame
from ccc_widgets.state.traits import Number
from ccc_widgets.widgets.lessons.lesson import Lesson, knob, two_digits
from ccc_widgets.widgets.section import Section, column, side_by_side

_SPREAD = 20.0


class CorrelationLesson(Lesson):
    """CCC = r × Cb, taken apart beside the known truth."""

    FRAMES: ClassVar[dict[str, Frame]] = {"concordance": (0, 200, 0, 200)}

    offset = Number(0.0, -40, 40, "How much too high the new method reads.")
    scale = Number(1.0, 0.2, 2, "How the new method stretches differences between specimens.")
    noise = Number(4.0, 0, 20, "The SD of each reading's error.")

    @property
    def truth(self) -> dict[str, float]:
        """`lin`, `pearson` and `cb` of the population."""
        return true_concordance(
            spread=_SPREAD, offset=self.offset, scale=self.scale, noise=self.noise
        )

    def simulate(self) -> pd.DataFrame:
        return method_comparison(
            100,
            spread=_SPREAD,
            offset=self.offset,
            scale=self.scale,
            noise=self.noise,
            rng=self.seed,
        )

    def build(self, section: Section) -> list[w.Widget]:
        knobs = column(
            knob(section, "offset", "Offset", 1),
            knob(section, "scale", "Scale", 0.05, 2),
            knob(section, "noise", "Noise", 0.5, 1),
            basis=350,
        )
        return [
            section.text(_parts),
            side_by_side(self.concordance_figure(section, fit=True), knobs),
        ]


def _parts(lesson: CorrelationLesson) -> list[Block]:
    result, truth = lesson.pairs.result, lesson.truth
    labels = {"lin": "Agreement (CCC)", "pearson": "= Correlation (r)", "cb": "× Accuracy (Cb)"}
    return [
        Card(label, two_digits(getattr(result, key).value), f"true value {two_digits(truth[key])}")
        for key, label in labels.items()
    ]
