"""Selection, inference and awkward inputs."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ccc_widgets import CopulaDistribution, DataError, NotEstimable, fit_copula_model
from ccc_widgets.stats.copula import fitting, model, selection, solve
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.stats.pairs import Pairs

X, Y = CopulaDistribution("gumbel", 0.6).sample(200, rng=1)
NORMAL = {"marginal_x": "normal", "marginal_y": "normal", "copula": "normal"}


def figures(fit, unit=1):
    tdis = np.array([fit.tdi.value, fit.tdi.high, fit.tdi_normal.value, fit.tdi_normal.high])
    return [fit.copula.tau, fit.ccc.value, fit.ccc.low, *tdis / unit]


def reasons(candidates):
    return {fit.family: fit.reason for fit in candidates if fit.reason}


@pytest.mark.parametrize("tau", [0.6, 0.99])
@pytest.mark.parametrize("family", COPULAS)
def test_recovers_the_generating_model(family, tau):
    source = CopulaDistribution(family, tau, ("lognormal", 2, 0.4), ("lognormal", 2.05, 0.42))
    fit = fit_copula_model(*source.sample(2000, rng=5), criterion="bic")
    assert (fit.marginal_x.family, fit.copula.family) == ("lognormal", family)
    assert not reasons(fit.copula_candidates)
    assert 1 - fit.copula.tau == pytest.approx(1 - tau, rel=0.15)
    assert abs(fit.ccc.value - source.ccc) < 4 * fit.standard_errors["ccc"]
    assert abs(fit.tdi.value - source.tdi()) < 4 * fit.standard_errors["tdi"]


def test_the_all_normal_model_is_lins():
    fit = fit_copula_model(X, Y, **NORMAL)
    d = X - Y
    assert fit.ccc.value == pytest.approx(fit.sample_ccc, rel=1e-7)
    assert fit.tdi.value == pytest.approx(
        stats.foldnorm.ppf(0.9, abs(d.mean()) / d.std(), scale=d.std())
    )
    # Lin's coefficient is a function of means, so its influence function is known.
    dx, dy = X - X.mean(), Y - Y.mean()
    scatter = dx**2 + dy**2 + 2 * d.mean() * d
    influence = (2 * dx * dy - fit.ccc.value * scatter) / (X.var() + Y.var() + d.mean() ** 2)
    assert fit.standard_errors["ccc"] == pytest.approx(influence.std() / math.sqrt(195), rel=1e-4)
    assert fit.standard_errors["x.mean"] == pytest.approx(X.std() / math.sqrt(195), rel=1e-4)


@pytest.mark.parametrize(
    ("first", "second", "copula"),
    [("gamma", "weibull", "frank"), ("logistic", "lognormal", "student")],
)
def test_standard_errors_match_refitting(first, second, copula):
    """A pair's influence is what a second copy of it adds, among many copies of the sample."""
    x, y = CopulaDistribution("student", 0.7, df=3).sample(16, rng=4)
    families = {"marginal_x": first, "marginal_y": second, "copula": copula}
    fit, copies = fit_copula_model(x, y, **families), 100
    moved = []
    for i in range(16):
        rows = np.append(np.tile(np.arange(16), copies), i)
        moved.append(fit_copula_model(x[rows], y[rows], **families).to_frame()["value"])
    divisor = 16 - 4 - len(fit.copula.parameters)
    errors = pd.DataFrame(moved).std(ddof=0) * (16 * copies + 1) / math.sqrt(divisor)
    assert fit.standard_errors == pytest.approx(dict(errors[list(fit.standard_errors)]), rel=0.02)


@pytest.mark.parametrize(("part", "families"), [("copula", COPULAS), ("marginal_y", MARGINALS)])
def test_a_close_choice_of_family_widens_the_bounds(part, families):
    x, y, named = X[:25], Y[:25], {**NORMAL, part: None}
    fit = fit_copula_model(x, y, **named)
    each = {family: fit_copula_model(x, y, **{**named, part: family}) for family in families}
    best = each[getattr(fit, part).family]
    odds = np.exp([-(other.marginal_y.aic + other.copula.aic) / 2 for other in each.values()])
    weights = np.where(odds > 0.02 * odds.sum(), odds / odds.sum(), 0)
    shifts = np.log([other.tdi.value / best.tdi.value for other in each.values()])
    added = (fit.standard_errors["tdi"] ** 2 - best.standard_errors["tdi"] ** 2) / fit.tdi.value**2
    assert added == pytest.approx(weights @ shifts**2, rel=0.02)
    assert fit.tdi.value == best.tdi.value
    assert fit.tdi.high > best.tdi.high
    assert fit.ccc.low < best.ccc.low


