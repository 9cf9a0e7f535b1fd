"""One concordance coefficient for several methods."""

import numpy as np

from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.jackknife import moments_without_each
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
    # The first place of each array is for all rows, the others for all but one unit.
    left = readings.n - np.append(0, subjects.sizes if subjects else np.ones(readings.n))
    scatter, disagreement, shifts = np.zeros((3, len(left)))
    for values, departures in zip(readings.columns, readings.split()[1], strict=True):
        own, (shift, gaps) = centred(values)[1], centred(departures)
        rest = moments_without_each(own, gaps, subjects)
        scatter += np.append(mean_product(own, own), rest.var_x)
        disagreement += np.append(mean_product(gaps, gaps), rest.var_y)
        shifts += (shift + np.append(0, rest.shift_y)) ** 2
    if scatter[0] + shifts[0] == 0:
        raise NotEstimable(ALL_EQUAL.replace("both", "all"))
    with np.errstate(divide="ignore", invalid="ignore"):
        shifts *= (left - ddof) / left
        values = 1 - (disagreement + shifts) / (scatter * (k - 1) / k + shifts)
    value = max(float(values[0]), -1.0)
    interval = jackknife_interval(value, values[1:], confidence_level)
    return coefficient(readings, value, interval, confidence_level)
