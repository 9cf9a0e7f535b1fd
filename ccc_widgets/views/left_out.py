"""Every row that the analysis did not take as it was given."""

import numpy as np
import pandas as pd

from ccc_widgets.scene import Block, Row, Sentence, Table
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import count_text
from ccc_widgets.views.points import MOST_LISTED, exclusion_list, listing_caption, values_of


def rows_left_out(state: PairState) -> list[Block]:
    """The dropped, excluded and moved rows."""
    dataset, pairs = state.dataset, state.dataset.cache.pairs
    blocks: list[Block] = [Sentence(note) for note in state.data_notes]
    if pairs.n_dropped:
        rows = np.flatnonzero(np.isnan(state.x) | np.isnan(state.y))[:MOST_LISTED].tolist()
        cells = [(pairs.label(row), *values_of(state, row)[:2], "missing value") for row in rows]
        caption = listing_caption("Dropped pairs", pairs.n_dropped)
        blocks.append(Table(("Row", "x", "y", "Reason"), tuple(map(Row, cells)), caption, 3))
    if state.excluded:
        blocks.append(exclusion_list(state))
    if dataset.original is not None:
        measured = dataset.original.x.values, dataset.original.y.values
        moves = [
            (pairs.label(row), *(f"{v[row]:.10g}" for v in measured), *values_of(state, row)[:2])
            for row in state.altered[:MOST_LISTED]
        ]
        headings = ("Row", "Measured x", "Measured y", "Moved to x", "Moved to y")
        blocks.append(
            Table(
                headings,
                tuple(map(Row, moves)),
                listing_caption("Moved points", len(state.altered)),
            )
        )
    return blocks or [Sentence(f"None: all {count_text(pairs.n, 'pair')} were used as given.")]


def pairs_frame(state: PairState) -> pd.DataFrame:
    """Every row as analysed, with what became of it."""
    pairs, status = state.dataset.cache.pairs, np.full(len(state.x), "used", dtype=object)
    for row in state.excluded:
        status[row] = ": ".join(filter(None, ["excluded", state.exclusion_reasons.get(row)]))
    status[np.isnan(state.x) | np.isnan(state.y)] = "dropped: missing value"
    status[list(state.altered)] += ", moved"
    if state.simulated:
        status += ", simulated"
    columns = [state.x, state.y, state.x - state.y, status]
    names = [state.x_label, state.y_label, "difference", "status"]
    if state.subject is not None:
        columns, names = [state.subject, *columns], ["subject", *names]
    index = pd.RangeIndex(len(status)) if pairs.index is None else pairs.index.to_flat_index()
    return pd.DataFrame(dict(enumerate(columns)), index.rename("row")).set_axis(names, axis=1)
