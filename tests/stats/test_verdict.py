import numpy as np
import pytest
from numpy.testing import assert_allclose

from ccc_widgets import AcceptanceLimits, DataError, bland_altman, judge_agreement
from ccc_widgets.stats.limits.scales import plotted_points
from ccc_widgets.stats.pairs import Pairs
from tests.stats.comparison_samples import B, even_errors, proportional_errors

BOTH = AcceptanceLimits(absolute=4, percent=20)


@pytest.mark.parametrize("against", ["mean", "reference"])
@pytest.mark.parametrize("scale", ["absolute", "percent", "ratio"])
@pytest.mark.parametrize(
    "limits", [BOTH, AcceptanceLimits(absolute=4), AcceptanceLimits(percent=20)], ids=str
)
def test_the_same_pairs_are_inside_on_every_plot(limits, scale, against):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(0.1, 40, (2, 4000))
    if scale != "ratio":
        x, y = np.array([x, y]) * rng.choice([-1, 1], 4000)
    inside = abs(x - y) <= np.maximum(
        limits.absolute or 0, (limits.percent or 0) * abs(x + y) / 200
    )
    levels, heights = plotted_points(Pairs.of(x, y), scale=scale, against=against)
    low, high = limits.allowed(levels, scale=scale, against=against)
    assert (inside == ((low <= heights) & (heights <= high))).all()
    low, high = limits.allowed_y(x)
    assert (inside == ((low <= y) & (y <= high))).all()


@pytest.mark.parametrize("against", ["mean", "reference"])
def test_the_grid_holds_every_corner(against):
    grid, fine = BOTH.grid(-33, 47, against), np.linspace(-33, 47, 5001)
    for coarse, exact in zip(
        *(BOTH.allowed(v, against=against) for v in (grid, fine)), strict=True
    ):
        assert_allclose(np.interp(fine, grid, coarse), exact)


@pytest.mark.parametrize("given", [{}, {"absolute": 0}, {"percent": 200}, {"absolute": "5"}])
def test_bad_limits_are_refused(given):
    with pytest.raises(DataError, match=r"absolute|percent"):
        AcceptanceLimits(**given)


def test_bad_arguments_are_refused():
    with pytest.raises(DataError, match="acceptance must be"):
        judge_agreement(*B, 5)
    with pytest.raises(DataError, match="got 'scales'"):
        judge_agreement(*B, BOTH, scales="ratio")


def test_the_outcome_turns_at_the_confidence_bounds():
    x, y = even_errors(60, bias=1)
    inner, outer = bland_altman(x, y).upper.interval
    outcomes = [
        judge_agreement(x, y, AcceptanceLimits(absolute=limit)).outcome
        for limit in (inner - 1e-6, inner + 1e-6, outer - 1e-6, outer + 1e-6)
    ]
    assert outcomes == ["not acceptable", "inconclusive", "inconclusive", "acceptable"]


def test_a_percentage_must_hold_at_the_lowest_levels():
    x, y = even_errors(300)
    verdict = judge_agreement(x, y, AcceptanceLimits(percent=5))
    assert verdict.outcome == "not acceptable"
    assert "at levels of 10." in verdict.reason
    assert verdict.n_outside == np.sum(abs(x - y) > 0.025 * (x + y))
    assert judge_agreement(x, y, AcceptanceLimits(absolute=3, percent=5)).outcome == "acceptable"


def test_limits_on_the_wrong_scale_do_not_condemn_a_good_method():
    x, y, limits = *proportional_errors(300), AcceptanceLimits(percent=20)
    assert "do not confirm" in judge_agreement(x, y, limits).reason
    for options in ({"scale": "percent"}, {"scale": "ratio", "against": "reference"}):
        assert judge_agreement(x, y, limits, **options).outcome == "acceptable"


def test_limits_on_the_wrong_scale_do_not_pass_a_bad_method():
    x, y, limits = *proportional_errors(1000), AcceptanceLimits(absolute=9.5)
    verdict = judge_agreement(x, y, limits)
    assert verdict.outcome == "inconclusive"
    assert "too many pairs at high levels" in verdict.reason
    assert judge_agreement(x, y, limits, limits="regression").outcome == "not acceptable"


def test_percentiles_of_few_pairs_cannot_pass():
    verdict = judge_agreement(*even_errors(30), AcceptanceLimits(absolute=99), limits="percentile")
    assert verdict.outcome == "inconclusive"
    assert "More pairs may settle it" in repr(verdict)
