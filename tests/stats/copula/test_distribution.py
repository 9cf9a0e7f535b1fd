"""Samples from a given model, and its true CCC and TDI."""

import math

import numpy as np
import pytest
from scipy import stats

from ccc_widgets import CopulaDistribution, DataError, NotEstimable, lin_ccc
from ccc_widgets.stats.copula.distribution import marginal_with
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS


@pytest.mark.parametrize("tau", [-0.99, 0, 0.6, 0.99])
@pytest.mark.parametrize(("mean", "sd"), [(0, 1), (0.5, 1.3), (40, 0.01), (0, 100)])
def test_bivariate_normal(tau, mean, sd):
    model = CopulaDistribution("normal", tau, ("normal", 0, 1), ("normal", mean, sd))
    cov = math.sin(tau * math.pi / 2) * sd
    spread = math.sqrt(1 + sd**2 - 2 * cov)
    tdi = stats.foldnorm.ppf(0.8, mean / spread, scale=spread)
    expected = {"ccc": 2 * cov / (1 + sd**2 + mean**2), "tdi": tdi, "tdi_normal": tdi}
    assert model.indices(0.8) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("s", [0.1, 1, 3])
def test_bivariate_lognormal(s):
    model = CopulaDistribution("normal", 0.8, ("lognormal", 2, s), ("lognormal", 2, s))
    rho = math.sin(0.4 * math.pi)
    assert model.ccc == pytest.approx(math.expm1(rho * s * s) / math.expm1(s * s), rel=1e-7)


@pytest.mark.parametrize("tau", [0.4, 0.99])
@pytest.mark.parametrize("family", COPULAS)
def test_true_values_match_a_large_sample(family, tau):
    model = CopulaDistribution(family, tau, ("weibull", 2, 11), ("logistic", 10, 2.5))
    x, y = model.sample(100_000, rng=1)
    assert stats.kendalltau(x, y).statistic == pytest.approx(tau, abs=0.01 * (1 - tau))
    assert stats.kstest(y, stats.logistic(10, 2.5).cdf).pvalue > 0.001
    assert 1 - lin_ccc(x, y).value == pytest.approx(1 - model.ccc, rel=0.05)
    assert np.mean(np.abs(x - y) <= model.tdi()) == pytest.approx(0.9, abs=0.003)


@pytest.mark.parametrize("df", [1, 4])
def test_student_copula_against_a_scale_mixture(df):
    model = CopulaDistribution("student", 0.5, ("lognormal", 0, 0.3), ("logistic", 1, 0.2), df)
    t = stats.multivariate_t(shape=[[1, 0.5**0.5], [0.5**0.5, 1]], df=df).rvs(400_000, 1)
    u, v = stats.t.cdf(t, df).T
    x, y = stats.lognorm.ppf(u, 0.3), stats.logistic.ppf(v, 1, 0.2)
    assert model.ccc == pytest.approx(lin_ccc(x, y).value, abs=0.005)
    assert model.tdi() == pytest.approx(np.quantile(np.abs(x - y), 0.9), rel=0.01)


@pytest.mark.parametrize("family", ["frank", "clayton", "gumbel", "joe"])
def test_tau_zero_is_independence(family):
    model = CopulaDistribution(family, 0, ("normal", 0, 1), ("normal", 0, 1))
    assert model.ccc == pytest.approx(0, abs=1e-6)
    assert model.tdi() == pytest.approx(math.sqrt(2) * stats.norm.ppf(0.95), rel=1e-6)


@pytest.mark.parametrize("sd", [1e-4, 2, 15])
@pytest.mark.parametrize("family", MARGINALS)
def test_marginal_with_a_mean_and_sd(family, sd):
    marginal = CopulaDistribution("frank", 0, marginal_with(family, mean=10, sd=sd)).joint.x
    offset, found = marginal.moments()
    assert [(marginal.origin + offset).item(), found.item()] == pytest.approx([10, sd])


def test_samples_follow_the_seed():
    model = CopulaDistribution("joe", 0.7)
    np.testing.assert_allclose(model.sample(20, rng=3), np.array(model.sample(50, rng=3))[:, :20])
    assert not np.allclose(model.sample(20, rng=3), model.sample(20, rng=4))


def test_tails_too_heavy_for_quadrature():
    with pytest.raises(NotEstimable, match="too heavy"):
        CopulaDistribution("gumbel", 0.5, ("lognormal", 0, 15)).tdi()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CopulaDistribution("gauss", 0.5), "copula must be one of"),
        (lambda: CopulaDistribution("gumbel", -0.2), "tau of the Gumbel copula .* from 0"),
        (lambda: CopulaDistribution("frank", 1), "got 1"),
        (lambda: CopulaDistribution("frank", 0.5, "normal"), "marginal_x must be a family and"),
        (lambda: CopulaDistribution("frank", 0.5, ("gamma", 2, 0)), "The rate of marginal_x"),
        (lambda: CopulaDistribution("student", 0.5, df=0), "df must be"),
        (lambda: CopulaDistribution("frank", 0.5).sample(10**12), "n must be a whole number"),
        (lambda: CopulaDistribution("frank", 0.5).sample(5, rng="a"), "rng must be"),
        (lambda: marginal_with("gamma", mean=-1, sd=1), "mean must be"),
    ],
)
def test_bad_options(call, message):
    with pytest.raises(DataError, match=message):
        call()
