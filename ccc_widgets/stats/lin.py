"""Lin's concordance coefficient and its two factors, Pearson's r and Cb."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import NO_INTERVAL, UNIT_ENDS, Estimate, Interval
from ccc_widgets.stats.jackknife import RestMoments, jackknife_error, without_each
from ccc_widgets.stats.moments import Moments
from ccc_widgets.stats.options import check_level
from ccc_widgets.stats.paired_result import Counted
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import normal_multiplier, t_multiplier

MCBRIDE_STEPS = (0.90, 0.95, 0.99)
ALL_EQUAL = "Concordance is 0/0 here: every value of both sets is the same number."


def lin_ccc(
    x: ArrayLike, y: ArrayLike, *, subject: object = None, confidence_level: float = 0.95
) -> Estimate:
    """Lin's concordance correlation coefficient.

    ``2 sxy / (sx² + sy² + (mean x - mean y)²)``, with moments divided by n. The interval is
    formed on the atanh scale and assumes normal data (Lin 1989, Biometrics 45:255, with the
    correction of 2000). Pairs with a missing value are dropped and counted in `n_dropped`.
    With `subject`, a label for each row, the interval is a jackknife over the subjects.

    Raises `NotEstimable` if every value of both sets is the same number.

    >>> print(lin_ccc([10, 20, 30, 40, 50], [11, 19, 33, 41, 51]))
    0.994 (95% CI 0.948 to 0.999)
    """
    return estimate_lin(
        Pairs.of(x, y, subject, copy=False), confidence_level=check_level(confidence_level)
    )


def estimate_lin(pairs: Pairs, *, confidence_level: float = 0.95) -> Estimate:
    """Lin's coefficient of validated pairs."""
    m = pairs.moments
    value = lin_value(m)
    constant = m.var_x == 0 or m.var_y == 0
    if constant:
        interval = NO_INTERVAL
    elif pairs.subjects:
        others = pairs.shared(_without_each_subject).lin
        interval = jackknife_interval(value, others, confidence_level)
    else:
        interval = _lin_interval(m, pairs.n, confidence_level)
    return coefficient(pairs, value, interval, confidence_level, MCBRIDE_STEPS)


def lin_value(m: Moments) -> float:
    """Lin's formula on a set of moments."""
    if _scatter(m) == 0:
        raise NotEstimable(ALL_EQUAL)
    return min(max(2 * m.cov / _scatter(m), -1.0), 1.0)


def estimate_pearson(pairs: Pairs, *, confidence_level: float = 0.95) -> Estimate:
    """Pearson's r (precision), with Fisher's interval."""
    r = _pearson(_varying(pairs))
    if pairs.subjects:
        interval = jackknife_interval(r, pairs.shared(_without_each_subject).r, confidence_level)
        return coefficient(pairs, r, interval, confidence_level)
    error = 1 / math.sqrt(pairs.n - 3) if pairs.n > 3 else math.inf
    interval = atanh_interval(r, normal_multiplier(confidence_level) * error)
    return coefficient(pairs, r, interval, confidence_level)


def estimate_cb(pairs: Pairs, *, confidence_level: float = 0.95) -> Estimate:
    """Cb (accuracy), the factor by which Lin's coefficient falls short of r.

    Cb = 2 / (2 + R²), where R is the distance of the two shifts (w, u) from the origin and
    w = √v - 1/√v. The interval is formed on R by the delta method. On the usual logit scale it
    could never reach 1, and would widen without limit as the methods come closer.
    """
    m = _varying(pairs)
    v, u = shifts(pairs)
    r, df = _pearson(m), pairs.n - 2
    w = math.sqrt(v) - 1 / math.sqrt(v)
    var_w = (w * w + 4) * (1 - r * r) / 4
    var_u = m.var_d / (m.sd_x * m.sd_y) + u * u * (1 + r * r) / 4
    radius = math.hypot(w, u)
    share = (w / radius) ** 2 if radius else 0.0
    error = math.sqrt((share * var_w + (1 - share) * var_u) / df)
    if pairs.subjects:
        others, df = pairs.shared(_without_each_subject), pairs.n_units - 1
        error = jackknife_error((w * others.w + u * others.u) / radius if radius else others.u)
    margin = t_multiplier(confidence_level, df) * error
    # Noise alone moves a point in the plane away from the origin. With this allowance, the
    # interval leaves out Cb = 1 when a chi-square test on 2 degrees of freedom would.
    noise = -2 * math.log(1 - confidence_level) - normal_multiplier(confidence_level) ** 2
    nearest = max(math.sqrt(max(radius * radius - noise * error * error, 0)) - margin, 0)
    low, value, high = (2 / (2 + d * d) for d in (radius + margin, radius, nearest))
    return coefficient(pairs, value, (low, high), confidence_level)


