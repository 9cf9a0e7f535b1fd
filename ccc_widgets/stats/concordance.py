"""The concordance coefficients of one set of pairs, together."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import MISSING, Estimate
from ccc_widgets.stats.king import check_delta, estimate_king
from ccc_widgets.stats.lin import estimate_cb, estimate_lin, estimate_pearson, shifts, strength_of
from ccc_widgets.stats.options import check_level
from ccc_widgets.stats.paired_result import PairedResult, about
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry

STANDARD_DELTAS = (1.0, 1.5, 2.0)


@dataclass(frozen=True, repr=False, kw_only=True)
class Concordance(PairedResult):
    """Lin's coefficient, its parts, and King's coefficient at several powers."""

    lin: Estimate
    king: Mapping[float, Estimate]
    """King's coefficient by δ."""
    pearson: Estimate
    cb: Estimate
    """The bias correction factor: Lin's coefficient is r × Cb."""
    scale_shift: float
    """SD of x over SD of y."""
    location_shift: float
    """Mean of x minus mean of y, over the geometric mean of their SDs."""

    @property
    def strength(self) -> str:
        """McBride's label for Lin's coefficient."""
        return strength_of(self.lin.value)

    @property
    def title(self) -> str:
        return f"Concordance of {self.x_name} and {self.y_name}"

    def entries(self) -> list[Entry]:
        return [
            Entry("lin", "Lin's CCC", self.lin, self.strength),
            *(king_entry(delta, estimate) for delta, estimate in self.king.items()),
            Entry("pearson", "Pearson r (precision)", self.pearson),
            Entry("cb", "Cb (accuracy)", self.cb),
            Entry("scale_shift", "Scale shift", self.scale_shift),
            Entry("location_shift", "Location shift", self.location_shift),
        ]

    def with_king(self, king: Mapping[float, Estimate]) -> "Concordance":
        """The same result with King's coefficient at other powers."""
        return replace(self, king=dict(sorted(king.items())))


def king_entry(delta: float, estimate: Estimate) -> Entry:
    """The row of King's coefficient at one power."""
    return Entry(f"king_{delta:.12g}", f"King's CCC, δ = {delta:.12g}", estimate)


def concordance(
    x: ArrayLike,
    y: ArrayLike,
    deltas: Iterable[float] | float = STANDARD_DELTAS,
    *,
    subject: object = None,
    confidence_level: float = 0.95,
) -> Concordance:
    """Lin's coefficient with its parts and strength, and King's coefficient at each of `deltas`.

    A statistic that does not exist for the data is NaN, and `notes` gives the reason. See
    `lin_ccc` and `king_ccc` for the formulas. With `subject`, a label for each row, every
    interval is a jackknife over the subjects.

    >>> result = concordance([10, 20, 30, 40, 50], [11, 19, 33, 41, 51])
    >>> f"{result.lin:.4f} ({result.strength}); at δ = 1, {result.king[1]:.4f}"
    '0.9937 (almost perfect); at δ = 1, 0.9148'
    """
    listed = deltas if isinstance(deltas, Iterable) else [deltas]
    powers = tuple(check_delta(delta, "each of deltas") for delta in listed)
    level = check_level(confidence_level)
    return estimate_concordance(Pairs.of(x, y, subject), deltas=powers, confidence_level=level)


def estimate_concordance(
    pairs: Pairs, *, deltas: tuple[float, ...] = STANDARD_DELTAS, confidence_level: float = 0.95
) -> Concordance:
    """The concordance of validated pairs."""
    lin = pearson = cb = MISSING
    king = dict.fromkeys(deltas, MISSING)
    scale_shift = location_shift = math.nan
    notes: tuple[str, ...] = ()
    try:  # Whatever stops one of these statistics also stops those after it.
        lin = estimate_lin(pairs, confidence_level=confidence_level)
        for delta in deltas:
            king[delta] = estimate_king(pairs, delta=delta, confidence_level=confidence_level)
        pearson = estimate_pearson(pairs, confidence_level=confidence_level)
        cb = estimate_cb(pairs, confidence_level=confidence_level)
        scale_shift, location_shift = shifts(pairs)
    except NotEstimable as reason:
        notes = (str(reason),)
    if not notes and np.count_nonzero(pairs.differences) == 1:
        notes = ("King's coefficient has no interval, because only one pair differs.",)
    if pairs.n_units < 3:
        notes += ("There are no intervals, because they need at least 3 subjects.",)
    return Concordance(
        lin=lin,
        king=king,
        pearson=pearson,
        cb=cb,
        scale_shift=scale_shift,
        location_shift=location_shift,
        **about(pairs, confidence_level, notes),
    )
