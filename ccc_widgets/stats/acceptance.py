"""How large a difference the user will accept."""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_number


@dataclass(frozen=True, kw_only=True)
class AcceptanceLimits:
    """The largest acceptable |x - y|: `absolute`, `percent` of the pair's mean, or the larger.

    A pair is within the limits or not, whatever scale and axis it is drawn on.

    >>> print(AcceptanceLimits(absolute=0.2, percent=10))
    ±0.2 or ±10%, whichever is larger
    """

    absolute: float | None = None
    percent: float | None = None

    def __post_init__(self) -> None:
        if self.absolute is None and self.percent is None:
            raise DataError("Acceptance limits need absolute=, percent= or both; got neither.")
        for name, most in (("absolute", math.inf), ("percent", 200)):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, check_number(value, name, 0, most))

    def __str__(self) -> str:
        given = ((self.absolute, ""), (self.percent, "%"))
        parts = [f"±{value:.10g}{unit}" for value, unit in given if value is not None]
        return " or ".join(parts) + (", whichever is larger" if len(parts) == 2 else "")

    def allowance(self, means: Floats) -> Floats:
        """The largest acceptable |x - y| for pairs with these means."""
        return np.maximum(self.absolute or 0.0, self._fraction * np.abs(means))

    def allowed(
        self, levels: Floats, *, scale: str = "absolute", against: str = "mean"
    ) -> tuple[Floats, Floats]:
        """The lowest and highest acceptable heights on a Bland-Altman plot at these levels.

        They are infinite, or 0 for a ratio, where any percentage or ratio is acceptable.
        """
        # The share of the level by which x may be further from zero than y, or nearer to it.
        nearer = further = self._fraction
        if against == "reference":
            nearer, further = nearer / (1 - nearer / 2), further / (1 + further / 2)
        sizes, absolute = np.abs(levels), self.absolute or 0.0
        if scale == "absolute":
            low, high = (np.maximum(absolute, share * sizes) for share in (nearer, further))
            return -np.where(levels < 0, high, low), np.where(levels < 0, low, high)
        with np.errstate(divide="ignore"):
            floor = absolute / sizes if absolute else np.zeros(len(sizes))
            low, high = (
                self._relative(sign, np.maximum(floor, share), scale, against)
                for sign, share in ((-1, nearer), (1, further))
            )
        return low, high

    def allowed_y(self, x: Floats) -> tuple[Floats, Floats]:
        """The lowest and highest acceptable y at each x, for a plot of y against x."""
        low, high = self.allowed(x, against="reference")
        return x - high, x - low

    def corners(self, against: str = "mean") -> list[float]:
        """The levels at which the allowed difference changes course."""
        if not (self.absolute and self.percent):
            return [0.0]
        turn = self.absolute / self._fraction
        shifts = (-self.absolute / 2, self.absolute / 2) if against == "reference" else (0.0,)
        return sorted([0.0, *(sign * (turn + shift) for sign in (-1, 1) for shift in shifts)])

    def grid(self, low: float, high: float, against: str = "mean") -> Floats:
        """Levels from `low` to `high`, corners included, at which to draw or judge the limits."""
        corners = [level for level in self.corners(against) if low < level < high]
        return np.unique(np.concatenate([np.linspace(low, high, 101), corners]))

    @property
    def _fraction(self) -> float:
        return (self.percent or 0.0) / 100

    @staticmethod
    def _relative(sign: int, share: Floats, scale: str, against: str) -> Floats:
        """The percentage or ratio of a pair whose difference is this share of its level."""
        if against == "reference":
            share = 1 / np.maximum(1 / share - sign / 2, 0)
        if scale == "percent":
            return sign * 100 * share
        factor = (2 + np.minimum(share, 2)) / (2 - np.minimum(share, 2))
        return np.asarray(factor if sign > 0 else 1 / factor)
