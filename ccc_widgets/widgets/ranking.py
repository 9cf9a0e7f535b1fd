"""`FitRanking`."""

import math
from types import MappingProxyType
from typing import Any

import ipywidgets as w
import numpy as np
import pandas as pd

from ccc_widgets.render.live_plot import ReportsGestures
from ccc_widgets.render.live_text import LiveList
from ccc_widgets.render.marks import assign
from ccc_widgets.state.ranking_state import RankingState
from ccc_widgets.state.traits import Choice
from ccc_widgets.stats.columns import Column
from ccc_widgets.stats.digits import count_text, decimals_for
from ccc_widgets.stats.ranking.ranking import Ranking
from ccc_widgets.views import ranking_plots as plots
from ccc_widgets.views import ranking_text as text
from ccc_widgets.views.document import Document
from ccc_widgets.widgets.explorer.coefficients import delta_slider
from ccc_widgets.widgets.jobs import Job
from ccc_widgets.widgets.publishing import Publishing, export_tab
from ccc_widgets.widgets.section import Section, column, controls, side_by_side
from ccc_widgets.widgets.tabs import PageBuilder, pages


class _Range(ReportsGestures, w.FloatRangeSlider):  # type: ignore[misc]
    pass


def _axis_tab(section: Section) -> list[w.Widget]:
    curves = column(
        _window_controls(section),
        section.plot(plots.overlay, height=200, width=None),
        section.plot(plots.residuals, height=160, width=None),
        basis=560,
    )
    curves.layout.flex = "4 1 560px"
    return [side_by_side(curves, section.plot(plots.scores_against_delta, height=300, width=260))]


def _picked_tab(section: Section) -> list[w.Widget]:
    figures = side_by_side(
        section.plot(plots.picked_concordance, height=320, square=True),
        section.plot(plots.picked_differences, height=320, width=380),
    )
    return [section.text(text.picked_details), figures]


TABS: dict[str, PageBuilder] = {
    "Along the axis": _axis_tab,
    "Picked fit": _picked_tab,
    "Export": export_tab,
}


class FitRanking(RankingState, Publishing):
    """Rank candidate fits against one experiment.

    `fits` maps names to values, or is a DataFrame; it may start empty and be filled by `add_fit`.
    With `data`, give the names of columns instead. `axis`, `parameters` and `window` are as in
    `rank_fits`. Every control is also a trait, and any trait can be given as a keyword.

    >>> ranking = FitRanking([10, 20, 30, 40, 50], {"high": [15, 25, 35, 45, 55]})
    >>> ranking.add_fit("close", [11, 19, 33, 41, 51])
    >>> ranking.result.order
    ('close', 'high')
    >>> ranking.close()
    """

    FIGURES = MappingProxyType(text.FIGURES)
    TABLES = MappingProxyType({"leaderboard": text.ranking_frame})
    SNAPSHOT = (text.ranking_headline, lambda state: [text.leaderboard(state)], plots.overlay)

    tab = Choice("Along the axis", TABS, "The title of the open tab.")

    def __init__(self, x: Any, fits: Any = MappingProxyType({}), **options: Any) -> None:
        super().__init__(x, fits, **options)
        self._job = Job(self, self.bootstrap_steps)
        section, body = Section(self), Section(self)
        headline = section.text(text.ranking_headline)
        board = body.display(LiveList(self._pick, rows=8), text.leaderboard)
        slider = delta_slider(body)
        slider.layout.width = "320px"
        test = controls(slider, *self._job.controls(body, "Test the lead"))
        shown = [test, board, body.text(text.ranking_notes), pages(body, "tab", TABS)]
        parts = section.part(body, w.VBox(shown), lambda: self.fits)
        self.lay_out([headline, parts], [section.redraw])

    def bootstrap(self) -> Ranking:
        """Test the lead, as the button does, and return the result."""
        self._job.run()
        return self.result

    def to_frame(self) -> pd.DataFrame:
        """The leaderboard at full precision."""
        return text.ranking_frame(self)

    def to_code(self, *, with_data: bool = True) -> str:
        return text.ranking_code(self, with_data=with_data)

    def document(self) -> Document:
        return text.ranking_report(self)

    def __repr__(self) -> str:
        return f"FitRanking({count_text(len(self.fits), 'fit')}, {len(self.x):,} points)"

    def _pick(self, places: list[int]) -> None:
        self.picked = [self.checked.names[place] for place in places]


def _window_controls(section: Section) -> w.Widget:
    state = section.state
    slider = _Range(description="Rank within", continuous_update=False, **section.snug())
    slider.layout.width = "560px"

    def moved() -> None:
        whole = slider.value == (slider.min, slider.max)
        state.attempt(lambda: setattr(state, "window", None if whole else slider.value))

    def redraw() -> None:
        low, high, decimals = state.remember("range", (state.whole_axis,), _slider_range)
        window = np.clip(state.window or (low, high), low, high).tolist()
        with slider.hold_trait_notifications():  # The ends may pass each other on the way.
            assign(slider, min=low, max=high, step=10.0**-decimals, value=tuple(window))
            assign(slider, readout_format=f".{max(decimals, 0)}f")

    slider.gesture = moved
    section.on_redraw(redraw)
    return controls(
        slider,
        section.button("Whole axis", lambda: setattr(state, "window", None), lambda: state.window),
    )


def _slider_range(axis: Column) -> tuple[float, float, int]:
    """Round ends that hold the axis, and the decimals of a step of about a thousandth of it."""
    low, high = float(np.nanmin(axis.values)), float(np.nanmax(axis.values))
    decimals = decimals_for(low, None, high) + 1
    steps = 10.0**decimals
    first, last = (
        round(math.floor(low * steps) / steps, decimals),
        round(math.ceil(high * steps) / steps, decimals),
    )
    return first, max(last, first + 1 / steps), decimals
