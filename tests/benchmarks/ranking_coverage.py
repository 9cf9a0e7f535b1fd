"""How often the interval for the gap between equally good fits covers zero.

python -m tests.benchmarks.ranking_coverage [REPLICATES]
"""

import sys

import numpy as np
from scipy.signal import lfilter

from ccc_widgets.stats.ranking.rank_fits import rank_fits
from tests.benchmarks.timing import show


def noise(rng, n, lag_one):
    """Stationary first-order autoregressive noise with a standard deviation of 0.2."""
    return 0.2 * lfilter([np.sqrt(1 - lag_one**2)], [1, -lag_one], rng.normal(size=n + 200))[200:]


def signal(n):
    t = np.linspace(-1, 1, n)
    return np.sin(40 * t) * np.exp(-3 * t * t)


def own_errors(rng, n, lag_one, count=2):
    """Each fit is the true curve plus an error of its own."""
    return {f"fit {k}": signal(n) + noise(rng, n, lag_one) for k in range(count)}


def ten_fits(rng, n, lag_one):
    return own_errors(rng, n, lag_one, 10)


def opposite_offsets(rng, n, lag_one):
    """The gap then follows the mean of the noise, which serial correlation disturbs most."""
    return {"above": signal(n) + 0.1, "below": signal(n) - 0.1}


def opposite_shifts(rng, n, lag_one):
    return {"left": np.roll(signal(n), -n // 200), "right": np.roll(signal(n), n // 200)}


def covered(fits_of, n, lag_one, delta, replicates, **options):
    """The share of simulated data sets in which one fit, named beforehand, stays a contender.

    With two fits, both must.
    """
    rng, hits = np.random.default_rng(1), 0
    axis = np.arange(n) if lag_one else None
    for _ in range(replicates):
        x, fits = signal(n) + noise(rng, n, lag_one), fits_of(rng, n, lag_one)
        ranking = rank_fits(
            x, fits, delta, axis=axis, bootstrap=True, n_resamples=500, rng=rng, **options
        )
        named = list(fits) if len(fits) == 2 else list(fits)[:1]
        hits += set(named) <= set(ranking.contenders)
    return hits / replicates


def main():
    replicates = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    for fits_of, n, lag_one, delta in [
        (own_errors, 2400, 0.9, 2),
        (own_errors, 2400, 0.9, 1),
        (opposite_offsets, 2400, 0.9, 2),
        (opposite_shifts, 2400, 0.9, 2),
        (ten_fits, 2400, 0.9, 2),
        (own_errors, 400, 0.9, 2),
        (opposite_offsets, 400, 0.9, 2),
        (own_errors, 30, 0, 2),
        (own_errors, 30, 0, 1),
    ]:
        what = f"{fits_of.__name__}, n = {n}, lag-1 correlation {lag_one}, δ = {delta}"
        show(what, 100 * covered(fits_of, n, lag_one, delta, replicates), at_least=92, unit="%")
    single = covered(opposite_offsets, 400, 0.9, 2, replicates, block_length=1)
    show("opposite_offsets, n = 400, lag-1 correlation 0.9, without blocks", 100 * single, unit="%")


if __name__ == "__main__":
    main()
