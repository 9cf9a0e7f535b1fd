"""The second stage of the fit: a copula by maximum likelihood on fitted probabilities."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ccc_widgets.stats.arrays import Floats, chunks
from ccc_widgets.stats.copula.dependence import NORMAL_TAILS, TAILS_BOUNDS, Copula
from ccc_widgets.stats.copula.elliptical import StudentCopula
from ccc_widgets.stats.copula.marginals import Marginal
from ccc_widgets.stats.copula.probabilities import Probabilities
from ccc_widgets.stats.copula.rows import row_mean, row_sum
from ccc_widgets.stats.copula.solve import maximise

MAX_TAU = 0.99999
MIN_POSITIVE_TAU = 1e-4
BLOCK = 16_384
"""Pairs handled at a time, so that intermediate arrays stay in the processor's cache."""

NOT_POSITIVE_VALUES = "Not applicable: it needs values above zero."
NOT_POSITIVE_DEPENDENCE = "Not applicable: it needs positive dependence."
INDEPENDENT = "Not applicable: its likelihood is highest with no dependence at all."
PERFECT = "No maximum: the dependence is perfect, or too nearly so."
NOT_CONVERGED = "The fit did not converge."

Blocks = list[tuple[Probabilities, Probabilities]]


@dataclass(frozen=True, eq=False)
class CopulaFits:
    """One family fitted to each replicate."""

    copula: Copula
    loglik: Floats
    reasons: NDArray[np.str_]
    """Why each fit failed, or an empty text."""


def column_blocks(n: int) -> list[slice]:
    return chunks(n, BLOCK)


def transformed(first: Marginal, second: Marginal, x: Floats, y: Floats) -> Blocks:
    """The data as probabilities under their marginals."""
    return [
        (first.probabilities(first.reduce(x[:, s])), second.probabilities(second.reduce(y[:, s])))
        for s in column_blocks(x.shape[1])
    ]


def fit_copula(kind: type[Copula], blocks: Blocks, start: Copula | None = None) -> CopulaFits:
    """Fit a family to each replicate, from `start` or else from the normal scores' correlation."""
    low, high = _bounds(kind)
    correlation = _correlation(blocks)
    if start is None:
        tau = np.arcsin(correlation) * 2 / np.pi
        tau = np.clip(tau, 0.05 if kind.positive else -MAX_TAU, MAX_TAU)
        start = kind(kind.strength_of(tau), np.full_like(tau, 0.15))
    strength, tails = start.strength, start.tails

    def profile(tails: Floats) -> Floats:
        nonlocal strength
        strength, loglik = maximise(
            lambda s: _loglik(kind(s, tails), blocks), strength, (low, high)
        )
        return loglik

    if kind is StudentCopula:
        tails, _ = maximise(profile, tails, TAILS_BOUNDS, max_step=0.25)
        tails = np.where(tails == TAILS_BOUNDS[0], NORMAL_TAILS, tails)
    loglik = profile(tails)
    reasons = np.select(
        [
            kind.positive & (correlation <= 0),
            kind.positive & (strength == low),
            (strength == low) | (strength == high),
            ~np.isfinite(loglik),
        ],
        [NOT_POSITIVE_DEPENDENCE, INDEPENDENT, PERFECT, NOT_CONVERGED],
        "",
    )
    return CopulaFits(kind(strength, tails), loglik, reasons[:, 0])


@cache
def _bounds(kind: type[Copula]) -> tuple[float, float]:
    taus = np.array([MIN_POSITIVE_TAU if kind.positive else -MAX_TAU, MAX_TAU])
    low, high = kind.strength_of(taus)
    return low, high


def _loglik(copula: Copula, blocks: Blocks) -> Floats:
    total: Floats = np.add.reduce([row_sum(copula.log_density(u, v)) for u, v in blocks])
    return total


def _correlation(blocks: Blocks) -> Floats:
    a, b = (np.hstack([block[side].z for block in blocks]) for side in (0, 1))
    a, b = a - row_mean(a), b - row_mean(b)
    return np.clip(row_mean(a * b) / np.sqrt(row_mean(a * a) * row_mean(b * b)), -1, 1)
