"""The marginal distributions that are a location-scale family in x or in log x."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.copula.probabilities import Probabilities, softplus
from ccc_widgets.stats.copula.quantity import Quantity
from ccc_widgets.stats.copula.rows import row_mean
from ccc_widgets.stats.copula.solve import find_root

LOG_ROOT_TAU = math.log(math.tau) / 2


@dataclass(frozen=True, eq=False)
class Marginal(ABC):
    """A batch of distributions of one family.

    A value x is reduced to x - origin, or to log(x / origin) in a family of positive values, and
    then standardised by `shift` and `spread`. The origin is fixed near the data, so that a large
    offset costs no digits. The free parameters are the shift and the logarithm of the spread.
    """

    origin: Floats
    shift: Floats
    spread: Floats

    family: ClassVar[str]
    label: ClassVar[str]
    names: ClassVar[tuple[str, str]]
    """The usual parameters, named as in R."""
    positive: ClassVar[bool] = False

    @classmethod
    def fit(cls, values: Floats) -> Self:
        """The maximum-likelihood fit to each row."""
        origin = np.exp(row_mean(np.log(values))) if cls.positive else row_mean(values)
        reduced = cls(origin, origin, origin).reduce(values)
        mean = row_mean(reduced)
        deviations = reduced - mean
        shift, spread = cls._fit(deviations, np.sqrt(row_mean(deviations**2)))
        return cls(origin, mean + shift, spread)

    @classmethod
    def of(cls, first: Floats, second: Floats) -> Self:
        """From the usual parameters."""
        return cls(first, np.zeros_like(first), second)

    def parameters(self) -> dict[str, Quantity]:
        location = Quantity(self.origin + self.shift, {0: 1.0})
        scale = Quantity(np.log(self.spread), {1: 1.0}, np.exp)
        return dict(zip(self.names, (location, scale), strict=True))

    def reduce(self, values: Floats) -> Floats:
        if not self.positive:
            return values - self.origin
        ratio = values / self.origin
        return np.where(ratio < 0.5, np.log(ratio), self.reduce_offsets(values - self.origin))

    def reduce_offsets(self, offsets: Floats) -> Floats:
        """Reduce values that are given as distances from the origin."""
        return np.log1p(np.maximum(offsets / self.origin, -1)) if self.positive else offsets

    def probabilities(self, reduced: Floats) -> Probabilities:
        return self._probabilities((reduced - self.shift) / self.spread)

    def log_density(self, reduced: Floats) -> Floats:
        """The log-density of x, in the data's units."""
        result = self._log_density((reduced - self.shift) / self.spread) - np.log(self.spread)
        return result - reduced - np.log(self.origin) if self.positive else result

    def offsets(self, at: Probabilities) -> Floats:
        """Quantiles, as distances from the origin."""
        reduced = self.shift + self.spread * self._quantile(at)
        return self.origin * np.expm1(reduced) if self.positive else reduced

    def quantile(self, at: Probabilities) -> Floats:
        reduced = self.shift + self.spread * self._quantile(at)
        return self.origin * np.exp(reduced) if self.positive else self.origin + reduced

    def moments(self) -> tuple[Floats, Floats]:
        """The mean's distance from the origin, and the SD."""
        first, second = self._moments()
        if not self.positive:
            return self.shift + first, second
        log_mean = self.shift + first
        return self.origin * np.expm1(log_mean), self.origin * np.exp(log_mean) * second

    def take(self, rows: Ints) -> Self:
        return type(self)(self.origin[rows], self.shift[rows], self.spread[rows])

    def nudged(self, index: int, step: Floats) -> Self:
        """With one free parameter moved."""
        if index == 0:
            return replace(self, shift=self.shift + step)
        return replace(self, spread=self.spread * np.exp(step))

    @classmethod
    @abstractmethod
    def _fit(cls, deviations: Floats, sd: Floats) -> tuple[Floats, Floats]:
        """The shift and spread of reduced values whose mean is zero."""

    @abstractmethod
    def _probabilities(self, standard: Floats) -> Probabilities: ...

    @abstractmethod
    def _log_density(self, standard: Floats) -> Floats: ...

    @abstractmethod
    def _quantile(self, at: Probabilities) -> Floats: ...

    @abstractmethod
    def _moments(self) -> tuple[Floats | float, Floats]:
        """Mean and SD at zero shift; for positive values, log(mean / origin) and SD / mean."""


