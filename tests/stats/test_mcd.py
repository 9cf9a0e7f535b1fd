"""The MCD coefficient. Agreement with robustbase is checked in tests/reference."""

from itertools import combinations

import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets.stats.mcd import fit_mcd, subset_size
from ccc_widgets.stats.mcd_search import search, terms_of
from ccc_widgets.stats.pairs import Pairs
from tests.shapes import simulate


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_the_best_of_all_subsets(seed):
    points = np.random.default_rng(seed).standard_t(2, size=(2, 14))
    subsets = combinations(range(14), subset_size(14))
    best = min(np.linalg.det(np.cov(points[:, list(s)], ddof=0)) for s in subsets)
    assert search(terms_of(*points), subset_size).determinants[0] == pytest.approx(best)


@pytest.mark.parametrize("n", [200, 50_000])
def test_a_fifth_of_wild_pairs_hardly_moves_it(n):
    x, y = simulate("normal", n)  # The true coefficient is 1 / 1.25.
    y[: n // 5] = 1e6 * np.random.default_rng(1).normal(size=n // 5)
    estimate = cw.mcd_ccc(x, y)
    assert estimate.low < 0.8 < estimate.high < estimate.low + 4 / n**0.5
    assert fit_mcd(Pairs.of(x, y)).outliers[: n // 5].all()


def test_the_value_ignores_units_order_and_seed():
    x, y = simulate("many ties", 400)
    order = np.random.default_rng(0).permutation(400)
    value = cw.mcd_ccc(x, y).value
    assert cw.mcd_ccc(x[order], y[order], rng=5).value == value
    assert cw.mcd_ccc(x * 1e-12, y * 1e-12).value == pytest.approx(value, abs=1e-9)
    assert cw.mcd_ccc(x + 1e9, y + 1e9).value == pytest.approx(value, abs=1e-6)


def test_the_interval_is_seeded():
    x, y = simulate("normal", 40)
    assert cw.mcd_ccc(x, y, rng=1) == cw.mcd_ccc(x, y, rng=1) != cw.mcd_ccc(x, y, rng=2)


def test_pairs_that_mostly_lie_on_the_identity_line():
    x = np.arange(20.0)
    y = np.where(x < 17, x, 0)
    assert cw.mcd_ccc(x, y).value == pytest.approx(1)
    assert np.flatnonzero(fit_mcd(Pairs.of(x, y)).outliers).tolist() == [17, 18, 19]


@pytest.mark.parametrize(
    ("x", "reason"), [([1, 2, 3, 4], "at least 5 pairs"), ([0] * 16 + [1, 2, 3], "the same point")]
)
def test_where_it_does_not_exist(x, reason):
    with pytest.raises(cw.NotEstimable, match=reason):
        cw.mcd_ccc(x, x)
