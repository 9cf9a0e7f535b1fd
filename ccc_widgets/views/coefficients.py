"""The table of concordance coefficients, and King's coefficient as a curve over δ."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ccc_widgets.scene import BLUE, GREY, VERMILION, Axis, Block, Line, Points, Scene, Sentence
from ccc_widgets.state.backlog import Pending
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.arrays import frozen
from ccc_widgets.stats.concordance import STANDARD_DELTAS, king_entry
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import MISSING, Estimate
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA, king_curve, normal_curve
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry
from ccc_widgets.views.analyses import mcd
from ccc_widgets.views.frames import axis_for
from ccc_widgets.views.tables import results_table

DELTAS = frozen(np.linspace(MIN_DELTA, MAX_DELTA, 31))
DELTA_AXIS = Axis("δ", MIN_DELTA - 0.04, MAX_DELTA + 0.04)


def coefficient_finding(state: PairState) -> list[Block]:
    """Where the disagreement comes from, in a sentence."""
    result = state.result
    r, cb = result.pearson.value, result.cb.value
    if math.isnan(r):
        return []
    if result.lin.value == 1:
        return [Sentence("The two sets of values are the same.")]
    if r < 0:
        return [
            Sentence(
                "The two sets move in opposite directions: where one is high, the other is low."
            )
        ]
    cause = (
        "scatter about the line (r is below Cb), which recalibration would not remove"
        if r < cb
        else "a shift in level or scale (Cb is below r), which recalibration could remove"
    )
    return [Sentence(f"What disagreement there is comes mostly from {cause}.")]


def coefficient_tables(state: PairState) -> list[Block]:
    """The coefficients with their intervals, then the other figures, then any notes."""
    notes = list(state.result.notes)
    blocks: list[Block] = [
        results_table(state, partial(_coefficients, state, notes), marked="slider"),
        results_table(state, partial(_figures, state)),
    ]
    return [*blocks, *(Sentence(note, "quiet") for note in dict.fromkeys(notes))]


def delta_curve(state: PairState) -> Scene:
    """King's coefficient against δ, beside what normal data with the same Lin's CCC give."""
    observed = state.included.get(_curve)
    result = state.result
    expected = normal_curve(result.lin.value, DELTAS)
    here = np.array([state.delta]), np.array([result.king[state.delta].value])
    layers = (
        Line("normal", DELTAS, expected, GREY, 1.5, "dashed", legend="if normal, no bias"),
        Line("observed", DELTAS, observed, BLUE, 2, legend="these data"),
        Points("slider", *here, VERMILION, size=70, opacity=1),
    )
    y = axis_for("King's CCC", observed, expected, share=0.1)
    return Scene("The coefficient against δ", DELTA_AXIS, y, layers)


def _curve(pairs: Pairs) -> np.ndarray:
    return king_curve(pairs, DELTAS)


def _coefficients(state: PairState, notes: list[str], cache: Cache) -> list[Entry]:
    result = state.concordance(cache)
    known = {entry.key: entry for entry in result.entries()}
    slider = king_entry(state.delta, result.king[state.delta])
    entries = [
        known["lin"],
        replace(slider, key="slider", label=f"King's CCC, chosen δ = {state.delta:.4g}"),
        *(king_entry(delta, result.king[delta]) for delta in STANDARD_DELTAS),
        known["pearson"],
        known["cb"],
    ]
    if state.show_mcd:
        robust: Estimate | str
        try:
            robust = mcd(state, cache)
        except Pending:
            robust = "pending"
        except NotEstimable as reason:
            robust = MISSING
            notes += [str(reason)] if cache is state.included else []
        entries.append(Entry("mcd", "MCD CCC (robust)", robust))
    return entries


def _figures(state: PairState, cache: Cache) -> list[Entry]:
    result = state.concordance(cache)
    shifts = [entry for entry in result.entries() if entry.key.endswith("_shift")]
    return [Entry("strength", "Strength (McBride)", result.strength), *shifts, *result.counts()]
