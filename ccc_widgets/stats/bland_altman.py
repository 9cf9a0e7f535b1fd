"""Bland-Altman analysis: the bias and the limits of agreement."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike
from scipy import special

from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.options import check_level
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import normal_multiplier, t_multiplier
from ccc_widgets.stats.result import Entry, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class BlandAltman(Result):
    """The bias and the 95% limits of agreement of the differences x - y."""

    bias: Estimate
    lower: Estimate
    upper: Estimate
    sd: float
    """Standard deviation of the differences, over n - 1."""
    x_name: str
    y_name: str

    @property
    def title(self) -> str:
        return f"Bland-Altman analysis of {self.x_name} − {self.y_name}"

    def entries(self) -> list[Entry]:
        return [
            Entry("bias", "Bias", self.bias),
            Entry("lower_limit", "Lower 95% limit of agreement", self.lower),
            Entry("upper_limit", "Upper 95% limit of agreement", self.upper),
            Entry("sd", "SD of the differences", self.sd),
        ]


def bland_altman(x: ArrayLike, y: ArrayLike, *, confidence_level: float = 0.95) -> BlandAltman:
    """The bias and the limits of agreement, between which 95% of the differences x - y fall.

    The limits are the bias ± 1.959964 SD (Bland and Altman 1986, Lancet 1:307). Each has its
    exact confidence interval, from the noncentral t distribution.

    >>> result = bland_altman([10, 20, 30, 40, 50], [11, 19, 33, 41, 51])
    >>> f"{result.bias:.3f}, {result.lower:.3f} to {result.upper:.3f}"
    '-1.000, -3.772 to 1.772'
    """
    return estimate_bland_altman(Pairs.of(x, y), confidence_level=check_level(confidence_level))


def estimate_bland_altman(pairs: Pairs, *, confidence_level: float = 0.95) -> BlandAltman:
    """The Bland-Altman analysis of validated pairs."""
    n, bias = pairs.n, pairs.moments.mean_d
    sd = math.sqrt(pairs.moments.var_d * n / (n - 1))
    z, root = normal_multiplier(0.95), math.sqrt(n)
    t = t_multiplier(confidence_level, n - 1) / root
    tail = (1 - confidence_level) / 2
    inner, outer = (float(special.nctdtrit(n - 1, z * root, p)) / root for p in (tail, 1 - tail))

    def at(value: float, low: float, high: float) -> Estimate:
        return Estimate(
            bias + value * sd,
            (bias + low * sd, bias + high * sd),
            confidence_level=confidence_level,
            n=n,
            n_dropped=pairs.n_dropped,
        )

    return BlandAltman(
        bias=at(0, -t, t),
        lower=at(-z, -outer, -inner),
        upper=at(z, inner, outer),
        sd=sd,
        x_name=pairs.x_name,
        y_name=pairs.y_name,
        n=n,
        n_dropped=pairs.n_dropped,
        confidence_level=confidence_level,
    )
