"""The copula model against R, on simulated samples (copula.R) and on published data."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

from ccc_widgets import CopulaDistribution, fit_copula_model
from ccc_widgets.stats.copula.probabilities import Probabilities
from tests.reference import published

SIMULATED = json.loads(Path(__file__).with_name("copula.json").read_text("utf-8"))
SOURCES = [SIMULATED, *([published.reference("copula.json")] if published.FOLDER else [])]


def name_of(case):
    return case.get("id") or case["data"]


def model_of(case):
    pairs = published.pairs_of(case) if "data" in case else (case["values_x"], case["values_y"])
    return fit_copula_model(*pairs)


@pytest.mark.parametrize("case", [c for source in SOURCES for c in source["cases"]], ids=name_of)
def test_every_candidate(case):
    model = model_of(case)
    for part, key in (
        ("marginal_x", "marginals_x"),
        ("marginal_y", "marginals_y"),
        ("copula", "copulas"),
    ):
        assert getattr(model, part).family == case[f"best_{part}"]
        fits = getattr(model, f"{part}_candidates")
        assert [f.family for f in fits] == sorted(case[key], key=lambda f: case[key][f]["aic"])
        for fit in fits:
            expected = case[key][fit.family]
            parameters = expected["parameters"]
            if part == "copula":
                # R's search for df stops somewhere on the way to infinity.
                values = [math.inf if value > 1e5 else value for value in parameters]
                parameters = dict(zip(fit.parameters, values, strict=True))
            assert fit.parameters == pytest.approx(parameters, rel=1e-4)
            for figure in ("loglik", "aic", "bic"):
                assert getattr(fit, figure) == pytest.approx(expected[figure], abs=1e-4)
            if "kendall_tau" in expected:
                assert fit.tau == pytest.approx(expected["kendall_tau"], rel=1e-4)


@pytest.mark.parametrize("case", SIMULATED["cases"], ids=name_of)
def test_screening_and_goodness_of_fit(case):
    model = model_of(case)
    for name, expected in case["screening"].items():
        assert getattr(model.screening, name) == pytest.approx(expected, rel=1e-9)
    expected = case["marginals_x"][model.marginal_x.family]["ad"]
    assert model.check_x.anderson_darling == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("points", "case"),
    [
        pytest.param(source["density_points"], case, id=f"{case['family']}-{case['kendall_tau']}")
        for source in SOURCES
        for case in source["densities"]
    ],
)
def test_log_densities(points, case):
    copula = CopulaDistribution(case["family"], case["kendall_tau"]).joint.copula
    parameters = [quantity.value.item() for quantity in copula.parameters().values()]
    # R finds Joe's tau by a truncated series, and both its and Frank's inverse by a search.
    assert parameters == pytest.approx(case["parameters"], rel=1e-6)
    u, v = (Probabilities(log_p=np.log(column)[None]) for column in np.transpose(points))
    assert copula.log_density(u, v)[0] == pytest.approx(case["log_density"], rel=1e-6, abs=1e-7)


@published.needed
def test_the_papers_blood_pressures():
    table = published.table("finger_arm_sbp.csv")
    model = fit_copula_model(table["armsys"], table["fingsys"])
    assert model.marginal_x.family == model.marginal_y.family == "lognormal"
    assert model.copula.parameters["theta"] == pytest.approx(2.42052, abs=5e-6)
    assert model.ccc.value == pytest.approx(0.79168, abs=5e-6)
    assert model.tdi_normal.value == pytest.approx(25.4612, abs=5e-5)
    assert model.tdi.value == pytest.approx(25.2099, abs=5e-5)
    assert model.sample_ccc == pytest.approx(0.81020, abs=5e-6)
    assert model.screening.spearman_rho == pytest.approx(0.774, abs=5e-4)
    assert model.screening.bartlett_p == pytest.approx(0.174, abs=5e-4)
    # The plain sandwich and a parametric bootstrap both give 0.076, before the divisor n - 5.
    families = {"marginal_x": "lognormal", "marginal_y": "lognormal", "copula": "gumbel"}
    named = fit_copula_model(table["armsys"], table["fingsys"], **families)
    on_atanh_scale = named.standard_errors["ccc"] / (1 - model.ccc.value**2)
    assert on_atanh_scale * math.sqrt(195 / 200) == pytest.approx(0.076, abs=5e-4)
    assert not model.poor_fit
