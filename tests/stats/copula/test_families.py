"""The marginals and copulas, against SciPy and against their textbook formulas."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy import special, stats

from ccc_widgets import CopulaDistribution
from ccc_widgets.stats.copula.fitting import INDEPENDENT, fit_copula, transformed
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.rows import single

SCIPY = [
    ("normal", 3, 2, stats.norm(3, 2)),
    ("lognormal", 1, 0.7, stats.lognorm(0.7, scale=np.e)),
    ("logistic", -3, 2, stats.logistic(-3, 2)),
    ("weibull", 0.8, 5, stats.weibull_min(0.8, scale=5)),
    ("weibull", 300, 5, stats.weibull_min(300, scale=5)),
    ("gamma", 0.5, 4, stats.gamma(0.5, scale=1 / 4)),
    ("gamma", 500, 4, stats.gamma(500, scale=1 / 4)),
]

DISTRIBUTION_FUNCTIONS = {
    "clayton": lambda u, v, t: (u**-t + v**-t - 1) ** (-1 / t),
    "gumbel": lambda u, v, t: (-(((-u.ln()) ** t + (-v.ln()) ** t) ** (1 / t))).exp(),
    "joe": lambda u, v, t: 1 - ((1 - u) ** t + (1 - v) ** t - ((1 - u) * (1 - v)) ** t) ** (1 / t),
    "frank": lambda u, v, t: (
        -(1 + ((-t * u).exp() - 1) * ((-t * v).exp() - 1) / ((-t).exp() - 1)).ln() / t
    ),
}


@pytest.fixture(autouse=True)
def _as_the_entry_points_do():
    with np.errstate(all="ignore"):
        yield


def at(*p):
    return Probabilities(log_p=np.log([p]))


@pytest.mark.parametrize(("family", "first", "second", "peer"), SCIPY)
def test_marginals_match_scipy(family, first, second, peer):
    marginal = MARGINALS[family].of(single(first), single(second))
    p = np.array([1e-12, 0.01, 0.4, 0.9, 1 - 1e-7])
    x = peer.ppf(p)
    reduced = marginal.reduce(x[None])
    assert marginal.quantile(at(*p))[0] == pytest.approx(x, rel=1e-8, abs=0)
    assert marginal.log_density(reduced)[0] == pytest.approx(peer.logpdf(x), abs=1e-9)
    assert marginal.probabilities(reduced).log_p[0] == pytest.approx(peer.logcdf(x), rel=1e-7)
    assert marginal.probabilities(reduced).log_q[0] == pytest.approx(peer.logsf(x), rel=1e-7)
    offset, sd = marginal.moments()
    assert (marginal.origin + offset).item() == pytest.approx(peer.mean())
    assert sd.item() == pytest.approx(peer.std())
    values = [quantity.value.item() for quantity in marginal.parameters().values()]
    assert values == pytest.approx([first, second])


def test_gamma_beyond_the_incomplete_gamma_function():
    exponential = MARGINALS["gamma"].of(single(1), single(1))
    far = exponential.probabilities(exponential.reduce(single(5000)))
    assert far.log_q.item() == pytest.approx(-5000)
    narrow, p = MARGINALS["gamma"].of(single(2e5), single(1)), [0.001, 0.5, 0.99]
    x = stats.gamma.ppf(p, 2e5)
    assert narrow.probabilities(narrow.reduce(x[None])).p[0] == pytest.approx(p, abs=1e-7)
    assert narrow.quantile(at(*p))[0] == pytest.approx(x, abs=0.01)


@pytest.mark.parametrize(
    ("family", "theta", "u", "v"),
    [
        ("gumbel", 150, "0.999", "0.999"),
        ("gumbel", 100, "0.001", "0.00101"),
        ("frank", 100, "0.9", "0.9"),
        ("frank", 400, "0.5", "0.51"),
        ("frank", -30, "0.2", "0.7"),
        ("clayton", 198, "0.0001", "0.000101"),
        ("clayton", 0.01, "0.3", "0.8"),
        ("joe", 199, "0.999", "0.99901"),
        ("joe", 2, "0.1", "0.7"),
    ],
)
def test_extreme_copulas_match_exact_arithmetic(family, theta, u, v):
    with localcontext(prec=300):
        h = Decimal("1e-40")

        def joint(i, j):
            return DISTRIBUTION_FUNCTIONS[family](
                Decimal(u) + i * h, Decimal(v) + j * h, Decimal(theta)
            )

        conditional = (joint(1, 0) - joint(0, 0)) / h
        density = ((joint(1, 1) - joint(0, 1)) / h - conditional) / h
    inverse = {"frank": np.arcsinh, "clayton": np.log}.get(family, lambda t: np.log(t - 1))
    copula, point = COPULAS[family](inverse(single(theta)), single(0)), (at(float(u)), at(float(v)))
    assert copula.log_density(*point).item() == pytest.approx(float(density.ln()), abs=1e-9)
    assert copula.conditional(*point).item() == pytest.approx(float(conditional), rel=1e-9)


@pytest.mark.parametrize("tau", [0.01, 0.5, 0.99])
@pytest.mark.parametrize("family", COPULAS)
def test_conditional_quantile_inverts_the_conditional(family, tau):
    copula = CopulaDistribution(family, tau).joint.copula
    first, second = (z.reshape(1, -1) for z in np.meshgrid(*[np.linspace(-6, 6, 9)] * 2))
    u = Probabilities(z=first)
    v = copula.conditional_quantile(u, Probabilities(z=second))
    assert special.ndtri(copula.conditional(u, v)) == pytest.approx(second, abs=1e-4)


@pytest.mark.parametrize("df", [1, 3.7, 900])
def test_student_quantiles_of_many_values(df):
    z = np.linspace(-9, 0, 5000)[None]
    expected = stats.t.ppf(special.ndtr(z), df)
    np.testing.assert_allclose(Probabilities(z=z).student(single(df)), expected, 1e-8, 1e-10)


@pytest.mark.parametrize("family", COPULAS)
def test_fits_reach_the_highest_point_of_a_grid(family):
    kind, rng = COPULAS[family], np.random.default_rng(1)
    samples = [
        CopulaDistribution(source, tau).sample(25, rng=rng)
        for source in COPULAS
        for tau in (0.3, 0.8, 0.99)
    ]
    x, y = np.swapaxes(samples, 0, 1)
    blocks = transformed(MARGINALS["normal"].fit(x), MARGINALS["weibull"].fit(y), x, y)
    fits, [(u, v)] = fit_copula(kind, blocks), blocks
    heights = [
        kind(single(strength), single(tails)).log_density(u, v).sum(axis=1)
        for tails in ((0.002, 0.1, 0.3, 0.6, 1) if family == "student" else (0,))
        for strength in np.linspace(-3, 7, 101)
    ]
    assert set(fits.reasons) <= {"", INDEPENDENT}
    assert (fits.loglik[:, 0] >= np.max(heights, axis=0) - 1e-6).all()
