"""How well a model fits, as plots of bounded size and as tests."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from ccc_widgets.stats.arrays import Floats, Ints
from ccc_widgets.stats.copula.fitting import transformed
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.selection import Selection, Side

MAX_POINTS = 2000
"""Points in a scatter plot. Histograms and tests always use every pair."""
MAX_RANKS = 500
"""Points in a P-P or Q-Q plot."""


@dataclass(frozen=True, eq=False)
class Curve:
    """Points to plot, or to join in order."""

    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats
    density: Floats
    """Heights, such that the bars' area is 1."""


@dataclass(frozen=True, eq=False)
class MarginalCheck:
    """One method's values against its fitted marginal."""

    histogram: Histogram
    densities: dict[str, Curve]
    """The density of each family that could be fitted."""
    pp: Curve
    """Fitted probabilities (x) and observed ones (y). It is also the transformed values' plot."""
    qq: Curve
    """Fitted quantiles (x) and observed values (y)."""
    transformed: Histogram
    """Of the fitted probabilities; flat at 1 if the marginal is right."""
    anderson_darling: float
    largest_gap: float
    """The largest distance between the fitted and the observed distribution function."""
    largest_tie: float
    """The share of the values that equal the commonest one."""

    @property
    def poor(self) -> bool:
        """Beyond chance (about the 0.1% point with fitted parameters), and enough to matter."""
        return self.anderson_darling > 1.5 and self.largest_gap > 0.02


@dataclass(frozen=True, eq=False)
class CopulaCheck:
    """The pairs against the fitted copula. A residual is the normal score of P(Y ≤ y | x)."""

    rows: Ints
    """Where the points of the next two stand among the rows as given."""
    transformed: Curve
    """The fitted probabilities of x and of y."""
    residuals: Curve
    """Normal scores of x (x) and residuals (y): a round cloud if the model is right."""
    residual_qq: Curve
    """Normal quantiles (x) and sorted residuals (y)."""
    p_value: float
    """Of a chi-square test that the residual plot's cells, equally likely, are equally filled."""
    misplaced: float
    """The share of the pairs that would have to move to fill them equally."""

    @property
    def poor(self) -> bool:
        return self.p_value < 0.01 and self.misplaced > 0.03


def check_marginal(side: Side, family: str) -> MarginalCheck:
    marginal, values = side.marginals[family], np.sort(side.values)
    n, low, high = values.size, values[0, 0], values[0, -1]
    at = marginal.probabilities(marginal.reduce(values))
    ranks, observed = _ranks(n)
    positions = (np.arange(n) + 0.5) / n
    # Even steps draw the tails, and the data's own quantiles a peak that an outlier has squeezed.
    grid = np.union1d(np.linspace(low, high, 200), values[0, ranks[:: len(ranks) // 50 + 1]])
    bins = min(max(round(2 * n ** (1 / 3)), 5), 60)
    return MarginalCheck(
        histogram=_histogram(values, low, high, bins),
        densities={
            name: Curve(grid, np.exp(fit.log_density(fit.reduce(grid[None])))[0])
            for name, fit in side.marginals.items()
        },
        pp=Curve(at.p[0, ranks], observed),
        qq=Curve(marginal.quantile(Probabilities(log_p=np.log(observed)))[0], values[0, ranks]),
        transformed=_histogram(at.p, 0, 1, min(bins, 10)),
        anderson_darling=float(-n - 2 * (positions * (at.log_p + at.log_q[:, ::-1])).sum()),
        largest_gap=float(np.abs(at.p - positions).max() + 0.5 / n),
        largest_tie=float(np.diff(np.flatnonzero(np.r_[1, np.diff(values[0]), 1])).max() / n),
    )


def check_copula(selection: Selection, model: Joint) -> CopulaCheck:
    blocks = transformed(model.x, model.y, selection.x.values, selection.y.values)
    u, v, score, w = np.hstack(
        [np.vstack([u.p, v.p, u.z, model.copula.conditional(u, v)]) for u, v in blocks]
    )
    n = len(u)
    residuals = special.ndtri(np.clip(w, 1e-15, 1 - 1e-15))
    shown = np.linspace(0, n - 1, min(n, MAX_POINTS)).round().astype(np.intp)
    ranks, observed = _ranks(n)
    # Slices of x hold equal numbers of pairs, so that x's own marginal is not tested again.
    cells = min(math.isqrt(n // 5), 6)
    p_value = misplaced = math.nan
    if cells > 1:
        first = np.searchsorted(np.quantile(u, np.arange(1, cells) / cells), u)
        second = np.minimum(w * cells, cells - 1).astype(np.intp)
        counts = np.bincount(first * cells + second, minlength=cells**2).reshape(cells, cells)
        counts = counts[counts.any(axis=1)]
        expected = counts.mean(axis=1, keepdims=True)
        statistic = ((counts - expected) ** 2 / expected).sum()
        p_value = float(special.chdtrc(len(counts) * (cells - 1), statistic))
        misplaced = float(np.abs(counts - expected).sum() / (2 * n))
    return CopulaCheck(
        rows=selection.rows[shown],
        transformed=Curve(u[shown], v[shown]),
        residuals=Curve(score[shown], residuals[shown]),
        residual_qq=Curve(special.ndtri(observed), np.sort(residuals)[ranks]),
        p_value=p_value,
        misplaced=misplaced,
    )


def _ranks(n: int) -> tuple[Ints, Floats]:
    """The ranks to plot, dense in the tails, with their plotting positions."""
    ranks = np.arange(n)
    if n > MAX_RANKS:
        even = np.linspace(0, 1, MAX_RANKS // 2)
        tails = special.ndtr(special.ndtri(0.1 / n) * (1 - 2 * even))
        ranks = np.unique(np.concatenate([even, tails]) * (n - 1) // 1).astype(np.intp)
    return ranks, (ranks + 0.5) / n


def _histogram(values: Floats, low: float, high: float, bins: int) -> Histogram:
    edges = np.unique(np.linspace(low, high, bins + 1))
    return Histogram(edges, np.histogram(values, edges, density=True)[0])
