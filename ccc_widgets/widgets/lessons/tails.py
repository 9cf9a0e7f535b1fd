"""Same correlation, different tails."""

from functools import lru_cache
from typing import Any, ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.data.simulation import simulated
from ccc_widgets.scene import Block, Card, Frame
from ccc_widgets.state.traits import Choice, Number
from ccc_widgets.stats.copula.distribution import CopulaDistribution, marginal_with
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.widgets.lessons.lesson import Lesson, knob, two_digits
from ccc_widgets.widgets.section import Section, controls, side_by_side


class TailsLesson(Lesson):
    """What the copula and the marginals do to CCC and TDI while Kendall's tau stays the same."""

    FRAMES: ClassVar[dict[str, Frame]] = {
        "concordance": (-30, 290, -30, 290),
        "bland_altman": (-30, 290, -130, 130),
    }

    copula = Choice("normal", COPULAS, "How the two methods' ranks go together.")
    tau = Number(0.7, 0.1, 0.95, "Kendall's tau, the rank correlation.")
    marginal = Choice("normal", MARGINALS, "The distribution of both methods' readings.")

    @property
    def model(self) -> CopulaDistribution:
        """Both marginals have a mean of 100 and an SD of 35."""
        marginal = _marginal(self.marginal)
        return CopulaDistribution(self.copula, self.tau, marginal, marginal)

    def simulate(self) -> pd.DataFrame:
        x, y = self.model.sample(400, rng=self.seed)
        return simulated({"reference": x, "new method": y})

    def analysis_options(self) -> dict[str, Any]:
        return {"point_size": 14}

    def build(self, section: Section) -> list[w.Widget]:
        knobs = controls(
            section.menu("copula", "Copula", {name: kind.label for name, kind in COPULAS.items()}),
            section.menu(
                "marginal", "Marginals", {name: kind.label for name, kind in MARGINALS.items()}
            ),
            knob(section, "tau", "Kendall's tau", 0.05, 2),
        )
        figures = side_by_side(self.concordance_figure(section), self.difference_figure(section))
        return [section.text(_cards), knobs, figures]


@lru_cache
def _marginal(family: str) -> tuple[str, float, float]:
    return marginal_with(family, mean=100, sd=35)


def _cards(lesson: TailsLesson) -> list[Block]:
    truth = lesson.model.indices(0.9)
    return [
        Card("Kendall's tau", f"{lesson.tau:.2f}", "the rank correlation, as set"),
        Card(
            "True CCC",
            two_digits(truth["ccc"]),
            f"this sample: {two_digits(lesson.pairs.result.lin.value)}",
        ),
        Card("True TDI(90%)", f"{truth['tdi']:.1f}", "90% of differences are smaller"),
    ]
