"""How often each default 95% interval or bound covers the true value, on simulated data.

python -m tests.benchmarks.coverage [--replicates 3000] [part of a study's name ...]

Each study draws data that meet the assumptions of its methods. n counts pairs, or subjects where
there are several pairs for each. An interval that does not exist counts as a miss.
"""

import argparse
import math
from collections import defaultdict
from functools import cache, partial

import numpy as np
from scipy import stats

import ccc_widgets as cw

GOAL, SIZES, Z = 93.0, (30, 200), stats.norm.ppf(0.975)


@cache
def true_tdi(bias, sd):
    return stats.foldnorm.ppf(0.9, abs(bias) / sd, scale=sd)


@cache
def true_king(bias, paired_sd, crossed_sd):
    paired, crossed = (stats.foldnorm.mean(bias / s, scale=s) for s in (paired_sd, crossed_sd))
    return 1 - paired / crossed


def coefficient_truths(result, bias, var_x, var_y, cov):
    lin, r = 2 * cov / (var_x + var_y + bias**2), cov / math.sqrt(var_x * var_y)
    yield "Lin's CCC", result.lin, lin
    sds = math.sqrt(var_x + var_y - 2 * cov), math.sqrt(var_x + var_y)
    yield "King's CCC, δ = 1", result.king[1], true_king(bias, *sds)
    yield "Pearson r", result.pearson, r
    yield "Cb", result.cb, lin / r


def limit_truths(name, result, bias, sd, shown=float):
    yield f"{name}: bias", result.bias, shown(bias)
    yield f"{name}: lower limit", result.lower, shown(bias - Z * sd)
    yield f"{name}: upper limit", result.upper, shown(bias + Z * sd)


def deviation_truths(x, y, bias, sd, **options):
    yield "TDI(0.9)", cw.tdi(x, y, **options), true_tdi(bias, sd)
    yield "Coverage probability", cw.coverage_probability(x, y, true_tdi(bias, sd), **options), 0.9


def line_truths(name, fit, level):
    yield f"{name}: slope", fit.slope, 1.1
    yield f"{name}: intercept", fit.intercept, 2
    yield f"{name}: bias at a level", fit.bias_at(level), 2 + 0.1 * level


def coefficients(rng, n, error, bias, gain):
    level = rng.normal(size=n)
    x, y, third = (g * level + rng.normal(0, error, n) for g in (1, gain, 1))
    var_x, var_y = 1 + error**2, gain**2 + error**2
    yield from coefficient_truths(cw.concordance(x + bias, y, 1), bias, var_x, var_y, gain)
    truth = (4 * gain + 2) / (4 * var_x + 2 * var_y + 2 * bias**2)
    yield "Overall CCC", cw.overall_ccc([x + bias, y, third]), truth


def robust(rng, n):
    x, y = rng.normal(size=n) + rng.normal(0, 0.3, (2, n))
    yield "MCD CCC", cw.mcd_ccc(x + 0.2, y, rng=rng), 2 / (2 * 1.09 + 0.2**2)


def intraclass(rng, n, bias):
    """The two methods are the ones of interest, so their bias is fixed."""
    table = rng.normal(size=(n, 1)) + rng.normal(0, 0.4, (n, 2)) + np.array([0, bias])
    yield "ICC(A,1)", cw.icc(table), 1 / (1.16 + bias**2 / 2)
    yield "ICC(C,1)", cw.icc(table, kind="consistency"), 1 / 1.16


def random_raters(rng, n):
    """Two raters drawn afresh for each sample: a known weakness, reported but not held to GOAL."""
    table = rng.normal(size=(n, 1)) + rng.normal(0, 0.4, (n, 2)) + rng.normal(0, 0.5, 2)
    yield "ICC(A,1), two random raters (known to fall short)", cw.icc(table), 1 / 1.41


def differences(rng, n, bias):
    level, d = rng.uniform(50, 150, n), rng.normal(bias, 1, n)
    x, y = level + d / 2, level - d / 2
    yield from limit_truths("Normal limits", cw.bland_altman(x, y), bias, 1)
    ratios = cw.bland_altman(level * np.exp(d / 10), level, scale="ratio")
    yield from limit_truths("Ratio limits", ratios, bias / 10, 0.1, math.exp)
    yield from limit_truths(
        "Percentile limits", cw.bland_altman(x, y, limits="percentile"), bias, 1
    )
    yield from deviation_truths(x, y, bias, 1)
    yield "Empirical TDI(0.9)", cw.tdi(x, y, method="empirical"), true_tdi(bias, 1)


def sloped_limits(rng, n, growth):
    level = rng.uniform(0, 100, n)
    d = rng.normal(0.05 * level, 1 + growth * level)
    at = np.array([10.0, 50, 90])
    curves = cw.bland_altman(level + d / 2, level - d / 2, limits="regression").curves(at)
    for name, curve, z in zip(("bias", "limits", "limits"), curves, (0, -Z, Z), strict=True):
        for place, value, *ends in zip(at, *curve, strict=True):
            truth = 0.05 * place + z * (1 + growth * place)
            yield (
                f"Regression limits: {name}",
                cw.Estimate(value, ends),
                truth,
                f"{z:+.2f} SD, {place}",
            )


