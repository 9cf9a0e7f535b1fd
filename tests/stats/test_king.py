"""King's coefficient, its jackknife and the influences, against the direct double sum."""

import tracemalloc

import numpy as np
import pytest
from scipy import signal, stats

import ccc_widgets as cw
from ccc_widgets.stats.influence import estimate_influence
from ccc_widgets.stats.pairs import Pairs
from tests import direct
from tests.shapes import SHAPES, simulate

DELTAS = (0.5, 1, 1.37, 2)


@pytest.mark.parametrize("n", [130, 2500])
@pytest.mark.parametrize("shape", SHAPES)
def test_value_matches_the_double_sum(shape, n):
    x, y = simulate(shape, n, seed=n)
    result = cw.concordance(x, y, DELTAS)
    for delta in DELTAS:
        assert result.king[delta].value == pytest.approx(direct.king(x, y, delta), abs=1e-9)


@pytest.mark.parametrize("step", [2e-6, 1e-5, 1e-4, 1e-2])
def test_a_million_pairs_match_the_exact_sum_on_a_lattice(step):
    """On a lattice the number of cross distances of each length is a correlation of counts."""
    x, y = (np.round(v / step).astype(int) for v in simulate("normal", 1_000_000, seed=4))
    low, size = min(x.min(), y.min()), np.ptp([x, y]) + 1
    counts = [np.bincount(v - low, minlength=size).astype(float) for v in (x, y)]
    times, lengths = (
        np.rint(signal.fftconvolve(counts[0], counts[1][::-1])),
        np.arange(1 - size, size),
    )
    result = cw.concordance(x * step, y * step, (0.5, 1.37))
    for delta, estimate in result.king.items():
        exact = 1 - len(x) * (np.abs(x - y) ** delta).sum() / (times @ np.abs(lengths) ** delta)
        assert estimate.value == pytest.approx(exact, abs=5e-9)


@pytest.mark.parametrize("shape", SHAPES)
def test_large_data_match_the_exact_sum_at_delta_one(shape):
    """At δ = 1, each gap between sorted values counts once for every distance that spans it."""
    x, y = simulate(shape, n := 300_000, seed=5)
    order = np.argsort(both := np.r_[x, y])
    xs, ys = np.cumsum(order < n)[:-1], np.cumsum(order >= n)[:-1]
    exact = 1 - n * np.abs(x - y).sum() / (np.diff(both[order]) @ (xs * (n - ys) + ys * (n - xs)))
    assert cw.king_ccc(x, y).value == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize("delta", [0.5, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_influence_equals_refitting_without_the_point(shape, delta):
    x, y = simulate(shape, 150, seed=2)
    expected = direct.without_each(x, y, delta) - direct.king(x, y, delta)
    influence = estimate_influence(Pairs.of(x, y), delta=delta)
    assert influence.changes == pytest.approx(expected, abs=1e-8)
    largest = np.sort(np.abs(expected))[::-1][:10]
    assert np.abs(expected[influence.strongest]) == pytest.approx(largest, abs=1e-8)


def test_influence_of_a_point_that_fakes_agreement():
    x, y = np.random.default_rng(0).normal(size=(2, 200))
    x[7] = y[7] = 1e11
    changes = estimate_influence(Pairs.of(x, y), delta=2).changes
    assert changes[7] == pytest.approx(direct.lin(np.delete(x, 7), np.delete(y, 7)) - 1, abs=1e-9)


def test_influence_on_large_data_equals_refitting():
    x, y = simulate("normal", 200_000)
    changes = estimate_influence(Pairs.of(x, y), delta=0.7).changes
    for row in (0, int(np.abs(changes).argmax())):
        refit = cw.king_ccc(np.delete(x, row), np.delete(y, row), 0.7).value
        assert changes[row] == pytest.approx(refit - cw.king_ccc(x, y, 0.7).value, abs=2e-10)


def test_the_interval_is_a_jackknife_on_the_atanh_scale_computed_when_read():
    x, y = simulate("normal", 140)
    z = np.arctanh(direct.without_each(x, y, 1.5))
    margin = stats.t.ppf(0.95, 139) * np.sqrt(139 / 140 * ((z - z.mean()) ** 2).sum())
    expected = np.tanh(np.arctanh(direct.king(x, y, 1.5)) + np.array([-margin, margin]))
    estimate = cw.king_ccc(x, y, 1.5, confidence_level=0.9)
    assert estimate.pending
    assert estimate.interval == pytest.approx(tuple(expected), abs=1e-9)


def test_a_single_differing_pair_has_no_interval_and_says_why():
    result = cw.concordance([1, 2, 3, 4], [1, 2, 3, 5])
    assert np.isnan(result.king[1].low)
    assert "only one pair differs" in result.notes[0]


def test_memory_is_linear():
    x, y = simulate("heavy tails", 200_000)
    tracemalloc.start()
    assert cw.king_ccc(x, y, 0.5).low < 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * len(x)
