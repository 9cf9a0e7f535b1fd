"""Results as tables, beside the same results with the excluded pairs put back."""

from collections.abc import Callable, Sequence

from ccc_widgets.scene import Row, Table
from ccc_widgets.state.backlog import Backlog
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import DASH, percent_text
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.result import Entry


def entry_texts(entry: Entry, backlog: Backlog) -> tuple[str, str]:
    """An entry's value and interval; the interval may read "pending"."""
    return backlog.texts(entry.value) if isinstance(entry.value, Estimate) else entry.texts()


def results_table(
    state: PairState,
    entries_of: Callable[[Cache], Sequence[Entry]],
    *,
    caption: str = "",
    marked: str = "",
) -> Table:
    """A row per entry. With exclusions, a last column holds the values on all the pairs."""
    entries = entries_of(state.included)
    intervals = any(isinstance(entry.value, Estimate) for entry in entries)
    headings = ["", "Value", f"{percent_text(state.confidence_level)} CI"][: 2 + intervals]
    everything: dict[str, str] | None = None
    if state.excluded:
        headings[1] = "Without excluded"
        headings.append("With them")
        try:
            entries_on_all = entries_of(state.dataset.cache)
            everything = {e.key: entry_texts(e, state.backlog)[0] for e in entries_on_all}
        except (DataError, NotEstimable):  # Excluding a pair can be what makes a result exist.
            everything = {}
    rows = []
    for entry in entries:
        cells = [entry.label, *entry_texts(entry, state.backlog)][: 2 + intervals]
        cells += [] if everything is None else [everything.get(entry.key, DASH)]
        rows.append(Row(tuple(cells), entry.key == marked))
    return Table(tuple(headings), tuple(rows), caption)
