"""The steps of the copula model, in words and tables."""

import math
from collections.abc import Callable

from ccc_widgets.scene import Block, Row, Sentence, Table
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.copula.result import CopulaModel
from ccc_widgets.stats.copula.selection import FamilyFit
from ccc_widgets.stats.digits import DASH, number_text, percent_text
from ccc_widgets.stats.result import Entry
from ccc_widgets.views.analyses import copula_model
from ccc_widgets.views.tables import results_table

_SCREENING = ("kendall_tau", "spearman_rho", "bartlett_p", "spread_p")
_AGREEMENT = ("ccc", "sample_ccc", "tdi", "tdi_normal", "sample_tdi")
_CHOICE = (
    "The bounds allow for the families' being chosen from these data. Naming a family gives "
    "tighter ones, which hold only if it was settled beforehand."
)


def copula_finding(state: PairState) -> list[Block]:
    model = copula_model(state, state.included)
    (ccc, least), (tdi, most) = model.ccc.texts(), model.tdi.texts()
    text = f"{model.title}. Its CCC is {ccc} and its TDI({percent_text(model.proportion)}) is {tdi}"
    level = percent_text(model.confidence_level)
    sure = f"; with {level} confidence, CCC is {least} and TDI is {most}."
    text += ", with no bounds." if DASH in (least, most) else sure
    notes = [Sentence(note, "warning" if model.poor_fit else "quiet") for note in model.notes]
    return [Sentence(text), *notes]


def spread_step(state: PairState) -> list[Block]:
    tests = copula_model(state, state.included).screening
    if tests.spread_p < 0.05:
        trend = "grows" if tests.spread_trend > 0 else "shrinks"
        text = f"The spread of the differences {trend} with the level, which this model can follow."
    else:
        text = (
            "There is no clear sign that the spread of the differences changes with the level. "
            "The model may still help if the values are skewed."
        )
    return [Sentence(text), _table(state, lambda key: key in _SCREENING)]


def marginal_tables(state: PairState) -> list[Block]:
    model = copula_model(state, state.included)
    return [
        _ranking(
            model, f"Distribution of {model.x_name}", model.marginal_x_candidates, model.marginal_x
        ),
        _ranking(
            model, f"Distribution of {model.y_name}", model.marginal_y_candidates, model.marginal_y
        ),
    ]


def transform_step(state: PairState) -> list[Block]:
    model = copula_model(state, state.included)
    checks = ((model.x_name, model.check_x), (model.y_name, model.check_y))
    poor = " and ".join(name for name, check in checks if check.poor)
    text = (
        "Each value is replaced by its probability under the fitted distribution. If that is "
        "right, the histogram is flat and the P-P plot is straight."
    )
    return [Sentence(text + (f" They are clearly not, for {poor}." if poor else ""))]


def copula_table(state: PairState) -> list[Block]:
    model = copula_model(state, state.included)
    return [_ranking(model, "Copula", model.copula_candidates, model.copula)]


def agreement_step(state: PairState) -> list[Block]:
    return [
        _table(state, lambda key: key in _AGREEMENT, "bounds"),
        _table(state, lambda key: key not in _AGREEMENT + _SCREENING),
        *[Sentence(_CHOICE, "quiet")]
        * (None in (state.marginal_x, state.marginal_y, state.copula)),
    ]


def _table(state: PairState, wanted: Callable[[str], bool], interval: str = "CI") -> Table:
    def entries(cache: Cache) -> list[Entry]:
        return [entry for entry in copula_model(state, cache).entries() if wanted(entry.key)]

    return results_table(state, entries, interval=interval)


def _ranking(
    model: CopulaModel, caption: str, fits: tuple[FamilyFit, ...], chosen: FamilyFit
) -> Table:
    def cells(fit: FamilyFit) -> tuple[str, ...]:
        if math.isnan(fit.loglik):
            return fit.label, DASH, DASH, DASH, fit.reason
        parameters = ", ".join(f"{k} {number_text(v)}" for k, v in fit.parameters.items())
        return fit.label, *(number_text(v, 1) for v in (fit.aic, fit.bic, fit.behind)), parameters

    rows = tuple(Row(cells(fit), fit.family == chosen.family) for fit in fits)
    behind = f"Δ{model.criterion.upper()}"
    return Table(("Family", "AIC", "BIC", behind, "Parameters"), rows, caption, words_from=4)
