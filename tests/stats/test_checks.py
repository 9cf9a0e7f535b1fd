import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from ccc_widgets import NotEstimable, check_assumptions, check_linearity
from ccc_widgets.stats.checks.shape import estimate_shape
from ccc_widgets.stats.pairs import Pairs
from tests.stats.comparison_samples import B, even_errors, jackknife_error, proportional_errors


def flagged(x, y, **options):
    return [c.key for c in check_assumptions(x, y, **options).checks if c.flagged]


def test_sound_data_are_seldom_flagged():
    samples = [even_errors(50, seed=seed) for seed in range(300)]
    flags = [
        [c.flagged for c in (*check_assumptions(x, y).checks, check_linearity(x, y))]
        for x, y in samples
    ]
    assert np.mean(flags, axis=0).max() < 0.08


def test_proportional_bias_is_flagged_and_the_ratio_scale_removes_it():
    x = pd.Series(np.linspace(10, 100, 30), name="old")
    y = (1.05 * x).rename("new")
    check = check_assumptions(x, y).proportional_bias
    assert flagged(x, y)[0] == "proportional_bias"
    assert "old − new goes from −0.5000 at the lowest level to −5.000" in check.finding
    assert "ratio scale" in check.next_step
    assert f"[flagged] {check}" in repr(check_assumptions(x, y))
    assert flagged(x, y, scale="ratio") == flagged(x, y, scale="percent") == []
    assert flagged(x, x + 0.1) == []


def test_growing_spread_is_flagged_on_the_absolute_scale_only():
    x, y = proportional_errors(200)
    assert "more widely" in check_assumptions(x, y).changing_spread.finding
    assert "changing_spread" in flagged(x, y)
    assert flagged(x, y, scale="ratio") == []


@pytest.mark.parametrize("n", [100, 6000])
def test_skewed_differences_are_flagged(n):
    d = np.random.default_rng(0).exponential(size=n)
    check = check_assumptions(np.arange(n) + d, np.arange(n)).non_normality
    assert check.flagged
    assert "toward high values" in check.finding
    assert "percentile" in check.next_step


def test_trivial_effects_in_large_samples_are_not_flagged():
    rng, level = np.random.default_rng(0), np.linspace(-1, 1, 300_000)
    d = 0.05 * level + 0.05 * level**2 + (1 + 0.03 * level) * rng.standard_t(30, len(level))
    x, y = 100 * level + d / 2, 100 * level - d / 2
    for check in (*check_assumptions(x, y).checks, check_linearity(x, y)):
        assert check.p_value < 0.001
        assert not check.flagged
        assert "too slightly to matter" in check.finding


def test_the_trend_is_tested_by_a_jackknife_over_subjects():
    x, y = even_errors(60)
    subject = np.arange(60) // 3

    def slope(keep):
        return np.polyfit((x + y)[keep], (x - y)[keep], 1)[0]

    expected = 2 * stats.t.sf(abs(slope(subject >= 0)) / jackknife_error(slope, subject), 18)
    assert_allclose(check_assumptions(x, y, subject=subject).proportional_bias.p_value, expected)


def test_what_cannot_be_checked_says_so():
    assert {c.status for c in check_assumptions([1, 2, 3], [1, 2, 4]).checks} == {"not checked"}
    assert "same level" in check_assumptions(B[0], B[0][::-1]).proportional_bias.finding
    assert "y is constant" in check_linearity(B[0], [30] * 5).finding
    assert "two levels" in check_linearity([1, 1, 1, 2, 2, 2], [1, 2, 3, 5, 6, 8]).finding


@pytest.mark.parametrize("gain", [1, -2, 1e-12])
def test_curvature(gain):
    x, y = even_errors(60)
    assert not check_linearity(x, gain * y).flagged
    assert not check_linearity(x, gain * x).flagged
    bent = check_linearity(x, gain * (y - y**2 / 400))
    assert bent.flagged
    assert ("downward" if gain > 0 else "upward") in bent.finding


def test_the_plots_of_a_large_sample_are_small_and_keep_the_extremes():
    x, y = even_errors(100_000)
    shape = estimate_shape(Pairs.of(x, y))
    assert len(shape.counts) <= 60
    assert len(shape.observed) <= 400
    assert (shape.counts == np.histogram(x - y, shape.edges)[0]).all()
    assert list(shape.observed[[0, -1]]) == [(x - y).min(), (x - y).max()]
    assert_allclose(shape.observed[100:-100], shape.expected[100:-100], atol=0.05)
    assert_allclose(shape.curve_counts.max(), shape.counts.max(), rtol=0.05)


def test_rounded_differences_fall_in_the_middle_of_bins():
    x, y = np.round(even_errors(2000, sd=0.2), 1)
    shape = estimate_shape(Pairs.of(x, y))
    assert list(shape.counts) == list(np.bincount(np.round((x - y - min(x - y)) * 10).astype(int)))
    with pytest.raises(NotEstimable, match="all equal"):
        estimate_shape(Pairs.of(x, x + 0.1))
