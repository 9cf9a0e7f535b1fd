import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets.render.live_text import LiveList
from ccc_widgets.views.thinning import thinned
from ccc_widgets.widgets.ranking import TABS
from tests import direct
from tests.direct import B_X, B_Y
from tests.widgets.screen import control, functions_called, open_widgets, plots, text, visible

SPECTRUM = cw.samples.epr_spectrum()
NAMES = list(SPECTRUM)[2:]


@pytest.fixture
def ranking(opened):
    return opened(cw.FitRanking("experiment", NAMES, data=SPECTRUM, axis="field_G"))


def listed(ranking):
    lines = [line.replace("\xa0", " ") for line, _ in visible(ranking, LiveList)[0].select.options]
    return [line.split("  ")[0] for line in lines]


def test_the_slider_sorts_the_leaderboard_again(ranking):
    orders = []
    for delta in (2, 0.5):
        control(ranking, "δ").value = delta
        scores = {
            name: direct.king(SPECTRUM["experiment"], SPECTRUM[name], delta) for name in NAMES
        }
        orders.append(sorted(scores, key=scores.get, reverse=True))
        assert listed(ranking) == orders[-1]
    assert orders[0] != orders[1]


def test_a_window_restricts_the_ranking_and_the_plots(ranking):
    ranking.window, ranking.picked = (3475, 3485), "sloping baseline"
    part = SPECTRUM[SPECTRUM["field_G"].between(3475, 3485)]
    x, y = part["experiment"], part["sloping baseline"]
    assert ranking.result["sloping baseline"].lin == pytest.approx(direct.lin(x, y))
    assert plots(ranking)[1].marks["fit 0"].y == pytest.approx((x - y).to_numpy())
    ranking.tab = "Picked fit"
    assert plots(ranking)[0].marks["points"].y == pytest.approx(y.to_numpy())
    ranking.window = None
    assert ranking.result.n == len(SPECTRUM)


def test_without_an_axis_the_window_counts_points(opened):
    ranking = opened(cw.FitRanking(B_X, {"a": B_Y}, window=(1, 3)))
    assert ranking.result["a"].lin == pytest.approx(direct.lin(B_X[1:4], B_Y[1:4]))


def test_an_optimiser_can_push_fits_in(opened):
    ranking, seen = opened(cw.FitRanking(B_X, delta=1)), []
    assert "no fits yet" in text(ranking)
    ranking.observe(lambda change: seen.append(list(change.new)), "fits")
    ranking.add_fit("far", np.add(B_X, 9), parameters=1)
    ranking.fits = {**ranking.fits, "near": B_Y}
    assert seen == [["far"], ["far", "near"]]
    assert listed(ranking) == ["near", "far"]
    with functions_called() as called:
        ranking.fits = {"near": ranking.fits["near"]}
    assert "_log_series" not in called
    assert ranking.parameters == {}


def test_a_fit_of_the_wrong_length_is_refused_by_name_and_changes_nothing(ranking):
    before = text(ranking), listed(ranking)
    with pytest.raises(cw.DataError, match="'short'"):
        ranking.add_fit("short", [1, 2, 3])
    assert (text(ranking), listed(ranking), list(ranking.fits)) == (*before, NAMES)


def test_a_refusal_in_a_hold_brings_the_fits_back(ranking):
    ranking.parameters = {NAMES[1]: 3}
    before = ranking.to_code()

    def change():
        with ranking.hold_trait_notifications():
            ranking.fits = {"only": SPECTRUM[NAMES[0]]}
            ranking.x = ranking.x + 1
            ranking.delta = 9

    with pytest.raises(cw.DataError):
        change()
    assert ranking.to_code() == before


def test_fits_with_no_score_are_explained(opened):
    assert "No score for 'zero'" in text(opened(cw.FitRanking([0, 0, 0], {"zero": [0, 0, 0]})))


def test_the_bootstrap_is_the_functions_and_never_outlives_its_question(ranking):
    control(ranking, "Test the lead").click()
    x, axis = SPECTRUM["experiment"], SPECTRUM["field_G"]
    expected = cw.rank_fits(x, SPECTRUM[NAMES], axis=axis, bootstrap=True)
    assert ranking.to_frame().equals(expected.to_frame())
    assert "cannot be told apart" in text(ranking)
    ranking.delta = 1.9
    assert "has not been tested" in text(ranking)


def test_a_bootstrap_stops_when_the_data_change(ranking):
    steps = ranking.bootstrap_steps()
    next(steps)
    ranking.add_fit("late", SPECTRUM["experiment"] * 0.5)
    list(steps)
    assert ranking.result.resampling is None


def test_many_fits_are_prepared_in_the_background(opened, in_event_loop):
    fits = {f"gain {k}": SPECTRUM["true parameters"] * (1 + k / 50) for k in range(40)}

    def start():
        ranking = opened(cw.FitRanking(SPECTRUM["experiment"], fits, delta=1))
        assert "pending" in text(ranking)
        return ranking

    ranking = in_event_loop(start, until=lambda ranking: "pending" not in text(ranking))
    assert tuple(listed(ranking)) == cw.rank_fits(SPECTRUM["experiment"], fits, 1).order


def test_thinning_keeps_every_peak():
    places = np.sort(np.random.default_rng(0).uniform(size=200_000))
    values = np.zeros(len(places))
    peaks = np.arange(500, len(places), 1999)
    values[peaks] = np.resize([5.0, -3.0], len(peaks))
    kept_places, kept = thinned(places, values)
    assert len(kept) < 2000
    assert kept_places[kept != 0].tolist() == places[peaks].tolist()


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("x", [B_X, [3] * 5])
def test_degenerate_fits_draw_and_close(x, tab):
    before = open_widgets()
    ranking = cw.FitRanking(x, {"flat": [3] * 5, "same": x, "gap": [1, None, 3, 4, 6]}, tab=tab)
    ranking.picked, ranking.delta = list(ranking.fits), 1
    ranking.bootstrap()
    assert "1 dropped" in text(ranking)
    ranking.close()
    assert open_widgets() == before
