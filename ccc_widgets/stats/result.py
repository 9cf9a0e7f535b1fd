"""What every composite result offers: a frame, notes, and text and HTML forms."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ccc_widgets.stats.digits import count_text, number_text, percent_text
from ccc_widgets.stats.estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Entry:
    """One statistic of a result."""

    key: str
    """Its name in a frame's index."""
    label: str
    """Its name for a reader."""
    value: Estimate | float | int | str
    reading: str = ""
    """The value in words, if it has any."""

    def texts(self, *, wait: bool = True) -> tuple[str, str]:
        """The value and the interval as text; see `Estimate.texts`."""
        if isinstance(self.value, Estimate):
            return self.value.texts(wait=wait)
        if isinstance(self.value, str):
            return self.value, ""
        return f"{self.value:,}" if isinstance(self.value, int) else number_text(self.value), ""


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(ABC):
    """Several statistics of one set of pairs. Subclasses are declared with `repr=False`."""

    n: int
    """Complete pairs used."""
    n_dropped: int
    """Pairs left out for a missing value."""
    confidence_level: float = 0.95
    notes: tuple[str, ...] = ()
    """Why a statistic is NaN, and anything else that a reader should know."""

    @property
    @abstractmethod
    def title(self) -> str:
        """What was computed, and on which data."""

    @abstractmethod
    def entries(self) -> list[Entry]:
        """The statistics, in reading order."""

    def to_frame(self) -> pd.DataFrame:
        """A row per statistic at full precision: `value`, `low`, `high` and `reading`."""
        return frame_of([*self.entries(), *self.counts()])

    def counts(self) -> list[Entry]:
        """The numbers of pairs used and dropped."""
        return [Entry("n", "Pairs", self.n), Entry("n_dropped", "Dropped pairs", self.n_dropped)]

    def grid(self) -> list[tuple[str, ...]]:
        """The cells of the text and HTML forms, headings first."""
        heading = ("", "Value", f"{percent_text(self.confidence_level)} CI", "")
        return [heading, *((e.label, *e.texts(), e.reading) for e in self.entries())]

    def _caption(self) -> str:
        dropped = f", {self.n_dropped:,} dropped for a missing value" if self.n_dropped else ""
        return f"{self.title} ({count_text(self.n, 'pair')}{dropped})"

    def __repr__(self) -> str:
        grid = self.grid()
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
            for row in grid
        ]
        return "\n".join([self._caption(), *lines, *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        heading, *body = self.grid()
        head = "".join(f"<th>{escape(cell)}</th>" for cell in heading)
        rows = "".join(
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in body
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        # The classes stop MathJax from typesetting dollar signs in users' names.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><b>{escape(self._caption())}</b></p>"
            f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>{notes}</div>"
        )


def frame_of(entries: list[Entry]) -> pd.DataFrame:
    """Tabulate statistics at full precision. An open side of a bound is NaN."""
    import pandas as pd  # Importing it takes longer than most analyses.

    def row(entry: Entry) -> tuple[float, float, float, str]:
        value = entry.value
        if isinstance(value, str):
            return math.nan, math.nan, math.nan, value
        ends = value.interval if isinstance(value, Estimate) else (None, None)
        low, high = (math.nan if end is None else end for end in ends)
        return float(value), low, high, entry.reading

    index = pd.Index([entry.key for entry in entries], name="statistic")
    return pd.DataFrame(map(row, entries), index, ["value", "low", "high", "reading"])
