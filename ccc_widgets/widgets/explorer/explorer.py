"""`ConcordanceExplorer`."""

from typing import Any

import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.traits import Choice
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.views.headline import headline
from ccc_widgets.views.summary import summary_frame
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.explorer.appearance import appearance_tab
from ccc_widgets.widgets.explorer.coefficients import coefficients_tab
from ccc_widgets.widgets.explorer.influence import influence_tab
from ccc_widgets.widgets.explorer.plots import main_plots
from ccc_widgets.widgets.explorer.toolbar import point_actions, toolbar
from ccc_widgets.widgets.section import Section
from ccc_widgets.widgets.tabs import tabs

TABS = {
    "Coefficients": coefficients_tab,
    "Influence": influence_tab,
    "Appearance": appearance_tab,
}


class ConcordanceExplorer(PairState, Dashboard):
    """Explore how well two sets of measurements agree.

    `x` is the reference method or the observations, and `y` the new method or the fit: lists,
    arrays, Series, or the names of two columns of `data`. With no argument it opens on a
    simulated sample. Every control is also a trait, and any trait can be given as a keyword.

    >>> explorer = ConcordanceExplorer([10, 20, 30, 40, 50], [11, 19, 33, 41, 51], delta=1.5)
    >>> round(explorer.result.king[1.5].value, 4)
    0.977
    >>> explorer.close()
    """

    tab = Choice("Coefficients", TABS, "The title of the open tab.")

    def __init__(self, x: Any = None, y: Any = None, *, data: Any = None, **traits: Any) -> None:
        if x is None and y is None and data is None:
            x, y, data = "reference", "new method", method_comparison()
        if x is None or y is None:
            raise DataError(
                f"{'x' if x is None else 'y'} is missing. Pass x and y as two sets of numbers, "
                "or as the names of two columns of data=."
            )
        super().__init__(x, y, data=data, **traits)
        # The open tab is redrawn first, because its controls are the ones being moved.
        below, above = Section(self), Section(self)
        children = [
            above.text(headline),
            toolbar(above),
            main_plots(above),
            point_actions(above),
            tabs(below, TABS),
        ]
        self.lay_out(children, [below.redraw, above.redraw])

    def to_frame(self) -> pd.DataFrame:
        """The present results at full precision, a row per statistic."""
        return summary_frame(self)

    def __repr__(self) -> str:
        pairs = count_text(self.included.pairs.n, "pair")
        return f"{type(self).__name__}({self.x_label!r}, {self.y_label!r}, {pairs})"
