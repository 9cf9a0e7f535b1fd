"""The answer in one row, and whatever a reader must know about the data behind it."""

from dataclasses import replace

from ccc_widgets.scene import Block, Card, Sentence, Tone
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import DASH, count_text, percent_text
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.views.analyses import agreement
from ccc_widgets.views.limits import verdict_sentence


def headline(state: PairState) -> list[Block]:
    """CCC with its strength, the bias, the limits of agreement and the number of pairs."""
    try:
        return [lin_card(state), *limits_cards(state), _pairs_card(state), *verdict_sentence(state)]
    except NotEstimable:  # The Bland-Altman plot and the table of limits give the reason.
        missing = Card("Bias and limits of agreement", DASH, "not estimable")
        return [lin_card(state), missing, _pairs_card(state)]


def data_warnings(state: PairState) -> list[Block]:
    """A plain statement that points have been moved, if any have."""
    if not state.altered:
        return []
    moved = count_text(len(state.altered), "point")
    return [Sentence(f"{moved} moved: these are not the measured data.", "bad", "Altered data.")]


def card_for(state: PairState, label: str, estimate: Estimate) -> Card:
    value, interval = state.backlog.texts(estimate)
    level = percent_text(estimate.confidence_level)
    return Card(label, value, "no interval" if interval == DASH else f"{level} CI {interval}")


def lin_card(state: PairState) -> Card:
    result = state.result
    card = card_for(state, "Lin's concordance (CCC)", result.lin)
    return card if card.value == DASH else replace(card, value=f"{card.value} · {result.strength}")


def limits_cards(state: PairState) -> list[Card]:
    limits = agreement(state, state.included)
    lower, upper = (end.texts()[0] for end in (limits.lower, limits.upper))
    where = "where 95% of differences fall"
    if state.limits == "regression":
        where = "at the average level"
    elif state.scale != "absolute":
        where = f"where 95% of {'ratios' if state.scale == 'ratio' else 'percentages'} fall"
    return [
        card_for(state, f"Bias, {limits.difference_title}", limits.bias),
        Card("95% limits of agreement", f"{lower} to {upper}", where),
    ]


def _pairs_card(state: PairState) -> Card:
    pairs = state.included.pairs
    left_out = {"excluded": state.dataset.cache.pairs.n - pairs.n, "dropped": pairs.n_dropped}
    detail = ", ".join(f"{count:,} {word}" for word, count in left_out.items() if count)
    if pairs.subjects:
        detail = f"{count_text(pairs.subjects.count, 'subject')}, {detail or 'all complete'}"
    label = "Pairs (simulated data)" if state.simulated else "Pairs"
    tone: Tone = "warning" if left_out["excluded"] else "plain"
    if state.altered:
        label, tone = "Pairs (ALTERED data)", "bad"
    return Card(label, f"{pairs.n:,}", detail or "all complete", tone)
