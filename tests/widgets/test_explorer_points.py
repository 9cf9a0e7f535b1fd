"""Selecting, excluding and moving points, and large data."""

import numpy as np
import pandas as pd
import pytest

import ccc_widgets as cw
from ccc_widgets.render.html import blocks_html
from ccc_widgets.views.concordance_plot import concordance_plane
from ccc_widgets.views.pair_layers import rows_inside
from ccc_widgets.views.points import exclusion_list, influence_list, point_details
from tests import direct
from tests.direct import B_X, B_Y
from tests.shapes import simulate
from tests.widgets.screen import plots, text

TABLE = pd.DataFrame(
    {"old": [10, 15, 20, 30, 40, 50, 25], "new": [11, None, 19, 33, 41, 51, 48]}, list("abcdefg")
)


@pytest.fixture
def explorer(opened):
    return opened(cw.ConcordanceExplorer("old", "new", data=TABLE))


def test_exclusion_updates_every_statistic_and_keeps_the_point_in_view(explorer):
    explorer.exclude([6], "clotted")
    frame = explorer.to_frame()
    assert frame.loc[["lin", "king_1", "bias"], "value"].tolist() == pytest.approx(
        [0.9936678, 0.9148418, -1]
    )
    assert frame.loc[["n", "n_dropped", "n_excluded"], "value"].tolist() == [5, 1, 1]
    with_it = direct.lin([*B_X, 25], [*B_Y, 48])
    assert frame.loc["lin", "with_excluded"] == pytest.approx(with_it)
    assert f"0.994 0.948 to 0.999 {with_it:.2f}" in text(explorer)
    assert plots(explorer)[0].marks["excluded"].y.tolist() == [48]
    assert explorer.y[6] == 48

    explorer.restore()
    assert explorer.result.n == 6
    assert explorer.exclusion_reasons == {}


def test_rows_can_be_given_as_a_mask(explorer):
    explorer.selected = TABLE["old"] > 25
    assert explorer.selected == (3, 4, 5)
    assert plots(explorer)[1].marks["selected"].y.tolist() == [-3, -1, -1]


def test_new_data_clear_the_selection_the_exclusions_and_the_zoom(explorer):
    explorer.exclude([6], "why")
    explorer.selected, explorer.zoom = [0], {"concordance": (0, 1, 0, 1)}
    explorer.set_data([1, 2, 3], [2, 3, 4])
    assert (explorer.selected, explorer.excluded) == ((), ())
    assert explorer.zoom == explorer.exclusion_reasons == {}


def test_influence_speaks_of_the_users_rows_after_drops_and_exclusions(explorer):
    explorer.excluded = [0]
    x, y = TABLE.iloc[2:].to_numpy().T
    change = direct.without_each(x, y, 1)[-1] - direct.king(x, y, 1)
    assert influence_list(explorer).rows[0].cells == ("g", "25", "48", "−23", f"+{change:.3f}")
    assert f"+{change:.3f}" in blocks_html(point_details(explorer, 6))


def test_a_moved_point_is_marked_and_can_be_put_back(explorer):
    explorer.exclude([0], "why")
    before = text(explorer)
    explorer.move_point(6, 25, 26)
    assert explorer.result.lin.value == pytest.approx(direct.lin([*B_X[1:], 25], [*B_Y[1:], 26]))
    assert "Altered data." in text(explorer)
    assert explorer.to_frame().loc["n_moved", "value"] == 1
    assert TABLE.loc["g", "new"] == 48
    explorer.reset_points()
    assert text(explorer) == before


def test_new_values_for_one_side_do_not_make_a_moved_point_pass_for_data(explorer):
    explorer.move_point(6, 99, 99)
    with pytest.raises(cw.DataError, match="reset_points"):
        explorer.y = explorer.y - 2
    assert explorer.altered == (6,)


def test_values_are_listed_as_measured(opened):
    rows = pd.MultiIndex.from_product([[7, 8], ["a", "b"]])
    x = pd.Series([1830.5, 12, 48000, 1.1], rows)
    explorer = opened(
        cw.ConcordanceExplorer(x, [1790.2, 13, 41000, 1], tab="Influence", excluded=[0])
    )
    assert exclusion_list(explorer).rows[0].cells[:4] == ("7, a", "1830.5", "1790.2", "40.3")


def test_a_zoom_set_in_code_stays_square(explorer):
    explorer.zoom = {"concordance": (10, 30, 15, 25)}
    scene = plots(explorer)[0].scene
    assert (scene.x.low, scene.x.high, scene.y.low, scene.y.high) == (10, 30, 10, 30)


def test_large_data_are_a_density_until_few_pairs_are_in_view(opened):
    x, y = simulate("normal", 100_000)
    x[77], y[77] = 4, -4
    explorer = opened(cw.ConcordanceExplorer(x, y))
    plot = plots(explorer)[0]
    assert len(plot.marks["points"].x) <= 500
    assert 77 in plot.scene["points"].rows
    assert plot.marks["points density"].visible
    assert explorer.result.lin.value == pytest.approx(direct.lin(x, y))

    frame = (0, 0.2, 0, 0.2)
    in_view = np.flatnonzero((np.abs(x - 0.1) <= 0.1) & (np.abs(y - 0.1) <= 0.1)).tolist()
    assert rows_inside(explorer, concordance_plane, frame).tolist() == in_view
    explorer.zoom = {"concordance": frame}
    assert plot.scene["points"].rows.tolist() == in_view
    assert not plot.marks["points density"].visible


def test_costly_intervals_follow_and_are_never_stale(opened, in_event_loop):
    x, y = simulate("normal", 30_000)

    def change():
        explorer = opened(cw.ConcordanceExplorer(y, x * 2, delta=1.2))
        explorer.set_data(x, y)
        explorer.delta = 0.8
        assert f"δ = 0.8 {cw.king_ccc(x, y, 0.8).value:.4f} pending" in text(explorer)
        return explorer

    explorer = in_event_loop(change, until=lambda explorer: "pending" not in text(explorer))
    assert "δ = 0.8 {} {}".format(*cw.king_ccc(x, y, 0.8).texts()) in text(explorer)
