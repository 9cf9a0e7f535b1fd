"""Seeded simulated data. Every table here is marked as simulated, and the widgets say so."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.columns import LARGEST, MAX_PAIRS
from ccc_widgets.stats.copula.distribution import CopulaDistribution
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.lin import lin_value
from ccc_widgets.stats.moments import Moments
from ccc_widgets.stats.options import Seed, check_count, check_number, generator_of


def method_comparison(
    n: int = 120,
    *,
    mean: float = 100.0,
    spread: float = 18.0,
    offset: float = 2.0,
    scale: float = 1.04,
    noise: float = 3.5,
    reference_noise: float | None = None,
    fanning: float = 0.0,
    skewed: bool = False,
    rng: Seed = 3,
) -> pd.DataFrame:
    """Simulate `n` specimens, each measured by a `reference` and by a `new method`.

    True values have the given `mean` and SD `spread`, and are normal or, if `skewed`, log-normal.
    The new method reads `offset` too high at the mean, and stretches departures from the mean by
    `scale`. Its errors are normal with SD `noise`, as are the reference's unless `reference_noise`
    is given. Errors grow as the level to the power `fanning`: 1 makes them proportional to it.

    With one seed the points move smoothly as the options change, and a larger `n` adds to them.

    >>> list(method_comparison(50))
    ['reference', 'new method']
    """
    _check_numbers(mean=mean, spread=spread, offset=offset, scale=scale, noise=noise)
    _check_numbers(fanning=fanning, reference_noise=reference_noise or 0)
    if skewed or fanning:
        check_number(mean, "With skewed or fanning, mean", 0, LARGEST)
    scores, first, second = _normal_scores(n, 3, rng)
    departures = spread * scores
    if skewed:
        width = math.sqrt(math.log1p((spread / mean) ** 2))
        departures = mean * np.expm1(width * scores - width**2 / 2)
    growth = np.abs(1 + departures / mean) ** fanning if fanning else 1
    errors = first * growth * (noise if reference_noise is None else reference_noise)
    return simulated(
        {
            "reference": mean + departures + errors,
            "new method": mean + offset + scale * departures + noise * growth * second,
        }
    )


def true_concordance(
    *, spread: float, offset: float, scale: float, noise: float
) -> dict[str, float]:
    """`lin`, `pearson` and `cb` of the population that `method_comparison` draws from.

    >>> true_concordance(spread=2, offset=0, scale=1, noise=1)["lin"]
    0.8
    """
    _check_numbers(spread=spread, offset=offset, scale=scale, noise=noise)
    var_x, var_y, cov = spread**2 + noise**2, (scale * spread) ** 2 + noise**2, scale * spread**2
    if not var_x * var_y:
        raise NotEstimable("With no noise, and no spread or a scale of 0, a method is constant.")
    m = Moments(0, offset, -offset, var_x, var_y, var_x + var_y - 2 * cov, cov)
    cb = lin_value(replace(m, cov=m.sd_x * m.sd_y))  # The CCC that perfect correlation would give.
    return {"lin": lin_value(m), "pearson": cov / (m.sd_x * m.sd_y), "cb": cb}


def replicated_comparison(
    subjects: int = 25,
    readings: int = 3,
    *,
    mean: float = 100.0,
    spread: float = 18.0,
    offset: float = 2.0,
    subject_bias: float = 4.0,
    noise: float = 2.5,
    rng: Seed = 0,
) -> pd.DataFrame:
    """Simulate several `readings` of each of some `subjects`, whose true values stay constant.

    The new method reads `offset` too high on average. It also errs by each subject's own amount,
    with SD `subject_bias`, which is what makes a subject's pairs alike.

    >>> replicated_comparison(4, 2)["subject"].tolist()
    [1, 1, 2, 2, 3, 3, 4, 4]
    """
    _check_numbers(mean=mean, spread=spread, offset=offset, subject_bias=subject_bias, noise=noise)
    generator = generator_of(rng)
    readings = check_count(readings, "readings", 1, 1000)
    levels, own = _normal_scores(subjects, 2, generator).repeat(readings, axis=1)
    first, second = noise * _normal_scores(len(levels), 2, generator)
    return simulated(
        {
            "subject": np.arange(len(levels)) // readings + 1,
            "reference": mean + spread * levels + first,
            "new method": mean + offset + spread * levels + subject_bias * own + second,
        }
    )


def blood_pressures(n: int = 200, *, rng: Seed = 0) -> pd.DataFrame:
    """Simulate systolic pressures in mmHg, by an `arm` cuff and by a `finger` monitor.

    They are drawn from the model of Aravind and Nawarathna (2017): two log-normal marginals and
    a Gumbel copula with parameter 2.4205.
    """
    arm, finger = CopulaDistribution("gumbel", 1 - 1 / 2.4205).sample(n, rng=rng)
    return simulated({"arm": arm, "finger": finger})


def _check_numbers(**numbers: object) -> None:
    for name, value in numbers.items():
        check_number(value, name, -LARGEST, LARGEST)


def _normal_scores(n: int, columns: int, rng: Seed) -> Floats:
    return generator_of(rng).standard_normal((check_count(n, "n", 3, MAX_PAIRS), columns)).T


def simulated(columns: dict[str, np.ndarray]) -> pd.DataFrame:
    """A table that is marked as simulated."""
    table = pd.DataFrame(columns)
    table.attrs["simulated"] = True
    return table
