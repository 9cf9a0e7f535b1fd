"""One piece of a simulation study: draw a block of replicates, fit them and total their errors."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.copula.distribution import CopulaDistribution
from ccc_widgets.stats.copula.fitting import (
    NOT_CONVERGED,
    NOT_POSITIVE_VALUES,
    fit_copula,
    transformed,
)
from ccc_widgets.stats.copula.inference import Uncertain, infer, influences_of
from ccc_widgets.stats.copula.joint import COPULAS, Joint
from ccc_widgets.stats.copula.solve import quietly

BOUNDS = "bounds"
"""The key under which the joint coverage of the bounds on CCC and TDI is reported."""
NO_BOUNDS = "The bounds could not be computed."
INVERSE_DF = "copula.inverse_df"
"""Student's df is studied as 1 / df, because its estimate is often infinite."""


@dataclass(frozen=True)
class Setting:
    """One cell of a study."""

    distribution: CopulaDistribution
    fitted: str
    """The copula family that is fitted. The marginal families are the generating ones."""
    n: int


@dataclass(frozen=True, eq=False)
class TaskOutput:
    task: StudyTask
    failures: dict[str, int]
    """The number of failed fits for each reason."""
    totals: dict[str, Floats]
    """For each quantity, over the other fits: the sums of error, error², error⁴ and coverage."""


@dataclass(frozen=True)
class StudyTask:
    """A block of replicates. It can be pickled, and gives the same output wherever it runs."""

    setting: Setting
    first: int
    """The number of its first replicate within the setting."""
    replicates: int
    seed: int
    truth: tuple[tuple[str, float], ...]
    proportion: float
    confidence_level: float

    @quietly
    def samples(self) -> tuple[Floats, Floats]:
        """x and y, with a row for each replicate. They do not depend on the other settings."""
        source, n = self.setting.distribution, self.setting.n
        tau = int(np.float64(source.tau).view(np.uint64))
        key = (list(COPULAS).index(source.copula), n, self.first, tau)
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=key))
        scores = rng.standard_normal((self.replicates, 2, n))
        return source.joint.pairs_at(scores[:, 0], scores[:, 1])

    @quietly
    def run(self) -> TaskOutput:
        (x, y), source = self.samples(), self.setting.distribution.joint
        first, second = source.x.fit(x), source.y.fit(y)
        fits = fit_copula(COPULAS[self.setting.fitted], transformed(first, second, x, y))
        reasons = fits.reasons.astype(object)
        for marginal, values in ((first, x), (second, y)):
            reasons[~(marginal.spread[:, 0] > 0)] = NOT_CONVERGED
            reasons[marginal.positive & (values.min(axis=1) <= 0)] = NOT_POSITIVE_VALUES
        rows, totals = np.flatnonzero(reasons == ""), {}
        if len(rows):
            model = Joint(first, second, fits.copula).take(rows)
            influences = influences_of(model, x[rows], y[rows])
            found = infer(model, influences, self.proportion, self.confidence_level, rough=True)
            good = np.isfinite(found.bounds["ccc"] + found.bounds["tdi"])[:, 0]
            reasons[rows[~good]] = NO_BOUNDS
            outcomes = self._outcomes(found.estimates, found.bounds)
            totals = {key: values[:, good, 0].sum(axis=1) for key, values in outcomes.items()}
        return TaskOutput(self, dict(Counter(filter(None, reasons))), totals)

    def _outcomes(
        self, estimates: dict[str, Uncertain], bounds: dict[str, Floats]
    ) -> dict[str, Floats]:
        if df := estimates.get("copula.df"):
            inverse = replace(df, quantity=replace(df.quantity, natural=np.positive))
            estimates = {**estimates, INVERSE_DF: inverse}
        truth, outcomes = dict(self.truth), {}
        for key, true in truth.items():
            error = estimates[key].quantity.value - true
            low, high = estimates[key].interval(self.confidence_level)
            outcomes[key] = np.array([error, error**2, error**4, (low <= true) & (true <= high)])
        both = (bounds["ccc"] <= truth["ccc"]) & (truth["tdi"] <= bounds["tdi"])
        return {**outcomes, BOUNDS: np.array([*[both * np.nan] * 3, both])}


@quietly
def true_values(
    distribution: CopulaDistribution, fitted: str, indices: dict[str, float]
) -> tuple[tuple[str, float], ...]:
    """What the estimates aim at. Another family's copula parameter has no true value."""
    values = {
        key: quantity.value.item()
        for key, quantity in distribution.joint.parameters().items()
        if fitted == distribution.copula or not key.startswith("copula.")
    }
    if "copula.df" in values:
        values[INVERSE_DF] = 1 / values.pop("copula.df")
    values.pop("tau")
    return (*values.items(), ("tau", distribution.tau), *indices.items())
