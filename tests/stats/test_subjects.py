import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import ccc_widgets as cw
from ccc_widgets.stats import king
from ccc_widgets.stats.pairs import Pairs
from tests.stats.comparison_samples import B, Z, jackknife_error, replicated, triple

X, Y, SUBJECT = replicated()
each_true_value = pytest.mark.parametrize("true_value", ["varying", "constant"])


def test_single_pairs_are_kept_and_counted():
    result = cw.bland_altman([10, None, 30, 40, 50], B[1], subject=[1, 1, 2, 2, 3])
    assert list(result.to_frame().value[["n", "n_dropped", "n_subjects"]]) == [4, 1, 3]
    assert "3 subjects, 1 to 2 pairs each" in repr(result)


@pytest.mark.parametrize("labels", [list("aabbc"), [(1, 2), (1, 2), "b", "b", 3.5]])
def test_any_labels_will_do_and_subsets_carry_them(labels):
    pairs = Pairs.of(*B, labels)
    assert list(pairs.subjects.codes) == [0, 0, 1, 1, 2]
    assert list(pairs.subset(np.array([1, 1, 0, 0, 1], bool)).subjects.codes) == [0, 0, 1]


@pytest.mark.parametrize(
    ("subject", "message"),
    [
        ([1, 1, None, 2, 3], "subject is missing at position 2"),
        ([1, 2], "subject has 2"),
        ("abcde", "subject must be one column"),
        ([[1], [1], [2], [2], [3]], "subject must hold labels"),
        (pd.Series(list("aabbc"), index=[4, 3, 2, 1, 0]), "indexes differ"),
    ],
)
def test_bad_labels_are_refused(subject, message):
    with pytest.raises(cw.DataError, match=message):
        cw.bland_altman(pd.Series(B[0]), B[1], subject=subject)


@each_true_value
def test_limits_follow_the_analysis_of_variance(true_value):
    frame = pd.DataFrame({"x": X, "y": Y, "d": X - Y})
    groups = frame.groupby(SUBJECT)
    within = ((frame - groups.transform("mean")) ** 2).sum() / (len(X) - 12)
    error = within.d if true_value == "varying" else within.x + within.y
    means = groups.d.mean()
    sd = np.sqrt(means.var() + (1 - (1 / groups.size()).mean()) * error)
    result = cw.bland_altman(X, Y, subject=SUBJECT, true_value=true_value)
    assert_allclose(result.upper.value, means.mean() + Z * sd)
    assert_allclose(result.bias.interval, stats.ttest_1samp(means, 0).confidence_interval())


COEFFICIENTS = {
    "lin": cw.lin_ccc,
    "king": cw.king_ccc,
    "pearson": lambda x, y, **options: cw.concordance(x, y, (), **options).pearson,
    "overall": lambda x, y, **options: cw.overall_ccc([x, y, x + y / 9], ddof=1, **options),
}


@pytest.mark.parametrize("name", COEFFICIENTS)
def test_coefficients_leave_out_whole_subjects(name):
    function = COEFFICIENTS[name]
    error = jackknife_error(lambda keep: np.arctanh(function(X[keep], Y[keep]).value), SUBJECT)
    expected = np.arctanh(function(X, Y).value) + stats.t.ppf([0.5, 0.025, 0.975], 11) * error
    assert_allclose(triple(function(X, Y, subject=SUBJECT)), np.tanh(expected))


def test_large_subjects_are_summarised_to_the_same_result(monkeypatch):
    listed = cw.king_ccc(X, Y, subject=SUBJECT).interval
    monkeypatch.setattr(king, "_LISTED_SIZE", 2)
    assert_allclose(cw.king_ccc(X, Y, subject=SUBJECT).interval, listed)


@pytest.mark.parametrize("method", ["ols", "deming", "weighted_deming"])
def test_lines_leave_out_whole_subjects(method):
    def bias(keep):
        return cw.fit_line(X[keep], Y[keep], method=method).bias_at(30).value

    result = cw.fit_line(X, Y, method=method, subject=SUBJECT).bias_at(30)
    margin = stats.t.ppf(0.975, 10) * jackknife_error(bias, SUBJECT)
    assert_allclose(result.high - result.value, margin)


