"""Results as tables, beside the same results with the excluded pairs put back."""

from collections.abc import Callable, Sequence

from ccc_widgets.scene import Row, Sentence, Table
from ccc_widgets.state.backlog import Backlog, Pending
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import DASH, percent_text
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.result import Entry, Result


def entry_texts(entry: Entry, backlog: Backlog) -> tuple[str, str]:
    """An entry's value and interval; the interval may read "pending"."""
    return backlog.texts(entry.value) if isinstance(entry.value, Estimate) else entry.texts()


def notes_of(result: Result) -> list[Sentence]:
    return [Sentence(note, "quiet") for note in result.notes]


def results_table(
    state: PairState,
    entries_of: Callable[[Cache], Sequence[Entry]],
    *,
    marked: str = "",
    interval: str = "CI",
) -> Table:
    """A row per entry. With exclusions, a last column holds the values on all the pairs."""
    entries = entries_of(state.included)
    texts = [entry_texts(entry, state.backlog) for entry in entries]
    columns = {
        "": [entry.label for entry in entries],
        "Included pairs" if state.excluded else "Value": [value for value, _ in texts],
    }
    errors = [e.reading.removeprefix("SE ") if e.reading.startswith("SE ") else "" for e in entries]
    if any(errors):
        columns["SE"] = errors
    if any(ends not in ("", DASH) for _, ends in texts):
        columns[f"{percent_text(state.confidence_level)} {interval}"] = [ends for _, ends in texts]
    if state.excluded:
        try:
            on_all = {
                e.key: entry_texts(e, state.backlog)[0] for e in entries_of(state.dataset.cache)
            }
        except (DataError, NotEstimable):  # Excluding a pair can be what makes a result exist.
            on_all = {}
        except Pending:
            on_all = {entry.key: "pending" for entry in entries}
        columns["All pairs"] = [on_all.get(entry.key, DASH) for entry in entries]
    cells = zip(entries, *columns.values(), strict=True)
    return Table(tuple(columns), tuple(Row(tuple(c), entry.key == marked) for entry, *c in cells))
