"""A model's CCC and TDI by quadrature, with their derivatives by its parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats, Ints, chunks
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.moment_rule import MomentRule
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.quantity import Quantity
from ccc_widgets.stats.copula.rows import row_sum
from ccc_widgets.stats.copula.solve import invert

_MOMENT_NODES = (12**2, 18**2, 26**2, 40**2, 72**2, 128**2)
_TDI_NODES = (65, 129, 257, 1025, 4097, 16385, 65537)
_NODES_AT_ONCE = 20_000


def agreement(
    model: Joint, proportion: float, *, gradients: bool = True, rough: bool = False
) -> dict[str, Quantity]:
    """'ccc' on the atanh scale, and 'tdi' and 'tdi_normal' on the log scale.

    `rough` settles for about four digits, which is far finer than a simulation can see.
    """
    moments, nodes = _refine(
        model,
        _MOMENT_NODES if rough else _MOMENT_NODES[3:],
        lambda part, size, _: MomentRule(size).attempt(part, 1e-4 if rough else 1e-5),
    )
    ccc, normal = _indices(moments, proportion)
    guess, sd = np.exp(normal), np.sqrt(moments[1])

    def try_tdi(part: Joint, size: int, rows: Ints) -> tuple[Floats, Floats]:
        found, error = _try_tdi(part, size, proportion, guess[rows], sd[rows])
        guess[rows] = np.where(np.isfinite(found), found, guess[rows])
        return found, error

    tdi, points = _refine(model, _TDI_NODES if rough else _TDI_NODES[2:], try_tdi)
    slopes = np.zeros((3, len(model.steps), len(model), 1))
    if gradients:
        for rows, size in _groups(nodes):
            slopes[:2, :, rows] = _moment_slopes(model.take(rows), size, proportion)
        for rows, size in _groups(points):
            slopes[2][:, rows] = _tdi_slopes(model.take(rows), size, tdi[rows], sd[rows])
    return {
        "ccc": Quantity(ccc, dict(enumerate(slopes[0])), np.tanh),
        "tdi": Quantity(np.log(tdi), dict(enumerate(slopes[2])), np.exp),
        "tdi_normal": Quantity(normal, dict(enumerate(slopes[1])), np.exp),
    }


def _refine(
    model: Joint, sizes: Sequence[int], attempt: Callable[[Joint, int, Ints], tuple[Floats, Floats]]
) -> tuple[Floats, Ints]:
    """Give each replicate the fewest nodes that it needs; return its values and their number.

    `attempt` returns values, and their error in units of the tolerance. The finest rule is allowed
    a hundred times the tolerance; beyond that the values are NaN.
    """
    used = np.zeros(len(model), dtype=np.intp)
    pending = np.ones(len(model), dtype=bool)
    values = None
    for size in sizes:
        for rows, _ in _groups(pending * size):
            found, error = attempt(model.take(rows), size, rows)
            if values is None:
                values = np.full((*found.shape[:-2], len(model), 1), np.nan)
            good = error[:, 0] <= (100 if size == sizes[-1] else 1)
            values[..., rows[good], :] = found[..., good, :]
            used[rows[good]] = size
            pending[rows] = error[:, 0] > 1
    assert values is not None
    return values, used


def _groups(sizes: Ints) -> Iterator[tuple[Ints, int]]:
    """The rows that have each number of nodes, a few at a time. Rows with none are left out."""
    for size in sorted(set(sizes.tolist()) - {0}):
        rows, count = np.flatnonzero(sizes == size), max(_NODES_AT_ONCE // size, 1)
        for part in chunks(len(rows), count):
            yield rows[part], size


def _indices(moments: Floats, proportion: float) -> Floats:
    """atanh(CCC), and the log of the TDI of a normal difference with the same mean and SD."""
    bias, var_difference, var_sum = moments
    sd = np.sqrt(var_difference)
    ratio = np.abs(bias) / sd
    reach = invert(
        lambda t: special.ndtr(t) - special.ndtr(-t - 2 * ratio),
        np.full_like(ratio, proportion),
        np.maximum(special.ndtri((1 + proportion) / 2) - ratio, special.ndtri(proportion)),
    )
    ccc = np.log((var_sum + bias**2) / (var_difference + bias**2)) / 2
    return np.array([ccc, np.log(sd * (ratio + reach))])


def _moment_slopes(model: Joint, size: int, proportion: float) -> Floats:
    rule = MomentRule(size)
    return model.gradient(lambda near: _indices(rule.moments(near), proportion)).swapaxes(0, 1)


class _CoverageRule:
    """P(|x - y| ≤ t) by the trapezoidal rule over the normal score of one of the two."""

    def __init__(self, model: Joint, size: int) -> None:
        nodes = np.linspace(-6.4, 6.4, size)
        self.weights = np.exp(-(nodes**2) / 2)
        self.weights /= self.weights.sum()
        self.u = u = Probabilities(z=nodes)
        # The integrand is smoother along the narrower marginal.
        self.swap = bool((model.x.moments()[1] > 2 * model.y.moments()[1]).all())
        self.offsets = cache(lambda marginal: marginal.offsets(u))

    def inside(self, model: Joint, t: Floats) -> Floats:
        """P(|x - y| ≤ t) given each node."""
        first, second = (model.y, model.x) if self.swap else (model.x, model.y)
        centre = self.offsets(first) + (first.origin - second.origin)
        ends = second.probabilities(second.reduce_offsets(np.array([centre - t, centre + t])))
        below, above = model.copula.conditional(self.u, ends)
        result: Floats = above - below
        return result

    def coverage(self, model: Joint, t: Floats) -> Floats:
        return row_sum(self.inside(model, t) * self.weights)


def _try_tdi(
    model: Joint, size: int, proportion: float, guess: Floats, sd: Floats
) -> tuple[Floats, Floats]:
    rule, unit = _CoverageRule(model, size), np.minimum(sd / guess, 1)
    target = np.full_like(guess, proportion)
    found = invert(lambda s: rule.coverage(model, guess * np.exp(s * unit)), target, 0 * guess)
    tdi = guess * np.exp(found * unit)
    inside = rule.inside(model, tdi)
    # The rule is judged by every second node, and by the weight of any jump between two nodes.
    coarse = 2 * row_sum((inside * rule.weights)[:, ::2])
    jumps = row_sum(np.where(np.abs(np.diff(inside)) > 0.5, rule.weights[1:], 0))
    error = np.abs(coarse - proportion) + jumps
    return tdi, error / (5e-4 * min(proportion, 1 - proportion))


def _tdi_slopes(model: Joint, size: int, tdi: Floats, sd: Floats) -> Floats:
    """Derivatives of log TDI, from the coverage staying constant."""
    rule, step = _CoverageRule(model, size), 1e-4 * np.minimum(sd, tdi)
    rise = (rule.coverage(model, tdi + step) - rule.coverage(model, tdi - step)) / (2 * step)
    return -model.gradient(lambda near: rule.coverage(near, tdi)) / (rise * tdi)
