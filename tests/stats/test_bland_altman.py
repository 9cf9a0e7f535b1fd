import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from ccc_widgets import DataError, NotEstimable, bland_altman, bland_altman_sample_size
from ccc_widgets.stats.limits.models import exact_factor
from ccc_widgets.stats.limits.scales import plotted_points
from ccc_widgets.stats.pairs import Pairs
from tests.stats.comparison_samples import B, Z, even_errors, proportional_errors, triple

each_model = pytest.mark.parametrize("limits", ["normal", "regression", "percentile"])


@pytest.mark.parametrize(("gain", "offset"), [(1, 0), (1e-12, 0), (1e12, 0), (1, 1e9)])
def test_five_pairs_in_any_units(gain, offset):
    result = bland_altman(*(np.array(B) * gain + offset))
    values = [result.bias.value, result.lower.value, result.upper.value]
    assert_allclose(values, np.array([-1, -3.771808, 1.771808]) * gain, rtol=1e-6)


def test_unsigned_integers_do_not_wrap_and_a_missing_pair_is_counted():
    assert bland_altman(*np.array(B, np.uint8)).bias.value == -1
    result = bland_altman([*B[0], None], [*B[1], 3])
    assert (result.bias.value, result.n, result.n_dropped) == (-1, 5, 1)


@each_model
def test_identical_methods_have_limits_of_zero(limits):
    result = bland_altman(B[0], B[0], limits=limits)
    assert result.bias.value == result.lower.value == result.upper.value == 0


@pytest.mark.parametrize("n", [10**6, 5 * 10**7])
def test_the_exact_factor_meets_its_large_sample_form(n):
    error = np.sqrt((1 + Z * Z / 2) / n)
    assert_allclose([(exact_factor(n, p) - Z) / error for p in (0.025, 0.975)], [-Z, Z], rtol=2e-3)


def test_a_ratio_is_shown_as_a_ratio_in_plot_and_table():
    x, y = pd.Series(B[0], name="old"), pd.Series(1.05 * np.array(B[0]), name="new")
    result = bland_altman(x, y, scale="ratio", against="reference")
    levels, heights = plotted_points(Pairs.of(x, y), scale="ratio", against="reference")
    assert_allclose(levels, x)
    assert_allclose([*heights, *np.ravel(result.curves(levels)), result.bias.value], 1 / 1.05)
    assert (result.difference_title, result.level_title) == ("old / new", "old")
    assert result.no_difference == 1


def test_percentages_are_of_the_mean():
    x, y = np.array(B)
    percents = 200 * (x - y) / (x + y)
    result = bland_altman(x, y, scale="percent")
    assert_allclose(result.upper.value, percents.mean() + Z * percents.std(ddof=1))


@pytest.mark.parametrize(("scale", "rows"), [("ratio", "rows b, d"), ("percent", "row d")])
def test_values_that_a_scale_cannot_take_are_named(scale, rows):
    x = pd.Series([1, 0, None, -2, 5], list("abcde"))
    with pytest.raises(NotEstimable, match=rf"in {rows}\. Use the absolute"):
        bland_altman(x, [1, 2, 3, 2, 4], scale=scale)


@pytest.mark.parametrize("against", ["mean", "reference"])
def test_regression_limits_follow_two_fitted_lines(against):
    x, y = proportional_errors(80)
    levels, at = x if against == "reference" else (x + y) / 2, np.array([20.0, 90])
    bias = np.polyfit(levels, x - y, 1)
    sd = np.polyfit(levels, abs(x - y - np.polyval(bias, levels)), 1) * np.sqrt(np.pi / 2)
    curves = bland_altman(x, y, limits="regression", against=against).curves(at)
    assert_allclose(curves.lower.value, np.polyval(bias - Z * sd, at))
    assert all(((c.low < c.value) & (c.value < c.high)).all() for c in curves)


def test_regression_limits_say_when_they_fail():
    with pytest.raises(NotEstimable, match="different levels"):
        bland_altman([1, 2, 3], [3, 2, 1], limits="regression")
    level = np.arange(40.0)
    d = np.where(level > 30, 5, 0.01) * (-1) ** level
    assert "falls to zero" in bland_altman(level + d, level, limits="regression").notes[1]


def test_percentile_limits_have_rank_intervals():
    x, y = even_errors(400)
    result = bland_altman(x, y, limits="percentile")
    for estimate, p in ((result.bias, 0.5), (result.lower, 0.025), (result.upper, 0.975)):
        ends = stats.quantile_test(x - y, p=p).confidence_interval()
        assert_allclose(triple(estimate), [np.quantile(x - y, p), *ends])
    few = bland_altman(x[:30], y[:30], limits="percentile")
    assert few.upper.high == np.inf
    assert "too few pairs" in few.notes[0]


@each_model
def test_results_print_tabulate_and_pickle(limits):
    result = bland_altman(*even_errors(30), limits=limits)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    assert result.to_frame().loc["upper_limit", "value"] == result.upper.value


@pytest.mark.parametrize("option", ["scale", "limits", "interval", "against", "true_value"])
def test_an_unknown_choice_is_refused(option):
    with pytest.raises(DataError, match=f"{option} must be one of .* got 'log'"):
        bland_altman(*B, **{option: "log"})


@pytest.mark.parametrize(("bias", "acceptable", "power"), [(0, 2.5, 0.8), (-1, 4.2, 0.9)])
def test_the_sample_size_has_its_power_in_simulation(bias, acceptable, power):
    n = bland_altman_sample_size(bias=3 * bias, sd=3, acceptable=3 * acceptable, power=power)
    rng = np.random.default_rng(0)
    z, u = rng.normal(size=200_000), (np.arange(200_000) + 0.5) / 200_000

    def simulated(n):
        factor = stats.nct.ppf(0.975, n - 1, Z * n**0.5) / n**0.5
        sd = np.sqrt(stats.chi2.ppf(u, n - 1) / (n - 1))
        return np.mean(abs(bias + z / n**0.5) + factor * sd < acceptable)

    assert simulated(n - 1) - 0.001 < power < simulated(n) + 0.001


@pytest.mark.parametrize(("acceptable", "message"), [(1.9, "No study"), (1.96, "More than")])
def test_a_hopeless_study_is_refused(acceptable, message):
    with pytest.raises(NotEstimable, match=message):
        bland_altman_sample_size(bias=0, sd=1, acceptable=acceptable)
