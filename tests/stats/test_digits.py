import math

import pytest

from ccc_widgets import Estimate


@pytest.mark.parametrize(
    ("value", "interval", "landmarks", "texts"),
    [
        (-4.295, (-6.3289, -2.2611), (), ("−4.3", "−6.3 to −2.3")),
        (0.99996, (0.9, 0.999999), (1,), ("0.99996", "0.90000 to 0.999999")),
        (0.8996, (0.8, 0.95), (0.9, 1), ("0.8996", "0.8000 to 0.9500")),
        (1.0, (1.0, 1.0), (1,), ("1.000", "1.000 to 1.000")),
        (-1e-5, (-0.5, 0.5), (), ("0.00", "−0.50 to 0.50")),
        (3.2e-9, (1.1e-9, 5.3e-9), (), ("3.2e−9", "1.1e−9 to 5.3e−9")),
        (1e9 + 0.25, (1e9, 1e9 + 0.5), (), ("1000000000.25", "1000000000.00 to 1000000000.50")),
        (25.01, (None, 27.16), (), ("25.0", "at most 27.2")),
        (math.nan, (math.nan, math.nan), (), ("–", "–")),
    ],
)
def test_digits_follow_the_interval(value, interval, landmarks, texts):
    assert Estimate(value, interval, landmarks=landmarks).texts() == texts
