"""The simulation study."""

import itertools
import multiprocessing
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from ccc_widgets import CopulaDistribution, DataError, copula_study, fit_copula_model
from ccc_widgets.stats.copula.study import plan_copula_study

SMALL = {"families": ("gumbel", "normal"), "sizes": 20, "replicates": 130, "rng": 7}


def assert_same(first, second):
    assert_frame_equal(first.to_frame(), second.to_frame(), check_exact=True)
    assert first.notes == second.notes


@pytest.mark.parametrize(("family", "fitted"), [("clayton", "clayton"), ("joe", "student")])
def test_the_study_is_a_loop_over_single_fits(family, fitted):
    marginals = {"marginal_x": ("gamma", 9, 2), "marginal_y": ("weibull", 3, 5)}
    plan = plan_copula_study(
        families=family,
        fitted=fitted,
        sizes=40,
        replicates=12,
        confidence_level=0.6,
        rng=1,
        **marginals,
    )
    [task] = plan.tasks
    rows = {row.parameter: row for row in plan.combine([task.run()]).rows}
    fits = [
        fit_copula_model(
            x, y, marginal_x="gamma", marginal_y="weibull", copula=fitted, confidence_level=0.6
        )
        for x, y in zip(*task.samples(), strict=True)
    ]
    source = CopulaDistribution(family, 0.6, **marginals)
    truth = {"x.shape": 9, "y.scale": 5, "tau": 0.6, "ccc": source.ccc, "tdi": source.tdi()}
    for key, true in truth.items():
        errors = np.array([fit.to_frame().loc[key, "value"] for fit in fits]) - true
        row = rows[key]
        assert row.bias == pytest.approx(errors.mean(), abs=1e-4 * true)
        expected = [true, errors.std(ddof=1), np.mean(errors**2), np.std(errors**2, ddof=1)]
        found = [row.true, row.bias_se * 12**0.5, row.mse, row.mse_se * 12**0.5]
        assert found == pytest.approx(expected, rel=3e-3)
    taus = [fit.parameters["tau"] for fit in fits]
    assert rows["tau"].coverage == np.mean([tau.low <= 0.6 <= tau.high for tau in taus])
    held = [fit.ccc.low <= truth["ccc"] and truth["tdi"] <= fit.tdi.high for fit in fits]
    assert rows["bounds"].coverage == np.mean(held)
    assert any(key.startswith("copula.") for key in rows) == (family == fitted)


def test_known_sampling_theory_and_coverage():
    study = copula_study(
        families="normal", sizes=30, replicates=2000, marginal_x=("normal", 130, 20), rng=1
    )
    rows = {row.parameter: row for row in study.rows}
    assert abs(rows["x.mean"].mse - 400 / 30) < 3 * rows["x.mean"].mse_se
    # The mean of a normal sample's SD, with divisor n = 30, is 0.97475 of the true one.
    assert abs(rows["x.sd"].bias - 20 * (0.97475 - 1)) < 3 * rows["x.sd"].bias_se
    assert 0.93 < rows["bounds"].coverage < 0.97


def test_students_df_is_studied_as_its_inverse():
    study = copula_study(families="student", df=5, sizes=100, replicates=30, rng=1)
    row = study.to_frame().set_index("parameter").loc["copula.inverse_df"]
    assert row["true"] == pytest.approx(0.2)
    assert abs(row["bias"]) < 4 * row["bias_se"]


def test_the_split_of_the_work_does_not_matter():
    expected, plan = copula_study(**SMALL), plan_copula_study(**SMALL)
    outputs = [pickle.loads(pickle.dumps(task.run())) for task in reversed(plan.tasks)]
    assert_same(plan.combine(outputs), expected)
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, spawn)):
        with executor:
            assert_same(copula_study(**SMALL, executor=executor), expected)


def test_a_setting_does_not_depend_on_the_others():
    both, alone = copula_study(**SMALL), copula_study(**{**SMALL, "families": "normal"})
    assert repr(both.rows[-len(alone.rows) :]) == repr(alone.rows)


def test_the_reported_seed_repeats_an_unseeded_study():
    options = {"families": "normal", "sizes": 10, "replicates": 5}
    first = copula_study(**options)
    assert_same(copula_study(**options, rng=first.seed), first)
    assert copula_study(**options).rows[0].bias != first.rows[0].bias


def test_failed_fits_are_counted():
    study = copula_study(
        families="frank", taus=(-0.9, 0), fitted="gumbel", sizes=20, replicates=40, rng=1
    )
    hopeless, mixed = study.rows[0], study.rows[-1]
    assert (hopeless.used, hopeless.failed) == (0, 40)
    assert np.isnan([hopeless.bias, hopeless.coverage]).all()
    assert 10 < mixed.failed == 40 - mixed.used < 35
    assert study.n_dropped == 40 + mixed.failed
    assert "fitted as Gumbel, tau -0.9, n = 20: 40 of 40 fits failed" in repr(study)
    assert "needs positive dependence" in study._repr_html_()


def test_progress():
    calls = []
    copula_study(**SMALL, progress=lambda *counts: calls.append(counts))
    assert calls == [(100, 260), (130, 260), (230, 260), (260, 260)]


def test_cancelling_withdraws_the_waiting_tasks():
    futures = []

    class OnlyTheFirst(Executor):
        def submit(self, function, task):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(function(task))
            return futures[-1]

    def interrupt(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        copula_study(**SMALL, executor=OnlyTheFirst(), progress=interrupt)
    assert [future.cancelled() for future in futures] == [False, True, True, True]


def test_a_stopped_study_says_so():
    plan = plan_copula_study(**SMALL)
    output = plan.tasks[0].run()
    study = plan.combine([output])
    assert not study.complete
    assert study.notes[0] == "The study stopped after 100 of 260 fits."
    assert plan.combine([]).to_frame().empty
    with pytest.raises(DataError, match="this plan's tasks"):
        plan_copula_study(**{**SMALL, "rng": 8}).combine([output])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"families": []}, "families must hold"),
        ({"fitted": ["gauss"]}, "Each of fitted must be one of"),
        ({"taus": -0.5}, "tau of the Clayton copula"),
        ({"sizes": 3}, "Each of sizes must be a whole number from 5"),
        ({"sizes": 50.5}, "got 50.5"),
        ({"sizes": itertools.count(5)}, "sizes must hold 1 to 500 values"),
        ({"sizes": range(5, 400)}, "500 settings; this one has 1,975"),
        ({"replicates": 10**12}, "replicates must be"),
        ({"replicates": 10**6}, "2,000,000 fits"),
        ({"sizes": 100_000, "replicates": 5000}, "simulated pairs"),
        ({"rng": -1}, "rng must be"),
        ({"executor": 4}, "executor must be"),
        ({"progress": True}, "progress must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(DataError, match=message):
        copula_study(**options)
