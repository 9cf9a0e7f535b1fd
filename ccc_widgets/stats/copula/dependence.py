"""What every copula family offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity
from ccc_widgets.stats.copula.solve import invert

TAILS_BOUNDS = (1e-3, 1.0)
"""The range searched for 1 / df."""
NORMAL_TAILS = 1e-9
"""Stands for 1 / df = 0, where Student's copula is the normal one."""


@dataclass(frozen=True, eq=False)
class Copula(ABC):
    """A batch of copulas of one family. All are symmetric in their two arguments."""

    strength: Floats
    """The dependence parameter, on a scale that spans the real line."""
    tails: Floats
    """1 / df. Only Student's copula reads it."""

    family: ClassVar[str]
    label: ClassVar[str]
    names: ClassVar[tuple[str, ...]] = ("theta",)
    positive: ClassVar[bool] = False
    """Whether it describes positive dependence only."""

    @staticmethod
    @abstractmethod
    def parameter_of(strength: Floats) -> Floats:
        """The usual parameter."""

    @staticmethod
    @abstractmethod
    def tau_of(strength: Floats) -> Floats:
        """Kendall's tau."""

    @classmethod
    def strength_of(cls, tau: Floats) -> Floats:
        """The inverse of `tau_of`."""
        scale = special.logit if cls.positive else np.arctanh
        return invert(lambda strength: scale(cls.tau_of(strength)), scale(tau), scale(tau))

    @abstractmethod
    def log_density(self, u: Probabilities, v: Probabilities) -> Floats: ...

    @abstractmethod
    def conditional(self, u: Probabilities, v: Probabilities) -> Floats:
        """P(V ≤ v | U = u)."""

    @abstractmethod
    def conditional_quantile(self, u: Probabilities, w: Probabilities) -> Probabilities:
        """The v at which `conditional` is w."""

    def parameters(self) -> dict[str, Quantity]:
        return {self.names[0]: Quantity(self.strength, {0: 1.0}, self.parameter_of)}

    def take(self, rows: Ints) -> Self:
        return type(self)(self.strength[rows], self.tails[rows])

    def nudged(self, index: int, step: Floats) -> Self:
        """With one free parameter moved. Tails at an end of their range stay there."""
        if index == 0:
            return replace(self, strength=self.strength + step)
        free = (self.tails > TAILS_BOUNDS[0]) & (self.tails < TAILS_BOUNDS[1])
        return replace(self, tails=self.tails + step * free)
