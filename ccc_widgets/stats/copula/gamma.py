"""The gamma marginal. Its spread is the coefficient of variation, 1 / √shape."""

from typing import Self

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.marginals import LOG_ROOT_TAU, Marginal
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity
from ccc_widgets.stats.copula.rows import row_mean
from ccc_widgets.stats.copula.solve import invert

_CUBE_ROOT_FROM = 1e5
"""Above this shape the cube root is normal to 1e-7, and the incomplete gamma function is noisy."""


class Gamma(Marginal):
    family = label = "gamma"
    names = ("shape", "rate")
    positive = True

    @classmethod
    def of(cls, first: Floats, second: Floats) -> Self:
        return super().of(first / second, 1 / np.sqrt(first))

    @property
    def shape(self) -> Floats:
        return self.spread**-2.0

    def parameters(self) -> dict[str, Quantity]:
        log_rate = np.log(self.shape / self.origin) - self.shift
        return {
            "shape": Quantity(np.log(self.shape), {1: -2.0}, np.exp),
            "rate": Quantity(log_rate, {0: -1.0, 1: -2.0}, np.exp),
        }

    @classmethod
    def _fit(cls, deviations: Floats, sd: Floats) -> tuple[Floats, Floats]:
        gap = np.log1p(row_mean(_exp_remainder(deviations)))  # log of the mean - mean of the logs

        def expected(log_spread: Floats) -> Floats:
            k = np.exp(-2 * log_spread)
            series = 1 / (2 * k) + 1 / (12 * k**2) - 1 / (120 * k**4)
            result: Floats = np.log(np.where(k > 200, series, np.log(k) - special.digamma(k)))
            return result

        return gap, np.exp(invert(expected, np.log(gap), np.log(2 * gap) / 2))

    def _log_density(self, standard: Floats) -> Floats:
        k = self.shape
        exact = (k - 0.5) * np.log(k) - k - special.gammaln(k)
        constant = np.where(k > 200, 1 / (360 * k**3) - 1 / (12 * k) - LOG_ROOT_TAU, exact)
        return constant - k * _exp_remainder(standard * self.spread)

    def _probabilities(self, standard: Floats) -> Probabilities:
        s = self.spread
        if (self.shape > _CUBE_ROOT_FROM).all():
            return Probabilities(z=3 * np.expm1(standard * s / 3) / s + s / 3)
        k, x = np.broadcast_arrays(self.shape, self.shape * np.exp(standard * s))
        upper = x > k
        tail = np.empty(x.shape)
        tail[upper] = special.gammaincc(k[upper], x[upper])
        tail[~upper] = special.gammainc(k[~upper], x[~upper])
        log_tail = np.log(tail)
        if (lost := tail < 1e-300).any():  # The first term of each tail's expansion takes over.
            rate = np.where(upper, x - k + 1, k - x * k / (k + 1))
            log_tail = np.where(lost, self._log_density(standard) - np.log(rate * s), log_tail)
        return Probabilities.of_tail(log_tail, upper)

    def _quantile(self, at: Probabilities) -> Floats:
        s = self.spread
        if (self.shape > _CUBE_ROOT_FROM).all():
            cubed: Floats = 3 * np.log1p((at.z - s / 3) * s / 3) / s
            return cubed
        k, log_p, log_q = np.broadcast_arrays(self.shape, at.log_p, at.log_q)
        upper = log_q < log_p
        x = np.empty(k.shape)
        x[upper] = special.gammainccinv(k[upper], np.exp(log_q[upper]))
        x[~upper] = special.gammaincinv(k[~upper], np.exp(log_p[~upper]))
        result: Floats = np.log(x / k) / s
        return result

    def _moments(self) -> tuple[Floats | float, Floats]:
        return 0.0, self.spread


def _exp_remainder(w: Floats) -> Floats:
    """exp(w) - 1 - w."""
    series = w * w * (1 / 2 + w * (1 / 6 + w * (1 / 24 + w / 120)))
    return np.where(np.abs(w) < 1e-3, series, np.expm1(w) - w)
