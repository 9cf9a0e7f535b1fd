import numpy as np
import pandas as pd
import pytest

from ccc_widgets import DataError, concordance, king_ccc, rank_fits
from ccc_widgets.stats.ranking import losses
from ccc_widgets.stats.ranking.fits import Fits
from ccc_widgets.stats.ranking.ranking import estimate_ranking
from tests.reference import published
from tests.shapes import SHAPES, simulate

X = np.array([10.0, 20, 30, 40, 50])
Y = np.array([11.0, 19, 33, 41, 51])


def assert_rows_match_single_pairs(x, fits, delta):
    ranking = rank_fits(x, fits, delta)
    for name, y in fits.items():
        row, single = ranking[name], concordance(x, y, delta)
        assert row.king == pytest.approx(single.king[delta].value, abs=1e-10)
        for field in ("lin", "pearson", "cb", "scale_shift", "location_shift"):
            assert getattr(row, field) == float(getattr(single, field))
        assert row.strength == single.strength
        assert row.rmse == pytest.approx(np.sqrt(np.mean((x - y) ** 2)), rel=1e-12)
        assert row.mae == pytest.approx(np.mean(np.abs(x - y)), rel=1e-12)
    assert list(ranking.order) == sorted(fits, key=lambda k: -king_ccc(x, fits[k], delta).value)
    return ranking


def distorted(y):
    return {
        "inflated": 1.2 * y,
        "fit": y,
        "shifted": np.roll(y, 3),
        "raised": y + 0.3 * y.std(),
        "smoothed": np.convolve(y, np.ones(9) / 9, "same"),
    }


@pytest.mark.parametrize("delta", [0.5, 1, 1.37, 2])
def test_rows_equal_the_single_pair_functions(delta):
    x, y = simulate("sorted", 500)
    assert_rows_match_single_pairs(x, distorted(y), delta)


