"""Every public function at each size, on the slowest of four shapes, intervals included."""

import subprocess
import sys
from contextlib import suppress
from functools import cache, partial

import numpy as np
import pandas as pd

import ccc_widgets as cw
from tests.benchmarks.survey_data import (
    SHAPES,
    SIZES,
    milliseconds,
    pairs,
    print_heading,
    print_row,
)
from tests.benchmarks.timing import best_time, peak_megabytes

LIMITS = cw.AcceptanceLimits(absolute=0.2, percent=15)


@cache
def _csv(shape, n):
    return pd.DataFrame(dict(zip("xy", pairs(shape, n), strict=True))).to_csv(index=False).encode()


def _line(method):
    return lambda x, y: cw.fit_line(x, y, method=method).to_frame()


def _fits(x, y, **options):
    return cw.rank_fits(x, {k: y * (1 + k / 50) for k in range(5)}, 1, **options)


JOBS = {
    "`lin_ccc`": cw.lin_ccc,
    "`king_ccc`, value": cw.king_ccc,
    "`king_ccc`": lambda x, y: cw.king_ccc(x, y).interval,
    "`concordance`": lambda x, y: cw.concordance(x, y).to_frame(),
    "`mcd_ccc`, value": cw.mcd_ccc,
    "`mcd_ccc`": lambda x, y: cw.mcd_ccc(x, y).interval,
    "`icc`": cw.icc,
    "`overall_ccc`, 3 methods": lambda x, y: cw.overall_ccc([x, y, 1.1 * x]),
    "`bland_altman`": cw.bland_altman,
    "`bland_altman`, regression limits": partial(cw.bland_altman, limits="regression"),
    "`judge_agreement`": lambda x, y: cw.judge_agreement(x, y, LIMITS),
    "`check_assumptions`": cw.check_assumptions,
    "`check_linearity`": cw.check_linearity,
    "`replicate_agreement`": lambda x, y: cw.replicate_agreement(
        x, y, subject=np.arange(len(x)) // 3
    ),
    "`tdi`": cw.tdi,
    "`coverage_probability`": partial(cw.coverage_probability, tolerance=0.5),
    "`fit_line`, least squares": _line("ols"),
    "`fit_line`, Deming": _line("deming"),
    "`fit_line`, weighted Deming": _line("weighted_deming"),
    "`fit_line`, Passing-Bablok": _line("passing_bablok"),
    "`fit_copula_model`": cw.fit_copula_model,
    "`rank_fits`, 5 fits, δ = 1": _fits,
    "`rank_fits` with its bootstrap": partial(_fits, bootstrap=True),
}


def _timed(call):
    """None if the statistic does not exist for the data, such as a weighted line through zeros."""
    with suppress(cw.NotEstimable):
        first = best_time(call, 1)
        return first if first > 2 else min(first, best_time(call, 2 if first > 0.1 else 7))
    return None


def survey(name, call_for):
    def slowest(n):
        return max((_timed(call_for(shape, n)) or 0, shape) for shape in SHAPES)

    times = [slowest(n) for n in SIZES]
    large, shape = times[-1]
    growth = large / _timed(call_for(shape, SIZES[-1] // 10))
    small_peak, peak = (peak_megabytes(call_for(shape, n)) for n in (SIZES[-1] // 10, SIZES[-1]))
    cells = [milliseconds(seconds) for seconds, _ in times]
    print_row(name, *cells, f"{peak:.0f}", f"{growth:.1f}", f"{peak / small_peak:.1f}")


def imports():
    print_heading("First use, in a new process", "ms")
    for code in ("", "cw.concordance", "cw.read_table", "cw.ConcordanceExplorer"):
        timed = f"import time; t = time.perf_counter(); import ccc_widgets as cw; {code or 'cw'}"
        command = [sys.executable, "-c", f"{timed}; print(time.perf_counter() - t)"]
        seconds = min(float(subprocess.check_output(command)) for _ in range(3))
        print_row(f"`{code or 'import ccc_widgets'}`", milliseconds(seconds))


def main():
    sizes = (f"{n:,} pairs, ms" for n in SIZES)
    print_heading("Function", *sizes, "Peak MB", "Time, 10⁶ / 10⁵", "Memory, 10⁶ / 10⁵")
    for name, job in JOBS.items():
        survey(name, lambda shape, n, job=job: partial(job, *pairs(shape, n)))
    survey("`read_table`, CSV", lambda shape, n: partial(cw.read_table, _csv(shape, n)))
    print_heading("Function without data", "ms")
    size = partial(cw.bland_altman_sample_size, bias=0.1, sd=1, acceptable=2.5)
    print_row("`bland_altman_sample_size`", milliseconds(best_time(size)))
    study = partial(cw.copula_study, families="gumbel", rng=0)
    print_row("`copula_study`, 1,000 replicates of 100 pairs", milliseconds(best_time(study, 2)))
    imports()


if __name__ == "__main__":
    main()
