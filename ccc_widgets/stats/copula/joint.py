"""Two marginals joined by a copula, and the families on offer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.copula.archimedean import Clayton, Frank, Gumbel, Joe
from ccc_widgets.stats.copula.dependence import Copula
from ccc_widgets.stats.copula.elliptical import NormalCopula, StudentCopula
from ccc_widgets.stats.copula.gamma import Gamma
from ccc_widgets.stats.copula.marginals import Logistic, LogNormal, Marginal, Normal, Weibull
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity

MARGINALS: dict[str, type[Marginal]] = {
    kind.family: kind for kind in (Normal, Gamma, LogNormal, Weibull, Logistic)
}
COPULAS: dict[str, type[Copula]] = {
    kind.family: kind for kind in (Frank, Clayton, Gumbel, Joe, NormalCopula, StudentCopula)
}
MIN_PAIRS = 5
"""As many as most of the models have parameters."""
FIRST_OF_COPULA = 4
"""The free parameters are x's two, y's two, and then the copula's."""


@dataclass(frozen=True, eq=False)
class Joint:
    """A batch of joint distributions."""

    x: Marginal
    y: Marginal
    copula: Copula

    def __len__(self) -> int:
        return len(self.copula.strength)

    def take(self, rows: Ints) -> Joint:
        return Joint(self.x.take(rows), self.y.take(rows), self.copula.take(rows))

    def parameters(self) -> dict[str, Quantity]:
        """The usual parameters under keys such as 'x.sd' and 'copula.theta', and 'tau'."""
        parts = (("x", self.x, 0), ("y", self.y, 2), ("copula", self.copula, FIRST_OF_COPULA))
        named = {
            f"{prefix}.{name}": quantity.moved(offset)
            for prefix, part, offset in parts
            for name, quantity in part.parameters().items()
        }
        tau = Quantity(self.copula.strength, {FIRST_OF_COPULA: 1.0}, self.copula.tau_of)
        return {**named, "tau": tau}

    def pairs_at(self, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        """Turn two independent standard normal scores into a pair from this distribution."""
        u = Probabilities(z=first)
        v = self.copula.conditional_quantile(u, Probabilities(z=second))
        return self.x.quantile(u), self.y.quantile(v)

    def log_density(self, x: Floats, y: Floats) -> Floats:
        """The joint log-density at reduced values."""
        dependence = self.copula.log_density(self.x.probabilities(x), self.y.probabilities(y))
        return self.x.log_density(x) + self.y.log_density(y) + dependence

    @cached_property
    def steps(self) -> list[Floats]:
        """A step in each free parameter for central differences.

        The stronger the dependence, the less a marginal must move to change the model.
        """
        step = 1e-3 * (1 - np.abs(self.copula.tau_of(self.copula.strength)))
        own = [np.full_like(step, 5e-4)] * len(self.copula.names)
        return [step * self.x.spread, step, step * self.y.spread, step, *own]

    def nudged(self, index: int, step: Floats) -> Joint:
        if index < 2:
            return replace(self, x=self.x.nudged(index, step))
        if index < FIRST_OF_COPULA:
            return replace(self, y=self.y.nudged(index - 2, step))
        return replace(self, copula=self.copula.nudged(index - FIRST_OF_COPULA, step))

    def gradient(self, function: Callable[[Joint], Floats]) -> Floats:
        """The derivatives of a function of the model, along a new first axis.

        The nudged models share their unchanged parts, so the function can cache its work by part.
        """
        return np.array(
            [
                (function(self.nudged(i, step)) - function(self.nudged(i, -step))) / (2 * step)
                for i, step in enumerate(self.steps)
            ]
        )
