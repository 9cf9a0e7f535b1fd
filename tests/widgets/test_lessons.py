import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets import lessons
from ccc_widgets.state.traits import Choice, Number
from tests import direct
from tests.widgets.screen import control, open_widgets, text


@pytest.mark.parametrize("name", lessons.__all__)
def test_a_lesson_is_seeded_works_at_every_extreme_and_resets(name):
    before = open_widgets()
    lesson, twin = getattr(lessons, name)(), getattr(lessons, name)()
    start = text(lesson)
    assert start == text(twin)
    assert "Simulated data" in start
    for end in (0, -1):
        for trait_name, trait in lesson.traits().items():
            if isinstance(trait, Number | Choice):
                values = trait.choices if isinstance(trait, Choice) else (trait.low, trait.high)
                setattr(lesson, trait_name, values[end])
                assert " nan" not in text(lesson)
    lesson.seed += 1
    assert text(lesson) != start
    control(lesson, "Reset").click()
    assert text(lesson) == start
    lesson.close()
    twin.close()
    assert open_widgets() == before


def test_the_known_truth_is_what_a_large_sample_gives():
    options = {"spread": 20, "offset": -9, "scale": 0.7, "noise": 6}
    x, y = cw.samples.method_comparison(500_000, **options).to_numpy().T
    truth = cw.samples.true_concordance(**options)
    assert truth["lin"] == pytest.approx(direct.lin(x, y), abs=0.002)
    assert truth["pearson"] == pytest.approx(np.corrcoef(x, y)[0, 1], abs=0.002)


def test_the_game_keeps_a_running_score_and_hides_the_answer(opened):
    game = opened(lessons.GuessingGame())
    answers = []
    for off in (0, 0.1):
        answers.append(round(direct.lin(game.pairs.x, game.pairs.y), 2))
        assert "The CCC is" not in text(game)
        game.guess = abs(answers[-1] - off)
        game.check()
        game.check()
        assert f"The CCC is {answers[-1]:.2f}" in text(game)
        control(game, "Next plot").click()
    assert answers[0] != answers[1]
    assert "Round 3 simulated data Score 160 of 200 possible" in text(game)
    game.reset()
    assert game.scores == ()
