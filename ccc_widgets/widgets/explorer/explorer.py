"""`ConcordanceExplorer`."""

from types import MappingProxyType
from typing import Any

import pandas as pd

from ccc_widgets.data.simulation import method_comparison
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.traits import Choice
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.views import comparison_report
from ccc_widgets.views.code import explorer_code
from ccc_widgets.views.coefficients import coefficient_tables
from ccc_widgets.views.document import Document
from ccc_widgets.views.headline import headline
from ccc_widgets.views.left_out import pairs_frame
from ccc_widgets.views.summary import summary_frame
from ccc_widgets.widgets.explorer import comparison
from ccc_widgets.widgets.explorer.appearance import appearance_tab
from ccc_widgets.widgets.explorer.coefficients import coefficients_tab
from ccc_widgets.widgets.explorer.copula import copula_tab
from ccc_widgets.widgets.explorer.influence import influence_tab
from ccc_widgets.widgets.explorer.plots import main_plots
from ccc_widgets.widgets.explorer.toolbar import point_actions, toolbar
from ccc_widgets.widgets.publishing import Publishing, export_tab
from ccc_widgets.widgets.section import Section
from ccc_widgets.widgets.tabs import PageBuilder, pages

TABS: dict[str, PageBuilder] = {
    "Coefficients": coefficients_tab,
    "Limits and verdict": comparison.limits_tab,
    "Regression": comparison.regression_tab,
    "Coverage": comparison.coverage_tab,
    "Assumptions": comparison.assumptions_tab,
    "Replicates": comparison.replicates_tab,
    "ICC": comparison.methods_tab,
    "Copula model": copula_tab,
    "Influence": influence_tab,
    "Appearance": appearance_tab,
    "Export": lambda section: export_tab(
        section, section.switch("report_copula", "with the copula model")
    ),
}


class ConcordanceExplorer(PairState, Publishing):
    """Explore how well two sets of measurements agree.

    `x` is the reference method or the observations, and `y` the new method or the fit: lists,
    arrays, Series, or the names of two columns of `data`. With no argument it opens on a
    simulated sample. `subject` labels the rows that belong together, and `others` holds further
    methods; see `set_data`. Every control is also a trait, and any trait can be given as a keyword.

    >>> explorer = ConcordanceExplorer([10, 20, 30, 40, 50], [11, 19, 33, 41, 51], delta=1.5)
    >>> round(explorer.result.king[1.5].value, 4)
    0.977
    >>> explorer.close()
    """

    FIGURES = MappingProxyType(comparison_report.FIGURES)
    TABLES = MappingProxyType({"results": summary_frame, "pairs": pairs_frame})
    SNAPSHOT = (headline, FIGURES["concordance"], FIGURES["bland_altman"], coefficient_tables)

    tab = Choice("Coefficients", TABS, "The title of the open tab.")

    def __init__(
        self,
        x: Any = None,
        y: Any = None,
        *,
        data: Any = None,
        subject: Any = None,
        others: Any = (),
        **traits: Any,
    ) -> None:
        if x is None and y is None and data is None:
            x, y, data = "reference", "new method", method_comparison()
        if x is None or y is None:
            raise DataError(
                f"{'x' if x is None else 'y'} is missing. Pass x and y as two sets of numbers, "
                "or as the names of two columns of data=."
            )
        super().__init__(x, y, data=data, subject=subject, others=others, **traits)
        # The open tab is redrawn first, because its controls are the ones being moved.
        below, above = Section(self), Section(self)
        children = [
            above.text(headline),
            toolbar(above),
            main_plots(above),
            point_actions(above),
            pages(below, "tab", TABS),
        ]
        self.lay_out(children, [below.redraw, above.redraw])

    def to_frame(self) -> pd.DataFrame:
        """The present results at full precision, a row per statistic."""
        return summary_frame(self)

    def to_code(self, *, with_data: bool = True) -> str:
        return explorer_code(self, with_data=with_data)

    def document(self) -> Document:
        return comparison_report.comparison_report(self)

    def __repr__(self) -> str:
        pairs = count_text(self.included.pairs.n, "pair")
        return f"{type(self).__name__}({self.x_label!r}, {self.y_label!r}, {pairs})"
