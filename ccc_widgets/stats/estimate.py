"""A value with its confidence interval."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ccc_widgets.stats.digits import DASH, clear_of, decimals_for, number_text, percent_text

Interval = tuple[float | None, float | None]
NO_INTERVAL = (math.nan, math.nan)

UNIT_ENDS = (-1.0, 1.0)
"""Landmarks of a coefficient: a value short of 1 is never written as 1.000."""


@dataclass(frozen=True, repr=False, eq=False)
class Estimate:
    """A statistic and its confidence interval.

    `low` or `high` is None on the open side of a one-sided bound, and both are NaN where no
    interval exists. A costly interval is computed when it is first read.
    """

    value: float
    _interval: Interval | Callable[[], Interval] = NO_INTERVAL
    _: KW_ONLY
    confidence_level: float = 0.95
    n: int = 0
    """Complete pairs used."""
    n_dropped: int = 0
    """Pairs left out for a missing value."""
    landmarks: tuple[float, ...] = field(default=())
    """Values that rounding for display must not land on."""
    resampled: bool = False
    """True if the interval comes from a bootstrap, which is costly even for few pairs."""

    @property
    def pending(self) -> bool:
        """True until a costly interval has been read."""
        return callable(self._interval)

    @property
    def interval(self) -> Interval:
        """`(low, high)`."""
        interval = self._interval
        if callable(interval):
            interval = interval()
            object.__setattr__(self, "_interval", interval)
        return interval

    @property
    def low(self) -> float | None:
        return self.interval[0]

    @property
    def high(self) -> float | None:
        return self.interval[1]

    def texts(self, *, wait: bool = True) -> tuple[str, str]:
        """The value and the interval as text, to the digits that the interval supports.

        Without `wait`, a costly interval is not computed and reads "pending".
        """
        if self.pending and not wait:
            return number_text(self.value, landmarks=self.landmarks), "pending"
        low, high = self.interval
        decimals = decimals_for(self.value, low, high)
        if self.landmarks:
            decimals = max(decimals, 2)
        decimals = clear_of(self.value, decimals, self.landmarks)
        # Only the ends of the scale matter for a bound: 0.90 is an honest lower end.
        ends = [mark for mark in self.landmarks if mark in UNIT_ENDS]
        start, end = (DASH if v is None else number_text(v, decimals, ends) for v in (low, high))
        if start == end == DASH:
            interval = DASH
        elif low is None:
            interval = f"at most {end}"
        elif high is None:
            interval = f"at least {start}"
        else:
            interval = f"{start} to {end}"
        return number_text(self.value, decimals), interval

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        value, interval = self.texts()
        if interval == DASH:
            return value
        return f"{value} ({percent_text(self.confidence_level)} CI {interval})"

    def __repr__(self) -> str:
        dropped = f", n_dropped={self.n_dropped}" if self.n_dropped else ""
        return f"Estimate(value={self.value!r}, low={self.low!r}, high={self.high!r}{dropped})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Estimate):
            return NotImplemented
        return repr(self) == repr(other)  # Unlike floats, the text of NaN equals itself.

    def __hash__(self) -> int:
        return hash(repr(self.value))

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_interval": self.interval}


MISSING = Estimate(math.nan)
"""Stands in a composite result for a statistic that does not exist."""
