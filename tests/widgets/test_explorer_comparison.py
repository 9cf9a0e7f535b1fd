"""The method comparison and the copula model, as parts of the explorer."""

import numpy as np
import pytest

import ccc_widgets as cw
from ccc_widgets.state.copula import STEPS
from ccc_widgets.widgets.explorer.explorer import TABS
from ccc_widgets.widgets.typed import read_number, read_numbers
from tests.direct import B_X
from tests.widgets.screen import control, plots, text

TABLE = cw.samples.method_comparison(60)
X, Y = TABLE.to_numpy().T


@pytest.fixture
def explorer(opened):
    return opened(cw.ConcordanceExplorer("reference", "new method", data=TABLE))


def shows(widget, *estimates):
    return all(" ".join(estimate.texts()) in text(widget) for estimate in estimates)


@pytest.mark.parametrize("scale", ["absolute", "percent", "ratio"])
@pytest.mark.parametrize("limits", ["normal", "regression", "percentile"])
def test_the_table_and_the_plot_show_the_functions_limits(explorer, scale, limits):
    explorer.tab, explorer.against = "Limits and verdict", "reference"
    control(explorer, "Scale").value, control(explorer, "Limits").value = scale, limits
    expected = cw.bland_altman(X, Y, scale=scale, limits=limits, against="reference")
    assert shows(explorer, expected.bias, expected.lower, expected.upper)
    marks = plots(explorer)[1].marks
    heights = {"absolute": X - Y, "percent": 200 * (X - Y) / (X + Y), "ratio": X / Y}
    assert marks["points"].x == pytest.approx(X)
    assert marks["points"].y == pytest.approx(heights[scale])
    assert np.interp(X.mean(), marks["upper"].x, marks["upper"].y) == pytest.approx(
        expected.upper.value, rel=1e-4
    )
    assert np.isfinite(marks["upper interval"].y).all()


def test_a_constant_ratio_reads_the_same_in_plot_and_table(opened):
    explorer = opened(cw.ConcordanceExplorer(B_X, np.multiply(B_X, 1.05), tab="Assumptions"))
    assert "Proportional bias: flagged. The bias of x − y goes from" in text(explorer)
    explorer.scale = "ratio"
    assert plots(explorer)[1].marks["points"].y == pytest.approx(np.full(5, 1 / 1.05))
    assert "Bias, x / y 0.9524" in text(explorer)


def test_a_row_that_has_no_ratio_is_named_and_can_be_excluded(opened):
    explorer = opened(cw.ConcordanceExplorer([1, 2, 0, 4, 5], [1, 3, 2, 4, 6], scale="ratio"))
    assert "zero or negative in row 2" in text(explorer)
    assert "not estimable" in text(explorer)
    explorer.excluded, explorer.selected = [2], [1, 2]
    assert plots(explorer)[1].marks["points"].y == pytest.approx([1, 2 / 3, 1, 5 / 6])
    assert plots(explorer)[1].marks["selected"].y == pytest.approx([2 / 3])


def test_there_is_no_verdict_without_acceptance_limits(explorer):
    for explorer.tab in TABS:
        assert "interchangeable" not in text(explorer)
        assert "Acceptable." not in text(explorer)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("5", "Not acceptable."), ("±12,5", "Inconclusive."), ("20", "Acceptable.")],
)
def test_typed_limits_give_a_verdict_and_are_drawn(explorer, typed, verdict):
    explorer.tab = "Limits and verdict"
    control(explorer, "Acceptable difference ±").value = typed
    assert verdict in text(explorer)
    concordance, differences = (plot.marks["acceptance"] for plot in plots(explorer)[:2])
    for heights in (differences.y, concordance.y - concordance.x):
        assert np.nanmax(heights) == pytest.approx(explorer.acceptable_difference)
    control(explorer, "Acceptable difference ±").value = ""
    assert verdict not in text(explorer)
    assert not differences.visible


def test_a_verdict_that_rests_on_an_exclusion_says_so(opened):
    explorer = opened(
        cw.ConcordanceExplorer(np.r_[X, 100], np.r_[Y, 190], acceptable_difference=18)
    )
    explorer.exclude([60])
    assert "Acceptable." in text(explorer)
    assert "With the excluded pairs, the verdict is: not acceptable." in text(explorer)


def test_a_verdict_names_the_flagged_assumptions_that_it_rests_on(opened):
    explorer = opened(cw.ConcordanceExplorer(X, 1.3 * Y, acceptable_difference=90))
    assert "which flag proportional bias" in text(explorer)
    explorer.limits = "regression"
    assert "which flag" not in text(explorer)


def test_the_size_of_a_study(explorer):
    explorer.tab, explorer.acceptable_difference = "Limits and verdict", 15
    size = cw.bland_altman_sample_size(bias=(X - Y).mean(), sd=(X - Y).std(ddof=1), acceptable=15)
    assert f"{size} pairs give a verdict of acceptable in 80%" in text(explorer)


