"""Is it good enough? And which line?"""

from dataclasses import replace
from typing import Any, ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.data.simulation import blood_pressures, method_comparison
from ccc_widgets.scene import PURPLE, Block, Frame, Line, Scene
from ccc_widgets.state.traits import Checked, Number, check_seed
from ccc_widgets.stats.line import LineFit, estimate_line
from ccc_widgets.views.concordance_plot import concordance_plot
from ccc_widgets.views.frames import ends
from ccc_widgets.views.headline import card_for, headline
from ccc_widgets.widgets.lessons.lesson import HEIGHT, Lesson, knob
from ccc_widgets.widgets.section import Section, column, controls, side_by_side

_NEW_NOISE = 8.0


class DecisionLesson(Lesson):
    """One CCC, and a verdict that depends on what difference can be accepted."""

    FRAMES: ClassVar[dict[str, Frame]] = {"bland_altman": (60, 240, -72, 72)}

    seed = Checked(
        47, check_seed, "This sample has about the CCC of the model that it is drawn from."
    )
    acceptable = Number(60.0, 5, 60, "The largest acceptable difference, in mmHg.")
    n = Number(200.0, 20, 600, "The number of patients.")

    def simulate(self) -> pd.DataFrame:
        return blood_pressures(round(self.n), rng=self.seed)

    def analysis_options(self) -> dict[str, Any]:
        return {"acceptable_difference": self.acceptable, "point_size": 18}

    def build(self, section: Section) -> list[w.Widget]:
        return [
            controls(
                knob(section, "acceptable", "Accept ± mmHg", 1),
                knob(section, "n", "Patients", 10),
            ),
            side_by_side(self.difference_figure(section)),
            self.about_pairs(section, headline),
        ]


class RegressionLesson(Lesson):
    """Two methods with a true slope of 1, and what error in x does to two fitted lines."""

    FRAMES: ClassVar[dict[str, Frame]] = {"concordance": (10, 190, 10, 190)}

    reference_noise = Number(1.0, 1, 20, "The SD of the reference method's error.")

    def simulate(self) -> pd.DataFrame:
        return method_comparison(
            200,
            spread=20,
            offset=0,
            scale=1,
            noise=_NEW_NOISE,
            reference_noise=self.reference_noise,
            rng=self.seed,
        )

    def analysis_options(self) -> dict[str, Any]:
        return {"point_size": 18}

    def lines(self) -> tuple[LineFit, LineFit]:
        """The least-squares line, and Deming's with the true ratio of the errors."""
        cache, ratio = self.pairs.included, (self.reference_noise / _NEW_NOISE) ** 2
        return cache.get(estimate_line), cache.get(
            estimate_line, method="deming", error_ratio=ratio
        )

    def build(self, section: Section) -> list[w.Widget]:
        knobs = column(
            knob(section, "reference_noise", "Reference's error", 1),
            section.text(_slopes),
            basis=350,
        )
        return [side_by_side(section.plot(_two_lines, height=HEIGHT, square=True), knobs)]


def _slopes(lesson: RegressionLesson) -> list[Block]:
    named = zip(("Least-squares slope", "Deming slope"), lesson.lines(), strict=True)
    return [card_for(lesson.pairs, label, line.slope) for label, line in named]


def _two_lines(lesson: RegressionLesson) -> Scene:
    scene = concordance_plot(lesson.pairs)
    x = ends(scene.x)
    deming = Line(
        "deming", x, lesson.lines()[1].predict(x), PURPLE, 2.5, "dash_dotted", legend="Deming"
    )
    fit = scene["fit"]
    assert isinstance(fit, Line)
    layers = (scene["points"], scene["identity"], replace(fit, legend="least squares"), deming)
    return replace(scene, layers=layers)
