"""Standard errors, intervals and simultaneous bounds of a two-stage fit (the sandwich formula)."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.agreement import agreement
from ccc_widgets.stats.copula.fitting import column_blocks
from ccc_widgets.stats.copula.joint import FIRST_OF_COPULA, Joint
from ccc_widgets.stats.copula.marginals import Marginal
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity
from ccc_widgets.stats.copula.rows import row_sum
from ccc_widgets.stats.copula.solve import invert

_Model = TypeVar("_Model", Marginal, Joint)


@dataclass(frozen=True, eq=False)
class Uncertain:
    """A quantity with its standard error on the linked scale."""

    quantity: Quantity
    error: Floats
    df: Floats
    """Degrees of freedom of the error."""

    def limit(self, probability: Floats | float) -> Floats:
        """The confidence limit that lies at this probability on the linked scale."""
        margin = special.stdtrit(self.df, probability) * self.error
        return self.quantity.natural(self.quantity.linked + margin)

    def interval(self, confidence_level: float) -> tuple[Floats, Floats]:
        ends = self.limit((1 - confidence_level) / 2), self.limit((1 + confidence_level) / 2)
        return np.minimum(*ends), np.maximum(*ends)

    @property
    def standard_error(self) -> Floats:
        """On the reader's scale, by the delta method."""
        q, step = self.quantity, self.error / 1000
        return np.abs(q.natural(q.linked + step) - q.natural(q.linked - step)) * 500


@dataclass(frozen=True, eq=False)
class Inference:
    """Every parameter and index of a batch of fits."""

    estimates: dict[str, Uncertain]
    bounds: dict[str, Floats]
    """The lower bound of 'ccc', and the upper bounds of 'tdi' and 'tdi_normal'."""


def infer(
    model: Joint,
    influences: Floats,
    proportion: float,
    confidence_level: float,
    *,
    added: Mapping[str, float] | None = None,
    rough: bool = False,
) -> Inference:
    """Combine a fit with the `influences_of` its pairs, and any variances `added` to theirs."""
    count, _, n = influences.shape
    estimates, directions = {}, {}
    for key, q in {**model.parameters(), **agreement(model, proportion, rough=rough)}.items():
        moves = np.add.reduce([slope * influences[i] for i, slope in q.gradient.items()])
        size = np.sqrt(row_sum(moves**2))
        size[size == 0] = np.nan  # The parameter is held at an end of its range.
        moves /= size
        # The plain sandwich is too small in small samples, and noisy if a few pairs dominate it.
        # Hence the divisor n - count, and Satterthwaite's degrees of freedom.
        df = np.minimum(2 / np.abs(row_sum((moves**2) ** 2) - 1 / n), n - 2)
        variance = size**2 * n / max(n - count, 1) + (added or {}).get(key, 0)
        estimates[key] = Uncertain(q, np.sqrt(variance), df)
        if key in ("ccc", "tdi"):
            directions[key] = moves
    each = _level_of_each(-row_sum(directions["ccc"] * directions["tdi"]), confidence_level)
    upper = {key: estimates[key].limit(each) for key in ("tdi", "tdi_normal")}
    return Inference(estimates, {"ccc": estimates["ccc"].limit(1 - each), **upper})


def _level_of_each(correlation: Floats, confidence_level: float) -> Floats:
    """The level at which two one-sided bounds with correlated normal errors hold together."""
    slant = np.tan(np.arccos(np.clip(correlation, -1, 1)) / 2)
    target = np.full_like(slant, confidence_level)
    start = special.ndtri(np.sqrt(target))
    found = invert(lambda z: special.ndtr(z) - 2 * special.owens_t(z, slant), target, start)
    level: Floats = special.ndtr(found)
    return level


def influences_of(model: Joint, x: Floats, y: Floats) -> Floats:
    """How far each pair moves each free parameter, with the axes (parameter, replicate, pair)."""
    count = len(model.steps)
    scores, slopes = np.empty((count, *x.shape)), np.zeros((count, count, len(model)))
    for block in column_blocks(x.shape[1]):
        reduced = model.x.reduce(x[:, block]), model.y.reduce(y[:, block])
        for side, marginal in enumerate((model.x, model.y)):
            own = slice(2 * side, 2 * side + 2)
            steps = [1e-3 * marginal.spread, np.full_like(marginal.spread, 1e-3)]
            log_density = partial(Marginal.log_density, reduced=reduced[side])
            scores[own, :, block], slope = _stage(log_density, marginal, steps, 0)
            slopes[own, own] += slope
        # These rows carry the marginals' errors into the copula's.
        own = slice(FIRST_OF_COPULA, None)
        scores[own, :, block], slope = _stage(_dependence(*reduced), model, model.steps, own.start)
        slopes[own] += slope
    # On a unit diagonal, the data's units cannot upset the solver. A held parameter has zeros.
    matrices, index = slopes.transpose(2, 0, 1), np.arange(count)
    matrices[:, index, index] -= matrices[:, index, index] == 0
    scale = np.abs(matrices[:, index, index])[:, :, None] ** -0.5
    scale = scale * scale.swapaxes(1, 2)
    matrices = matrices * scale
    matrices[np.linalg.det(matrices) == 0] = np.nan
    result: Floats = np.einsum("rij,jrn->irn", -np.linalg.inv(matrices) * scale, scores)
    return result


def _dependence(x: Floats, y: Floats) -> Callable[[Joint], Floats]:
    """The copula's log-density at these reduced values, as a function of the whole model."""

    @cache
    def probabilities(marginal: Marginal, first: bool) -> Probabilities:
        return marginal.probabilities(x if first else y)

    return lambda m: m.copula.log_density(probabilities(m.x, True), probabilities(m.y, False))


def _stage(
    log_density: Callable[[_Model], Floats], model: _Model, steps: Sequence[Floats], first: int
) -> tuple[Floats, Floats]:
    """One stage's scores, for the parameters from `first` on, and their total's derivatives."""
    centre, scores = log_density(model), []
    near = [(model.nudged(j, -step), model.nudged(j, step)) for j, step in enumerate(steps)]
    slopes = np.empty((len(steps), len(steps), len(centre), 1))
    for i in range(first, len(steps)):
        below, above = map(log_density, near[i])
        scores.append((above - below) / (2 * steps[i]))
        slopes[i, i] = row_sum((above - centre) + (below - centre)) / steps[i] ** 2
        for j in range(i):
            below, above = (
                log_density(m.nudged(i, steps[i])) - log_density(m.nudged(i, -steps[i]))
                for m in near[j]
            )
            slopes[i, j] = slopes[j, i] = row_sum(above - below) / (4 * steps[i] * steps[j])
    return np.array(scores), slopes[first:, :, :, 0]