def test_a_typing_slip_is_explained_and_undone(explorer):
    explorer.tab, explorer.acceptable_difference = "Limits and verdict", 20
    box = control(explorer, "Acceptable difference ±")
    box.value = "1,500"
    assert "could be 1.500 or 1500" in text(explorer)
    assert (box.value, explorer.acceptable_difference) == ("20", 20)


def test_numbers_as_people_type_them():
    assert [read_number(t) for t in ("0,125", " ±5 ", "−1e3")] == [0.125, 5, -1000]
    assert read_numbers("1, 2.5; 3") == read_numbers("1 2,5 3") == [1, 2.5, 3]
    for unclear in ("1,5", "1,000.5", "1 000"):
        with pytest.raises(cw.DataError, match="one number or several"):
            read_numbers(unclear)
    with pytest.raises(cw.DataError, match="not for a percentage"):
        read_number("10%")


@pytest.mark.parametrize("method", ["ols", "deming", "weighted_deming", "passing_bablok"])
def test_the_chosen_line_is_drawn_and_gives_the_bias_at_decision_levels(explorer, method):
    explorer.tab, explorer.error_ratio = "Regression", 2
    control(explorer, "Line").value = method
    control(explorer, "Decision levels").value = "90 500"
    line = cw.fit_line(X, Y, method=method, error_ratio=2)
    assert shows(explorer, line.slope, line.intercept, line.bias_at(90))
    fit = plots(explorer)[0].marks["fit"]
    assert fit.y == pytest.approx(line.intercept.value + line.slope.value * fit.x)
    assert "The bias at 500 is extrapolated" in text(explorer)


def test_a_slope_whose_interval_ends_at_one_is_not_called_biased(opened):
    x = [2.66, 2.64, 2.53, 1.15, 0.69, 2.87, 2.03, 0.51, 2.78, 2.96, 1.22, 2.53]
    y = [2.78, 2.81, 2.69, 1.18, 0.71, 2.92, 2.22, 0.52, 2.99, 3.13, 1.38, 2.73]
    explorer = opened(cw.ConcordanceExplorer(x, y, tab="Regression", line_method="passing_bablok"))
    assert cw.fit_line(x, y, method="passing_bablok").slope.low == pytest.approx(1, abs=1e-12)
    assert "The slope's interval includes 1." in text(explorer)


def test_coverage_follows_its_slider(explorer):
    explorer.tab, explorer.tolerance = "Coverage", 10
    control(explorer, "Proportion").value = 0.8
    assert shows(explorer, cw.tdi(X, Y, 0.8), cw.coverage_probability(X, Y, 10))


def test_subjects_reach_every_statistic(opened):
    table = cw.samples.replicated_comparison().assign(third=lambda t: t["reference"] + 1)
    x, y, subject = table["reference"], table["new method"], table["subject"]
    explorer = opened(
        cw.ConcordanceExplorer(
            "reference",
            "new method",
            data=table,
            subject="subject",
            others=["third"],
            show_mcd=True,
        )
    )
    expected = {
        "Coefficients": [cw.lin_ccc(x, y, subject=subject), cw.king_ccc(x, y, subject=subject)],
        "Limits and verdict": [cw.bland_altman(x, y, subject=subject).upper],
        "Regression": [cw.fit_line(x, y, subject=subject).slope],
        "Coverage": [cw.tdi(x, y, subject=subject)],
        "Replicates": [cw.replicate_agreement(x, y, subject=subject).repeatability_y],
        "ICC": [cw.overall_ccc(table.iloc[:, 1:], subject=subject)],
    }
    for explorer.tab, estimates in expected.items():
        assert shows(explorer, *estimates)
    for explorer.tab in ("Coefficients", "ICC", "Copula model"):
        assert "does not apply" in text(explorer)

    explorer.excluded = [0]
    explorer.subject = None
    explorer.tab = "ICC"
    assert shows(explorer, cw.icc(table.iloc[1:, 1:]))


def test_the_copula_tab_walks_through_the_model_without_the_excluded_pairs(opened):
    table = cw.samples.blood_pressures(120)
    explorer = opened(
        cw.ConcordanceExplorer("arm", "finger", data=table, excluded=[3], tab="Copula model")
    )
    control(explorer, "Copula").value = "frank"
    model = cw.fit_copula_model(*table.drop(3).to_numpy().T, copula="frank")
    for explorer.copula_step, figures in zip(STEPS, (0, 4, 4, 4, 1), strict=True):
        assert f"Frank copula. Its CCC is {model.ccc.texts()[0]}" in text(explorer)
        assert sum(plot.scene is not None for plot in plots(explorer)[2:]) == figures
    assert f"CCC of the sample {model.sample_ccc:.4f}" in text(explorer)


def test_a_copula_that_cannot_apply_says_why_and_can_be_changed(opened):
    explorer = opened(cw.ConcordanceExplorer(X, -Y, tab="Copula model", copula="clayton"))
    assert "Its CCC is" not in text(explorer)
    control(explorer, "Copula").label = "best"
    explorer.copula_step = "copula"
    assert "Its CCC is" in text(explorer)
    assert "Clayton – – –" in text(explorer)
