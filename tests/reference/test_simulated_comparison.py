"""Against R's lm, mcr and nlme on simulated samples; comparison.R made the values."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import ccc_widgets as cw
from tests.stats.comparison_samples import triple

R = json.loads(Path(__file__).with_name("comparison.json").read_text())
each_sample = pytest.mark.parametrize("sample", R["independent"])


@each_sample
@pytest.mark.parametrize("method", ["ols", "deming", "weighted_deming", "passing_bablok"])
def test_lines(sample, method):
    fit = cw.fit_line(
        sample["x"], sample["y"], method=method, error_ratio=2, classic_intercept=True
    )
    assert_allclose(triple(fit.slope), sample[method]["slope"], rtol=1e-8)
    assert_allclose(triple(fit.intercept), sample[method]["intercept"], rtol=1e-7)


@each_sample
def test_least_squares_band(sample):
    fit, levels = cw.fit_line(sample["x"], sample["y"]), np.array([0.0, 500, 3000])
    assert_allclose(np.transpose([fit.predict(levels), *fit.band(levels)]), sample["band"])
    assert_allclose(triple(fit.bias_at(500)), np.array(sample["band"][1]) - 500)


@each_sample
def test_differences(sample):
    x, y = sample["x"], sample["y"]
    result = cw.bland_altman(x, y)
    assert_allclose(triple(result.bias), sample["bias"])
    assert_allclose(triple(result.upper), sample["upper"])
    assert_allclose(cw.tdi(x, y).value, sample["tdi"])
    assert_allclose(cw.icc(x, y).value, sample["icc"])


@pytest.mark.parametrize("sample", R["replicated"])
@pytest.mark.parametrize("true_value", ["constant", "varying"])
def test_variance_components(sample, true_value):
    x, y, subject = sample["x"], sample["y"], sample["subject"]
    result = cw.replicate_agreement(x, y, subject=subject, true_value=true_value)
    assert_allclose(result.ccc.value, sample[true_value], rtol=2e-5)
