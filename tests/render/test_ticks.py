import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ccc_widgets.render.ticks import ticks_for
from ccc_widgets.scene import Axis


@pytest.mark.parametrize(
    ("low", "high", "texts", "suffix"),
    [
        (-0.25, 0.31, "−0.2 −0.1 0 0.1 0.2 0.3", ""),
        (0.9e-9, 5.2e-9, "1 2 3 4 5", " (×10⁻⁹)"),
        (2.9e8, 3.41e8, "290 300 310 320 330 340", " (×10⁶)"),
        (1e9 + 0.009, 1e9 + 0.052, "0.01 0.02 0.03 0.04 0.05", " (+ 1e9)"),
        (-1e9 - 52, -1e9 - 9, "−50 −40 −30 −20 −10", " (− 1e9)"),
    ],
)
def test_ticks_are_short(low, high, texts, suffix):
    ticks = ticks_for(Axis("", low, high))
    assert (" ".join(ticks.texts), ticks.suffix) == (texts, suffix)


@settings(derandomize=True)
@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e6), st.integers(-90, 90))
def test_ticks_are_distinct_and_inside(low, span, power):
    axis = Axis("", low * 10.0**power, (low + span) * 10.0**power)
    ticks, slack = ticks_for(axis), (axis.high - axis.low) / 100
    assert 2 <= len(set(ticks.texts)) == len(ticks.values) <= 8
    assert axis.low - slack <= ticks.values[0] < ticks.values[-1] <= axis.high + slack
    assert max(map(len, ticks.texts)) <= 7
