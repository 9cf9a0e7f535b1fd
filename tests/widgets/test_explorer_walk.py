"""A seeded random walk through the explorer. After every step it shows the functions' numbers."""

import gc
from contextlib import nullcontext

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import ccc_widgets as cw
from ccc_widgets.state.appearance import Appearance
from ccc_widgets.state.traits import Choice, Number
from ccc_widgets.stats.pairs import Pairs
from tests.shapes import SHAPES, simulate
from tests.widgets.screen import open_widgets, plots, text

TRAITS = cw.ConcordanceExplorer.class_traits()
SETTINGS = {
    name: st.sampled_from(trait.choices)
    if isinstance(trait, Choice)
    else st.floats(trait.low, trait.high)
    for name, trait in TRAITS.items()
    if isinstance(trait, Choice | Number)
} | {
    "acceptable_difference": st.sampled_from([None, 0.1, 3]),
    "acceptable_percent": st.sampled_from([None, 50]),
    "decision_levels": st.sampled_from([(), (0, 5)]),
    "tolerance": st.sampled_from([None, 0.5, 2]),
    "show_mcd": st.booleans(),
    "show_bland_altman": st.booleans(),
}
STYLES = sorted(SETTINGS.keys() & Appearance.class_trait_names())
OPTIONS = sorted(SETTINGS.keys() - {*STYLES, "tab", "delta"})
BAD = [("x", [1, "<5", 3]), ("y", [1, 2]), ("delta", 7), ("excluded", [10**6]), ("subject", [1])]


def live_pairs():
    gc.collect()
    return sum(isinstance(item, Pairs) for item in gc.get_objects())


class Walk(RuleBasedStateMachine):
    """`x`, `y`, `subject` and `left_out` are an independent record of what the user has done."""

    def __init__(self):
        super().__init__()
        self.widgets, self.pairs = open_widgets(), live_pairs()
        self.x, self.y = simulate("normal", 12)
        self.subject, self.left_out = None, set()
        self.explorer = cw.ConcordanceExplorer(self.x, self.y)

    @rule(
        shape=st.sampled_from([*SHAPES]),
        n=st.sampled_from([4, 9, 60, 3500]),
        seed=st.integers(0, 3),
        positive=st.booleans(),
        gap=st.booleans(),
        subjects=st.booleans(),
    )
    def new_data(self, shape, n, seed, positive, gap, subjects):
        self.x, self.y = (np.abs(v) + 1 if positive else v for v in simulate(shape, n, seed))
        self.y[2] = np.nan if gap else self.y[2]
        self.subject, self.left_out = np.arange(n) // 2 if subjects else None, set()
        self.explorer.set_data(self.x, self.y, subject=self.subject)

    @rule(change=st.sampled_from(BAD))
    def bad_input(self, change):
        with pytest.raises(cw.DataError):
            setattr(self.explorer, *change)

    @rule(tab=SETTINGS["tab"])
    def open_tab(self, tab):
        self.explorer.tab = tab

    @rule(delta=SETTINGS["delta"])
    def move_slider(self, delta):
        self.explorer.delta = delta

    @rule(data=st.data(), names=st.sampled_from([STYLES, OPTIONS, OPTIONS]))
    def change_setting(self, data, names):
        name = data.draw(st.sampled_from(names))
        setattr(self.explorer, name, data.draw(SETTINGS[name]))

    @rule(rows=st.sets(st.integers(0, 3)), restore=st.booleans())
    def exclude_or_restore(self, rows, restore):
        self.explorer.selected = rows
        wanted = self.left_out - rows if restore else self.left_out | rows
        enough = np.isfinite(np.delete(self.y, list(wanted))).sum() >= 3
        with nullcontext() if enough else pytest.raises(cw.DataError):
            self.explorer.restore(rows) if restore else self.explorer.exclude(reason="walk")
            self.left_out = wanted

    @rule(row=st.integers(0, 3), x=st.floats(-9, 9), y=st.floats(1, 9))
    def move_point(self, row, x, y):
        self.explorer.move_point(row, x, y)
        self.x[row], self.y[row] = x, y

    @invariant()
    def shows_the_functions_numbers(self):
        explorer, shown = self.explorer, text(self.explorer)
        x, y, subject = (
            None if v is None else np.delete(v, list(self.left_out))
            for v in (self.x, self.y, self.subject)
        )
        common = {"subject": subject, "confidence_level": explorer.confidence_level}
        result = cw.concordance(x, y, explorer.delta, **common)
        ours, theirs = (r.king[explorer.delta] for r in (explorer.result, result))
        np.testing.assert_equal((ours.value, ours.interval), (theirs.value, theirs.interval))
        assert f"(CCC) {result.lin.texts()[0]}" in shown
        limits = {name: getattr(explorer, name) for name in ("limits", "interval", "against")}
        spread = common | {"scale": explorer.scale, "true_value": explorer.true_value}
        line = common | {"method": explorer.line_method, "error_ratio": explorer.error_ratio}
        in_tab = {
            "Coefficients": lambda: result.king[explorer.delta],
            "Limits and verdict": lambda: cw.bland_altman(x, y, **limits, **spread).upper,
            "Regression": lambda: cw.fit_line(x, y, **line).slope,
            "Coverage": lambda: cw.tdi(
                x, y, explorer.proportion, method=explorer.tdi_method, **spread
            ),
            "ICC": lambda: cw.icc(x, y, **common),
        }
        try:
            value, interval = in_tab.get(explorer.tab, lambda: result.lin)().texts()
            expected = [value, interval.replace("–", "")]
        except cw.NotEstimable as reason:
            expected = [str(reason).partition(" row")[0]]  # Here the rows are numbered afresh.
        assert all(part in shown for part in expected), expected
        if len(x) < 3000:
            assert plots(explorer)[0].marks["points"].y.tolist() == y[np.isfinite(y)].tolist()

    def teardown(self):
        self.explorer.close()
        del self.explorer
        assert open_widgets() == self.widgets
        assert live_pairs() <= self.pairs


TestWalk = Walk.TestCase
TestWalk.settings = settings(
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],  # Shrinking a failure would take many minutes.
    max_examples=25,
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
)
