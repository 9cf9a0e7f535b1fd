import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from ccc_widgets import DataError, coverage_probability, tdi
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.tdi import estimate_coverage_curve
from tests.stats.comparison_samples import B, even_errors, proportional_errors

each_bias = pytest.mark.parametrize("bias", [0, -1, 5, 9, 1e4])


@each_bias
@pytest.mark.parametrize("proportion", [0.2, 0.9, 0.999])
def test_the_index_is_the_folded_normal_quantile(bias, proportion):
    x, y = even_errors(40, bias=bias)
    result, model = tdi(x, y, proportion), stats.norm((x - y).mean(), (x - y).std(ddof=1))
    assert_allclose(model.cdf(result.value) - model.cdf(-result.value), proportion)
    assert result.low is None
    assert result.high > result.value


@each_bias
def test_coverage_is_the_inverse_of_the_index(bias):
    x, y = even_errors(40, bias=bias)
    index = tdi(x, y)
    assert_allclose(coverage_probability(x, y, index.value).value, 0.9)
    assert_allclose(coverage_probability(x, y, index.high).low, 0.9)


def test_the_bound_is_near_the_exact_one_where_that_is_known():
    d = stats.zscore(even_errors(30)[0], ddof=1)
    unbiased = stats.norm.ppf(0.95) * np.sqrt(29 / stats.chi2.ppf(0.05, 29))
    assert_allclose(tdi(d, 0 * d).high, unbiased, rtol=0.01)
    one_tailed = stats.nct.ppf(0.95, 29, stats.norm.ppf(0.9) * 30**0.5) / 30**0.5
    assert_allclose(tdi(d + 20, 0 * d).high - 20, one_tailed, rtol=0.02)


def test_lins_approximation():
    assert_allclose(tdi(*B, method="lin").value, stats.norm.ppf(0.95) * np.sqrt(13 / 4))


def test_empirical_methods_count():
    d = np.arange(1.0, 101)
    assert tdi(d, 0 * d, 0.55, method="empirical").value == 55
    bound = stats.quantile_test(d, p=0.9, alternative="less").confidence_interval().high
    assert tdi(d, 0 * d, method="empirical").high == bound
    result = coverage_probability(d, 0 * d, 80, method="empirical")
    exact = stats.binomtest(80, 100, alternative="greater").proportion_ci().low
    assert_allclose([result.value, result.low], [0.8, exact])


def test_a_decimal_difference_on_the_tolerance_is_within_it():
    assert coverage_probability([1.1, 2.1, 9], [1, 2, 7], 0.1, method="empirical").value == 2 / 3


def test_identical_methods():
    assert tdi(B[0], B[0]).interval == (None, 0)
    assert coverage_probability(B[0], B[0], 1).value == 1


def test_ratios_are_factors():
    x, y = proportional_errors(50)
    factor = tdi(x, y, scale="ratio").value
    assert_allclose(np.log(factor), tdi(np.log(x), np.log(y)).value)
    assert_allclose(coverage_probability(x, y, factor, scale="ratio").value, 0.9)
    with pytest.raises(DataError, match="tolerance must be a number above 1"):
        coverage_probability(x, y, 0.1, scale="ratio")


def test_the_curve_is_small_and_agrees_with_the_index():
    x, y = even_errors(20_000, bias=0.5)
    curve = estimate_coverage_curve(Pairs.of(x, y))
    at = list(curve.proportions).index(0.9)
    assert len(curve.proportions) < 250
    assert (curve.model[at], curve.bound[at]) == (tdi(x, y).value, tdi(x, y).high)
    assert curve.observed[at] == np.quantile(abs(x - y), 0.9, method="inverted_cdf")
