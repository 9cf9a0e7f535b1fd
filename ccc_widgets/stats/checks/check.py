"""One check and its wording.

A check is flagged when its effect is both unlikely to be chance and large enough to matter.
Without the second condition, every large data set would fail every check.
"""

import math
from dataclasses import dataclass

from ccc_widgets.stats.pairs import Pairs

SIGNIFICANCE = 0.05
LEAST_TREND = 0.1
"""The SD of a fitted trend, over the scatter (or the mean spread), from which it matters."""
FEWEST_UNITS = 5


@dataclass(frozen=True)
class Check:
    """One assumption. `p_value` is NaN if it could not be checked, and `finding` says why."""

    key: str
    title: str
    flagged: bool
    finding: str
    next_step: str = ""
    p_value: float = math.nan

    @property
    def status(self) -> str:
        return (
            "flagged" if self.flagged else "not checked" if math.isnan(self.p_value) else "no sign"
        )

    def __str__(self) -> str:
        return f"{self.title}: {self.finding} {self.next_step}".rstrip()


@dataclass(frozen=True)
class Question:
    key: str
    title: str

    def skipped(self, reason: str) -> Check:
        return Check(self.key, self.title, False, f"Not checked, because {reason}.")

    def answer(self, p_value: float, large: bool, *, none: str, found: str, step: str) -> Check:
        if math.isnan(p_value):
            return self.skipped("one pair or subject alone sets the range of levels")
        p_text = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{2 + (p_value < 0.1)}f}"
        flagged = bool(p_value < SIGNIFICANCE and large)
        finding = f"{found if p_value < SIGNIFICANCE else none} ({p_text})"
        finding += ", but too slightly to matter." if p_value < SIGNIFICANCE and not large else "."
        return Check(self.key, self.title, flagged, finding, step if flagged else "", p_value)


def too_few(pairs: Pairs) -> str:
    return f"there are fewer than {FEWEST_UNITS} {'subjects' if pairs.subjects else 'pairs'}"
