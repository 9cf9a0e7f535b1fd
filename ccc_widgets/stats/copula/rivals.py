"""The uncertainty that comes from choosing the families on the same data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from scipy import special

from ccc_widgets.stats.copula.agreement import agreement
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.selection import FamilyFit, Selection

_FAR_BEHIND = 8.0
"""A candidate whose criterion is this far above the best one's is no rival."""
_LEAST_WEIGHT = 0.02


def selection_variances(
    selection: Selection,
    joint: Joint,
    rankings: Mapping[str, tuple[FamilyFit, ...]],
    proportion: float,
) -> dict[str, float]:
    """For each index, its mean squared change if a runner-up took the place of a chosen family.

    `rankings` holds the parts ('x', 'y', 'copula') that were chosen by the criterion.
    """

    def indices(model: Joint) -> dict[str, float]:
        found = agreement(model, proportion, gradients=False, rough=True)
        return {key: quantity.linked.item() for key, quantity in found.items()}

    rivals = list(_rivals(selection, joint, rankings))
    own = indices(joint) if rivals else {}
    others = [(weight, indices(model)) for weight, model in rivals]
    return {
        key: float(np.nansum([weight * (other[key] - value) ** 2 for weight, other in others]))
        for key, value in own.items()
    }


def _rivals(
    selection: Selection, joint: Joint, rankings: Mapping[str, tuple[FamilyFit, ...]]
) -> Iterator[tuple[float, Joint]]:
    """The models that differ in one part, with their Akaike weights."""
    candidates, copulas = selection.copulas(joint.x.family, joint.y.family)
    own = next(fit.loglik for fit in candidates if fit.family == joint.copula.family)
    for part, ranking in rankings.items():
        models, log_odds = [], [0.0]
        for fit in (fit for fit in ranking[1:] if fit.behind < _FAR_BEHIND):
            if part == "copula":
                model, loglik = replace(joint, copula=copulas[fit.family]), own
            else:  # A marginal is also judged by how well the copula then fits.
                model, loglik = selection.with_marginal(joint, part, fit.family)
            models.append(model)
            log_odds.append(loglik - own - fit.behind / 2)
        weights = special.softmax(log_odds)[1:]
        yield from (pair for pair in zip(weights, models, strict=True) if pair[0] > _LEAST_WEIGHT)
