"""What a 95% interval promises."""

from functools import lru_cache

import ipywidgets as w
import numpy as np

from ccc_widgets.data.simulation import replicated_comparison
from ccc_widgets.scene import BLUE, GREY, VERMILION, Axis, Block, Card, Layer, Line, Points, Scene
from ccc_widgets.state.traits import Checked, Number, check_switch
from ccc_widgets.stats.arrays import Flags, Floats, frozen
from ccc_widgets.stats.bland_altman import estimate_bland_altman
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.subjects import Subjects
from ccc_widgets.views.frames import ends, joined
from ccc_widgets.widgets.lessons.lesson import HEIGHT, Lesson, knob
from ccc_widgets.widgets.section import Section, controls

STUDIES = 100
TRUE_BIAS = -2.0


class IntervalLesson(Lesson):
    """A hundred repeats of one study, with the intervals that miss the truth marked."""

    subjects = Number(20.0, 5, 80, "Subjects in each study.")
    readings = Number(1.0, 1, 10, "Pairs of readings of each subject.")
    allow_for_subjects = Checked(False, check_switch, "Whether the analysis knows the subjects.")

    def intervals(self) -> Floats:
        """The bias, and the ends of its interval, in each study."""
        sizes = round(self.subjects), round(self.readings)
        return _studies(*sizes, self.allow_for_subjects, self.confidence_level, self.seed)

    def misses(self) -> Flags:
        _, low, high = self.intervals()
        missed: Flags = (low > TRUE_BIAS) | (high < TRUE_BIAS)
        return missed

    def build(self, section: Section) -> list[w.Widget]:
        levels = {
            level: percent_text(level)
            for level in sorted({0.8, 0.9, 0.95, 0.99, self.confidence_level})
        }
        return [
            section.text(_cards),
            controls(
                knob(section, "subjects", "Subjects", 1),
                knob(section, "readings", "Readings of each", 1),
                section.switch("allow_for_subjects", "Allow for the subjects"),
                section.changing_menu("confidence_level", "Confidence", lambda: levels),
            ),
            section.plot(_scene, height=HEIGHT, width=None),
        ]


@lru_cache(maxsize=8)
def _studies(subjects: int, readings: int, allowed: bool, level: float, seed: int) -> Floats:
    table = replicated_comparison(STUDIES * subjects, readings, offset=-TRUE_BIAS, rng=seed)
    xs, ys = (table[name].to_numpy().reshape(STUDIES, -1) for name in table.columns[-2:])
    known = Subjects(np.arange(subjects).repeat(readings)) if allowed else None
    # The interval of the bias is the same whichever is chosen for the limits; this is the quickest.
    biases = (
        estimate_bland_altman(
            Pairs(x, y, subjects=known), interval="approximate", confidence_level=level
        ).bias
        for x, y in zip(xs, ys, strict=True)
    )
    return frozen(np.array([(bias.value, *bias.interval) for bias in biases]).T)


def _cards(lesson: IntervalLesson) -> list[Block]:
    _, low, high = lesson.intervals()
    missed, promised = int(lesson.misses().sum()), (1 - lesson.confidence_level) * STUDIES
    # Chance alone rarely adds more than three of its standard deviations.
    too_many = missed > promised + 3 * (promised * lesson.confidence_level) ** 0.5
    return [
        Card(
            "Intervals that miss",
            f"{missed} of {STUDIES}",
            f"{promised:.3g} are expected",
            "bad" if too_many else "plain",
        ),
        Card("Average width", f"{(high - low).mean():.1f}", "of the interval for the bias"),
    ]


def _scene(lesson: IntervalLesson) -> Scene:
    (values, low, high), missed = lesson.intervals(), lesson.misses()
    x, study = Axis("Study", 0, STUDIES + 1), np.arange(1.0, STUDIES + 1)
    layers: list[Layer] = [
        Line("truth", ends(x), np.full(2, TRUE_BIAS), GREY, 1.5, legend="true bias")
    ]
    for name, part, color, shape in (
        ("holds it", ~missed, BLUE, "circle"),
        ("misses", missed, VERMILION, "diamond"),
    ):
        places, heights = np.array([study, study]).T[part], np.array([low, high]).T[part]
        layers.append(Line(f"{name} bars", joined(*places), joined(*heights), color, 1.5))
        layers.append(Points(name, study[part], values[part], color, 22, shape, True, 1, name))
    title = f"The {percent_text(lesson.confidence_level)} interval for the bias in each study"
    return Scene(
        title, x, Axis("reference − new method", TRUE_BIAS - 8, TRUE_BIAS + 8), tuple(layers)
    )
