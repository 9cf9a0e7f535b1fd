"""Lin's coefficient and its parts, on cases with known answers and as properties."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ccc_widgets as cw
from ccc_widgets.stats.lin import strength_of
from tests import direct
from tests.direct import B_X, B_Y


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-12, 0), (1e12, 0), (1, 1e9), (1e-99, 0)])
def test_five_pairs_at_any_scale_and_offset(scale, offset):
    result = cw.concordance(*(np.array([B_X, B_Y]) * scale + offset))
    assert result.lin.value == pytest.approx(0.9936678, abs=5e-8)
    assert result.lin.interval == pytest.approx((0.948288, 0.999240), abs=5e-7)
    assert result.king[1].value == pytest.approx(0.9148418, abs=5e-8)
    assert result.king[1.5].value == pytest.approx(0.9769752, abs=5e-8)
    assert result.strength == "almost perfect"


def test_identical_values_give_exactly_one():
    result = cw.concordance([1, 2, 3], [1, 2, 3])
    for estimate in (result.lin, result.pearson, result.cb, *result.king.values()):
        assert (estimate.value, estimate.low, estimate.high) == (1, 1, 1)


def test_moments_divide_by_n():
    assert cw.lin_ccc([1, 2, 3], [2, 3, 4]).value == pytest.approx(4 / 7, rel=1e-15)


def test_one_constant_set_gives_zero_and_a_reason():
    result = cw.concordance(B_X, [30] * 5)
    assert result.lin.value == result.king[1].value == 0
    assert math.isnan(result.pearson.value)
    assert "y is constant" in result.notes[0]


@pytest.mark.parametrize("level", [1.0, 0.1])
def test_two_equal_constants_have_no_coefficient(level):
    same = [level] * 7
    for function in (cw.lin_ccc, cw.king_ccc):
        with pytest.raises(cw.NotEstimable, match="the same number"):
            function(same, same)
    result = cw.concordance(same, same)
    assert math.isnan(result.lin.value)
    assert "the same number" in repr(result)


def test_no_correlation_still_has_an_accuracy_and_an_interval():
    result = cw.concordance([-2, -1, 0, 1, 2], [2, -1, -2, -1, 2])
    assert result.pearson.value == result.lin.value == 0
    assert result.cb.value == pytest.approx(0.9860133, abs=5e-8)
    assert result.lin.high == pytest.approx(math.tanh(1.959964 * 0.9860133 / math.sqrt(3)))


@pytest.mark.parametrize(
    ("ccc", "word"),
    [
        (0.8999, "poor"),
        (0.90, "moderate"),
        (0.95, "substantial"),
        (0.99, "substantial"),
        (0.9901, "almost perfect"),
    ],
)
def test_mcbrides_scale(ccc, word):
    assert strength_of(ccc) == word


@pytest.mark.parametrize("delta", [0.49, 2.01, math.nan, "1", None, True])
def test_delta_is_checked(delta):
    with pytest.raises(cw.DataError, match=r"delta must be a number from 0\.5 to 2"):
        cw.king_ccc(B_X, B_Y, delta=delta)


def test_a_level_in_percent_is_refused():
    with pytest.raises(cw.DataError, match=r"confidence_level .* below 1; got 95"):
        cw.concordance(B_X, B_Y, confidence_level=95)


def test_names_stay_text_in_the_html_form():
    html = cw.concordance(pd.Series(B_X, name="<b>a</b> & $5"), B_Y)._repr_html_()
    assert "&lt;b&gt;a&lt;/b&gt; &amp; $5" in html


values = st.integers(-50, 50).map(lambda tenths: tenths / 10)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.tuples(values, values), min_size=3, max_size=30), st.floats(0.5, 2), st.randoms()
)
def test_properties(pairs, delta, random):
    x, y = np.array(pairs).T
    assume(np.ptp(x) > 0 and np.ptp(y) > 0)
    result = cw.concordance(x, y, deltas=(delta, 2))
    assert result.lin.value == pytest.approx(direct.lin(x, y), abs=1e-12)
    assert result.lin.value == pytest.approx(result.pearson.value * result.cb.value, abs=1e-12)
    assert result.king[2].value == pytest.approx(result.lin.value, abs=1e-10)
    assert result.king[delta].value == pytest.approx(direct.king(x, y, delta), abs=1e-10)
    for estimate in (result.lin, result.pearson, result.cb):
        assert -1 <= estimate.low <= estimate.value <= estimate.high <= 1

    random.shuffle(pairs)
    swapped = cw.king_ccc(*(7 - 3 * np.array(pairs).T[::-1]), delta)
    assert swapped.value == pytest.approx(result.king[delta].value, abs=1e-7)
