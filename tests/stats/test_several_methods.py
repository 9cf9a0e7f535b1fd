from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from ccc_widgets import DataError, NotEstimable, icc, overall_ccc
from tests.stats.comparison_samples import B, triple

# Shrout and Fleiss (1979), Psychol Bull 86:420: six targets, four judges.
RATINGS = np.array(
    [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
)
each_function = pytest.mark.parametrize("function", [icc, overall_ccc])


def test_the_published_intraclass_correlations():
    assert_allclose(triple(icc(RATINGS)), [0.29, 0.019, 0.76], atol=0.005)
    assert_allclose(triple(icc(RATINGS, kind="consistency")), [0.71, 0.34, 0.95], atol=0.005)


def test_the_overall_coefficient_pools_every_two_methods():
    twos = list(combinations(RATINGS.T, 2))
    paired = sum(np.mean((a - b) ** 2) for a, b in twos)
    crossed = sum(np.mean(np.subtract.outer(a, b) ** 2) for a, b in twos)
    assert_allclose(overall_ccc(RATINGS).value, 1 - paired / crossed)


@each_function
def test_every_form_of_table_gives_the_same(function):
    frame = pd.DataFrame([*RATINGS, [1, None, 2, 3]])
    for table in (frame, dict(frame.items()), list(RATINGS.T), RATINGS * 1e-12, RATINGS + 1e9):
        assert_allclose(triple(function(table)), triple(function(RATINGS)))
    assert function(frame).n_dropped == 1


@each_function
def test_perfect_and_empty_agreement(function):
    assert triple(function([[0.1, 0.2, 0.7]] * 3)) == [1, 1, 1]
    with pytest.raises(NotEstimable, match="0/0"):
        function([[0.1] * 3] * 3)


def test_consistency_overlooks_a_constant_bias():
    shifted = np.add(B[0], 10)
    assert icc(B[0], shifted, kind="consistency").value == 1
    assert_allclose(icc(B[0], shifted).value, 250 / (250 + 50))


@each_function
@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([B[0]], "2 to 1,000 methods"),
        ({"a": B[0], "b": [1, 2, "<5", 4, 5]}, r"column 1 \(b\) holds the text"),
        ([B[0], [1, 2, 3]], "column 1 has 3"),
        (5, "columns must be"),
        ([[1, 2], [1, 2]], "at least 3"),
    ],
)
def test_bad_tables_are_refused(function, table, message):
    with pytest.raises(DataError, match=message):
        function(table)
