"""The tab of concordance coefficients, beside the δ slider that drives them."""

import ipywidgets as w

from ccc_widgets.views.coefficients import coefficient_finding, coefficient_tables, delta_curve
from ccc_widgets.widgets.section import Section, side_by_side


def delta_slider(section: Section) -> w.Widget:
    return section.slider(
        "delta",
        "δ",
        0.01,
        layout={"width": "auto"},
        tooltip="The power of the differences. A lower δ gives large differences less weight.",
    )


def coefficients_tab(section: Section) -> list[w.Widget]:
    tables = section.text(coefficient_tables)
    mcd = section.switch("show_mcd", "Add the robust MCD coefficient, and mark its outliers")
    curve = [delta_slider(section), section.plot(delta_curve, height=166, width=None)]
    return [
        section.text(coefficient_finding),
        side_by_side(
            w.VBox(curve, layout={"flex": "1 1 250px", "max_width": "380px"}),
            w.VBox([tables, mcd], layout={"flex": "3 1 400px"}),
        ),
    ]
