"""A joint distribution given by its families and parameters: samples, and true CCC and TDI."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.agreement import agreement
from ccc_widgets.stats.copula.dependence import NORMAL_TAILS
from ccc_widgets.stats.copula.fitting import MAX_TAU
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS, Joint
from ccc_widgets.stats.copula.marginals import Marginal
from ccc_widgets.stats.copula.rows import single
from ccc_widgets.stats.copula.solve import invert, quietly
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.options import Seed, check_choice, check_count, check_number, generator_of

MarginalSpec = tuple[str, float, float]
"""A family and its two usual parameters, such as ('gamma', shape, rate)."""

PUBLISHED_X: MarginalSpec = ("lognormal", 4.84088, 0.171922)
PUBLISHED_Y: MarginalSpec = ("lognormal", 4.87113, 0.188240)
"""The marginals that fit the blood pressures of Aravind and Nawarathna (2017)."""

MAX_SAMPLE = 10_000_000
TOO_HEAVY = "The model's CCC and TDI cannot be computed accurately: its tails are too heavy."


@dataclass(frozen=True)
class CopulaDistribution:
    """Two marginals joined by a copula with a given Kendall's tau.

    >>> model = CopulaDistribution("normal", 1 / 3, ("normal", 0, 1), ("normal", 0, 1))
    >>> f"{model.ccc:.4f}, {model.tdi(0.95):.4f}"
    '0.5000, 1.9600'
    >>> x, y = model.sample(100, rng=1)
    """

    copula: str
    tau: float
    marginal_x: MarginalSpec = PUBLISHED_X
    marginal_y: MarginalSpec = PUBLISHED_Y
    df: float = 4.0
    """Degrees of freedom, for Student's copula only."""

    def __post_init__(self) -> None:
        kind = COPULAS[check_choice(self.copula, "copula", COPULAS)]
        low, argument = 0 if kind.positive else -MAX_TAU, f"tau of the {kind.label} copula"
        checked = {
            "tau": check_number(self.tau, argument, low, MAX_TAU, closed=True),
            "marginal_x": check_marginal(self.marginal_x, "marginal_x"),
            "marginal_y": check_marginal(self.marginal_y, "marginal_y"),
            "df": check_number(self.df, "df", 1, math.inf, closed=True),
        }
        self.__dict__.update(checked)

    @cached_property
    @quietly
    def joint(self) -> Joint:
        """The same distribution as a batch of one."""
        kind = COPULAS[self.copula]
        # A family of positive dependence reaches independence only in the limit.
        tau = single(max(self.tau, 1e-7) if kind.positive else self.tau)
        copula = kind(kind.strength_of(tau), single(max(1 / self.df, NORMAL_TAILS)))
        return Joint(_marginal_of(self.marginal_x), _marginal_of(self.marginal_y), copula)

    @quietly
    def sample(self, n: int, *, rng: Seed = None) -> tuple[Floats, Floats]:
        """Draw n pairs. With one seed, the points move smoothly as the parameters change."""
        scores = generator_of(rng).standard_normal((check_count(n, "n", 1, MAX_SAMPLE), 2))
        x, y = self.joint.pairs_at(scores[None, :, 0], scores[None, :, 1])
        return x[0], y[0]

    @property
    def ccc(self) -> float:
        """Lin's coefficient of the distribution."""
        return self.indices()["ccc"]

    def tdi(self, proportion: float = 0.9) -> float:
        """The quantile of |x - y|."""
        return self.indices(proportion)["tdi"]

    @quietly
    def indices(self, proportion: float = 0.9) -> dict[str, float]:
        """'ccc', 'tdi' and 'tdi_normal', for the cost of one."""
        found = agreement(self.joint, check_proportion(proportion), gradients=False)
        values = {key: quantity.value.item() for key, quantity in found.items()}
        if not all(map(math.isfinite, values.values())):
            raise NotEstimable(TOO_HEAVY)
        return values


@quietly
def marginal_with(family: str, *, mean: float, sd: float) -> MarginalSpec:
    """The member of a family that has this mean and SD.

    >>> family, shape, rate = marginal_with("gamma", mean=10, sd=5)
    >>> f"{shape:.3f}, {rate:.3f}"
    '4.000, 0.400'
    """
    kind = MARGINALS[check_choice(family, "family", MARGINALS)]
    mean = check_number(mean, "mean", 0 if kind.positive else -math.inf, math.inf)
    sd = check_number(sd, "sd", 0, math.inf)
    one, zero = single(1), single(0)

    def log_width(log_spread: Floats) -> Floats:
        offset, width = kind(one, zero, np.exp(log_spread)).moments()
        return np.log(width / (1 + offset))

    target = np.log(single(sd / mean if kind.positive else sd))
    spread = np.exp(invert(log_width, target, np.minimum(target, 0) if kind.positive else target))
    return spec_of(kind(mean / (1 + kind(one, zero, spread).moments()[0]), zero, spread))


def spec_of(marginal: Marginal) -> MarginalSpec:
    first, second = (quantity.value.item() for quantity in marginal.parameters().values())
    return marginal.family, first, second


def check_proportion(proportion: object) -> float:
    return check_number(proportion, "proportion", 0, 1)


def check_marginal(spec: object, argument: str) -> MarginalSpec:
    if isinstance(spec, str) or not isinstance(spec, Sequence) or len(spec) != 3:
        raise DataError(
            f"{argument} must be a family and its two parameters, such as ('normal', 100, 15); "
            f"got {spec!r}."
        )
    kind = MARGINALS[check_choice(spec[0], f"The family of {argument}", MARGINALS)]
    ranges = {"mean": (-1e100, 1e100), "location": (-1e100, 1e100), "meanlog": (-230, 230)}
    first, second = (
        check_number(value, f"The {name} of {argument}", *ranges.get(name, (0, 1e100)))
        for name, value in zip(kind.names, spec[1:], strict=True)
    )
    return kind.family, first, second


def _marginal_of(spec: MarginalSpec) -> Marginal:
    return MARGINALS[spec[0]].of(single(spec[1]), single(spec[2]))
