"""The paired bootstrap of a ranking: is the lead real?"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.estimate import NO_INTERVAL, Estimate
from ccc_widgets.stats.options import check_count, check_level, generator_of
from ccc_widgets.stats.ranking.blocks import (
    autocorrelations,
    longest_block,
    variance_factor,
    wanted_length,
)
from ccc_widgets.stats.ranking.fits import Fits
from ccc_widgets.stats.ranking.ranking import Ranking, Resampling, estimate_ranking
from ccc_widgets.stats.ranking.resamples import Blocks, log_changes, point_terms
from ccc_widgets.stats.ranking.scores import TIE

MIN_RESAMPLES, MAX_RESAMPLES = 200, 20_000
MAX_FITS = 1000
"""Every fit is compared with every other, so the time grows as their number squared."""
FEW_POINTS = 20
_BATCH = 250


class RankingBootstrap:
    """A bootstrap that can be run in pieces.

    Each step of iteration does a short piece of the work and gives the fraction done; to cancel,
    stop iterating. `result()` does whatever is left. It does not depend on how the work was cut.
    """

    def __init__(
        self,
        fits: Fits,
        *,
        delta: float,
        n_resamples: int = 2000,
        block_length: int | None = None,
        confidence_level: float = 0.95,
        rng: int | np.random.Generator | None = 0,
    ) -> None:
        if len(fits.pairs) > MAX_FITS:
            raise DataError(
                f"fits holds {len(fits.pairs):,} fits; the limit for a bootstrap is {MAX_FITS:,}. "
                "Rank them first, and bootstrap the best."
            )
        self._fits, self._level = fits, check_level(confidence_level)
        self._count = check_count(n_resamples, "n_resamples", MIN_RESAMPLES, MAX_RESAMPLES)
        if block_length is not None:
            block_length = check_count(block_length, "block_length", 1, longest_block(fits.n))
        self._rng = generator_of(rng)
        self._seed = int(rng) if isinstance(rng, int | np.integer) else None
        self._ranking = estimate_ranking(fits, delta=delta)
        self._notes: list[str] = []
        self._steps = self._run(block_length)

    def __iter__(self) -> Iterator[float]:
        return self._steps

    def result(self) -> Ranking:
        """The ranking, with an interval for each gap and each fit's share of first places."""
        for _ in self:
            pass
        return self._ranking

    def _run(self, block_length: int | None) -> Iterator[float]:
        fits, ranking = self._fits, self._ranking
        if np.ptp(fits.x) == 0:
            note = f"There is no bootstrap, because {fits.x_name} is constant."
            self._ranking = replace(ranking, notes=(*ranking.notes, note))
            return
        length, factor = (block_length, 1.0) if block_length else self._automatic_blocks()
        # Independent points may be grouped for speed, but not with their neighbours in the table.
        blocks = Blocks.of(fits.along if length > 1 else self._rng.permutation(fits.n), length)
        sums = np.empty((2, len(ranking), len(blocks.edges)))
        for place, name in enumerate(ranking.order):
            yield 0.7 * place / len(ranking)
            sums[:, place] = [blocks.sums(t) for t in point_terms(fits.pairs[name], ranking.delta)]
        changes = np.empty((len(ranking), self._count))
        for start in range(0, self._count, _BATCH):
            yield 0.7 + 0.1 * start / self._count
            drawn = blocks.draw(min(_BATCH, self._count - start), self._rng)
            changes[:, start : start + _BATCH] = log_changes(*(sums @ drawn.T))

        losses = np.array([row.loss for row in ranking])
        shares = first_shares(losses[:, None] * np.exp(changes))
        changes *= math.sqrt(factor) * blocks.widening(self._count, self._rng)
        changes[losses == 0] = 0
        rows = {}
        for place, row in enumerate(ranking):
            yield 0.8 + 0.2 * place / len(ranking)
            ends = gap_interval(losses, changes, place, self._level) if place else NO_INTERVAL
            gap = Estimate(row.gap.value, ends, confidence_level=self._level)
            rows[row.name] = replace(row, gap=gap, first=float(shares[place]))
        resampling = Resampling(self._count, blocks.length if length > 1 else 1, self._seed)
        done = replace(ranking, rows=rows, resampling=resampling, confidence_level=self._level)
        if fits.n < FEW_POINTS:
            self._notes.append(f"With under {FEW_POINTS} points, the intervals are only rough.")
        verdict = [done.verdict] if any(done[name].rank > 1 for name in done.contenders) else []
        self._ranking = replace(done, notes=(*verdict, *ranking.notes, *self._notes))
        yield 1.0

    def _automatic_blocks(self) -> tuple[int, float]:
        """The length and the variance factor that the leader and its closest rivals call for.

        A poor fit's residuals are mostly its own misfit, and say nothing about the noise.
        """
        fits, rows = self._fits, list(self._ranking)[:5]
        close = [row.name for row in rows if row.loss <= 1.5 * rows[0].loss]
        series = [autocorrelations(fits.pairs[name].differences[fits.along]) for name in close]
        if fits.axis is None:
            lag_one = max(correlations[:1].sum() for correlations in series)
            if lag_one < 3 / math.sqrt(fits.n):
                return 1, 1.0
            self._notes.append(
                f"Residuals in neighbouring rows are correlated ({lag_one:.2f}), so the rows were "
                "resampled in blocks. Pass block_length=1 if their order has no meaning."
            )
        wanted = max(wanted_length(correlations, fits.n) for correlations in series)
        if wanted > longest_block(fits.n):
            self._notes.append(
                "The residuals stay correlated over much of the data, which leaves few independent "
                "stretches. The intervals are only rough."
            )
        length = min(wanted, longest_block(fits.n))
        return length, max(variance_factor(correlations, length) for correlations in series)


def first_shares(losses: Floats) -> Floats:
    """How often each fit has the least of losses[fit, resample]. Tied fits share a first place."""
    first = losses <= losses.min(axis=0) * (1 + TIE)
    shares: Floats = (first / first.sum(axis=0)).mean(axis=1)
    return shares


def gap_interval(losses: Floats, changes: Floats, place: int, level: float) -> tuple[float, float]:
    """A percentile interval for one fit's gap to the leader, which is at place 0.

    The leader was picked for doing well on these very data. So the interval is widened until it
    would hold against all the other fits at once, and so against whichever of them came first.
    """
    contrasts = changes - changes[place]
    spreads = contrasts.std(axis=1, keepdims=True)
    sizes = np.abs(contrasts) / np.where(spreads > TIE, spreads, np.inf)
    alone, together = np.quantile([sizes[0], sizes.max(axis=0)], level, axis=1)
    widened = changes[[0, place]] * (together / alone if alone else 1.0)
    with np.errstate(divide="ignore"):  # An exact fit has a loss of zero in every resample.
        logs = np.log(losses[[0, place], None]) + widened
    # No loss exceeds 2. Capping both by one factor keeps the sign of their difference.
    leader, own = np.exp(logs - np.maximum(logs.max(axis=0) - math.log(2), 0))
    gaps = np.where(np.abs(own - leader) > TIE * own, own - leader, 0.0)
    low, high = np.quantile(gaps, [(1 - level) / 2, (1 + level) / 2])
    gap = losses[place] - losses[0]
    gap = gap if gap > TIE * losses[0] else 0.0
    return float(min(low, gap)), float(max(high, gap))
