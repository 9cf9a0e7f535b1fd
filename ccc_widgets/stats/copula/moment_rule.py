"""The moments of a joint distribution, by Gauss-Hermite quadrature."""

from functools import cache

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.dependence import Copula
from ccc_widgets.stats.copula.elliptical import StudentCopula
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.marginals import Marginal
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.rows import row_sum


class MomentRule:
    """Nodes over the scores of x and of y given x, in which strong dependence is still smooth.

    Arrays have the axes (node of x, replicate, node of y).
    """

    def __init__(self, size: int) -> None:
        nodes, weights = _hermite(round(size**0.5))
        u, w = Probabilities(z=nodes[:, None, None]), Probabilities(z=nodes)

        @cache
        def points(copula: Copula | None) -> tuple[Probabilities, Floats]:
            """The nodes of y and their weights; without a copula, those of x."""
            if copula is None:
                return u, weights[:, None, None]
            split = isinstance(copula, StudentCopula)
            given, inner = _split_at_median(copula, u, w, weights) if split else (w, weights)
            return copula.conditional_quantile(u, given), weights[:, None, None] * inner

        @cache
        def standardised(marginal: Marginal, copula: Copula | None) -> tuple[Floats, ...]:
            mean, sd = marginal.moments()
            return mean, sd, (marginal.offsets(points(copula)[0]) - mean) / sd

        self._points, self._standardised = points, standardised

    def moments(self, model: Joint) -> Floats:
        """The mean and variance of x - y, and the variance of x + y."""
        mean_x, sd_x, x = self._standardised(model.x, None)
        mean_y, sd_y, y = self._standardised(model.y, model.copula)
        # This mean square is 2 (1 - r), which keeps the digits that r itself would lose.
        apart = self._mean_square(x - y, model.copula) * sd_x * sd_y
        bias = (model.x.origin - model.y.origin) + (mean_x - mean_y)
        return np.array([bias, (sd_x - sd_y) ** 2 + apart, (sd_x + sd_y) ** 2 - apart])

    def attempt(self, model: Joint, tolerance: float) -> tuple[Floats, Floats]:
        """The moments, and how many tolerances the rule misses the two known variances by."""
        first, second = (
            np.abs(self._mean_square(self._standardised(marginal, copula)[2], copula) - 1)
            for marginal, copula in ((model.x, None), (model.y, model.copula))
        )
        return self.moments(model), (first + second) / tolerance

    def _mean_square(self, values: Floats, copula: Copula | None) -> Floats:
        return row_sum((self._points(copula)[1] * values * values).sum(axis=0))


def _split_at_median(
    copula: Copula, u: Probabilities, w: Probabilities, weights: Floats
) -> tuple[Probabilities, Floats]:
    """A rule for each half of y: given an extreme x, Student's y leaps from tail to tail."""
    below = np.maximum(copula.conditional(u, Probabilities(z=np.zeros(1))), 1e-30)
    above = below[::-1]  # The copula and the nodes are both symmetric about the centre.
    lower = Probabilities(log_p=np.log(below) + w.log_p)
    upper = Probabilities(log_q=np.log(above) + w.log_p)
    both = Probabilities(z=np.concatenate([lower.z, upper.z], axis=-1))
    return both, np.concatenate([below * weights, above * weights], axis=-1)


@cache
def _hermite(order: int) -> tuple[Floats, Floats]:
    nodes, weights = special.roots_hermitenorm(order)
    return nodes, weights / weights.sum()
