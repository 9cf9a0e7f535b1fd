"""The same jobs here and in other packages, in one run. A peer that is not installed is skipped."""

import warnings
from functools import partial
from importlib import import_module

import numpy as np
import pandas as pd

import ccc_widgets as cw
from tests.benchmarks.survey_data import SIZES, milliseconds, pairs, print_heading, print_row
from tests.benchmarks.timing import best_time, r_time


def in_r(package, code, most=SIZES[-1]):
    def timed(x, y):
        repeats = 2 if len(x) > 1000 else 10
        return r_time(code, packages=[package], repeats=repeats, x=x, y=y)

    return package, timed, most


def in_python(package, job, most=SIZES[-1]):
    def timed(x, y):
        try:
            module = import_module(package)
        except ImportError:
            return None
        with warnings.catch_warnings(action="ignore"):
            return best_time(partial(job, module, x, y), 3 if len(x) > 1000 else 10)

    return package.partition(".")[0], timed, most


def _pingouin_icc(pingouin, x, y):
    n = len(x)
    long = pd.DataFrame(
        {"item": np.tile(np.arange(n), 2), "by": np.repeat([0, 1], n), "v": np.r_[x, y]}
    )
    return pingouin.intraclass_corr(long, "item", "by", "v")


def _mcr(method, interval, most=SIZES[-1]):
    return in_r("mcr", f'mcreg(x, y, method.reg = "{method}", method.ci = "{interval}")', most)


def _line(method):
    return lambda x, y: cw.fit_line(x, y, method=method).slope.interval


def _mcd(covariance, x, y):
    return covariance.MinCovDet(support_fraction=0.75).fit(np.c_[x, y])


# Peers whose cost grows as n² are given only the sizes that they can finish.
JOBS = {
    "Lin's CCC": (
        cw.lin_ccc,
        in_r("DescTools", "CCC(x, y)"),
        in_python("audmetric", lambda module, x, y: module.concordance_cc(x, y)),
    ),
    "King's CCC": (
        cw.king_ccc,
        in_r("base", "1 - mean(abs(x - y)) / mean(abs(outer(x, y, '-')))", 5000),
    ),
    "MCD": (
        cw.mcd_ccc,
        in_r("robustbase", "covMcd(cbind(x, y), alpha = 0.75)"),
        in_python("sklearn.covariance", _mcd, 5000),
    ),
    "ICC": (
        cw.icc,
        in_python("pingouin", _pingouin_icc, 5000),
        in_r("DescTools", "ICC(cbind(x, y))", 50),
    ),
    "Least squares": (_line("ols"), _mcr("LinReg", "analytical")),
    "Deming": (_line("deming"), _mcr("Deming", "jackknife", 5000)),
    "Weighted Deming": (_line("weighted_deming"), _mcr("WDeming", "jackknife", 5000)),
    "Passing-Bablok": (
        _line("passing_bablok"),
        _mcr("PaBa", "analytical", 5000),
        _mcr("PaBaLarge", "analytical", 5000),
        _mcr("PBequi", "analytical"),
    ),
}


def main():
    print_heading("Job", "Pairs", "Here, ms", "Fastest peer", "Its ms", "Times faster")
    for name, (ours, *peers) in JOBS.items():
        for n in SIZES:
            x, y = pairs("sorted", n)
            theirs = [(timed(x, y), peer) for peer, timed, most in peers if n <= most]
            if measured := [entry for entry in theirs if entry[0]]:
                (seconds, peer), own = (
                    min(measured),
                    best_time(partial(ours, x, y), 3 if n > 5000 else 20),
                )
                ratio = f"{float(f'{seconds / own:.2g}'):,g}"
                print_row(name, f"{n:,}", milliseconds(own), peer, milliseconds(seconds), ratio)


if __name__ == "__main__":
    main()
