"""Outliers and δ."""

from dataclasses import replace
from typing import Any, ClassVar

import ipywidgets as w
import numpy as np
import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.render.touch_plot import Gestures, TouchPlot
from ccc_widgets.scene import VERMILION, Block, Card, Frame, Points, Scene
from ccc_widgets.state.traits import Choice, Number
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA, king_curve
from ccc_widgets.stats.mcd import fit_mcd
from ccc_widgets.views.coefficients import delta_curve
from ccc_widgets.views.concordance_plot import concordance_plot
from ccc_widgets.widgets.explorer.plots import dragging
from ccc_widgets.widgets.lessons.lesson import HEIGHT, Lesson, knob, two_digits
from ccc_widgets.widgets.section import Section, column, controls, side_by_side

_TOP = 200
_SCENARIOS = {"agree": "agree well", "unrelated": "are unrelated"}


class OutlierLesson(Lesson):
    """One point that can be dragged, and what it does to three coefficients."""

    FRAMES: ClassVar[dict[str, Frame]] = {"concordance": (-5, _TOP + 5, -5, _TOP + 5)}

    scenario = Choice("agree", _SCENARIOS, "How the methods relate in all the other pairs.")
    point_x = Number(50.0, 0, _TOP, "Where the movable point is.")
    point_y = Number(50.0, 0, _TOP, "Where the movable point is.")
    delta = Number(1.0, MIN_DELTA, MAX_DELTA, "The power δ of King's coefficient.")

    def simulate(self) -> pd.DataFrame:
        spread, noise = (14, 2.5) if self.scenario == "agree" else (0, 9)
        table = method_comparison(
            40, mean=50, spread=spread, offset=0, scale=1, noise=noise, rng=self.seed
        )
        table.iloc[0] = [self.point_x, self.point_y]
        return table

    def analysis_options(self) -> dict[str, Any]:
        return {"delta": self.delta}

    def coefficients(self) -> dict[str, float]:
        """`lin`, `king` and `mcd` of the sample."""
        pairs = self.pairs.included.pairs
        lin, king = king_curve(pairs, np.array([2, self.delta])).tolist()
        return {"lin": lin, "king": king, "mcd": fit_mcd(pairs).value}

    def move_point(self, _: int, x: float, y: float) -> None:
        with self.hold_trait_notifications():
            self.point_x, self.point_y = np.clip([x, y], 0, _TOP).round().tolist()

    def build(self, section: Section) -> list[w.Widget]:
        plot = TouchPlot(Gestures(drag=dragging(self)), height=HEIGHT, square=True)
        plot.set_mode("what_if")
        knobs = column(
            controls(section.menu("scenario", "The other pairs", _SCENARIOS)),
            knob(section, "point_x", "Point's x", 1),
            knob(section, "point_y", "Point's y", 1),
            knob(section, "delta", "δ", 0.05, 2),
            section.plot(lambda _: delta_curve(self.pairs), height=180, width=None),
            basis=350,
        )
        return [section.text(_cards), side_by_side(section.display(plot, _scene), knobs)]


def _scene(lesson: OutlierLesson) -> Scene:
    scene, pairs = concordance_plot(lesson.pairs), lesson.pairs
    rest = Points("points", pairs.x[1:], pairs.y[1:])
    movable = Points(
        "movable",
        pairs.x[:1],
        pairs.y[:1],
        VERMILION,
        130,
        opacity=1,
        legend="drag me",
        rows=np.zeros(1, np.intp),
    )
    return replace(scene, layers=(scene["identity"], rest, movable))


def _cards(lesson: OutlierLesson) -> list[Block]:
    values = lesson.coefficients()
    labels = {
        "lin": ("Lin's CCC", "differences are squared"),
        "king": (f"King's CCC, δ = {lesson.delta:.3g}", "differences to the power δ"),
        "mcd": ("MCD CCC", "outlying pairs are set aside"),
    }
    return [Card(label, two_digits(values[key]), how) for key, (label, how) in labels.items()]