def test_bounds_lie_between_one_at_a_time_and_bonferroni():
    fit = fit_copula_model(*CopulaDistribution("frank", 0.6).sample(5000, rng=1))
    ccc, tdi, errors = fit.ccc, fit.tdi, fit.standard_errors
    assert ccc.high is None
    assert tdi.low is None
    below = (math.atanh(ccc.value) - math.atanh(ccc.low)) * (1 - ccc.value**2) / errors["ccc"]
    above = math.log(tdi.high / tdi.value) * tdi.value / errors["tdi"]
    assert 1.7 < below < 1.96
    assert above == pytest.approx(below, rel=0.01)


@pytest.mark.parametrize("family", MARGINALS)
@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_units_do_not_matter(family, unit):
    options = {"marginal_x": family, "marginal_y": family}
    expected = figures(fit_copula_model(X, Y, **options))
    scaled = fit_copula_model(X * unit, Y * unit, **options)
    assert figures(scaled, unit) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    ("family", "limit"),
    [("normal", "normal"), ("logistic", "logistic"), ("gamma", "normal"), ("lognormal", "normal")],
)
def test_a_large_offset_costs_no_digits(family, limit):
    shifted = fit_copula_model(X + 1e9, Y + 1e9, marginal_x=family, marginal_y=family)
    expected = fit_copula_model(X, Y, marginal_x=limit, marginal_y=limit)
    assert figures(shifted) == pytest.approx(figures(expected), rel=1e-5)
    assert not reasons(shifted.marginal_x_candidates)


def test_row_order_does_not_matter():
    x, y, order = X.round(-1), Y.round(-1), np.random.default_rng(1).permutation(200)
    first, second = fit_copula_model(x, y), fit_copula_model(x[order], y[order])
    assert figures(first) == figures(second)
    assert first.notes == second.notes


def test_many_pairs_are_fitted_in_blocks_to_the_same_result(monkeypatch):
    expected = fit_copula_model(X, Y, copula="student")
    for module in (fitting, selection):
        monkeypatch.setattr(module, "BLOCK", 48)
    assert figures(fit_copula_model(X, Y, copula="student")) == pytest.approx(figures(expected))


def test_negative_dependence():
    fit = fit_copula_model([1, 2, 3, 4, 5], [5, 3, 4, 2, 1])
    expected = dict.fromkeys(["clayton", "gumbel", "joe"], fitting.NOT_POSITIVE_DEPENDENCE)
    assert reasons(fit.copula_candidates[3:]) == expected
    assert all(each.tau < 0 for each in fit.copula_candidates[:3])
    assert "fewer than 30 pairs" in fit.notes[-1]
    with pytest.raises(NotEstimable, match=r"The Joe copula .* positive dependence"):
        fit_copula_model([1, 2, 3, 4, 5], [5, 3, 4, 2, 1], copula="joe")


def test_negative_values():
    fit = fit_copula_model(X - X.min(), Y)
    assert set(reasons(fit.marginal_x_candidates[2:])) == {"gamma", "lognormal", "weibull"}
    assert not reasons(fit.marginal_y_candidates)
    with pytest.raises(NotEstimable, match=r"gamma marginal of x .* above zero"):
        fit_copula_model(X - 100, Y, marginal_x="gamma")


def test_a_fit_that_does_not_converge_never_wins(monkeypatch):
    best = fit_copula_model(X, Y).copula.family
    monkeypatch.setattr(
        COPULAS[best], "log_density", lambda self, u, v: np.sqrt(-np.ones_like(u.z))
    )
    fit = fit_copula_model(X, Y)
    assert reasons(fit.copula_candidates[-1:]) == {best: fitting.NOT_CONVERGED}
    assert fit.copula.family != best


def test_the_solver_admits_failure():
    assert np.isnan(solve.find_root(lambda x: (x - 1e6, x * 0 + 1), np.zeros(1)))


