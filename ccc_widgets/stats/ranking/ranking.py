"""The leaderboard of a set of fits at one δ."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ccc_widgets.stats.digits import DASH, number_text, percent_text
from ccc_widgets.stats.estimate import UNIT_ENDS, Estimate
from ccc_widgets.stats.lin import ALL_EQUAL
from ccc_widgets.stats.ranking.fits import Fits, Window
from ccc_widgets.stats.ranking.losses import losses_at
from ccc_widgets.stats.ranking.scores import (
    FitScore,
    information,
    measures_of,
    ranks_of,
)
from ccc_widgets.stats.result import Entry, Result

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = (
    "rank",
    "king",
    "gap",
    "lin",
    "pearson",
    "cb",
    "scale_shift",
    "location_shift",
    "strength",
    "rmse",
    "mae",
)


@dataclass(frozen=True)
class Resampling:
    """How a ranking was bootstrapped."""

    n_resamples: int
    block_length: int
    """Points per block; 1 if the points were taken as independent."""
    seed: int | None
    """None unless `rng` was a whole number."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Ranking(Result):
    """Fits in order of King's coefficient. `ranking[name]` is one fit's row."""

    rows: Mapping[str, FitScore]
    """By name, best first. Tied fits keep the order in which they were given."""
    delta: float
    x_name: str
    window: Window | None = None
    resampling: Resampling | None = None

    def __getitem__(self, name: object) -> FitScore:
        return self.rows[str(name)]

    def __iter__(self) -> Iterator[FitScore]:
        return iter(self.rows.values())

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def order(self) -> tuple[str, ...]:
        """The names, best first."""
        return tuple(self.rows)

    @property
    def contenders(self) -> tuple[str, ...]:
        """The fits of rank 1, and those that a bootstrap could not tell from the leader."""
        return tuple(
            row.name
            for row in self
            if row.rank == 1 or (row.gap.low is not None and row.gap.low <= 0)
        )

    @property
    def title(self) -> str:
        window = ", from {:.15g} to {:.15g}".format(*self.window) if self.window else ""
        return f"Fits ranked against {self.x_name} by King's CCC, δ = {self.delta:.12g}{window}"

    @property
    def verdict(self) -> str:
        """Which fit is best, and how sure that is, in a sentence."""
        leader, *rivals = self.contenders
        if len(self) == 1:
            return f"{leader!r} is the only fit."
        if rivals and self[rivals[-1]].rank == 1:
            return f"{names_text(self.contenders)} tie for first place."
        level = f"at {percent_text(self.confidence_level)} confidence"
        if rivals:
            return f"{leader!r} leads, but cannot be told apart from {names_text(rivals)} {level}."
        if self.resampling:
            return f"{leader!r} is ahead of every other fit {level}."
        return f"{leader!r} leads. The lead has not been tested."

    def entries(self) -> list[Entry]:
        return [Entry(row.name, row.name, row.king, f"rank {row.rank}") for row in self]

    def to_frame(self) -> pd.DataFrame:
        """A row per fit at full precision, best first. `attrs` holds `n` and `n_dropped`."""
        import pandas as pd  # Importing it takes longer than most analyses.

        names = [*_COLUMNS, *(["parameters", "aic", "bic"] * self._has_counts)]
        columns: dict[str, Any] = {name: [getattr(row, name) for row in self] for name in names}
        columns["gap"] = [row.gap.value for row in self]
        if self.resampling:
            columns["gap_low"] = [row.gap.low for row in self]
            columns["gap_high"] = [row.gap.high for row in self]
            columns["first"] = [row.first for row in self]
        frame = pd.DataFrame(columns, pd.Index(self.order, name="fit"))
        frame.attrs.update(n=self.n, n_dropped=self.n_dropped)
        return frame

    def grid(self) -> list[tuple[str, ...]]:
        def coefficients(name: str) -> list[str]:
            return [number_text(getattr(row, name), 4, UNIT_ENDS) for row in self]

        def numbers(name: str, decimals: int | None = None) -> list[str]:
            return [number_text(getattr(row, name), decimals) for row in self]

        columns = {
            "Fit": list(self.order),
            "Rank": [str(row.rank) for row in self],
            "King's CCC": coefficients("king"),
        }
        if self.resampling:
            gaps = [row.gap.texts() for row in self]
            columns["Gap"] = [value for value, _ in gaps]
            columns[f"{percent_text(self.confidence_level)} CI"] = [ends for _, ends in gaps]
            columns["First"] = [share_text(row.first) for row in self]
        columns |= {
            "Lin's CCC": coefficients("lin"),
            "r": coefficients("pearson"),
            "Cb": coefficients("cb"),
            "RMSE": numbers("rmse"),
            "MAE": numbers("mae"),
        }
        if self._has_counts:
            columns |= {"AIC": numbers("aic", 1), "BIC": numbers("bic", 1)}
        return [tuple(columns), *zip(*columns.values(), strict=True)]

    @property
    def _has_counts(self) -> bool:
        return any(row.parameters is not None for row in self)


