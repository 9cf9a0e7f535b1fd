"""The explorer's data and traits."""

import gc
import weakref

import ipywidgets as w
import numpy as np
import pandas as pd
import pytest
import traitlets

import ccc_widgets as cw
from ccc_widgets.widgets.explorer.explorer import TABS
from tests import direct
from tests.direct import B_X, B_Y
from tests.shapes import simulate
from tests.widgets.screen import control, functions_called, open_widgets, plots, text

STYLES = {
    "point_color": "teal",
    "point_size": 80,
    "point_shape": "square",
    "point_filled": False,
    "point_opacity": 0.2,
    "identity_color": "#123456",
    "identity_width": 4,
    "identity_style": "dotted",
    "fit_color": "navy",
    "fit_width": 5,
    "fit_style": "dash_dotted",
}


def test_it_shows_the_coefficients_and_the_limits(explorer):
    for expected in ("0.994 · almost perfect", "0.948 to 0.999", "δ = 1 0.91", "−3.8 to 1.8"):
        assert expected in text(explorer)
    concordance, differences, curve = plots(explorer)
    assert concordance.marks["points"].y.tolist() == B_Y
    assert differences.marks["points"].y.tolist() == [-1, 1, -3, -1, -1]
    assert differences.marks["limits"].y[:, 0] == pytest.approx([-3.771808, 1.771808])
    assert curve.marks["slider"].y == pytest.approx([0.9148418])
    assert curve.marks["normal"].y[10] == pytest.approx(1 - (1 - 0.9936678) ** 0.5, abs=1e-6)
    assert "y = 0.4 + 1.02 x" in text(explorer)


def test_with_no_argument_it_opens_on_a_sample_that_is_called_simulated(opened):
    explorer = opened(cw.ConcordanceExplorer())
    assert "simulated" in text(explorer)
    explorer.set_data(B_X, B_Y)
    assert "simulated" not in text(explorer)
    assert (explorer.x_label, explorer.y_label) == ("x", "y")


def test_labels_come_from_names_and_a_written_one_stays(opened):
    table = pd.DataFrame({"old": B_X, "new": B_Y, "other": B_Y})
    explorer = opened(cw.ConcordanceExplorer("old", "new", data=table))
    assert [axis.label for axis in plots(explorer)[0].figure.axes] == ["old", "new"]
    explorer.x_label = "Old (mg/L)"
    explorer.set_data(table["old"][:4], table["other"][:4])
    assert plots(explorer)[1].figure.axes[1].label == "Old (mg/L) − other"


def test_x_and_y_are_read_only_copies(opened):
    x = np.array(B_X, dtype=float)
    explorer = opened(cw.ConcordanceExplorer(x, B_Y))
    x[0] = 99
    assert explorer.x.tolist() == B_X
    with pytest.raises(ValueError, match="read-only"):
        explorer.y[0] = 1


def test_observers_see_both_new_arrays_and_the_new_result(explorer):
    seen = []
    explorer.observe(lambda change: seen.append((change.name, explorer.result.n)), ["x", "y"])
    explorer.set_data([1, 2, 3], [2, 3, 4])
    explorer.y = [1, 2, 4]
    assert seen == [("x", 3), ("y", 3), ("y", 3)]
    assert explorer.result.lin.value == pytest.approx(direct.lin([1, 2, 3], [1, 2, 4]))


def test_held_assignments_can_change_the_number_of_pairs(explorer):
    with explorer.hold_trait_notifications():
        explorer.x = [1, 2, 3]
        explorer.y = [2, 3, 4]
    assert "0.57" in text(explorer)


def test_settings_made_after_new_data_in_one_hold_are_kept(explorer):
    with explorer.hold_trait_notifications():
        explorer.set_data(pd.Series([1, 2, 3, 9], name="named"), [2, 3, 4, 0])
        explorer.exclude([3], "typo")
        explorer.x_label = "Mine"
    assert (explorer.exclusion_reasons, explorer.x_label) == ({3: "typo"}, "Mine")
    assert explorer.result.lin.value == pytest.approx(4 / 7)


@pytest.mark.parametrize(("name", "value"), [("delta", 9), ("x", ["a"] * 5), ("y", [1, 2, 3])])
@pytest.mark.parametrize("first", [lambda e: e.move_point(0, 1, 1), lambda e: e.set_data(B_Y, B_X)])
def test_a_refusal_in_a_hold_undoes_all_of_it(opened, first, name, value):
    explorer = opened(cw.ConcordanceExplorer(pd.Series(B_X, name="old"), B_Y))
    explorer.exclude([1], "why")
    before = text(explorer), explorer.to_code()

    def change():
        with explorer.hold_trait_notifications():
            explorer.delta = 1.5
            first(explorer)
            setattr(explorer, name, value)

    with pytest.raises(cw.DataError):
        change()
    assert (text(explorer), explorer.to_code()) == before


@pytest.mark.parametrize(
    "columns", [[400, 500], [0.5, 1.5], pd.MultiIndex.from_product([["run"], ["a", "b"]])]
)
def test_columns_can_have_any_kind_of_name(opened, columns):
    table = pd.DataFrame(np.c_[B_X, B_Y], columns=columns)
    assert (
        opened(cw.ConcordanceExplorer(*table.columns[[0, 1]].to_numpy(), data=table)).y.tolist()
        == B_Y
    )