def lines(rng, n, lowest, proportional):
    level = rng.uniform(lowest, lowest + 100, n)
    line = 2 + 1.1 * level
    sizes = 0.04 * np.array([level, line]) if proportional else np.array([[2], [2.2]])
    x, y = rng.normal([level, line], sizes)
    at, ratio = lowest + 75, 1 / 1.21
    if not proportional:
        yield from line_truths("Least squares", cw.fit_line(level, y), at)
    name, method = ("Weighted Deming", "weighted_deming") if proportional else ("Deming", "deming")
    yield from line_truths(name, cw.fit_line(x, y, method=method, error_ratio=ratio), at)
    yield from line_truths("Passing-Bablok", cw.fit_line(x, y, method="passing_bablok"), at)


def subjects(rng, n, true_value):
    """Two to five pairs for each subject, with a subject-by-method interaction."""
    subject = np.repeat(np.arange(n), rng.integers(2, 6, n))
    occasion = 0.4 if true_value == "varying" else 0
    level = rng.normal(size=n)[subject] + rng.normal(0, occasion, len(subject))
    errors = rng.normal(0, 0.25, (2, n))[:, subject] + rng.normal(0, 0.2, (2, len(subject)))
    x, y = level + errors[0] + 0.3, level + errors[1]
    shared, own = 1 + occasion**2, 0.25**2 + 0.2**2
    options, sd = {"subject": subject, "true_value": true_value}, math.sqrt(2 * own)
    result = cw.concordance(x, y, 1, subject=subject)
    replicates = cw.replicate_agreement(x, y, **options)
    fit = partial(cw.fit_line, y=2 + 1.1 * y, subject=subject)
    for name, *rest in (
        *limit_truths("limits", cw.bland_altman(x, y, **options), 0.3, sd),
        *deviation_truths(x, y, 0.3, sd, **options),
        *coefficient_truths(result, 0.3, shared + own, shared + own, shared),
        ("CCC from components", replicates.ccc, shared / (shared + own + 0.3**2 / 2)),
        ("repeatability", replicates.repeatability_x, Z * math.sqrt(2) * 0.2),
        *line_truths("least squares", fit(level), 1),
        *line_truths("Deming", fit(x - 0.3, method="deming", error_ratio=1 / 1.21), 1),
    ):
        yield f"Subjects, {name}", *rest


STUDIES = {
    "coefficients, close": partial(coefficients, error=0.15, bias=0.05, gain=1),
    "coefficients, shifted": partial(coefficients, error=0.3, bias=0.5, gain=1.2),
    "coefficients, weak": partial(coefficients, error=0.8, bias=0.2, gain=1),
    "robust coefficient": robust,
    **{f"intraclass, bias {bias}": partial(intraclass, bias=bias) for bias in (0, 0.2, 1)},
    "intraclass, random raters": random_raters,
    **{f"differences, bias {bias}": partial(differences, bias=bias) for bias in (0, 1, 5)},
    "sloped limits, even spread": partial(sloped_limits, growth=0),
    "sloped limits, growing spread": partial(sloped_limits, growth=0.03),
    "lines, from zero": partial(lines, lowest=0, proportional=False),
    "lines, far from zero": partial(lines, lowest=100, proportional=False),
    "lines, constant CV": partial(lines, lowest=10, proportional=True),
    "subjects, varying": partial(subjects, true_value="varying"),
    "subjects, constant": partial(subjects, true_value="constant"),
}


def covers(estimate, truth):
    low, high = estimate.interval
    return (low is None or low <= truth) and (high is None or truth <= high)


def coverage(study, n, replicates):
    """The percentage covered, for each statistic and place."""
    rng, hits = np.random.default_rng(n), defaultdict(int)
    for _ in range(replicates):
        for name, estimate, truth, *place in study(rng, n):
            hits[name, *place] += covers(estimate, truth)
    return {key: 100 * count / replicates for key, count in hits.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replicates", type=int, default=3000)
    parser.add_argument("names", nargs="*", default=[""])
    arguments = parser.parse_args()
    found, missed = defaultdict(lambda: defaultdict(list)), []
    for title, study in STUDIES.items():
        for n in SIZES if any(name in title for name in arguments.names) else ():
            for key, percent in coverage(study, n, arguments.replicates).items():
                found[key[0]][n].append(percent)
                if percent < GOAL and study is not random_raters:
                    missed.append(f"MISSED: {key} covers {percent:.1f}% in '{title}', n = {n}")
    print("| Interval or bound | n = 30 | n = 200 |\n| --- | --- | --- |")
    for name, by_size in found.items():
        spans = (dict.fromkeys(f"{f(v):.1f}" for f in (min, max)) for v in by_size.values())
        print(f"| {name} | {' | '.join('–'.join(span) for span in spans)} |")
    print("\n".join(missed) or f"\nAll cover at least {GOAL:g}%, except any marked as known.")
    raise SystemExit(bool(missed))


if __name__ == "__main__":
    main()