def estimate_ranking(fits: Fits, *, delta: float) -> Ranking:
    """Rank validated fits. After the first δ below 2, the cost does not grow with the points."""
    losses = losses_at(fits, delta)
    ranks, names, n = ranks_of(losses), fits.names, fits.n
    order = sorted(range(len(names)), key=ranks.__getitem__)
    rows, best = {}, float(losses[order[0]])
    for position in order:
        name, rank, loss = names[position], ranks[position], float(losses[position])
        measures, count = fits.pairs[name].shared(measures_of), fits.given.parameters.get(name)
        gap = Estimate(0.0 if rank == 1 else loss - best)
        criteria = information(measures["rmse"], n, count)
        rows[name] = FitScore(name, rank, loss, gap, parameters=count, **measures, **criteria)
    return Ranking(
        rows=rows,
        delta=delta,
        x_name=fits.x_name,
        window=fits.given.window,
        n=n,
        n_dropped=fits.n_dropped,
        notes=tuple(_notes(fits, list(rows.values()))),
    )


def names_text(names: Sequence[str]) -> str:
    """List a few names in a sentence."""
    shown = [repr(name) for name in names[:4]]
    if len(names) > 4:
        shown[3] = f"{len(names) - 3:,} others"
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def share_text(share: float) -> str:
    """Write a share of resamples in percent, as 0% or 100% only if it is exactly that."""
    return DASH if math.isnan(share) else f"{number_text(100 * share, 0, (0, 100))}%"


def _notes(fits: Fits, rows: list[FitScore]) -> Iterator[str]:
    leaders = [row for row in rows if row.rank == 1]
    if len(leaders) > 1:
        yield f"{names_text([row.name for row in leaders])} have equal scores, and share rank 1."
    closest = min(rows, key=lambda row: row.rmse)
    if ranks_of(np.array([min(row.rmse for row in leaders), closest.rmse]))[0] > 1:
        yield (
            f"CCC and RMSE disagree: {rows[0].name!r} has the highest CCC, but {closest.name!r} "
            "has the lowest RMSE. CCC favours a fit with a wider spread and, below δ = 2, "
            "forgives a few large residuals. Look at the residuals of both."
        )
    if fits.n_dropped:
        yield f"A row is dropped from every fit if any lacks it. Missing values: {fits.missing}."
    if constant := [row.name for row in rows if math.isnan(row.pearson)]:
        flat = fits.pairs[constant[0]].moments.var_x == 0
        yield (
            f"r, Cb and the shifts do not exist for {names_text(constant)}, because "
            f"{fits.x_name if flat else 'the fit'} is constant."
        )
    if undefined := [row.name for row in rows if math.isnan(row.king)]:
        yield f"No score for {names_text(undefined)}. {ALL_EQUAL}"
    if fits.given.parameters:
        yield "AIC and BIC assume independent normal residuals, and overstate a lead otherwise."
        if exact := [row.name for row in rows if row.rmse == 0 and row.parameters is not None]:
            yield f"AIC and BIC do not exist for {names_text(exact)}, with no residual at all."
