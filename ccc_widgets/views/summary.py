"""Every figure of an analysis in one frame."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.result import Entry, frame_of
from ccc_widgets.views import analyses


def summary_frame(state: PairState) -> pd.DataFrame:
    """A row per statistic. With exclusions, `with_excluded` holds its value on all the pairs."""
    entries = _entries(state, state.included)
    left_out = state.dataset.cache.pairs.n - state.included.pairs.n
    entries.append(Entry("n_excluded", "Excluded pairs", left_out))
    entries.append(Entry("confidence_level", "Level of low and high", state.confidence_level))
    if state.simulated:
        entries.append(Entry("source", "Source of the data", "simulated"))
    if state.altered:
        entries.append(Entry("n_moved", "Moved points", len(state.altered), "altered data"))
    on_all = _entries(state, state.dataset.cache) if state.excluded else []
    entries += [
        Entry("verdict_with_excluded", "Verdict with the excluded pairs", entry.value)
        for entry in on_all
        if entry.key == "verdict"
    ]
    frame = frame_of(entries).assign(description=[entry.label for entry in entries])
    if on_all:
        values = {e.key: float(e.value) for e in on_all if not isinstance(e.value, str)}
        frame["with_excluded"] = pd.Series(values)
    return frame


def _entries(state: PairState, cache: Cache) -> list[Entry]:
    """A statistic that does not exist for these data has no row."""
    result = state.concordance(cache)
    entries = result.entries()
    for analysis in _ANALYSES:
        with suppress(DataError, NotEstimable):
            entries += analysis(state, cache)
    return entries + result.counts()


def _mcd(state: PairState, cache: Cache) -> list[Entry]:
    return [Entry("mcd", "MCD CCC", analyses.mcd(state, cache))] if state.show_mcd else []


def _line(state: PairState, cache: Cache) -> list[Entry]:
    return [replace(e, reading=state.line_method) for e in analyses.line_entries(state, cache)]


def _limits(state: PairState, cache: Cache) -> list[Entry]:
    result = analyses.agreement(state, cache)
    entries = _on_scale(state, result.entries())
    if decided := analyses.verdict(state, cache):
        entries += [
            decided.entries()[-1],
            Entry("verdict", f"Verdict, for {decided.acceptance}", decided.outcome),
        ]
    return entries


def _coverage(state: PairState, cache: Cache) -> list[Entry]:
    return _on_scale(state, analyses.coverage_entries(state, cache))


def _on_scale(state: PairState, entries: list[Entry]) -> list[Entry]:
    return [replace(entry, reading=f"{state.scale} scale") for entry in entries]


def _replicates(state: PairState, cache: Cache) -> list[Entry]:
    return analyses.replicates(state, cache).entries()


def _copula(state: PairState, cache: Cache) -> list[Entry]:
    entries = analyses.copula_model(state, cache).entries() if state.report_copula else []
    return [replace(entry, key=f"model.{entry.key}") for entry in entries]


_ANALYSES: tuple[Callable[[PairState, Cache], list[Entry]], ...] = (
    _mcd,
    _line,
    _limits,
    _coverage,
    analyses.method_entries,
    _replicates,
    _copula,
)
