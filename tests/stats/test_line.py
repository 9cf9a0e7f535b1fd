import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from ccc_widgets import DataError, NotEstimable, fit_line
from ccc_widgets.stats.line import LINE_METHODS
from ccc_widgets.stats.lines import deming
from ccc_widgets.stats.lines.inversions import count_inversions, list_inversions
from tests.shapes import SHAPES, simulate
from tests.stats.comparison_samples import B, Z, proportional_errors, triple

each_method = pytest.mark.parametrize("method", LINE_METHODS)


def listed_passing_bablok(x, y):
    """The slope and its bounds as the 1983 paper defines them, from every slope."""
    n, (i, j) = len(x), np.triu_indices(len(x), 1)
    run, rise = x[j] - x[i], y[j] - y[i]
    keep = rise != -run
    slopes = np.sort(np.divide(rise, run, out=np.full(len(i), np.inf), where=run != 0)[keep])
    reach = round(Z * np.sqrt(n * (n - 1) * (2 * n + 5) / 18))
    twice = len(slopes) - 1 + 2 * (slopes < -1).sum() + np.array([0, -reach, reach])
    return (slopes[twice // 2] + slopes[(twice + 1) // 2]) / 2


def rank_slope(x, y):
    return triple(fit_line(x, y, method="passing_bablok").slope)


@pytest.mark.parametrize("n", [40, 700])
@pytest.mark.parametrize("shape", SHAPES)
def test_passing_bablok_equals_the_listed_slopes(shape, n):
    x, y = simulate(shape, n)
    if shape in ("many ties", "finely rounded"):  # The listing needs exact ties.
        expected = listed_passing_bablok(np.round(x * 1e5), np.round(y * 1e5))
    elif shape in ("large offset", "jittered ties"):
        x, y = (np.round(v * 2**16) / 2**16 for v in (x, y))
        expected = listed_passing_bablok(x, y)
    else:
        expected = listed_passing_bablok(x, y)
    assert_allclose(rank_slope(x, y), expected, rtol=1e-11)


@pytest.mark.parametrize("seed", range(12))
def test_passing_bablok_on_lattices_in_any_units_and_order(seed):
    rng = np.random.default_rng(seed)
    level = rng.uniform(0, [6, 30, 500][seed % 3], 400)
    x, y = np.round(np.outer([1, 0.4 + seed / 8], level) + rng.normal(0, 0.7, (2, 400)))
    expected, order = listed_passing_bablok(x, y), rng.permutation(400)
    assert_allclose(rank_slope(x[order] / 100, y[order] / 100), expected, rtol=1e-10)
    assert_allclose(rank_slope(x, -y), -expected[[0, 2, 1]], rtol=1e-10)


@pytest.mark.parametrize("slope", [0, 1, 1.05, -3])
def test_passing_bablok_when_all_slopes_are_equal(slope):
    x = np.random.default_rng(0).normal(size=3000)
    assert_allclose(rank_slope(x, slope * x + 2), slope, rtol=1e-10)


@pytest.mark.parametrize("n", [1, 15, 16, 17, 100, 257])
def test_inversions(n):
    permutation = np.random.default_rng(n).permutation(n)
    expected = np.argwhere(np.triu(permutation[:, None] > permutation))
    assert count_inversions(permutation) == len(expected)
    assert sorted(zip(*list_inversions(permutation), strict=True)) == list(map(tuple, expected))


def test_inversions_of_many_places_are_each_listed_once():
    n = 25_000
    permutation = np.argsort(np.arange(n) + np.random.default_rng(0).standard_cauchy(n))
    expected = round((1 - stats.kendalltau(np.arange(n), permutation).statistic) * n * (n - 1) / 4)
    i, j = list_inversions(permutation)
    assert ((i < j) & (permutation[i] > permutation[j])).all()
    assert len(np.unique(i * n + j)) == len(i) == count_inversions(permutation) == expected


def test_passing_bablok_on_five_pairs():
    fit = fit_line(*B, method="passing_bablok")
    assert (fit.slope.value, fit.intercept.value, fit.bias_at(25).value) == (1, 1, 1)
    tied = np.array([10.0, 20, 20, 40, 50]), np.array(B[1], float)
    assert rank_slope(*tied)[0] == listed_passing_bablok(*tied)[0]
    assert rank_slope([1, 2, 3], [1, 2, 4]) == [1.5, -np.inf, np.inf]


def test_passing_bablok_heights_allow_for_the_median():
    x, y = proportional_errors(60)
    full, classic = (
        fit_line(x, y, method="passing_bablok", classic_intercept=c) for c in (False, True)
    )
    residuals = y - full.slope.value * x
    low = stats.quantile_test(residuals).confidence_interval().low
    value = np.median(residuals)
    sides, gaps = np.sign(residuals - value), np.round(residuals[:, None] - residuals, 10)
    influence = (np.sign(x[:, None] - x) * np.sign(gaps)).sum(axis=1)
    correlation = sides @ influence / np.sqrt(60 * 60 * 59 * 125 / 18)
    a, b = value - low, value - classic.intercept.low
    assert correlation > 0.1
    assert_allclose(full.intercept.low, value - np.sqrt(a * a + b * b - 2 * correlation * a * b))


def test_passing_bablok_warns_of_coarse_rounding():
    x, y = proportional_errors(100)
    assert fit_line(x, y, method="passing_bablok").notes == ()
    assert "are tied" in fit_line(*np.round([x, y], -1), method="passing_bablok").notes[0]


def test_deming_slopes():
    assert_allclose(triple(fit_line(B[0], 3 * np.array(B[0]), method="deming").slope), 3)
    for ratio, slope in ((0.25, 0.866), (4, 1.154)):
        fit = fit_line([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], method="deming", error_ratio=ratio)
        assert fit.slope.value == pytest.approx(slope, abs=1e-3)


def test_the_linearised_weighted_jackknife_is_close_to_refitting(monkeypatch):
    x, y = proportional_errors(600, cv=0.2)
    levels, margins = np.array([0.0, 30, 100]), []
    for cells in (deming._REFIT_CELLS, 10**6):
        monkeypatch.setattr(deming, "_REFIT_CELLS", cells)
        fit = fit_line(x, y, method="weighted_deming")
        margins.append(fit.band(levels)[1] - fit.predict(levels))
    assert_allclose(*margins, rtol=1e-3)


@each_method
@pytest.mark.parametrize("gain", [1e-90, 1e-12, 1e12, 1e90])
def test_lines_hold_in_any_units(method, gain):
    x, y = proportional_errors(150)
    plain, scaled = fit_line(x, y, method=method), fit_line(x * gain, y * gain, method=method)
    assert_allclose(triple(scaled.slope), triple(plain.slope), rtol=1e-9)
    assert_allclose(np.divide(triple(scaled.bias_at(50 * gain)), gain), triple(plain.bias_at(50)))


@pytest.mark.parametrize("method", ["ols", "deming", "passing_bablok"])
def test_lines_hold_under_an_offset(method):
    x, y = np.round(proportional_errors(150))
    plain, moved = fit_line(x, y, method=method), fit_line(x + 1e9, y + 1e9, method=method)
    assert_allclose(triple(moved.slope), triple(plain.slope), rtol=1e-9)
    assert_allclose(triple(moved.bias_at(1e9 + 50)), triple(plain.bias_at(50)), atol=1e-6)


@each_method
def test_costly_intervals_wait_until_read(method):
    fit = fit_line(*proportional_errors(30), method=method)
    assert fit.pending == fit.slope.pending == fit.bias_at(1).pending == (method != "ols")
    fit.band(np.zeros(1))
    assert not fit.pending
    assert not fit.bias_at(1).pending
    assert repr(pickle.loads(pickle.dumps(fit))) == repr(fit)


@each_method
def test_a_constant_x_has_no_line(method):
    with pytest.raises(NotEstimable, match="x is constant"):
        fit_line([30] * 5, B[1], method=method)


def test_lines_that_do_not_exist_say_why():
    with pytest.raises(NotEstimable, match="uncorrelated"):
        fit_line([-2, -1, 0, 1, 2], [2, -1, -2, -1, 2], method="deming")
    with pytest.raises(NotEstimable, match="negative in row 1"):
        fit_line([1, 0, 3], [1, 2, 3], method="weighted_deming")
    with pytest.raises(NotEstimable, match="vertical"):
        fit_line([1, 1, 1, 1, 2], [1, 2, 3, 4, 5], method="passing_bablok")
    with pytest.raises(DataError, match="error_ratio"):
        fit_line(*B, error_ratio=0)