class Normal(Marginal):
    family = label = "normal"
    names = ("mean", "sd")

    @classmethod
    def _fit(cls, deviations: Floats, sd: Floats) -> tuple[Floats, Floats]:
        return np.zeros_like(sd), sd

    def _probabilities(self, standard: Floats) -> Probabilities:
        return Probabilities(z=standard)

    def _log_density(self, standard: Floats) -> Floats:
        return -standard * standard / 2 - LOG_ROOT_TAU

    def _quantile(self, at: Probabilities) -> Floats:
        return at.z

    def _moments(self) -> tuple[Floats | float, Floats]:
        return 0.0, self.spread


class LogNormal(Normal):
    family, label = "lognormal", "log-normal"
    names = ("meanlog", "sdlog")
    positive = True

    @classmethod
    def of(cls, first: Floats, second: Floats) -> Self:
        return super().of(np.exp(first), second)

    def parameters(self) -> dict[str, Quantity]:
        meanlog = Quantity(np.log(self.origin) + self.shift, {0: 1.0})
        return {**super().parameters(), "meanlog": meanlog}

    def _moments(self) -> tuple[Floats | float, Floats]:
        return self.spread**2 / 2, np.sqrt(np.expm1(self.spread**2))


class Logistic(Marginal):
    family = label = "logistic"
    names = ("location", "scale")

    @classmethod
    def _fit(cls, deviations: Floats, sd: Floats) -> tuple[Floats, Floats]:
        # Reweighted least squares raises the likelihood at every step, whatever the outliers.
        shift, spread = np.zeros_like(sd), sd * math.sqrt(3) / math.pi
        for _ in range(500):
            standard = (deviations - shift) / spread
            pull = np.tanh(standard / 2)
            step = row_mean(pull) / row_mean(np.where(standard == 0, 0.5, pull / standard))
            # The power 0.7, in place of 0.5, is Newton's step for logistic data.
            factor = row_mean(pull * standard) ** 0.7
            shift, spread = shift + step * spread, spread * factor
            moving = np.abs(step) + np.abs(factor - 1) > 1e-9
            if not moving.any():
                break
        return shift, np.where(moving, np.nan, spread)

    def _probabilities(self, standard: Floats) -> Probabilities:
        return Probabilities(log_p=-softplus(-standard), log_q=-softplus(standard))

    def _log_density(self, standard: Floats) -> Floats:
        return standard - 2 * softplus(standard)

    def _quantile(self, at: Probabilities) -> Floats:
        return at.log_p - at.log_q

    def _moments(self) -> tuple[Floats | float, Floats]:
        return 0.0, self.spread * math.pi / math.sqrt(3)


class Weibull(Marginal):
    family, label = "weibull", "Weibull"
    names = ("shape", "scale")
    positive = True

    @classmethod
    def of(cls, first: Floats, second: Floats) -> Self:
        return super().of(second, 1 / first)

    def parameters(self) -> dict[str, Quantity]:
        return {
            "shape": Quantity(-np.log(self.spread), {1: -1.0}, np.exp),
            "scale": Quantity(np.log(self.origin) + self.shift, {0: 1.0}, np.exp),
        }

    @classmethod
    def _fit(cls, deviations: Floats, sd: Floats) -> tuple[Floats, Floats]:
        top = deviations.max(axis=-1, keepdims=True)

        def score(log_shape: Floats) -> tuple[Floats, Floats]:
            shape = np.exp(log_shape)
            scaled = shape * deviations
            weights = np.exp(scaled - shape * top)
            weights /= row_mean(weights)
            mean = row_mean(weights * scaled)
            return mean - 1, mean + row_mean(weights * (scaled - mean) ** 2)

        spread = np.exp(-find_root(score, np.log(1.28 / sd)))
        return top + spread * np.log(row_mean(np.exp((deviations - top) / spread))), spread

    def _probabilities(self, standard: Floats) -> Probabilities:
        log_q = -np.exp(standard)
        return Probabilities(
            log_p=np.where(standard < -40, standard, Probabilities(log_q=log_q).log_p), log_q=log_q
        )

    def _log_density(self, standard: Floats) -> Floats:
        return standard - np.exp(standard)

    def _quantile(self, at: Probabilities) -> Floats:
        return at.complement().log_log_p

    def _moments(self) -> tuple[Floats | float, Floats]:
        s = self.spread
        # Near 1, log Γ has lost the digits that matter; its Taylor series has not.
        terms = [special.zeta(k) / k * (-s) ** k for k in range(2, 9)]
        first = np.where(s < 0.005, sum(terms) - np.euler_gamma * s, special.gammaln(1 + s))
        series = sum(term * (2**k - 2) for k, term in enumerate(terms, 2))
        second = np.where(s < 0.005, series, special.gammaln(1 + 2 * s) - 2 * first)
        return first, np.sqrt(np.expm1(second))