INTERVALS = {
    **COEFFICIENTS,
    "cb": lambda x, y, **options: cw.concordance(x, y, (), **options).cb,
    "limit": lambda x, y, **options: cw.bland_altman(x, y, **options).upper,
    "sloped": lambda x, y, **options: cw.bland_altman(x, y, limits="regression", **options).upper,
    "tdi": cw.tdi,
    "coverage": lambda x, y, **options: cw.coverage_probability(x, y, 8, **options),
}


@pytest.mark.parametrize("name", INTERVALS)
def test_copying_rows_within_subjects_adds_no_certainty(name):
    once = INTERVALS[name](X, Y, subject=SUBJECT)
    copied = INTERVALS[name](np.tile(X, 20), np.tile(Y, 20), subject=np.tile(SUBJECT, 20))
    assert_allclose(*(np.array(e.interval, float) - e.value for e in (copied, once)), rtol=0.05)


def test_methods_for_independent_rows_say_that_they_do_not_apply():
    for function, options in (
        (cw.icc, {}),
        (cw.bland_altman, {"limits": "percentile"}),
        (cw.tdi, {"method": "lin"}),
        (cw.coverage_probability, {"tolerance": 1, "method": "empirical"}),
    ):
        with pytest.raises(cw.NotEstimable, match="does not apply"):
            function(X, Y, subject=SUBJECT, **options)
    fit = cw.fit_line(X, Y, method="passing_bablok", subject=SUBJECT)
    assert np.isnan([*fit.slope.interval, *fit.bias_at(1).interval]).all()
    assert "do not apply" in fit.notes[0]


@pytest.mark.parametrize("subject", [[1] * 5, [1, 1, 2, 2, 2]])
def test_too_few_subjects_give_no_intervals(subject):
    result = cw.concordance(*B, subject=subject)
    fits = [
        cw.fit_line(*B, method=m, subject=subject) for m in ("ols", "deming", "weighted_deming")
    ]
    for estimate in (
        result.lin,
        result.king[1],
        result.pearson,
        result.cb,
        *(f.slope for f in fits),
    ):
        assert np.isnan(estimate.interval).all()
    assert "at least 3 subjects" in result.notes[0]
    with pytest.raises(cw.NotEstimable, match="at least 3 subjects"):
        cw.bland_altman(*B, subject=subject)


def test_repeatability_has_the_chi_square_interval():
    df = len(X) - 12
    squares = ((X - pd.Series(X).groupby(SUBJECT).transform("mean")) ** 2).sum()
    expected = Z * np.sqrt(2 * squares / np.array([df, *stats.chi2.ppf([0.975, 0.025], df)]))
    result = cw.replicate_agreement(X, Y, subject=SUBJECT, true_value="constant")
    assert_allclose(triple(result.repeatability_x), expected)


def test_real_changes_are_not_counted_as_error():
    x, y, subject = replicated(4000)
    change = np.random.default_rng(1).normal(0, 2, len(x))
    result = cw.replicate_agreement(x + change, y + change, subject=subject)
    assert_allclose([result.within_sd_x.value, result.within_sd_y.value], 1, rtol=0.06)


@each_true_value
def test_percent_and_ratio_scales_tell_the_same_story(true_value):
    options = {"subject": SUBJECT, "true_value": true_value}
    for function, size in (
        (cw.bland_altman, lambda result: result.sd),
        (cw.replicate_agreement, lambda result: result.within_sd_y.value),
    ):
        percent, ratio = (
            function(X + 99, Y + 99, scale=s, **options) for s in ("percent", "ratio")
        )
        assert_allclose(size(percent), 100 * size(ratio), rtol=0.03)


@each_true_value
def test_the_component_ccc_at_the_edges(true_value):
    def ccc(x, y):
        return triple(cw.replicate_agreement(x, y, subject=SUBJECT, true_value=true_value).ccc)

    assert_allclose(ccc(X, X), 1, rtol=0.01 * (true_value == "constant") + 1e-12)
    assert_allclose(ccc(1.0 * SUBJECT, 1.0 * SUBJECT), 1)
    assert np.isnan(ccc(0 * X, 0 * X)).all()
    for gain, offset in ((1e-12, 0), (1e12, 0), (1, 1e9)):
        assert_allclose(ccc(X * gain + offset, Y * gain + offset), ccc(X, Y), rtol=1e-6)
    with pytest.raises(cw.NotEstimable, match="at least two pairs"):
        cw.replicate_agreement(*B, subject=range(5))
