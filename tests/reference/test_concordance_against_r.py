"""Lin's, King's and the MCD coefficient against R, on simulated and on published data."""

import json
from pathlib import Path

import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets.stats.mcd import fit_mcd
from ccc_widgets.stats.pairs import Pairs
from tests.reference import published

SIMULATED = json.loads(Path(__file__).with_name("concordance.json").read_text())["cases"]


def assert_same_mcd(x, y, centre, covariance, outliers):
    fit = fit_mcd(Pairs.of(x, y))
    assert fit.centre == pytest.approx(centre, rel=1e-9)
    assert fit.covariance == pytest.approx(np.array(covariance), rel=1e-8)
    assert np.flatnonzero(fit.outliers).tolist() == outliers
    (xx, xy), (_, yy) = covariance
    assert cw.mcd_ccc(x, y).value == pytest.approx(2 * xy / (xx + yy + np.diff(centre)[0] ** 2))


@pytest.mark.parametrize("name", SIMULATED)
def test_simulated_samples(name):
    r = SIMULATED[name]
    ours = cw.concordance(r["x"], r["y"], r["deltas"])
    assert [ours.lin.value, *ours.lin.interval] == pytest.approx(r["lin"], rel=1e-10)
    assert [ours.pearson.value, *ours.pearson.interval] == pytest.approx(r["pearson"], rel=1e-10)
    assert ours.cb.value == pytest.approx(r["cb"], rel=1e-10)
    assert 1 / ours.scale_shift == pytest.approx(r["y_over_x_scale"], rel=1e-10)
    assert -ours.location_shift == pytest.approx(r["y_minus_x_location"], rel=1e-10)
    assert [king.value for king in ours.king.values()] == pytest.approx(r["king"], abs=1e-10)
    assert_same_mcd(r["x"], r["y"], r["mcd_centre"], r["mcd_covariance"], r["mcd_outliers"])


@published.each_case("lin_ccc.json", "DescTools_z", "epiR_z")
def test_published_lin(case):
    r, level = case["results"], case["params"]["conf_level"]
    ours = cw.concordance(*published.pairs_of(case), confidence_level=level)
    assert (ours.n, ours.n_dropped) == (case["n"], case["n_dropped"])
    assert [ours.lin.value, *ours.lin.interval] == pytest.approx([r["ccc"], *r["ci"]], case["rtol"])
    assert [ours.cb.value, 1 / ours.scale_shift, -ours.location_shift] == pytest.approx(
        [r["cb"], r["scale_shift"], r["location_shift"]], case["rtol"]
    )


@published.each_case("lin_ccc.json", "pearson")
def test_published_pearson(case):
    ours, r = cw.concordance(*published.pairs_of(case)).pearson, case["results"]
    assert [ours.value, *ours.interval] == pytest.approx([r["r"], *r["ci"]], case["rtol"])


@published.each_case("king_ccc.json", "outer", "cccrm")
def test_published_king(case):
    ours = cw.king_ccc(*published.pairs_of(case), case["params"]["delta"])
    assert ours.value == pytest.approx(case["results"]["ccc"], case["rtol"])


@published.each_case("mcd.json", "exact_0.75")
def test_published_mcd(case):
    r = case["results"]
    assert_same_mcd(*published.pairs_of(case), r["center"], r["cov"], r["outliers"])


@published.needed
def test_all_nine_digits_that_eprscope_documents():
    printed = {
        "king_1": "0.924784383",
        "king_1.5": "0.978864734",
        "king_2": "0.993814035",
        "lin": "0.993814035",
        "cb": "0.999524747",
        "pearson": "0.994286572",
    }
    table = published.table("tmpd_epr_fit.csv")
    explorer = cw.ConcordanceExplorer("experiment", "simulation", data=table)
    for source in (cw.concordance(table.experiment, table.simulation), explorer):
        assert source.to_frame()["value"][list(printed)].map("{:.9f}".format).to_dict() == printed
    explorer.close()
