"""What results of two named sets of measurements have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.estimate import Estimate, Interval
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry, Result


class Counted(Protocol):
    """Data or a result that knows how many rows it used and dropped."""

    @property
    def n(self) -> int: ...

    @property
    def n_dropped(self) -> int: ...


@dataclass(frozen=True, repr=False, kw_only=True)
class PairedResult(Result):
    """A result that knows the user's names and the number of subjects."""

    x_name: str
    y_name: str
    n_subjects: int | None = None
    """None if no subjects were given."""

    def counts(self) -> list[Entry]:
        subjects = [Entry("n_subjects", "Subjects", self.n_subjects)] if self.n_subjects else []
        return super().counts() + subjects

    def estimate(self, value: float, interval: Interval | Callable[[], Interval]) -> Estimate:
        """A further statistic of the same pairs."""
        return estimate_of(self, value, interval, self.confidence_level)


def about(pairs: Pairs, confidence_level: float, notes: tuple[str, ...] = ()) -> dict[str, Any]:
    """The fields of a `PairedResult`."""
    if subjects := pairs.subjects:
        fewest, most = subjects.sizes.min(), subjects.sizes.max()
        each = f"{fewest:,} to " * bool(fewest < most) + count_text(int(most), "pair")
        notes += (f"The pairs come from {count_text(subjects.count, 'subject')}, {each} each.",)
    return {
        "x_name": pairs.x_name,
        "y_name": pairs.y_name,
        "n": pairs.n,
        "n_dropped": pairs.n_dropped,
        "n_subjects": subjects.count if subjects else None,
        "confidence_level": confidence_level,
        "notes": notes,
    }


def estimate_of(
    source: Counted,
    value: float,
    interval: Interval | Callable[[], Interval],
    confidence_level: float,
) -> Estimate:
    """An estimate that carries the counts of its pairs."""
    return Estimate(
        float(value),
        interval,
        confidence_level=confidence_level,
        n=source.n,
        n_dropped=source.n_dropped,
    )
