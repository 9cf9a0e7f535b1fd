"""Passing-Bablok beside mcr."""

from functools import partial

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


if __name__ == "__main__":
    main()
