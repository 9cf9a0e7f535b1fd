"""The explorer's report, and the figures that it can export."""

from collections.abc import Callable, Sequence
from functools import partial

from ccc_widgets.scene import Scene
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import count_text
from ccc_widgets.views import (
    assumptions,
    coefficients,
    copula_plots,
    copula_text,
    coverage,
    limits,
    more_readings,
    regression,
)
from ccc_widgets.views.bland_altman_plot import bland_altman_plot
from ccc_widgets.views.concordance_plot import concordance_plot
from ccc_widgets.views.document import Document, View, provenance
from ccc_widgets.views.headline import data_warnings, headline
from ccc_widgets.views.left_out import rows_left_out
from ccc_widgets.views.methods_text import methods

FIGURES: dict[str, Callable[[PairState], Scene]] = {
    "concordance": concordance_plot,
    "bland_altman": bland_altman_plot,
    "delta_curve": coefficients.delta_curve,
    "bias": regression.bias_plot,
    "coverage": coverage.coverage_plot,
    "histogram": assumptions.difference_histogram,
    "qq": assumptions.difference_quantiles,
    **{
        f"copula_{name}_{side}": partial(view, side=side)
        for side in "xy"
        for name, view in {
            "density": copula_plots.marginal_density,
            "qq": copula_plots.marginal_quantiles,
            "transformed": copula_plots.transformed_histogram,
            "pp": copula_plots.marginal_probabilities,
        }.items()
    },
    "copula_pairs": copula_plots.transformed_pairs,
    "copula_contours": copula_plots.model_contours,
    "copula_residuals": copula_plots.residual_cloud,
    "copula_residual_qq": copula_plots.residual_quantiles,
    "copula_along_range": copula_plots.agreement_along_range,
}


def comparison_report(state: PairState) -> Document:
    plots = [concordance_plot, *[bland_altman_plot] * state.show_bland_altman]
    chapters: dict[str, Sequence[View]] = {
        "Summary": [data_warnings, headline, limits.limits_finding, *plots],
        "Limits of agreement": [limits.limits_table],
        "Assumption checks": [assumptions.assumption_checks, FIGURES["qq"], FIGURES["histogram"]],
        "Concordance": [coefficients.coefficient_finding, coefficients.coefficient_tables],
        "Regression": [regression.regression_finding, regression.regression_table, FIGURES["bias"]],
        "Total deviation and coverage": [
            coverage.coverage_finding,
            coverage.coverage_table,
            FIGURES["coverage"],
        ],
        "Intraclass correlation": [more_readings.method_results],
    }
    if state.subject is not None:
        chapters["Replicates"] = [more_readings.replicate_results]
    if state.report_copula:
        chapters["Copula model"] = [
            copula_text.copula_finding,
            copula_text.spread_step,
            copula_text.marginal_tables,
            copula_text.copula_table,
            copula_text.agreement_step,
            copula_plots.model_contours,
            copula_plots.agreement_along_range,
        ]
    chapters["Rows left out or changed"] = [rows_left_out]
    chapters["Methods"] = [methods, provenance]
    stamp = ("Simulated data.",) * state.simulated
    if state.altered:
        stamp += (f"Altered data: {count_text(len(state.altered), 'point')} moved.",)
    return Document(f"Agreement of {state.y_label} with {state.x_label}", chapters, stamp)
