"""What a fitted model offers to plots, and its warnings of a poor fit."""

import numpy as np
import pytest
from scipy import stats

from ccc_widgets import CopulaDistribution, DataError, fit_copula_model
from ccc_widgets.stats.copula.diagnostics import MAX_POINTS, MAX_RANKS

X, Y = CopulaDistribution("gumbel", 0.6).sample(200, rng=1)


def normal_model(tau):
    """An all-normal fit, whose distribution is that of the sample's moments."""
    x, y = CopulaDistribution("normal", tau, ("normal", 5, 2), ("normal", 6, 2.5)).sample(99, rng=1)
    return x, y, fit_copula_model(x, y, marginal_x="normal", marginal_y="normal", copula="normal")


def test_marginal_plots():
    fit = fit_copula_model(X, Y, marginal_y="gamma")
    parameters, check = fit.marginal_y.parameters, fit.check_y
    peer = stats.gamma(parameters["shape"], scale=1 / parameters["rate"])
    positions, curve = (np.arange(200) + 0.5) / 200, check.densities["gamma"]
    assert len(check.densities) == 5
    np.testing.assert_allclose(curve.y, peer.pdf(curve.x))
    np.testing.assert_allclose([check.pp.x, check.pp.y], [peer.cdf(np.sort(Y)), positions])
    np.testing.assert_allclose([check.qq.x, check.qq.y], [peer.ppf(positions), np.sort(Y)])
    assert check.largest_gap == pytest.approx(stats.kstest(Y, peer.cdf).statistic)
    for histogram in (check.histogram, check.transformed):
        assert histogram.density @ np.diff(histogram.edges) == pytest.approx(1)


def test_residuals_of_the_normal_model_are_those_of_least_squares():
    x, y, fit = normal_model(0.7)
    residuals, check = y - np.polyval(np.polyfit(x, y, 1), x), fit.check_copula
    np.testing.assert_allclose(check.residuals.y, stats.zscore(residuals)[check.rows], atol=1e-6)
    np.testing.assert_allclose(check.transformed.y, stats.norm.cdf(stats.zscore(y))[check.rows])
    np.testing.assert_allclose(check.residual_qq.y, np.sort(stats.zscore(residuals)), atol=1e-6)


def test_plots_of_many_pairs_are_bounded_and_keep_the_extremes():
    x, y = CopulaDistribution("clayton", 0.6).sample(20_000, rng=1)
    fit = fit_copula_model(x, y)
    assert len(fit.check_copula.residuals.x) == MAX_POINTS
    assert len(fit.check_x.qq.x) <= MAX_RANKS
    assert list(fit.check_x.qq.y[[0, -1]]) == [x.min(), x.max()]
    assert fit.notes == ()


@pytest.mark.parametrize("tau", [-0.5, 0.6, 0.99])
def test_contours_of_the_normal_model_are_ellipses(tau):
    x, y, fit = normal_model(tau)
    for contour in fit.contours([0.5, 0.95]):
        [line] = contour.lines
        points = np.array([line.x - x.mean(), line.y - y.mean()])
        distances = (points * np.linalg.solve(np.cov(x, y, bias=True), points)).sum(axis=0)
        assert stats.chi2.cdf(distances, 2) == pytest.approx(contour.probability, abs=0.003)


@pytest.mark.parametrize("tau", [-0.5, 0.6, 0.99])
def test_limits_of_the_normal_model_are_a_regression_on_the_mean(tau):
    x, y, fit = normal_model(tau)
    along, line = fit.along_range(), np.polyfit((x + y) / 2, x - y, 1)
    centre, sd = np.polyval(line, along.level), np.std(x - y - np.polyval(line, (x + y) / 2))
    tdi = stats.foldnorm.ppf(0.9, np.abs(centre) / sd, scale=sd)
    np.testing.assert_allclose(
        [along.median, along.lower, along.upper, along.tdi],
        [centre, centre - 1.959964 * sd, centre + 1.959964 * sd, tdi],
        atol=1e-3 * sd,
    )


@pytest.mark.parametrize(
    "source",
    [
        CopulaDistribution("clayton", 0.99),
        CopulaDistribution("joe", 0.9, ("lognormal", 0, 1), ("lognormal", 0, 1)),
        CopulaDistribution("student", 0.7, ("gamma", 0.8, 1), ("weibull", 1.2, 1)),
    ],
    ids=lambda source: source.copula,
)
def test_limits_hold_their_share_at_every_level(source):
    fit = fit_copula_model(*source.sample(300, rng=1), copula=source.copula)
    x, y = fit.distribution.sample(60_000, rng=2)
    order = np.argsort(x + y)
    level, d = ((x + y) / 2)[order], (x - y)[order]
    along = fit.along_range(np.quantile(level, np.linspace(0, 1, 120)))
    lower, upper, tdi = (
        np.interp(level, along.level, curve) for curve in (along.lower, along.upper, along.tdi)
    )
    for outside, share in ((d < lower, 0.025), (d > upper, 0.025), (np.abs(d) > tdi, 0.1)):
        assert outside.reshape(3, -1).mean(axis=1) == pytest.approx(share, rel=0.2)


def test_levels_and_probabilities_are_checked():
    fit = fit_copula_model(X, Y)
    assert np.isnan(fit.along_range([-5, 0, 100]).tdi).tolist() == [True, True, False]
    assert fit.along_range(100).tdi == fit.along_range([100, 120]).tdi[0]
    with pytest.raises(DataError, match="levels must hold 1 to 1,000"):
        fit.along_range(np.arange(5000))
    with pytest.raises(DataError, match="probabilities must be"):
        fit.contours([95])


def test_a_good_fit_has_no_notes():
    fit = fit_copula_model(X, Y)
    assert (fit.poor_fit, fit.notes) == (False, ())


def test_two_groups_fit_no_marginal():
    group = 200 * (np.arange(200) % 2)
    fit = fit_copula_model(X + group, Y + group)
    assert fit.poor_fit
    assert "the best candidate, fits x poorly" in fit.notes[0]
    assert "Rounding" not in fit.notes[0]


def test_a_detection_limit_is_suspected():
    fit = fit_copula_model(np.maximum(X, np.quantile(X, 0.3)), Y)
    assert "detection limit may be why: 30% of the values" in fit.notes[0]


def test_the_wrong_copula_is_noticed():
    fit = fit_copula_model(*CopulaDistribution("joe", 0.8).sample(300, rng=1), copula="clayton")
    notes = " ".join(fit.notes)
    assert "The Clayton copula fits poorly" in notes
    assert "is far from the sample's" in notes
    assert "should hold 90% of the differences" in notes


def test_spread_that_grows_is_reported():
    source = CopulaDistribution("normal", 0.8, *[("lognormal", 0, 0.8)] * 2)
    assert "spread grows with the level" in repr(fit_copula_model(*source.sample(200, rng=1)))
