"""Single pairs: their values, their influence, and which are selected or excluded."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal

from ccc_widgets.scene import Block, Row, Sentence, Table
from ccc_widgets.state.backlog import Pending
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import DASH, count_text, decimals_for, number_text
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.influence import Influence, estimate_influence

MOST_LISTED = 500


def point_details(state: PairState, row: int) -> list[Block]:
    """What hovering over a point shows."""
    pairs = state.included.pairs
    names = (state.x_label, state.y_label, f"{state.x_label} − {state.y_label}")
    lines = list(zip(names, values_of(state, row), strict=True))
    if state.subject is not None:
        lines.insert(0, ("Subject", str(state.subject[row])))
    if _holds(state.excluded, row):
        lines.append(("Excluded", state.exclusion_reasons.get(row, "no reason given")))
    else:
        position = row if pairs.kept is None else bisect_left(pairs.kept, row)
        for delta in dict.fromkeys((2.0, state.delta)):
            try:
                text = _change(_influence(state, delta).changes[position])
            except NotEstimable:
                text = DASH
            except Pending:
                text = "pending"
            lines.append((f"Without it, {_coefficient(delta)}", text))
    return [Table((), tuple(map(Row, lines)), f"Row {pairs.label(row)}")]


def influence_finding(state: PairState) -> list[Block]:
    """The most influential pair, in a sentence."""
    influence, pairs = _influence(state, state.delta), state.included.pairs
    first = influence.strongest[0]
    change, name = influence.changes[first], _coefficient(state.delta)
    if change == 0:
        return [Sentence(f"No single pair changes {name}.")]
    effect = "would not exist" if math.isnan(change) else f"would change by {_change(change)}"
    label = pairs.label(int(pairs.rows[first]))
    return [Sentence(f"Row {label} matters most: without it, {name} {effect}.")]


def influence_list(state: PairState) -> Table:
    """The pairs that move the coefficient most."""
    influence, pairs = _influence(state, state.delta), state.included.pairs
    rows = [
        _listed(state, int(pairs.rows[position]), _change(influence.changes[position]))
        for position in influence.strongest
    ]
    return Table(("Row", "x", "y", "x − y", "Change"), tuple(rows), "Most influential pairs")


def exclusion_list(state: PairState) -> Table:
    """The excluded pairs and the reasons given."""
    rows = tuple(
        _listed(state, row, state.exclusion_reasons.get(row, DASH))
        for row in state.excluded[:MOST_LISTED]
    )
    caption = listing_caption("Excluded pairs", len(state.excluded))
    return Table(("Row", "x", "y", "x − y", "Reason"), rows, caption, words_from=4)


def listing_caption(title: str, count: int) -> str:
    return f"{title} (the first {MOST_LISTED} of {count:,})" if count > MOST_LISTED else title


def selection_status(state: PairState) -> list[Block]:
    rows, word = (state.selected, "selected") if state.selected else (state.excluded, "excluded")
    return [Sentence("", lead=f"{count_text(len(rows), 'pair')} {word}")]


def mouse_hint(state: PairState) -> list[Block]:
    hints = {
        "click": "Hover over a point for its influence; click to select it.",
        "brush": "Drag a box around points to select them.",
        "zoom": "Scroll to zoom; drag to pan.",
        "what_if": "Drag a point in the concordance plot.",
    }
    return [Sentence(hints[state.mode], "quiet")]


def _influence(state: PairState, delta: float) -> Influence:
    return state.backlog.result(state.included, estimate_influence, delta=delta)


def _coefficient(delta: float) -> str:
    return "Lin's CCC" if delta == 2 else f"King's CCC (δ = {delta:.4g})"


def _change(change: float) -> str:
    decimals = 2 - math.floor(math.log10(abs(change))) if abs(change) > 0 else 0
    return ("+" if change > 0 else "") + number_text(change, decimals)


def _holds(rows: Sequence[int], row: int) -> bool:
    place = bisect_left(rows, row)
    return place < len(rows) and rows[place] == row


def _listed(state: PairState, row: int, last: str) -> Row:
    cells = (state.included.pairs.label(row), *values_of(state, row), last)
    return Row(cells, _holds(state.selected, row), row)


def values_of(state: PairState, row: int) -> list[str]:
    """x, y and their difference: as measured if short, or else to the digits that matter."""
    moments = state.included.pairs.moments
    x, y = float(state.x[row]), float(state.y[row])
    spread = min((v for v in (moments.var_d, moments.var_x) if v > 0), default=1) ** 0.5

    def text(value: float) -> str:
        if float(f"{value:.8g}") == value:
            return f"{value:.8g}".replace("-", "−")
        return number_text(value, max(3 - math.floor(math.log10(spread)), decimals_for(value), 0))

    # 1.1 - 1.0 is 0.1, though not in floating point.
    return [text(x), text(y), text(float(Decimal(repr(x)) - Decimal(repr(y))))]
