"""A ranking in words and tables, and as a report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

import pandas as pd

from ccc_widgets.scene import Block, Card, Row, Scene, Sentence, Table, Tone
from ccc_widgets.state.ranking_state import RankingState
from ccc_widgets.stats.digits import count_text, number_text, percent_text
from ccc_widgets.stats.estimate import UNIT_ENDS
from ccc_widgets.stats.lin import MCBRIDE_STEPS
from ccc_widgets.views import ranking_plots as plots
from ccc_widgets.views.code import construction
from ccc_widgets.views.document import Document, View, provenance
from ccc_widgets.views.methods_text import with_references

MOST_LISTED = 200

FIGURES: dict[str, Callable[[RankingState], Scene]] = {
    "overlay": plots.overlay,
    "residuals": plots.residuals,
    "scores": plots.scores_against_delta,
    "concordance": plots.picked_concordance,
    "bland_altman": plots.picked_differences,
}


def ranking_headline(state: RankingState) -> list[Block]:
    """The leader, how sure its lead is, and what else a reader should know."""
    result = state.result
    leader = next(iter(result))
    score = number_text(leader.king, 4, UNIT_ENDS + MCBRIDE_STEPS)
    left_out = {"dropped": result.n_dropped, "outside the window": state.checked.n_outside}
    detail = ", ".join(f"{count:,} {word}" for word, count in left_out.items() if count)
    tone: Tone = (
        "plain" if not result.resampling else "good" if len(result.contenders) == 1 else "warning"
    )
    return [
        Card(
            f"Best of {count_text(len(result), 'fit')}",
            leader.name,
            f"RMSE {number_text(leader.rmse)}",
        ),
        Card(f"King's CCC, δ = {state.delta:.4g}", score, f"Lin's CCC is {leader.strength}"),
        Card(
            "Points (simulated data)" if state.simulated else "Points",
            f"{result.n:,}",
            detail or "all used",
        ),
        Sentence(result.verdict, tone),
    ]


def ranking_notes(state: RankingState) -> list[Block]:
    result = state.result
    return [Sentence(note, "quiet") for note in result.notes if note != result.verdict]


def leaderboard(state: RankingState) -> Table:
    """The fits, best first. A row's key is its place among the fits as given."""
    result, places = state.result, {name: k for k, name in enumerate(state.checked.names)}
    headings, *grid = replace(result, rows=dict(islice(result.rows.items(), MOST_LISTED))).grid()
    drawn = state.drawn
    rows = tuple(Row(cells, cells[0] in drawn, places[cells[0]]) for cells in grid)
    more = f" (the best {MOST_LISTED} of {len(result):,})" if len(result) > MOST_LISTED else ""
    return Table(headings, rows, f"Leaderboard{more}")


def picked_details(state: RankingState) -> list[Block]:
    row = state.result[state.drawn[0]]
    lin, r, cb = (
        number_text(v, 4, UNIT_ENDS + MCBRIDE_STEPS) for v in (row.lin, row.pearson, row.cb)
    )
    text = (
        f"Lin's CCC is {lin} ({row.strength}), from r = {r} and Cb = {cb}. The scale shift is "
        f"{number_text(row.scale_shift)} and the location shift {number_text(row.location_shift)}."
    )
    caution = "The plots' intervals are too narrow if neighbouring points err alike."
    return [Sentence(text, lead=f"{row.name}, rank {row.rank}."), Sentence(caution, "quiet")]


def ranking_frame(state: RankingState) -> pd.DataFrame:
    return state.result.to_frame()


def ranking_code(state: RankingState, *, with_data: bool = True) -> str:
    extras = {name: value for name in ("parameters", "window") if (value := getattr(state, name))}
    code = construction(
        "ranking", "FitRanking", state.columns, extras | state.settings(), with_data
    )
    tested = bool(state.fits) and state.result.resampling is not None
    return "\n".join([code, *["ranking.bootstrap()"] * tested, "ranking", ""])


def ranking_report(state: RankingState) -> Document:
    chapters: dict[str, Sequence[View]] = {
        "Summary": [ranking_headline, lambda s: [leaderboard(s)], ranking_notes, _data_notes],
        "Along the axis": [plots.overlay, plots.residuals],
        "Sensitivity to δ": [plots.scores_against_delta],
        "The picked fit": [picked_details, plots.picked_concordance, plots.picked_differences],
        "Methods": [_methods, provenance],
    }
    title = state.checked.x_name if state.fits else "the experiment"
    return Document(
        f"Fits ranked against {title}", chapters, ("Simulated data.",) * state.simulated
    )


def _data_notes(state: RankingState) -> list[Block]:
    return [Sentence(note, "quiet") for note in state.data_notes]


def _methods(state: RankingState) -> list[Block]:
    result = state.result
    window = " with the axis from {:.15g} to {:.15g}".format(*state.window) if state.window else ""
    text = (
        f"The fits were ranked by the difference-only form of the concordance coefficient with "
        f"power δ = {state.delta:g} (King and Chinchilli 2001), which at δ = 2 is Lin's (Lin "
        f"1989), on the {result.n:,} points{window} that are complete in all of them. Strength is "
        "on McBride's scale (McBride 2005)."
    )
    if tested := result.resampling:
        text += (
            f" Gaps to the leader have {percent_text(result.confidence_level)} intervals from a "
            f"paired bootstrap of {tested.n_resamples:,} resamples in blocks of "
            f"{count_text(tested.block_length, 'point')}, which allow for the leader's being "
            "chosen from the same data."
        )
    return with_references(text)
