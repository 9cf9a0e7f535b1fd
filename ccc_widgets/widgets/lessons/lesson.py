"""What every lesson has: a seeded simulated sample, a new sample on request, and a reset."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.scene import Block, Frame, Scene, Sentence
from ccc_widgets.state.base import State
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import number_text
from ccc_widgets.stats.estimate import UNIT_ENDS
from ccc_widgets.views.bland_altman_plot import bland_altman_plot
from ccc_widgets.views.concordance_plot import concordance_plot
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.section import Section, controls

HEIGHT = 330


class Lesson(State, Dashboard):
    """Every control is a trait, and any trait can be given as a keyword.

    `pairs` holds the sample, and is described by the same views as the explorer's data.
    """

    FRAMES: ClassVar[dict[str, Frame]] = {}
    """Axes that stand still, so that it is the points that are seen to move."""
    RESAMPLES = True
    """Whether a new sample is offered at any time."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._start = self.settings()
        self._pairs: tuple[dict[str, Any], PairState] | None = None
        section = Section(self)
        self.lay_out([*self.build(section), controls(*self.footer(section))], [section.redraw])

    def build(self, section: Section) -> list[w.Widget]:
        """The lesson's controls and displays."""
        raise NotImplementedError

    def simulate(self) -> pd.DataFrame:
        """The sample for the present settings. Its last two columns are x and y."""
        raise NotImplementedError

    def analysis_options(self) -> dict[str, Any]:
        """Traits of `pairs` that the lesson sets."""
        return {}

    @property
    def pairs(self) -> PairState:
        settings = self.settings()
        if self._pairs is None or self._pairs[0] != settings:
            table, options = self.simulate(), self.analysis_options()
            state = PairState(*table.columns[-2:], data=table, **options)
            state.zoom = self.frames()
            self._pairs = settings, state
        return self._pairs[1]

    def frames(self) -> dict[str, Frame]:
        return self.FRAMES

    def new_sample(self) -> None:
        self.seed += 1

    def reset(self) -> None:
        """Go back to how the lesson opened."""
        with self.hold_trait_notifications():
            for name in {**self.settings(), **self._start}:
                setattr(self, name, self._start.get(name, self.trait_defaults(name)))

    def footer(self, section: Section) -> list[w.Widget]:
        again = [section.button("New sample", self.new_sample)] if self.RESAMPLES else []
        source = section.text(lambda _: [Sentence(f"Simulated data, seed {self.seed}.", "quiet")])
        return [*again, section.button("Reset", self.reset), source]

    def concordance_figure(self, section: Section, *, fit: bool = False) -> w.Widget:
        def view(_: object) -> Scene:
            scene = concordance_plot(self.pairs)
            layers = tuple(layer for layer in scene.layers if fit or "fit" not in layer.name)
            return replace(scene, layers=layers)

        return section.plot(view, height=HEIGHT, square=True)

    def difference_figure(self, section: Section) -> w.Widget:
        return section.plot(lambda _: bland_altman_plot(self.pairs), height=HEIGHT, width=380)

    def about_pairs(
        self, section: Section, view: Callable[[PairState], Sequence[Block]]
    ) -> w.Widget:
        return section.text(lambda _: view(self.pairs))

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.settings().items())})"
        )


def knob(section: Section, name: str, label: str, step: float, digits: int = 0) -> w.Widget:
    """A slider with room for its words."""
    return section.slider(
        name,
        label,
        step,
        readout_format=f".{digits}f",
        layout={"width": "370px"},
        style={"description_width": "130px"},
    )


def two_digits(coefficient: float) -> str:
    return number_text(coefficient, 2, UNIT_ENDS)
