"""Every figure of an analysis in one frame."""

from collections.abc import Callable

import pandas as pd

from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.bland_altman import estimate_bland_altman
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.line import estimate_line
from ccc_widgets.stats.mcd import estimate_mcd
from ccc_widgets.stats.result import Entry, frame_of


def summary_frame(state: PairState) -> pd.DataFrame:
    """A row per statistic. With exclusions, `with_excluded` holds its value on all the pairs."""
    entries = _entries(state, state.included)
    left_out = state.dataset.cache.pairs.n - state.included.pairs.n
    entries.append(Entry("n_excluded", "Excluded pairs", left_out))
    if state.altered:
        entries.append(Entry("n_moved", "Moved points", len(state.altered), "altered data"))
    frame = frame_of(entries)
    if state.excluded:
        values = {e.key: float(e.value) for e in _entries(state, state.dataset.cache)}
        frame["with_excluded"] = pd.Series(values)
    return frame


def _entries(state: PairState, cache: Cache) -> list[Entry]:
    result, level = state.concordance(cache), state.confidence_level
    entries = result.entries()
    analyses: list[Callable[[], list[Entry]]] = [
        lambda: cache.get(estimate_line, confidence_level=level).entries(),
        lambda: cache.get(estimate_bland_altman, confidence_level=level).entries(),
    ]
    if state.show_mcd:
        analyses.append(
            lambda: [Entry("mcd", "MCD CCC", cache.get(estimate_mcd, **state.mcd_options()))]
        )
    for analysis in analyses:
        try:
            entries += analysis()
        except (DataError, NotEstimable):
            continue
    return entries + result.counts()
