"""Speed and memory of ranking many fits: python -m tests.benchmarks.ranking"""

from functools import partial

import numpy as np

from ccc_widgets.stats.ranking.bootstrap import RankingBootstrap
from ccc_widgets.stats.ranking.fits import Fits
from ccc_widgets.stats.ranking.ranking import estimate_ranking
from tests.benchmarks.ranking_coverage import noise, own_errors, signal
from tests.benchmarks.timing import best_time, peak_megabytes, r_time, show

DIRECT_FORMULA = "for (d in c(1, 1.5, 2)) 1 - mean(abs(x - y)^d) / mean(abs(outer(x, y, '-'))^d)"


def simulate(count, n):
    rng = np.random.default_rng(0)
    return signal(n) + noise(rng, n, 0.9), own_errors(rng, n, 0.9, count)


def rank_at_three(x, curves):
    fits = Fits.of(x, curves, axis=np.arange(len(x)))
    for delta in (1, 1.5, 2):
        estimate_ranking(fits, delta=delta)
    return fits


def measure(count, n):
    x, curves = simulate(count, n)
    size, job = f"{count} fits of {n:,}", partial(rank_at_three, x, curves)
    seconds = best_time(job, 3)
    show(f"{size}: ranked at three δ", seconds, unit="s")
    show(f"{size}: peak memory", peak_megabytes(job), unit="MB")
    fits, matrix = job(), np.array(list(curves.values()))
    again = best_time(lambda: estimate_ranking(fits, delta=1.3), 15)
    power = best_time(lambda: np.abs(x - matrix) ** 1.3, 15)
    show(f"{size}: a new δ", 1000 * again, unit="ms")
    show(f"{size}: a new δ, over np.abs(x - fits) ** δ", again / power, at_most=2)
    added = best_time(lambda: estimate_ranking(fits.with_fit("new", 0.9 * x), delta=1.3), 3)
    show(f"{size}: one more fit", 1000 * added, unit="ms")
    for delta in (2, 1):
        took = best_time(lambda delta=delta: RankingBootstrap(fits, delta=delta).result(), 2)
        show(f"{size}: bootstrap at δ = {delta}", took, unit="s")
    return seconds


def main():
    ours = measure(100, 10_000)
    measure(5, 1_000_000)
    x, curves = simulate(1, 10_000)
    theirs = r_time(DIRECT_FORMULA, repeats=1, x=x, y=curves["fit 0"])
    show("R's direct formula on one fit, over 100 fits here", theirs and theirs / ours, at_least=4)


if __name__ == "__main__":
    main()
