"""One concordance coefficient for several methods."""

from functools import partial

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.jackknife import RestMoments, without_each
from ccc_widgets.stats.lin import ALL_EQUAL, coefficient, jackknife_interval
from ccc_widgets.stats.moments import centred, mean_product
from ccc_widgets.stats.options import check_level
from ccc_widgets.stats.readings import Readings


def overall_ccc(
    columns: object, *, ddof: int = 0, subject: object = None, confidence_level: float = 0.95
) -> Estimate:
    """The overall CCC of two or more methods (Barnhart, Haber and Song 2002, Biometrics 58:1020).

    `columns` is a DataFrame, a dict or list of columns, or an array with a column for each
    method. Moments divide by n - `ddof`: the default gives Lin's coefficient for two methods,
    and 1 gives epiR's value. The interval is a jackknife on the atanh scale, over the subjects
    if they are given. Rows that lack a reading are dropped and counted.

    >>> round(overall_ccc([[10, 20, 30, 40, 50], [11, 19, 33, 41, 51]]).value, 7)
    0.9936678
    """
    if ddof not in (0, 1):
        raise DataError(f"ddof must be 0 or 1; got {ddof!r}.")
    level = check_level(confidence_level)
    return estimate_overall(Readings.of(columns, subject), ddof=ddof, confidence_level=level)


def estimate_overall(
    readings: Readings, *, ddof: int = 0, confidence_level: float = 0.95
) -> Estimate:
    """The overall coefficient of validated readings, in time proportional to their number."""
    k, subjects = len(readings.columns), readings.subjects
    # The three sums of `_formula`, for all rows and without each unit.
    whole, rest = np.zeros((3, 1)), np.zeros((3, subjects.count if subjects else readings.n))
    for values, departures in zip(readings.columns, readings.split()[1], strict=True):
        own, (shift, gaps) = centred(values)[1], centred(departures)
        whole[:, 0] += mean_product(own, own), mean_product(gaps, gaps), shift**2
        parts = without_each(partial(_sums, shift), own, gaps, subjects)
        for total, part in zip(rest, parts, strict=True):
            total += part
    if not whole.any():
        raise NotEstimable(ALL_EQUAL.replace("both", "all"))
    value = max(float(_formula(whole, k, readings.n, ddof)[0]), -1.0)
    others = _formula(rest, k, readings.n - (subjects.sizes if subjects else 1), ddof)
    interval = jackknife_interval(value, others, confidence_level)
    return coefficient(readings, value, interval, confidence_level)


def _sums(shift: float, rest: RestMoments) -> tuple[Floats, Floats, Floats]:
    return rest.var_x, rest.var_y, (shift + rest.shift_y) ** 2


def _formula(sums: Floats, k: int, n: int | Ints, ddof: int) -> Floats:
    scatter, disagreement, shifts = sums
    with np.errstate(divide="ignore", invalid="ignore"):
        shifts = shifts * (np.subtract(n, ddof) / n)
        values: Floats = 1 - (disagreement + shifts) / (scatter * ((k - 1) / k) + shifts)
    return values
