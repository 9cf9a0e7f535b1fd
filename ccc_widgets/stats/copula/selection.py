"""Every candidate family fitted to one set of pairs, and their ranking."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.dependence import Copula
from ccc_widgets.stats.copula.fitting import (
    BLOCK,
    NOT_CONVERGED,
    NOT_POSITIVE_VALUES,
    fit_copula,
    transformed,
)
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS, Joint
from ccc_widgets.stats.copula.marginals import Marginal
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.pairs import Pairs

CRITERIA = ("aic", "bic")


@dataclass(frozen=True)
class FamilyFit:
    """One candidate family. If it could not be fitted, its numbers are NaN and it has a reason."""

    family: str
    label: str
    """The family's name for a reader."""
    parameters: dict[str, float]
    loglik: float = math.nan
    aic: float = math.nan
    bic: float = math.nan
    tau: float = math.nan
    """Kendall's tau of a copula."""
    behind: float = math.nan
    """How far its criterion lies above the best candidate's."""
    reason: str = ""


class Side:
    """One method's values and the marginals that fit them."""

    def __init__(self, values: Floats) -> None:
        self.values = values[None]
        self.marginals: dict[str, Marginal] = {}
        self.candidates = [self._fit(kind) for kind in MARGINALS.values()]

    def _fit(self, kind: type[Marginal]) -> FamilyFit:
        if kind.positive and self.values.min() <= 0:
            return _failure(kind, NOT_POSITIVE_VALUES)
        marginal = kind.fit(self.values)
        loglik = float(marginal.log_density(marginal.reduce(self.values)).sum())
        if not math.isfinite(loglik):
            return _failure(kind, NOT_CONVERGED)
        self.marginals[kind.family] = marginal
        return _success(marginal, loglik, self.values.size)


class Selection:
    """The candidates for one set of pairs. Copulas are fitted once for each pair of marginals."""

    def __init__(self, pairs: Pairs) -> None:
        # Sorted, the pairs give the same digits in whatever order they came.
        order = np.argsort(pairs.x + 1j * pairs.y, kind="stable")
        self.rows = pairs.rows[order]
        self.x, self.y = Side(pairs.x[order]), Side(pairs.y[order])
        self._copulas: dict[tuple[str, str], tuple[list[FamilyFit], dict[str, Copula]]] = {}
        self._variants: dict[tuple[Copula, str, str], tuple[Joint, float]] = {}

    def copulas(self, first: str, second: str) -> tuple[list[FamilyFit], dict[str, Copula]]:
        """The candidates on these two marginal families, and the copulas of those that fit."""
        if (first, second) not in self._copulas:
            marginals = self.x.marginals[first], self.y.marginals[second]
            self._copulas[first, second] = _fit_copulas(*marginals, self.x.values, self.y.values)
        return self._copulas[first, second]

    def with_marginal(self, joint: Joint, side: str, family: str) -> tuple[Joint, float]:
        """The model with another marginal for 'x' or 'y', and its copula's log-likelihood."""
        key = joint.copula, side, family
        if key not in self._variants:
            first = self.x.marginals[family] if side == "x" else joint.x
            second = self.y.marginals[family] if side == "y" else joint.y
            blocks = transformed(first, second, self.x.values, self.y.values)
            fits = fit_copula(type(joint.copula), blocks, joint.copula)
            loglik = -math.inf if fits.reasons[0] else fits.loglik.item()
            self._variants[key] = Joint(first, second, fits.copula), loglik
        return self._variants[key]


def ranked(candidates: Iterable[FamilyFit], criterion: str) -> tuple[FamilyFit, ...]:
    """Best first, and those that could not be fitted last."""
    order = sorted(candidates, key=lambda fit: math.inf if fit.reason else getattr(fit, criterion))
    best = getattr(order[0], criterion)
    return tuple(replace(fit, behind=getattr(fit, criterion) - best) for fit in order)


def chosen(ranking: tuple[FamilyFit, ...], family: str | None, role: str) -> FamilyFit:
    """The family that was asked for, or else the best."""
    fit = next(fit for fit in ranking if family in (None, fit.family))
    if not fit.reason:
        return fit
    if family is None:
        reasons = " ".join(dict.fromkeys(each.reason for each in ranking))
        raise NotEstimable(f"No {role} can be fitted. {reasons}")
    raise NotEstimable(f"The {fit.label} {role} cannot be fitted. {fit.reason}")


def _fit_copulas(
    first: Marginal, second: Marginal, x: Floats, y: Floats
) -> tuple[list[FamilyFit], dict[str, Copula]]:
    blocks, stride = transformed(first, second, x, y), x.size // BLOCK
    # A fit to some of the pairs only shortens the search on all of them.
    few = transformed(first, second, x[:, ::stride], y[:, ::stride]) if stride > 2 else None
    candidates, copulas = [], {}
    for kind in COPULAS.values():
        pilot = fit_copula(kind, few) if few else None
        fits = fit_copula(kind, blocks, pilot.copula if pilot and not pilot.reasons[0] else None)
        if fits.reasons[0]:
            candidates.append(_failure(kind, str(fits.reasons[0])))
            continue
        copulas[kind.family] = fits.copula
        tau = kind.tau_of(fits.copula.strength).item()
        candidates.append(replace(_success(fits.copula, fits.loglik.item(), x.size), tau=tau))
    return candidates, copulas


def _success(part: Marginal | Copula, loglik: float, n: int) -> FamilyFit:
    parameters = {name: quantity.value.item() for name, quantity in part.parameters().items()}
    aic, bic = (len(parameters) * penalty - 2 * loglik for penalty in (2, math.log(n)))
    return FamilyFit(part.family, part.label, parameters, loglik, aic, bic)


def _failure(kind: type[Marginal] | type[Copula], reason: str) -> FamilyFit:
    return FamilyFit(kind.family, kind.label, dict.fromkeys(kind.names, math.nan), reason=reason)
