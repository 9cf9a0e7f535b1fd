"""Probabilities that keep their digits in both tails."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.polynomial import chebyshev
from scipy import special

from ccc_widgets.stats.arrays import Flags, Floats

STUDENT_REACH = 20.0
"""Normal scores are cut off here for Student's quantile, whose square would soon overflow."""
_INTERPOLATED_TO = 4.0
_NODES = chebyshev.chebpts1(18)
_TO_TERMS = np.linalg.inv(chebyshev.chebvander(_NODES, len(_NODES) - 1)).T


def softplus(x: Floats) -> Floats:
    """log(1 + exp(x))."""
    result: Floats = np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))
    return result


def log_expm1(x: Floats) -> Floats:
    """log(exp(x) - 1), the inverse of `softplus`."""
    return x + np.log(-np.expm1(-x))


def log_complement(log_p: Floats) -> Floats:
    """log(1 - p)."""
    return np.where(log_p > -0.7, np.log(-np.expm1(log_p)), np.log1p(-np.exp(log_p)))


class Probabilities:
    """An array of probabilities p, given as normal scores or as log p and log(1 - p).

    Good agreement means very strong dependence, where a copula's density hangs on digits that p
    itself has lost. Each other form is computed once, when it is first read.
    """

    def __init__(self, **forms: Floats) -> None:
        """Takes `z`, or `log_p`, or `log_q`, or both logarithms."""
        self.__dict__.update(forms)
        self._students: dict[bytes, Floats] = {}

    @classmethod
    def of_tail(cls, log_tail: Floats, upper: Flags) -> Probabilities:
        """From the logarithm of the smaller of p and 1 - p; `upper` says which it is."""
        log_rest = np.log1p(-np.exp(log_tail))
        return cls(
            log_p=np.where(upper, log_rest, log_tail), log_q=np.where(upper, log_tail, log_rest)
        )

    @cached_property
    def log_p(self) -> Floats:
        return self._logarithm("log_q")

    @cached_property
    def log_q(self) -> Floats:
        """log(1 - p)."""
        return self._logarithm("log_p")

    def _logarithm(self, other: str) -> Floats:
        if other in self.__dict__:
            return log_complement(self.__dict__[other])
        both = Probabilities.of_tail(special.log_ndtr(-np.abs(self.z)), self.z > 0)
        self.log_p, self.log_q = both.log_p, both.log_q
        return both.log_p if other == "log_q" else both.log_q

    @cached_property
    def p(self) -> Floats:
        return np.exp(self.log_p)

    @cached_property
    def z(self) -> Floats:
        """The normal scores."""
        size = special.ndtri_exp(np.minimum(self.log_p, self.log_q))
        result: Floats = np.copysign(size, self.log_p - self.log_q)
        return result

    @cached_property
    def log_log_p(self) -> Floats:
        """log(-log p), which tends to log(1 - p) where log p underflows."""
        return np.where(self.log_q < -40, self.log_q, np.log(-self.log_p))

    def complement(self) -> Probabilities:
        """1 - p."""
        return Probabilities(log_p=self.log_q, log_q=self.log_p)

    def student(self, df: Floats) -> Floats:
        """Quantiles of Student's t. The last few are kept: a search asks for them many times."""
        key = df.tobytes()
        if key not in self._students:
            if len(self._students) == 3:
                del self._students[next(iter(self._students))]
            self._students[key] = _student_quantile(self.z, df)
        return self._students[key]


def _student_quantile(z: Floats, df: Floats) -> Floats:
    """Student's quantiles at normal scores.

    SciPy's are slow, so with many to a row, log(t / z) is interpolated in z², to 1e-8 or better.
    """

    def exact(z: Floats, df: Floats) -> Floats:
        tail = special.ndtr(-np.minimum(np.abs(z), STUDENT_REACH))
        result: Floats = np.copysign(special.stdtrit(df, tail), z)
        return result

    if np.broadcast(z, df).size < 2 * len(_NODES) * df.size:
        return exact(z, df)
    nodes = _INTERPOLATED_TO * np.sqrt((_NODES + 1) / 2)
    terms = (np.log(exact(nodes, df) / nodes) @ _TO_TERMS).T[:, :, None]
    ratio = np.exp(chebyshev.chebval(2 * (z / _INTERPOLATED_TO) ** 2 - 1, terms, tensor=False))
    quantile: Floats = z * ratio
    z, df = np.broadcast_arrays(z, df)
    far = np.abs(z) > _INTERPOLATED_TO
    quantile[far] = exact(z[far], df[far])
    return quantile
