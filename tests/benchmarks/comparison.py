"""Passing-Bablok beside mcr, and the other method-comparison statistics at a million pairs.

python -m tests.benchmarks.comparison
"""

from functools import partial

import numpy as np

import ccc_widgets as cw
from tests.benchmarks.timing import best_time, peak_megabytes, r_time, show
from tests.stats.comparison_samples import proportional_errors

PEERS = (
    (5_000, "PaBaLarge", "", 10),
    (100_000, "PBequi", ", methodlarge = TRUE", 2),
)


def line_with_intervals(x, y, method):
    fit = cw.fit_line(x, y, method=method)
    return fit.slope.interval, fit.intercept.interval, fit.bias_at(50).interval


def main():
    for n, peer, options, goal in PEERS:
        x, y = proportional_errors(n)
        job = partial(line_with_intervals, x, y, "passing_bablok")
        call = f'mcreg(x, y, method.reg = "{peer}", method.ci = "analytical"{options})'
        ours, theirs = best_time(job), r_time(call, packages=["mcr"], x=x, y=y)
        show(f"Passing-Bablok with intervals, n = {n:,}", 1000 * ours, unit="ms")
        show("  peak memory", peak_megabytes(job), unit="MB")
        show(f"  speed against mcr's {peer}", theirs and theirs / ours, at_least=goal)

    x, y = proportional_errors(1_000_000)
    subject = np.arange(len(x)) // 4
    jobs = {
        "bland_altman": partial(cw.bland_altman, x, y),
        "  regression limits": partial(cw.bland_altman, x, y, limits="regression"),
        "  with subjects": partial(cw.bland_altman, x, y, subject=subject),
        "tdi": partial(cw.tdi, x, y),
        "judge_agreement": partial(cw.judge_agreement, x, y, cw.AcceptanceLimits(percent=20)),
        "check_assumptions": partial(cw.check_assumptions, x, y),
        "check_linearity": partial(cw.check_linearity, x, y),
        "icc": partial(cw.icc, x, y),
        "overall_ccc, three methods": partial(cw.overall_ccc, [x, y, x + 1]),
        "replicate_agreement": partial(cw.replicate_agreement, x, y, subject=subject),
    }
    for method in ("ols", "deming", "weighted_deming", "passing_bablok"):
        jobs[f"fit_line, {method}"] = partial(cw.fit_line, x, y, method=method)
        jobs[f"  {method} with intervals"] = partial(line_with_intervals, x, y, method)
    print("\nAt a million pairs, validation included:")
    for name, job in jobs.items():
        show(name, 1000 * best_time(job, repeats=2 if "passing" in name else 5), unit="ms")


if __name__ == "__main__":
    main()