def shifts(pairs: Pairs) -> tuple[float, float]:
    """The scale shift sx / sy and the location shift (mean x - mean y) / √(sx sy)."""
    m = _varying(pairs)
    return m.sd_x / m.sd_y, m.mean_d / math.sqrt(m.sd_x * m.sd_y)


def strength_of(ccc: float) -> str:
    """McBride's (2005) label. It applies to Lin's coefficient only."""
    if math.isnan(ccc):
        return "not estimable"
    moderate, substantial, almost_perfect = MCBRIDE_STEPS
    ccc = round(ccc, 14)  # Rounding error must not move 0.9 across a step.
    if ccc > almost_perfect:
        return "almost perfect"
    return "poor" if ccc < moderate else "moderate" if ccc < substantial else "substantial"


def atanh_interval(value: float, margin: float) -> tuple[float, float]:
    """The interval of a coefficient whose margin of error is given on the atanh scale."""
    if abs(value) == 1:
        return value, value
    centre = math.atanh(value)
    return min(math.tanh(centre - margin), value), max(math.tanh(centre + margin), value)


def jackknife_interval(
    value: float, others: Floats, confidence_level: float
) -> tuple[float, float]:
    """A coefficient's interval on the atanh scale, from its values without each unit in turn."""
    if abs(value) == 1:
        return value, value
    # If the rest agree exactly, they are infinitely far away on this scale.
    if len(others) < 3 or not np.abs(others).max() < 1:
        return NO_INTERVAL
    error = jackknife_error(np.arctanh(others))
    return atanh_interval(value, t_multiplier(confidence_level, len(others) - 1) * error)


def coefficient(
    pairs: Counted,
    value: float,
    interval: Interval | Callable[[], Interval],
    confidence_level: float,
    landmarks: tuple[float, ...] = (),
) -> Estimate:
    """An estimate of a statistic that lies between -1 and 1."""
    return Estimate(
        value,
        interval,
        confidence_level=confidence_level,
        n=pairs.n,
        n_dropped=pairs.n_dropped,
        landmarks=UNIT_ENDS + landmarks,
    )


class _Coefficients(NamedTuple):
    lin: Floats
    r: Floats
    w: Floats
    u: Floats


def _without_each_subject(pairs: Pairs) -> _Coefficients:
    def coefficients(rest: RestMoments) -> _Coefficients:
        shift = pairs.moments.mean_d + rest.shift_x - rest.shift_y
        sd_x, sd_y = np.sqrt(rest.var_x), np.sqrt(rest.var_y)
        product = np.where(sd_x * sd_y > 0, sd_x * sd_y, np.nan)
        with np.errstate(invalid="ignore", divide="ignore"):
            lin = 2 * rest.cov / (rest.var_x + rest.var_y + shift**2)
        root = np.sqrt(product)
        return _Coefficients(lin, rest.cov / product, (sd_x - sd_y) / root, shift / root)

    return _Coefficients(*without_each(coefficients, pairs.x, pairs.y, pairs.subjects))


def _scatter(m: Moments) -> float:
    return m.var_x + m.var_y + m.mean_d**2


def _pearson(m: Moments) -> float:
    if m.var_d == 0:
        return 1.0
    return min(max(m.cov / (m.sd_x * m.sd_y), -1.0), 1.0)


def _varying(pairs: Pairs) -> Moments:
    m = pairs.moments
    for name, variance in ((pairs.x_name, m.var_x), (pairs.y_name, m.var_y)):
        if variance == 0:
            raise NotEstimable(
                f"Pearson's r, Cb, the shifts and the coefficients' intervals do not exist, "
                f"because {name} is constant."
            )
    return m


def _lin_interval(m: Moments, n: int, confidence_level: float) -> tuple[float, float]:
    ccc, scatter = lin_value(m), _scatter(m)
    if abs(ccc) == 1:
        return ccc, ccc
    # 1 - ccc and 1 - r come from the differences, which keep their digits near agreement.
    short_ccc = (m.var_d + m.mean_d**2) / scatter
    r = _pearson(m)
    short_r = (m.var_d - (m.sd_x - m.sd_y) ** 2) / (2 * m.sd_x * m.sd_y) if ccc > 0.9 else 1 - r
    cb = 2 * m.sd_x * m.sd_y / scatter
    cb_u2 = 2 * m.mean_d**2 / scatter
    rest = short_ccc * (1 + ccc)
    if rest == 0:
        return ccc, ccc
    variance = (
        short_r * (1 + r) * cb**2 / rest + ccc**2 * cb_u2 * (2 * short_ccc - cb_u2 / 2) / rest**2
    ) / (n - 2)
    return atanh_interval(ccc, normal_multiplier(confidence_level) * math.sqrt(max(variance, 0)))
