"""The intraclass correlation of single readings, from a two-way analysis of variance."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import NO_INTERVAL, Estimate
from ccc_widgets.stats.lin import coefficient
from ccc_widgets.stats.moments import centred, mean_product
from ccc_widgets.stats.options import check_choice, check_level
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.readings import Readings
from ccc_widgets.stats.subjects import refuse_subjects

ICC_KINDS = ("agreement", "consistency")


def icc(
    x: object,
    y: ArrayLike | None = None,
    *,
    kind: str = "agreement",
    subject: object = None,
    confidence_level: float = 0.95,
) -> Estimate:
    """ICC(A,1), or with `kind="consistency"` ICC(C,1), which overlooks a constant bias.

    The formulas and F intervals are McGraw and Wong's (1996, Psychol Methods 1:30). The interval
    is for the methods at hand, not for others that they might stand for. Without `y`, `x` holds
    the columns of two or more methods, as for `overall_ccc`. Rows must be independent: with
    `subject` this raises `NotEstimable`, and `replicate_agreement` is the counterpart.

    >>> round(icc([10, 20, 30, 40, 50], [11, 19, 33, 41, 51]).value, 4)
    0.9949
    """
    kind, level = check_choice(kind, "kind", ICC_KINDS), check_level(confidence_level)
    if y is None:
        return _icc(Readings.of(x, subject), kind, level)
    return estimate_icc(Pairs.of(x, y, subject, copy=False), kind=kind, confidence_level=level)


def estimate_icc(
    pairs: Pairs, *, kind: str = "agreement", confidence_level: float = 0.95
) -> Estimate:
    """The intraclass correlation of validated pairs."""
    return _icc(Readings.of_pairs(pairs), kind, confidence_level)


def _icc(readings: Readings, kind: str, confidence_level: float) -> Estimate:
    refuse_subjects(readings.subjects, "the two-way ICC", "Use the CCC from variance components.")
    n, k = readings.n, len(readings.columns)
    means, departures = readings.split()
    deviations = centred(means)[1]
    rows = k * n * mean_product(deviations, deviations) / (n - 1)
    shifts, residuals = zip(*map(centred, departures), strict=True)
    methods = n * float(np.square(shifts).sum()) / (k - 1)
    df = float((n - 1) * (k - 1))
    error = n * sum(mean_product(r, r) for r in residuals) / df
    rest = (k - 1) * error + (k * (methods - error) / n if kind == "agreement" else 0)
    if rows + rest <= 0:
        raise NotEstimable("The ICC is 0/0 here: the readings do not vary between samples.")
    value = (rows - error) / (rows + rest)
    if value == 1 or rows == 0:
        interval = (1.0, 1.0) if rows else NO_INTERVAL
        return coefficient(readings, value, interval, confidence_level)
    if kind == "agreement":  # Satterthwaite's degrees of freedom.
        a = k * value * methods / rows
        b = (n * (1 - value) + k * value * (n - 1)) * error / rows
        df = (a + b) ** 2 / (a**2 / (k - 1) + b**2 / df)
    tail = (1 - confidence_level) / 2
    ends = rows / special.fdtri(n - 1, df, [1 - tail, tail])
    low, high = ((ends - error) / (ends + rest)).tolist()
    return coefficient(readings, value, (low, high), confidence_level)
