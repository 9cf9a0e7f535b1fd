from concurrent.futures import ThreadPoolExecutor

import pytest

import ccc_widgets as cw
from tests.widgets.screen import control, open_widgets, plots, text

SMALL = {"families": ["gumbel", "frank"], "sizes": [20, 40], "replicates": 30}


def test_the_button_gives_the_functions_result_as_table_and_plots():
    before = open_widgets()
    study = cw.CopulaStudy(**SMALL, seed=4)
    control(study, "Run the study").click()
    expected = cw.copula_study(**SMALL, rng=4).to_frame()
    assert study.to_frame().equals(expected)
    ccc = expected.query("parameter == 'ccc' and family == 'gumbel'")
    for plot, values in zip(plots(study), (ccc.bias, ccc.mse, 100 * ccc.coverage), strict=True):
        assert plot.marks["points 0"].y == pytest.approx(values.to_numpy())
    for study.quantity in expected["parameter"].unique():
        assert "Monte Carlo" in text(study)
    study.close()
    assert open_widgets() == before


def test_an_executor_changes_nothing(opened):
    with ThreadPoolExecutor(2) as pool:
        shared = opened(cw.CopulaStudy(**SMALL, executor=pool)).run()
    assert shared.to_frame().equals(cw.copula_study(**SMALL, rng=0).to_frame())


def test_controls_set_the_traits_and_old_results_are_marked(opened):
    study = opened(cw.CopulaStudy(**SMALL))
    study.run()
    control(study, "Joe").value = True
    control(study, "Pairs").value = "30, 50"
    control(study, "Distribution of x").value = "gamma"
    assert (study.families, study.sizes) == (("frank", "gumbel", "joe"), (30, 50))
    assert study.marginal_x[1] / study.marginal_x[2] == pytest.approx(128.5, rel=1e-3)
    assert "The settings have changed." in text(study)


def test_impossible_settings_are_explained(opened):
    study = opened(cw.CopulaStudy(**SMALL, taus=-0.5))
    control(study, "Run the study").click()
    assert "tau of the Gumbel copula must be" in text(study)
    assert control(study, "Run the study")


def test_a_cancelled_run_keeps_what_was_done_and_says_so(opened, in_event_loop):
    def start():
        study = opened(cw.CopulaStudy(replicates=20_000))
        control(study, "Run the study").click()
        return study

    def cancel_once_begun(study):
        if study._job.done:
            control(study, "Cancel").click()
        return study.result

    study = in_event_loop(start, until=cancel_once_begun)
    assert not study.result.complete
    assert "The study stopped after" in text(study)