def test_the_lognormal_has_no_free_location():
    x = [102, 110, 118, 121, 127, 135, 150, 171]
    fit = fit_copula_model(x, [100, 115, 112, 125, 121, 139, 158, 166], marginal_x="lognormal")
    assert fit.marginal_x.loglik == pytest.approx(-35.3, abs=0.05)


@pytest.mark.parametrize("size", [9, 1e6])
def test_a_far_point_leaves_every_likelihood_finite(size):
    x, y = CopulaDistribution("normal", 0.7, *[("normal", 10, 1)] * 2).sample(3000, rng=1)
    x[0], y[0] = 10 + size, 10 + 0.9 * size
    fit = fit_copula_model(x, y, **NORMAL)
    fits = [*fit.marginal_x_candidates, *fit.copula_candidates]
    assert all(math.isfinite(each.loglik) or each.reason == fitting.PERFECT for each in fits)
    assert fit.ccc.value == pytest.approx(fit.sample_ccc, rel=1e-7)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X, X, "straight line"),
        (X, 3 - 2 * X, "straight line"),
        (X, X**2, "dependence is perfect"),
        (X, np.full(200, 0.1), "to y, because it is constant"),
        ([1, 2, 3, 4], [1, 3, 2, 4], "needs 5 to 2,000,000 complete pairs; got 4"),
    ],
)
def test_not_estimable(x, y, message):
    with pytest.raises(NotEstimable, match=message):
        fit_copula_model(x, y)


def test_subjects_are_refused():
    with pytest.raises(NotEstimable, match="independent, so it does not apply"):
        model.estimate_copula_model(Pairs.of(X, Y, subject=np.arange(200) // 2))


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "AICc"},
        {"marginal_x": "frank"},
        {"marginal_y": 1},
        {"copula": "gamma"},
        {"proportion": 90},
        {"confidence_level": 1},
    ],
)
def test_bad_options(options):
    with pytest.raises(DataError, match=f"{next(iter(options))} must be"):
        fit_copula_model(X, Y, **options)


def test_other_options_reuse_the_candidates(monkeypatch):
    pairs = Pairs.of(X, Y)
    options = {"copula": "joe", "proportion": 0.8, "criterion": "bic"}
    expected = figures(fit_copula_model(X, Y, **options))
    model.estimate_copula_model(pairs)
    monkeypatch.delattr(selection, "_fit_copulas")
    monkeypatch.delattr(selection.Side, "_fit")
    assert figures(model.estimate_copula_model(pairs, **options)) == expected
    monkeypatch.delattr(selection, "fit_copula")
    monkeypatch.delattr(model, "influences_of")
    assert model.estimate_copula_model(pairs, copula="joe").tdi.value > expected[3]


def test_student_copula_at_its_normal_limit():
    x, y = CopulaDistribution("normal", 0.6).sample(100, rng=2)
    student, normal = (fit_copula_model(x, y, copula=name) for name in ("student", "normal"))
    assert student.copula.parameters["df"] == math.inf
    assert student.copula.aic == pytest.approx(normal.copula.aic + 2)
    assert figures(student) == pytest.approx(figures(normal), rel=1e-3)
    assert "infinite degrees of freedom" in student.notes[-1]
    assert "∞" in repr(student)
    assert student.distribution.ccc == pytest.approx(normal.ccc.value)


def test_forms_of_the_result():
    x = pd.Series(np.append(X, np.nan), name="<b>a</b>")
    fit = pickle.loads(pickle.dumps(fit_copula_model(x, np.append(Y, 1))))
    assert (fit.n, fit.n_dropped, fit.ccc.n_dropped) == (200, 1, 1)
    assert "meanlog of <b>a</b>" in repr(fit)
    assert "<b>a" not in fit._repr_html_()
    row = fit.to_frame().loc["tdi", ["value", "high", "standard_error"]]
    assert list(row) == [fit.tdi.value, fit.tdi.high, fit.standard_errors["tdi"]]
    assert list(fit.candidates_frame().query("chosen").index) == [
        ("marginal_x", "lognormal"),
        ("marginal_y", "lognormal"),
        ("copula", "gumbel"),
    ]
    assert fit.distribution.indices()["tdi"] == pytest.approx(fit.tdi.value)