@published.needed
@pytest.mark.parametrize(
    ("delta", "documented"), [(1, 0.924784383), (1.5, 0.978864734), (2, 0.993814035)]
)
def test_published_spectrum(delta, documented):
    table = published.table("tmpd_epr_fit.csv")
    fits = distorted(table["simulation"].to_numpy())
    ranking = assert_rows_match_single_pairs(table["experiment"].to_numpy(), fits, delta)
    assert ranking["fit"].king == pytest.approx(documented, abs=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
def test_curves_equal_the_direct_formula(shape):
    x, y = simulate(shape, 300)
    spiked = np.r_[y[:-1], y[-1] + 1e3]
    deltas = np.linspace(0.5, 2, 14)
    curves = losses.score_curves(Fits.of(x, {"y": y, "spiked": spiked}), deltas)
    for curve, fit in zip(curves, (y, spiked), strict=True):
        cross = np.abs(x[:, None] - fit)
        direct = [np.mean(np.abs(x - fit) ** d) / np.mean(cross**d) for d in deltas]
        np.testing.assert_allclose(1 - curve, direct, rtol=1e-8)


@pytest.mark.parametrize(("scale", "offset"), [(1e-12, 0), (1e12, 0), (1, 1e9)])
def test_units_do_not_matter(scale, offset):
    ranking = rank_fits(X * scale + offset, {"b": Y * scale + offset}, 1)
    assert ranking["b"].king == pytest.approx(0.9148418, abs=1e-7)


@pytest.mark.parametrize("delta", [0.5, 1.3, 2])
def test_equal_scores_tie(delta):
    ranking = rank_fits(X, {"far": X + 9, "up": X + 0.1, "down": X - 0.1, "again": X + 0.1}, delta)
    assert [(row.name, row.rank) for row in ranking] == [
        ("up", 1),
        ("down", 1),
        ("again", 1),
        ("far", 4),
    ]
    assert ranking["down"].gap.value == 0
    assert ranking.verdict == "'up', 'down' and 'again' tie for first place."


def test_fits_whose_scores_round_to_one_are_still_ordered():
    ranking = rank_fits(X, {"coarse": X + 1e-9, "fine": X + 1e-11, "exact": X})
    assert [(row.name, row.rank) for row in ranking] == [("exact", 1), ("fine", 2), ("coarse", 3)]


def test_all_fits_are_scored_on_the_same_rows():
    fits = pd.DataFrame({"b": [*Y, 0, 7], "holed": [*X + 5, np.nan, 7]})
    ranking = rank_fits([*X, 99, None], fits)
    assert (ranking.n, ranking.n_dropped) == (5, 2)
    assert ranking["b"].lin == pytest.approx(0.9936678, abs=1e-7)
    assert "fits['holed'] (1)" in ranking.notes[0]
    assert "2 dropped" in repr(ranking)


def test_information_criteria_equal_those_of_r():
    # m <- lm(c(11, 19, 33, 41, 51) ~ c(10, 20, 30, 40, 50)); AIC(m); BIC(m)
    line = np.polyval(np.polyfit(X, Y, 1), X)
    ranking = rank_fits(Y, {"line": line, "raw": X, "exact": Y}, parameters={"line": 2, "exact": 5})
    assert (ranking["line"].aic, ranking["line"].bic) == pytest.approx((22.28293701, 21.11125074))
    assert np.isnan([ranking["raw"].aic, ranking["exact"].aic]).all()
    assert "do not exist for 'exact'" in ranking.notes[-1]


def test_says_when_ccc_and_rmse_disagree():
    x, y = simulate("normal", 2000)
    ranking = rank_fits(x, {"shrunk": 0.8 * y, "full": y})
    assert ranking.order[0] == "full"
    assert "'shrunk' has the lowest RMSE" in ranking.notes[0]
    assert rank_fits(x, {"full": y, "raised": y + 1}).notes == ()


@pytest.mark.parametrize("delta", [1, 2])
def test_constants(delta):
    ranking = rank_fits(X, {"flat": [30] * 5, "b": Y}, delta)
    assert ranking["flat"].king == 0
    assert np.isnan(ranking["flat"].pearson)
    assert "the fit is constant" in ranking.notes[0]
    ranking = rank_fits([0.1] * 5, {"same": [0.1] * 5, "b": Y}, delta, bootstrap=True)
    assert np.isnan(ranking["same"].king)
    assert ranking.resampling is None
    assert "0/0" in repr(ranking)


def test_window_restricts_the_rows():
    x, y = simulate("normal", 50)
    y[[0, 20]] = np.nan
    axis = np.arange(50.0)[::-1]
    ranking = rank_fits(x, {"y": y}, 1, axis=axis, window=(39, 10))
    assert (ranking.n, ranking.n_dropped, ranking.window) == (29, 1, (10, 39))
    assert ranking["y"].king == pytest.approx(king_ccc(x[10:40], y[10:40]).value, abs=1e-10)
    narrow = Fits.of(x, {"y": y}, axis=axis).within((10, 39))
    assert (narrow.n_outside, narrow.within(None).n) == (20, 48)
    assert list(narrow.axis[narrow.along][:2]) == [10, 11]


def test_only_new_fits_are_computed(monkeypatch):
    built, original = [], losses.CrossDistances
    monkeypatch.setattr(losses, "CrossDistances", lambda x, y: built.append(y[0]) or original(x, y))
    fits = Fits.of(X, {"a": Y, "b": Y + 1})
    estimate_ranking(fits, delta=1)
    fits = fits.with_fit("c", Y + 2, parameters=3)
    estimate_ranking(fits, delta=0.7)
    fits = Fits.of(list(X), {"a": list(Y), "c": Y + 3}, previous=fits)
    estimate_ranking(fits, delta=1.5)
    assert built == [11, 12, 13, 14]


def test_old_work_is_not_kept_for_other_rows():
    fits = Fits.of(X, {"a": Y})
    assert fits.with_fit("holed", [np.nan, *Y[1:]]).pairs["a"].n == 4
    assert Fits.of(X + 1, {"a": Y}, previous=fits).pairs["a"].x[0] == 11


def test_frame_and_html():
    ranking = rank_fits(X, {"<b>a</b>": X + 5, 7: Y}, parameters={7: 2})
    frame = ranking.to_frame()
    assert list(frame.index) == ["7", "<b>a</b>"]
    assert frame.loc["7", "king"] == ranking[7].king == pytest.approx(0.9936678)
    assert frame.loc["<b>a</b>", "gap"] == pytest.approx(0.9936678 - 400 / 425, abs=1e-7)
    assert "&lt;b&gt;a&lt;/b&gt;" in ranking._repr_html_()


@pytest.mark.parametrize(
    ("fits", "options", "message"),
    [
        ({"a": Y, "short": Y[:4]}, {}, r"fits\['short'\] has 4"),
        ({"a": [1, 2, "<5", 4, 5]}, {}, r"fits\['a'\] holds the text '<5' at position 2"),
        ({"a": Y, "failed": [np.nan] * 5}, {}, r"got 0. Values are missing in fits\['failed'\]"),
        ({}, {}, "fits is empty"),
        ([Y, Y], {}, "must map names"),
        (pd.Series(Y), {}, "got Series"),
        ({1: Y, "1": Y}, {}, "'1' twice"),
        (dict.fromkeys(range(10_001), Y), {}, "limits are 10,000 fits"),
        ({"a": Y}, {"delta": 3}, "delta must be"),
        ({"a": Y}, {"parameters": {"b": 1}}, "'b', which is not one"),
        ({"a": Y}, {"parameters": {"a": 1.5}}, "whole number"),
        ({"a": Y}, {"axis": [1, 2]}, "axis has 2"),
        ({"a": Y}, {"window": (1, 2)}, "Pass axis="),
        ({"a": Y}, {"axis": X, "window": 3}, r"\(low, high\)"),
        ({"a": Y}, {"axis": X, "window": (0, 25)}, "got 2 in the window"),
        ({"a": Y}, {"bootstrap": 500}, "True or False"),
        ({"a": Y}, {"bootstrap": True, "n_resamples": 5}, "n_resamples must"),
        ({"a": Y}, {"bootstrap": True, "block_length": 4}, "block_length must"),
        ({"a": Y}, {"bootstrap": True, "rng": "seed"}, "rng must"),
    ],
)
def test_bad_input(fits, options, message):
    with pytest.raises(DataError, match=message):
        rank_fits(X, fits, **options)
