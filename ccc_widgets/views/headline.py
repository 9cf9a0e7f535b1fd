"""The answer in one row, and whatever a reader must know about the data behind it."""

from ccc_widgets.scene import Block, Card, Sentence, Tone
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.bland_altman import estimate_bland_altman
from ccc_widgets.stats.digits import DASH, count_text, percent_text
from ccc_widgets.stats.estimate import Estimate


def headline(state: PairState) -> list[Block]:
    """CCC with its strength, the bias, the limits of agreement and the number of pairs."""
    result = state.result
    limits = state.included.get(estimate_bland_altman, confidence_level=state.confidence_level)
    lin, lin_interval = _texts(state, result.lin)
    strength = "" if lin == DASH else f" · {result.strength}"
    lower, upper = (state.backlog.texts(end)[0] for end in (limits.lower, limits.upper))
    return [
        Card("Lin's concordance (CCC)", lin + strength, lin_interval),
        Card(f"Bias, {state.x_label} − {state.y_label}", *_texts(state, limits.bias)),
        Card("95% limits of agreement", f"{lower} to {upper}", "where 95% of differences fall"),
        _pairs_card(state),
    ]


def data_warnings(state: PairState) -> list[Block]:
    """A plain statement that points have been moved, if any have."""
    if not state.altered:
        return []
    moved = count_text(len(state.altered), "point")
    return [Sentence(f"{moved} moved: these are not the measured data.", "bad", "Altered data.")]


def _texts(state: PairState, estimate: Estimate) -> tuple[str, str]:
    value, interval = state.backlog.texts(estimate)
    level = percent_text(estimate.confidence_level)
    return value, "no interval" if interval == DASH else f"{level} CI {interval}"


def _pairs_card(state: PairState) -> Card:
    pairs = state.included.pairs
    left_out = {"excluded": state.dataset.cache.pairs.n - pairs.n, "dropped": pairs.n_dropped}
    detail = ", ".join(f"{count:,} {word}" for word, count in left_out.items() if count)
    label = "Pairs (simulated data)" if state.simulated else "Pairs"
    tone: Tone = "warning" if left_out["excluded"] else "plain"
    if state.altered:
        label, tone = "Pairs (ALTERED data)", "bad"
    return Card(label, f"{pairs.n:,}", detail or "all complete", tone)
