"""King and Chinchilli's concordance coefficient, in its difference-only form."""

from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Flags, Floats, frozen
from ccc_widgets.stats.distances.cross import CrossDistances
from ccc_widgets.stats.distances.power_sum import PowerSum
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import NO_INTERVAL, Estimate
from ccc_widgets.stats.lin import ALL_EQUAL, coefficient, jackknife_interval
from ccc_widgets.stats.options import check_level, check_number
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.subjects import Subjects

MIN_DELTA, MAX_DELTA = 0.5, 2.0
_LISTED_SIZE = 300
"""Up to this many pairs, listing a subject's distances is quicker than summarising them."""


def king_ccc(
    x: ArrayLike,
    y: ArrayLike,
    delta: float = 1.0,
    *,
    subject: object = None,
    confidence_level: float = 0.95,
) -> Estimate:
    """King and Chinchilli's concordance coefficient for a power `delta` from 0.5 to 2.

    ``1 - mean_i |x_i - y_i|^δ / mean_ij |x_i - y_j|^δ`` (King and Chinchilli 2001, Stat Med
    20:2131). At δ = 2 it is Lin's coefficient; a lower δ gives large differences less weight.
    Every pair counts, in O(n log n) time. The interval, a jackknife on the atanh scale, is
    computed when it is first read. With `subject`, it leaves out whole subjects.

    Raises `NotEstimable` if every value of both sets is the same number.

    >>> round(king_ccc([10, 20, 30, 40, 50], [11, 19, 33, 41, 51], delta=1).value, 7)
    0.9148418
    """
    delta, confidence_level = check_delta(delta), check_level(confidence_level)
    return estimate_king(Pairs.of(x, y, subject), delta=delta, confidence_level=confidence_level)


def check_delta(delta: object, argument: str = "delta") -> float:
    """Return a valid power as a float."""
    return check_number(delta, argument, MIN_DELTA, MAX_DELTA, closed=True)


def estimate_king(pairs: Pairs, *, delta: float, confidence_level: float = 0.95) -> Estimate:
    """King's coefficient of validated pairs."""
    value = float(king_curve(pairs, np.array([delta]))[0])
    jackknife = partial(_jackknife, pairs, delta, value, confidence_level)
    return coefficient(pairs, value, jackknife, confidence_level)


def king_curve(pairs: Pairs, deltas: Floats) -> Floats:
    """The coefficient at each power. After the first call its cost does not grow with n."""
    return pairs.shared(_sums_of).values(deltas)


def normal_curve(lin: float, deltas: Floats) -> Floats:
    """What normal data with equal means and this Lin's coefficient would give at each power."""
    return 1 - (1 - lin) ** (deltas / 2)


def leave_one_out(pairs: Pairs, *, delta: float) -> Floats:
    """The coefficient without each pair in turn, or NaN where the rest have none."""
    return pairs.shared(_sums_of).without_each(delta)


class _Sums:
    """The coefficient's numerator and denominator, as functions of δ."""

    def __init__(self, x: Floats, y: Floats) -> None:
        self._x, self._y = x, y
        self.constant = _is_constant(x) or _is_constant(y)
        self._all_equal = x[0] == y[0] and _is_constant(x) and _is_constant(y)
        self._latest: tuple[float, Floats] | None = None

    def values(self, deltas: Floats) -> Floats:
        if self._all_equal:
            raise NotEstimable(ALL_EQUAL)
        if self.constant:  # Then the paired and the crossed distances are the same list.
            return np.zeros(len(deltas))
        return np.maximum(1 - len(self._x) * self._paired(deltas) / self._cross.total(deltas), -1)

    def without_each(self, delta: float) -> Floats:
        # The interval and the influences ask for the same power, one after the other.
        if self._latest is None or self._latest[0] != delta:
            self._latest = (delta, frozen(self._without_each(delta)))
        return self._latest[1]

    def _without_each(self, delta: float) -> Floats:
        n = len(self._x)
        own = np.abs(self._x - self._y) ** delta
        paired = own.sum()
        lost, lost_by_y = self._cross.by_point(delta)
        crossed = lost.sum()
        lost += lost_by_y
        lost -= own
        # Taking away nearly all of a sum leaves only rounding error. At most three pairs can do
        # that, and they are refitted.
        dominant = np.flatnonzero((own > 0.99 * paired) | (lost >= 0.99 * crossed))
        lost[dominant] = 0
        values: Floats = 1 - (n - 1) * (paired - own) / (crossed - lost)
        for position in dominant:
            values[position] = self._refit(np.arange(n) != position, delta)
        return np.clip(values, -1, 1, out=values)

    def without_each_subject(self, delta: float, subjects: Subjects) -> Floats:
        if subjects.count < 3:
            return np.full(subjects.count, np.nan)
        own = subjects.sums(np.abs(self._x - self._y) ** delta)
        by_x, by_y = self._cross.by_point(delta)
        lost = subjects.sums(by_x + by_y) - _crossed_within(self._x, self._y, subjects, delta)
        dominant = np.flatnonzero((own > 0.99 * own.sum()) | (lost >= 0.99 * by_x.sum()))
        lost[dominant] = 0
        left = len(self._x) - subjects.sizes
        values: Floats = 1 - left * (own.sum() - own) / (by_x.sum() - lost)
        for code in dominant:
            values[code] = self._refit(subjects.codes != code, delta)
        return values

    def _refit(self, keep: Flags, delta: float) -> float:
        rest = _Sums(self._x[keep], self._y[keep])
        return np.nan if rest._all_equal else float(rest.values(np.array([delta]))[0])

    @cached_property
    def _paired(self) -> PowerSum:
        return PowerSum.paired(self._x, self._y)

    @cached_property
    def _cross(self) -> CrossDistances:
        return CrossDistances(self._x, self._y)


def _sums_of(pairs: Pairs) -> _Sums:
    return _Sums(pairs.x, pairs.y)


def _is_constant(values: Floats) -> bool:
    return bool(values[0] == values[-1] and (values == values[0]).all())


def _jackknife(
    pairs: Pairs, delta: float, value: float, confidence_level: float
) -> tuple[float, float]:
    if pairs.shared(_sums_of).constant:
        return NO_INTERVAL
    if abs(value) == 1:
        return value, value
    if pairs.subjects:
        others = pairs.shared(_sums_of).without_each_subject(delta, pairs.subjects)
    else:
        others = leave_one_out(pairs, delta=delta)
    return jackknife_interval(value, others, confidence_level)


def _crossed_within(x: Floats, y: Floats, subjects: Subjects, delta: float) -> Floats:
    """Each subject's sum of |x_i - y_j|^δ over its own i and j."""
    order, sizes = np.argsort(subjects.codes), subjects.sizes
    starts, sums = np.cumsum(sizes) - sizes, np.zeros(subjects.count)
    for size in np.unique(sizes):
        chosen = np.flatnonzero(sizes == size)
        rows = order[starts[chosen, None] + np.arange(size)]
        xs, ys = x[rows], y[rows]
        if size > _LISTED_SIZE:
            power = np.array([delta])
            sums[chosen] = [
                CrossDistances(*own).total(power)[0] for own in zip(xs, ys, strict=True)
            ]
        else:
            sums[chosen] = sum((np.abs(xs - ys[:, [j]]) ** delta).sum(axis=1) for j in range(size))
    return sums
