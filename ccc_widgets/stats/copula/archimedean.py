"""The Frank, Clayton, Gumbel and Joe copulas, arranged so that no power of theta overflows."""

import math

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.dependence import Copula
from ccc_widgets.stats.copula.probabilities import Probabilities, log_expm1, softplus
from ccc_widgets.stats.copula.solve import descend


class Frank(Copula):
    family, label = "frank", "Frank"

    @staticmethod
    def parameter_of(strength: Floats) -> Floats:
        return np.sinh(strength)

    @staticmethod
    def tau_of(strength: Floats) -> Floats:
        t = np.abs(np.sinh(strength))
        rest = -np.expm1(-t)
        debye = (math.pi**2 / 6 + t * np.log(rest) - special.spence(rest)) / t
        series = t / 9 - t**3 / 900 + t**5 / 52920
        result: Floats = np.copysign(np.where(t < 0.1, series, 1 - 4 * (1 - debye) / t), strength)
        return result

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        theta, first = self._rising(u)
        top, gap = np.maximum(first, v.p), theta * np.abs(first - v.p)
        root = -np.expm1(-theta * top) - np.exp(-gap) * np.expm1(theta * (top - 1))
        result: Floats = np.log(-theta * np.expm1(-theta) / root**2) - gap
        return result

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        theta, first = self._rising(u)
        odds = np.expm1(-theta * v.p) / np.expm1(-theta * np.exp(v.log_q))
        result: Floats = 1 / (1 + np.exp(theta * (first - v.p) - np.log(odds)))
        return result

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        theta, first = self._rising(u)

        def lower(first: Floats, logit: Floats) -> Floats:
            return softplus(log_expm1(theta) - softplus(theta * (1 - first) - logit)) / theta

        logit = w.log_p - w.log_q
        p, q = lower(first, logit), lower(1 - first, -logit)
        return Probabilities.of_tail(np.log(np.minimum(p, q)), q < p)

    def _rising(self, u: Probabilities) -> tuple[Floats, Floats]:
        """A positive theta, and u mirrored where theta is negative. Zero itself is 0 / 0."""
        theta = np.maximum(np.abs(np.sinh(self.strength)), 1e-30)
        return theta, np.where(self.strength < 0, 1 - u.p, u.p)


class Clayton(Copula):
    family, label = "clayton", "Clayton"
    positive = True

    @staticmethod
    def parameter_of(strength: Floats) -> Floats:
        return np.exp(strength)

    @staticmethod
    def tau_of(strength: Floats) -> Floats:
        result: Floats = 1 / (1 + 2 * np.exp(-strength))
        return result

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        theta = np.exp(self.strength)
        top, gap = np.maximum(u.log_p, v.log_p), theta * np.abs(u.log_p - v.log_p)
        rest = np.log1p(-np.exp(-gap) * np.expm1(theta * top))
        result: Floats = np.log1p(theta) - gap - top - (2 + 1 / theta) * rest
        return result

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        theta = np.exp(self.strength)
        return np.exp(-(1 + 1 / theta) * softplus(log_expm1(-theta * v.log_p) + theta * u.log_p))

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        theta = np.exp(self.strength)
        power = softplus(log_expm1(-w.log_p * theta / (1 + theta)) - theta * u.log_p)
        return Probabilities(log_p=-power / theta)


class Gumbel(Copula):
    family, label = "gumbel", "Gumbel"
    positive = True

    @staticmethod
    def parameter_of(strength: Floats) -> Floats:
        return 1 + np.exp(strength)

    @staticmethod
    def tau_of(strength: Floats) -> Floats:
        result: Floats = 1 / (1 + np.exp(-strength))
        return result

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        excess = np.exp(self.strength)
        theta = 1 + excess
        top, gap = np.maximum(u.log_log_p, v.log_log_p), np.abs(u.log_log_p - v.log_log_p)
        rest = np.log1p(np.exp(-theta * gap))
        norm = np.exp(top + rest / theta)
        powers = (1 / theta - 2) * rest - top - excess * gap
        result: Floats = powers + np.log(norm + excess) - norm - u.log_p - v.log_p
        return result

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        excess = np.exp(self.strength)
        growth = softplus((1 + excess) * (v.log_log_p - u.log_log_p)) / (1 + excess)
        result: Floats = np.exp(-np.exp(u.log_log_p + growth) - u.log_p - excess * growth)
        return result

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        excess, size, target = np.exp(self.strength), -u.log_p, -w.log_p

        def gap(growth: Floats) -> tuple[Floats, Floats]:
            rise = size * np.expm1(growth)
            return rise + excess * growth - target, rise + size + excess

        growth = descend(gap, np.minimum(target / (excess + size), np.log1p(target / size)))
        log_log_p = u.log_log_p + log_expm1((1 + excess) * growth) / (1 + excess)
        return Probabilities(log_p=-np.exp(log_log_p))


class Joe(Copula):
    family, label = "joe", "Joe"
    positive = True

    @staticmethod
    def parameter_of(strength: Floats) -> Floats:
        return 1 + np.exp(strength)

    @staticmethod
    def tau_of(strength: Floats) -> Floats:
        a = 2 / (1 + np.exp(strength))
        # The quotient is 0 / 0 at theta = 2, where the derivative takes its place.
        quotient = (special.digamma(1 + a) - special.digamma(2)) / (a - 1)
        result: Floats = 1 - a * np.where(
            np.abs(a - 1) < 1e-4, special.zeta(2, (3 + a) / 2), quotient
        )
        return result

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        excess = np.exp(self.strength)
        theta = 1 + excess
        top, gap = np.maximum(u.log_q, v.log_q), np.abs(u.log_q - v.log_q)
        rest = np.log1p(-np.exp(-theta * gap) * np.expm1(theta * top))
        powers = (1 / theta - 2) * rest - top - excess * gap
        result: Floats = powers + np.log(excess + np.exp(theta * top + rest))
        return result

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        theta = self.parameter_of(self.strength)
        logit = -log_expm1(-theta * v.log_q)
        return np.exp(((1 - theta) * softplus(logit - theta * u.log_q) - softplus(logit)) / theta)

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        # The unknown is the logit of (1 - v)^theta, in which -log w is convex.
        excess = np.exp(self.strength)
        theta = 1 + excess
        offset, target = theta * u.log_q, -theta * w.log_p

        def gap(logit: Floats) -> tuple[Floats, Floats]:
            first, second = softplus(logit - offset), softplus(logit)
            slope = excess * np.exp(logit - offset - first) + np.exp(logit - second)
            return excess * first + second - target, slope

        start = np.minimum(log_expm1(target / excess) + offset, log_expm1(target / theta))
        return Probabilities(log_q=-softplus(-descend(gap, start)) / theta)
