"""What counts as a set of measurements, through every function that takes one."""

import datetime
import pickle
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import ccc_widgets as cw
from tests.direct import B_X, B_Y

FUNCTIONS = [cw.lin_ccc, cw.king_ccc, cw.concordance, cw.bland_altman, cw.fit_line, cw.mcd_ccc]


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        pd.Series,
        pd.Index,
        lambda v: np.array(v, dtype=np.uint8),
        lambda v: np.array(v, dtype=np.float32),
        lambda v: np.array(v)[:, None],
        lambda v: [[item] for item in v],
        lambda v: pd.DataFrame({"only": v}),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.Series(v, dtype="category"),
        lambda v: [Decimal(item) for item in v],
    ],
)
def test_every_form_of_the_same_numbers_gives_the_same_result(form):
    result = cw.concordance(form(B_X), form(B_Y))
    assert result.lin.value == pytest.approx(0.9936678, abs=5e-8)
    assert result.king[1].value == pytest.approx(0.9148418, abs=5e-8)


@pytest.mark.parametrize(
    "y",
    [
        [11, 19, np.nan, 33, 41, 51],
        [11, 19, None, 33, 41, 51],
        [11, 19, pd.NA, 33, 41, 51],
        [11, 19, np.ma.masked, 33, 41, 51],
        pd.Series([11, 19, None, 33, 41, 51], dtype="Int64"),
        np.ma.masked_equal([11, 19, -999, 33, 41, 51], -999),
        np.ma.masked_invalid([11, 19, np.inf, 33, 41, 51]),
    ],
)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_missing_value_drops_its_pair_and_is_counted(function, y):
    result = function([10, 20, 25, 30, 40, 50], y)
    assert (result.n, result.n_dropped) == (5, 1)
    if isinstance(result, cw.Estimate):
        assert result.value == function(B_X, B_Y).value
    else:
        assert result.to_frame().iloc[:-1].equals(function(B_X, B_Y).to_frame().iloc[:-1])


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([11, 19, np.inf, 41, 51], "y holds inf at position 2"),
        (pd.Series([1, -np.inf, 3, 4, 5], list("abcde")), r"-inf at position 1 \(row b\)"),
        ([11, "<5", 33, 41, 51], "y holds the text '<5' at position 1"),
        (pd.Series(["11", "<5", "33", "41", "51"]), "y holds the text '<5' at position 1"),
        (np.array(["1", "2", "3", "4", "5"]), "y holds the text '1' at position 0"),
        ([11, 19, 33, 41j, 51], "y holds 41j at position 3"),
        (np.array(B_Y, dtype=complex), "y holds .* at position 0"),
        (pd.date_range("2020", periods=5), "y holds .*2020.* at position 0"),
        ([datetime.date(2020, 1, 1)] * 5, "y holds .*2020.* at position 0"),
        (np.arange(5).astype("m8[ns]"), "y holds .* at position 0"),
        (np.ones((5, 2)), r"y has shape \(5, 2\)"),
        ([1, [2, 3], 4, 5, 6], r"y holds \[2, 3\] at position 1"),
        ([1, 2, 3, 4], "x has 5 values and y has 4"),
        ([1, 2, None, None, None], "at least 3 complete pairs; got 2 after dropping 3"),
        ([1, 2, 3, 4, 1e200], r"y holds 1e\+200 at position 4"),
        ([1, 2, 3, 4, 10**400], "y holds an integer beyond"),
        (np.array(B_Y) * 1e-200, "y has no value further from zero"),
        ("column", "y is the text 'column'"),
        (3.0, "y must be a list, array or Series"),
        (set(B_Y), "y must be a list, array or Series"),
        (np.broadcast_to(1.0, 50_000_001), "the limit is 50,000,000 pairs"),
    ],
)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_bad_input_is_named(function, y, message):
    with pytest.raises(cw.DataError, match=message):
        function(B_X, y)


def test_series_in_another_order_are_refused_with_both_remedies():
    with pytest.raises(cw.DataError, match=r"x\.align\(y\).*pass arrays"):
        cw.lin_ccc(pd.Series(B_X), pd.Series(B_Y)[::-1])


def test_a_lazy_interval_is_that_of_the_data_at_the_time_of_the_call():
    x = np.array(B_X, dtype=float)
    estimate = cw.king_ccc(x, B_Y)
    x[0] = 1000
    assert estimate == cw.king_ccc(B_X, B_Y) == pickle.loads(pickle.dumps(estimate))


def test_statistics_load_no_front_end():
    code = """import sys, ccc_widgets as cw
print(cw.concordance([1, 2, 4], [1, 3, 4]).to_frame(), cw.bland_altman([1, 2, 4], [1, 3, 4]))
sys.exit(any(name in sys.modules for name in ("ipywidgets", "bqplot", "IPython", "matplotlib")))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
