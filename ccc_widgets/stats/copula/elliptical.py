"""The normal and Student copulas."""

from __future__ import annotations

import math
from typing import ClassVar

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.dependence import NORMAL_TAILS, Copula
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity


class NormalCopula(Copula):
    family = label = "normal"
    names: ClassVar[tuple[str, ...]] = ("rho",)

    @staticmethod
    def parameter_of(strength: Floats) -> Floats:
        return np.tanh(strength)

    @staticmethod
    def tau_of(strength: Floats) -> Floats:
        result: Floats = np.arctan(np.sinh(strength)) * 2 / math.pi
        return result

    @classmethod
    def strength_of(cls, tau: Floats) -> Floats:
        return np.arcsinh(np.tan(tau * math.pi / 2))

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        return np.log(np.cosh(self.strength)) + (v.z**2 - self._residual(u.z, v.z) ** 2) / 2

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        result: Floats = special.ndtr(self._residual(u.z, v.z))
        return result

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        return Probabilities(z=self._second(u.z, w.z))

    def _residual(self, first: Floats, second: Floats) -> Floats:
        """(second - rho first) / √(1 - rho²)."""
        return second * np.cosh(self.strength) - first * np.sinh(self.strength)

    def _second(self, first: Floats, residual: Floats) -> Floats:
        return first * np.tanh(self.strength) + residual / np.cosh(self.strength)


class StudentCopula(NormalCopula):
    family, label = "student", "Student"
    names = ("rho", "df")

    def parameters(self) -> dict[str, Quantity]:
        tails = np.where(self.tails == NORMAL_TAILS, 0, self.tails)
        return {**super().parameters(), "df": Quantity(tails, {1: 1.0}, _df_of)}

    def log_density(self, u: Probabilities, v: Probabilities) -> Floats:
        df = 1 / self.tails
        a, b = u.student(df), v.student(df)
        constant = np.log(np.cosh(self.strength) * df / 2 / special.poch(df / 2, 0.5) ** 2)
        joint = np.log1p((a * a + self._residual(a, b) ** 2) / df)
        apart = np.log1p(a * a / df) + np.log1p(b * b / df)
        result: Floats = constant - (df + 2) / 2 * joint + (df + 1) / 2 * apart
        return result

    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        df = 1 / self.tails
        a, b = u.student(df), v.student(df)
        result: Floats = special.stdtr(df + 1, self._residual(a, b) / self._scale(a))
        return result

    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        df = 1 / self.tails
        a = u.student(df)
        b = self._second(a, w.student(df + 1) * self._scale(a))
        return Probabilities.of_tail(np.log(special.stdtr(df, -np.abs(b))), b > 0)

    def _scale(self, first: Floats) -> Floats:
        return np.sqrt((1 + first * first * self.tails) / (1 + self.tails))


def _df_of(tails: Floats) -> Floats:
    return 1 / np.maximum(tails, 0)