def test_a_failing_observer_leaves_no_old_number(explorer):
    explorer.observe(lambda _: 1 / 0, "x")
    with pytest.raises(ZeroDivisionError):
        explorer.set_data([1, 2, 3], [2, 3, 4])
    assert "0.57" in text(explorer)


def test_data_can_be_linked_between_explorers(explorer, opened):
    other = opened(cw.ConcordanceExplorer(B_X, B_X))
    traitlets.dlink((explorer, "y"), (other, "y"))
    explorer.y = [5, 4, 3, 2, 1]
    assert other.y.tolist() == [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("x", [1, 2, "<5", 4, 5], "x holds the text '<5' at position 2"),
        ("y", [1, 2, 3], r"set_data\(x, y\)"),
        ("y", [1, None, None, None, 2], "at least 3 complete pairs"),
        ("x", "old", "pass the table that has it as data="),
        ("delta", 2.5, r"delta must be a number from 0\.5 to 2"),
        ("delta", float("nan"), "got nan"),
        ("point_color", "red;x", "must be a colour"),
        ("point_shape", "star", "must be one of 'circle'"),
        ("selected", [5], "row positions run from 0 to 4"),
        ("selected", [0.5], "must be row positions"),
        ("excluded", [0, 1, 2], "at least 3 must remain"),
        ("zoom", {"concordance": (1, 1, 0, 2)}, "left, right, bottom, top"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(explorer, name, value, message):
    explorer.exclude([4], "why")
    before = text(explorer), explorer.trait_values()
    with pytest.raises(cw.DataError, match=message):
        setattr(explorer, name, value)
    assert text(explorer) == before[0]
    assert all(getattr(explorer, trait) is old for trait, old in before[1].items())


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"x": B_X}, cw.DataError, "y is missing"),
        ({"x": "a", "y": "c", "data": {"a": B_X, "b": B_Y}}, cw.DataError, "no column named 'c'"),
        ({"x": B_X, "y": B_Y, "point_colour": "red"}, TypeError, "Did you mean 'point_color'"),
        ({"x": B_X, "y": B_Y, "delta": 3}, cw.DataError, "delta must be"),
    ],
)
def test_a_refused_explorer_opens_nothing(arguments, error, message):
    before = open_widgets()
    with pytest.raises(error, match=message):
        cw.ConcordanceExplorer(**arguments)
    assert open_widgets() == before


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    ("x", "y"),
    [(B_X, [30] * 5), ([30] * 5, B_Y), ([0.1] * 5, [0.1] * 5), ([0] * 3, [0] * 3), (B_X, B_X)],
)
def test_degenerate_data_still_draw(explorer, x, y, tab):
    explorer.tab, explorer.show_mcd = tab, True
    explorer.set_data(x, y)
    for plot in plots(explorer)[:2]:
        assert len(plot.marks["points"].x) == len(x)
        assert plot.scene.y.low < plot.scene.y.high
    assert "0.994" not in text(explorer)
    assert " nan" not in text(explorer)


def test_controls_and_traits_follow_each_other(explorer):
    outside = w.FloatSlider(min=0.5, max=2)
    w.link((explorer, "delta"), (outside, "value"))
    control(explorer, "δ").value = 1.5
    assert outside.value == explorer.delta == 1.5
    outside.value = 0.777
    assert control(explorer, "δ").value == 0.777
    assert explorer.to_frame().loc["king_0.777", "value"] == pytest.approx(
        direct.king(B_X, B_Y, 0.777)
    )


def test_a_restyle_runs_no_estimator_and_touches_no_data(opened):
    explorer = opened(cw.ConcordanceExplorer(*simulate("normal", 5000), excluded=[1], selected=[2]))
    with functions_called("") as called:
        for name, value in STYLES.items():
            setattr(explorer, name, value)
    assert "concordance_plot" in called
    assert not {name for name in called if name.startswith("estimate_") or name.endswith("_of")} - {
        "span_of",
        "strength_of",
        "clear_of",
    }
    assert not called & {"king_curve", "leave_one_out", "flags"}
    marks = plots(explorer)[0].marks
    assert (marks["identity"].colors, marks["identity"].stroke_width) == (["#123456"], 4)
    assert (marks["fit"].colors, marks["fit"].line_style) == (["navy"], "dash_dotted")


def test_a_new_delta_runs_only_kings_estimator(opened):
    explorer = opened(cw.ConcordanceExplorer(*simulate("normal", 5000)))
    with functions_called("") as called:
        explorer.delta = 1.23
    assert {name for name in called if name.startswith("estimate_")} == {"estimate_king"}
    assert not called & {"_walk", "moments_of", "cloud_of"}


def test_close_releases_every_widget_and_the_data():
    before = open_widgets()
    explorer = cw.ConcordanceExplorer(*simulate("normal", 4000), show_mcd=True, mode="brush")
    for explorer.tab in TABS:
        explorer.set_data(B_X, B_Y)
    data = weakref.ref(explorer.x)
    explorer.close()
    explorer.delta = 2
    assert open_widgets() == before
    del explorer
    gc.collect()
    assert data() is None


def test_a_thousand_data_changes_leave_the_widget_count_flat(explorer):
    samples = [simulate("normal", 4000 if seed == 0 else 9, seed) for seed in range(100)]
    explorer.set_data(*samples[0])
    count = open_widgets()
    for x, y in samples * 10:
        explorer.set_data(x, y)
    assert open_widgets() == count
