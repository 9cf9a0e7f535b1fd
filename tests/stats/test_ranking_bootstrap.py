import numpy as np
import pytest

from ccc_widgets import rank_fits
from ccc_widgets.data.spectrum import epr_spectrum
from ccc_widgets.stats.ranking.bootstrap import RankingBootstrap
from ccc_widgets.stats.ranking.fits import Fits
from tests.benchmarks import ranking_coverage as study


def rivals(n, lag_one=0.0, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n)
    return x, {"a": x + study.noise(rng, n, lag_one), "b": x + 1.2 * study.noise(rng, n, lag_one)}


@pytest.mark.parametrize("delta", [1, 2])
def test_equals_a_bootstrap_by_the_direct_formula(delta):
    x, fits = rivals(120)
    ranking = rank_fits(x, fits, delta, bootstrap=True, n_resamples=8000)
    counts = np.random.default_rng(1).multinomial(120, np.full(120, 1 / 120), 8000)

    def scores(y):
        cross = np.abs(x[:, None] - y) ** delta
        return 1 - 120 * (counts @ cross.diagonal()) / ((counts @ cross) * counts).sum(axis=1)

    leader, second = ranking.order
    gaps = scores(fits[leader]) - scores(fits[second])
    ends = np.quantile(gaps, [0.025, 0.975])
    assert ranking[second].gap.interval == pytest.approx(ends, abs=0.04 * np.ptp(ends))
    assert ranking[leader].first == pytest.approx((gaps > 0).mean(), abs=0.015)


def test_grouping_many_points_keeps_the_standard_error():
    x, fits = rivals(30_000)
    order = np.argsort(np.abs(x - fits["b"]))  # Neighbours are alike, and must not be grouped.
    x, fits = x[order], {name: y[order] for name, y in fits.items()}
    gap = rank_fits(x, fits, bootstrap=True, block_length=1)["b"].gap

    def influence(y):
        own, cross = (x - y) ** 2, (x - y.mean()) ** 2 + (y - x.mean()) ** 2
        return (own - cross * own.mean() / cross.mean()) / cross.mean()

    error = (influence(fits["b"]) - influence(fits["a"])).std() / np.sqrt(len(x))
    assert gap.high - gap.low == pytest.approx(2 * 1.96 * error, rel=0.08)


def test_covers_zero_under_serial_correlation_only_with_blocks():
    assert study.covered(study.opposite_offsets, 1200, 0.9, 2, 200) >= 0.92
    assert study.covered(study.opposite_offsets, 1200, 0.9, 2, 40, block_length=1) < 0.6


def test_allows_for_the_leader_being_the_luckiest_of_many():
    def many(rng, n, lag_one):
        return study.own_errors(rng, n, lag_one, 20)

    # Intervals that ignore the choice of leader cover about 70% here.
    assert study.covered(many, 100, 0, 2, 80) >= 0.92


@pytest.mark.parametrize("delta", [1, 2])
def test_tells_wrong_spectra_from_right_ones(delta):
    table = epr_spectrum()
    assert table.attrs["simulated"]
    ranking = rank_fits(
        table["experiment"], table.iloc[:, 2:], delta, axis=table["field_G"], bootstrap=True
    )
    assert set(ranking.contenders) == {"true parameters", "lines 1% too wide"}
    assert "cannot be told apart" in ranking.notes[0]
    assert ranking.to_frame()["first"].sum() == pytest.approx(1)


def test_blocks_follow_the_axis_and_not_the_rows():
    x, fits = rivals(600, 0.9)
    shuffle = np.random.default_rng(0).permutation(600)
    mixed = {name: y[shuffle] for name, y in fits.items()}
    ordered = rank_fits(x, fits, axis=np.arange(600), bootstrap=True)
    shuffled = rank_fits(x[shuffle], mixed, axis=shuffle, bootstrap=True)
    assert shuffled.resampling == ordered.resampling
    assert [row.gap.high for row in shuffled][1] == pytest.approx(list(ordered)[1].gap.high)
    assert rank_fits(x[shuffle], mixed, bootstrap=True).resampling.block_length == 1


def test_correlated_rows_get_blocks_without_an_axis():
    ranking = rank_fits(*rivals(600, 0.9), bootstrap=True)
    assert ranking.resampling.block_length > 40
    assert "neighbouring rows are correlated" in " ".join(ranking.notes)


def test_pieces_give_the_same_result_and_the_seed_matters():
    x, fits = rivals(200)
    job = RankingBootstrap(Fits.of(x, fits), delta=1)
    first = next(iter(job))
    progress = [first, *job]
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert job.result()["b"].gap == rank_fits(x, fits, 1, bootstrap=True)["b"].gap
    assert job.result()["b"].gap != rank_fits(x, fits, 1, bootstrap=True, rng=1)["b"].gap


@pytest.mark.parametrize("delta", [0.5, 2])
def test_exact_repeated_flat_and_spiked_fits(delta):
    x, fits = rivals(50)
    spiked = np.r_[x[:-1], 1e9]
    fits |= {"exact": x, "copy": x, "flat": np.zeros(50), "spiked": spiked}
    ranking = rank_fits(x, fits, delta, bootstrap=True)
    assert ranking["copy"].gap.interval == (0, 0)
    assert ranking["exact"].first == ranking["copy"].first == 0.5
    assert ranking["flat"].gap.interval == pytest.approx((1, 1))
    assert ranking["a"].gap.low > 0
    assert 0 <= ranking["spiked"].gap.low <= ranking["spiked"].gap.high <= 2


@pytest.mark.parametrize(("scale", "offset"), [(1e-12, 0), (1e12, 0), (1, 1e9)])
def test_units_do_not_matter(scale, offset):
    x, fits = rivals(100)
    moved = {name: y * scale + offset for name, y in fits.items()}
    got = rank_fits(x * scale + offset, moved, bootstrap=True)
    expected = rank_fits(x, fits, bootstrap=True)
    assert list(got)[1].gap.interval == pytest.approx(list(expected)[1].gap.interval, rel=1e-4)


def test_three_points_and_one_fit():
    ranking = rank_fits([1, 2, 3], {"only": [2, 3, 4]}, bootstrap=True)
    assert (ranking["only"].king, ranking["only"].first) == pytest.approx((4 / 7, 1))
    assert "only rough" in ranking.notes[0]
