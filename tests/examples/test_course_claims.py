"""Every number in a lesson's text is one that its widget gives at the settings that it names."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets import lessons
from ccc_widgets.widgets.lessons import game
from tests.widgets.screen import text

COURSE = Path(__file__).parents[2] / "examples/course"
# List markers, links and the names of standard levels claim nothing.
NO_CLAIM = r"^\s*\d\. |\]\(.*?\)|\b9[05]%"


def at(kind, **settings):
    lesson = kind(**settings)
    lesson.shown = text(lesson)
    lesson.close()
    return lesson


def limits(lesson):
    return cw.bland_altman(lesson.pairs.x, lesson.pairs.y, scale=lesson.pairs.scale)


def correlation():
    start, shifted, scaled, noisy = (
        at(lessons.CorrelationLesson, **settings).pairs.result
        for settings in ({}, {"offset": 20}, {"scale": 0.5}, {"noise": 15})
    )
    assert shifted.pearson.value == pytest.approx(start.pearson.value)
    assert noisy.cb.value > 0.99
    return [
        "**Offset** to 20",
        f"stays at {shifted.pearson:.2f}. CCC falls from {start.lin:.2f} to {shifted.lin:.2f}",
        "**Scale** to 0.5",
        f"r is still {scaled.pearson:.2f}, but CCC is {scaled.lin:.2f}",
        "**Noise** to 15",
        f"r falls to {noisy.pearson:.2f} while Cb stays above 0.99",
    ]


def spread():
    narrow, wide = at(lessons.RangeLesson), at(lessons.RangeLesson, spread=50)
    low, high = narrow.pairs.result, wide.pairs.result
    claims = ["up to 50", f"{low.lin:.2f} ({low.strength}) to {high.lin:.3f} ({high.strength})"]
    for lesson in (narrow, wide):
        claims.append(f"stay at {limits(lesson).lower:.1f} to {limits(lesson).upper:.1f}")
        claims.append(f"stays at {cw.tdi(lesson.pairs.x, lesson.pairs.y):.1f}")
    return claims


def outliers():
    good, spoilt, unrelated, faked = (
        at(lessons.OutlierLesson, scenario=scenario, point_x=x, point_y=y).coefficients()
        for scenario, x, y in (
            ("agree", 50, 50),
            ("agree", 150, 20),
            ("unrelated", 50, 50),
            ("unrelated", 200, 200),
        )
    )
    at_two = at(lessons.OutlierLesson, delta=2)
    assert at_two.coefficients()["king"] == pytest.approx(at_two.pairs.result.lin.value)
    normal = (
        cw.samples.method_comparison(400_000, spread=3, noise=1, offset=0, scale=1).to_numpy().T
    )
    return [
        "At δ = 2 it is Lin's; at δ = 1",
        "belong to δ = 2 only",
        "x = 150, y = 20",
        "x = 200, y = 200",
        f"Lin's is {good['lin']:.2f} and King's is {good['king']:.2f}",
        f"Lin's {cw.lin_ccc(*normal):.2f} matches King's {cw.king_ccc(*normal):.2f} at δ = 1",
        "falls to {lin:.2f}, and King's only to {king:.2f}. "
        "MCD hardly moves: it is {mcd:.2f}".format(**spoilt),
        f"jumps from {unrelated['lin']:.2f} to {faked['lin']:.2f}",
        f"fooled, at {faked['king']:.2f}. MCD, at {faked['mcd']:.2f}",
    ]


def differences():
    def many(**settings):
        return at(lessons.BlandAltmanLesson, n=500, **settings)

    few, ratios = at(lessons.BlandAltmanLesson), many(fanning=1, scale="ratio")
    assert "goes from" in many(proportional_bias=15).shown
    assert "more widely" in many(fanning=1).shown
    assert "widely" not in ratios.shown
    assert "goes from" in many(noise=12, against="reference").shown
    assert "goes from" not in many(noise=12).shown
    wide, narrow = (np.ptp(limits(lesson).upper.interval) for lesson in (few, many()))
    return [
        "**Pairs** to 500",
        "bias** to 15",
        "**Fanning** to 1",
        "**Noise** to 12",
        f"from {wide:.1f} units wide to {narrow:.1f}",
        f"±{1.96 * few.noise * 2**0.5:.1f}",
        f"from {limits(ratios).lower:.2f} to {limits(ratios).upper:.2f}",
    ]


def intervals():
    start, large, naive, allowed = (
        at(lessons.IntervalLesson, **settings)
        for settings in (
            {},
            {"subjects": 80},
            {"readings": 10},
            {"readings": 10, "allow_for_subjects": True},
        )
    )
    usual = np.mean([at(lessons.IntervalLesson, seed=seed).misses().sum() for seed in range(30)])
    wide, narrow = (np.diff(lesson.intervals()[1:], axis=0).mean() for lesson in (start, large))
    return [
        "**Subjects** to 80",
        "each** to 10",
        f"About {usual:.0f} in 100",
        f"have {start.misses().sum()} misses",
        f"from {wide:.1f} units wide to {narrow:.1f}",
        f"Far more: {naive.misses().sum()} of 100",
        f"and {allowed.misses().sum()} of 100",
    ]


def tails():
    a, b, c, d = (
        at(lessons.TailsLesson, copula=copula, marginal=marginal).model
        for marginal in ("normal", "lognormal")
        for copula in ("clayton", "gumbel")
    )
    return [
        f"tau at {a.tau:.2f}",
        f"a little: {a.ccc:.2f} against {b.ccc:.2f}",
        f"CCC is {c.ccc:.2f} against Gumbel's {d.ccc:.2f}",
        f"TDI is {c.tdi():.0f} against {d.tdi():.0f}",
    ]


def decision():
    strict, middle, lax = (at(lessons.DecisionLesson, acceptable=mmhg) for mmhg in (10, 34, 40))
    assert "Not acceptable." in strict.shown
    assert "Inconclusive. The limits of agreement are within" in middle.shown
    assert "Acceptable." in lax.shown
    ols, deming = at(lessons.RegressionLesson, reference_noise=20).lines()
    return [
        f"a CCC of {strict.pairs.result.lin:.2f}",
        f"that is {strict.pairs.result.strength}",
        f"it is {lax.pairs.result.lin:.2f} throughout",
        "that 10 mmHg",
        "accept 34 mmHg? And 40 mmHg?",
        "At 34 mmHg the verdict is inconclusive",
        "At 40 mmHg it is acceptable",
        f"are {limits(strict).lower:.0f} to {limits(strict).upper:.0f} mmHg",
        "error** to 20",
        f"sinks to {ols.slope:.2f}",
        f"Deming's slope is {deming.slope:.2f}",
    ]


def guessing():
    return [
        f"earns {game.BEST} points, and each 0.01 that you are off costs {game.LOST_PER_HUNDREDTH}"
    ]


CLAIMS = {
    "1-correlation": correlation,
    "2-range": spread,
    "3-outliers": outliers,
    "4-bland-altman": differences,
    "5-intervals": intervals,
    "6-tails": tails,
    "7-good-enough": decision,
    "game": guessing,
}


def prose_of(name):
    cells = nbformat.read(COURSE / f"{name}.ipynb", 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("name", sorted({path.stem for path in COURSE.glob("*.ipynb")} - {"index"}))
def test_the_text_claims_only_what_the_lesson_shows(name):
    prose = " ".join(re.sub(NO_CLAIM, "", prose_of(name), flags=re.M).replace("−", "-").split())
    unchecked = prose
    for claim in CLAIMS[name]():
        assert claim in prose
        unchecked = unchecked.replace(claim, "")
    assert re.findall(r".{0,20}\d.{0,20}", unchecked) == []


def test_the_index_lists_every_lesson_and_its_minutes_add_up():
    rows = re.findall(r"\((\S+)\.ipynb\) \| (\d+) \|", prose_of("index"))
    assert [name for name, _ in rows] == list(CLAIMS)
    assert f"in {sum(int(minutes) for _, minutes in rows)} minutes" in prose_of("index")
