"""Guess the CCC."""

from typing import ClassVar

import ipywidgets as w
import numpy as np
import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.scene import Block, Card, Frame, Sentence, Tone
from ccc_widgets.state.traits import Number
from ccc_widgets.views.coefficients import coefficient_finding
from ccc_widgets.widgets.lessons.lesson import Lesson, knob, two_digits
from ccc_widgets.widgets.section import Section, column, controls, side_by_side

BEST = 100
LOST_PER_HUNDREDTH = 4


class GuessingGame(Lesson):
    """A scatter plot to guess the CCC of, with a running score."""

    FRAMES: ClassVar[dict[str, Frame]] = {"concordance": (0, 200, 0, 200)}
    RESAMPLES = False

    guess = Number(0.5, 0, 1, "The player's guess.")
    scores: tuple[int, ...] = ()
    """The points of each finished round."""
    _checked: float | None = None

    def simulate(self) -> pd.DataFrame:
        rng = np.random.default_rng([self.seed, self.round_number])
        faults = rng.random(2) < 0.5
        offset, stretch = faults * rng.uniform(-1, 1, 2) * (35, 0.6)
        noise = 1 + 19 * rng.random() ** 1.3
        return method_comparison(
            80, spread=20, offset=offset, scale=1 + stretch, noise=noise, rng=rng
        )

    @property
    def round_number(self) -> int:
        return len(self.scores) + (self._checked is None)

    def check(self) -> None:
        """Score the guess. A round is scored only once."""
        with self.batch():
            if self._checked is None:
                miss = abs(round(100 * self.guess) - round(100 * self.pairs.result.lin.value))
                self.scores += (max(BEST - LOST_PER_HUNDREDTH * miss, 0),)
                self._checked = self.guess

    def new_sample(self) -> None:
        """Go on to the next plot."""
        with self.batch():
            self._checked, self._pairs = None, None

    def reset(self) -> None:
        with self.batch():
            super().reset()
            self.scores = ()
            self.new_sample()

    def build(self, section: Section) -> list[w.Widget]:
        def open_round() -> bool:
            return self._checked is None

        play = column(
            section.only(knob(section, "guess", "Your guess", 0.01, 2), open_round),
            section.text(_answer),
            controls(
                section.button("Check", self.check, open_round, button_style="primary"),
                section.button(
                    "Next plot", self.new_sample, lambda: not open_round(), button_style="primary"
                ),
            ),
            basis=350,
        )
        return [section.text(_score), side_by_side(self.concordance_figure(section), play)]


def _score(game: GuessingGame) -> list[Block]:
    possible = f"of {BEST * len(game.scores)} possible"
    return [
        Card("Round", str(game.round_number), "simulated data"),
        Card("Score", str(sum(game.scores)), possible),
    ]


def _answer(game: GuessingGame) -> list[Block]:
    if game._checked is None:
        return [Sentence("How close are the points to the dashed line, for their spread?", "quiet")]
    result = game.pairs.result
    parts = f"r = {two_digits(result.pearson.value)} and Cb = {two_digits(result.cb.value)}"
    text = f"You guessed {game._checked:.2f}: {game.scores[-1]} points. Here {parts}."
    tone: Tone = "good" if game.scores[-1] >= 0.8 * BEST else "warning"
    return [
        Sentence(text, tone, f"The CCC is {two_digits(result.lin.value)}."),
        *coefficient_finding(game.pairs),
    ]
