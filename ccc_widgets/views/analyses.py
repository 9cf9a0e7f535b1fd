"""Each analysis of some pairs under the state's present options. Every view gets them here."""

from contextlib import suppress

from ccc_widgets.state.backlog import QUICK_PAIRS
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.bland_altman import BlandAltman, estimate_bland_altman
from ccc_widgets.stats.columns import Column
from ccc_widgets.stats.copula.model import estimate_copula_model
from ccc_widgets.stats.copula.result import CopulaModel
from ccc_widgets.stats.digits import number_text, percent_text
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.icc import icc
from ccc_widgets.stats.line import LineFit, estimate_line
from ccc_widgets.stats.mcd import estimate_mcd
from ccc_widgets.stats.overall import overall_ccc
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.replicates import Replicates, estimate_replicates
from ccc_widgets.stats.result import Entry
from ccc_widgets.stats.tdi import estimate_coverage, estimate_tdi
from ccc_widgets.stats.verdict import Verdict, estimate_verdict

_LIMITS = ("scale", "limits", "interval", "against", "true_value")


def agreement(state: PairState, cache: Cache) -> BlandAltman:
    return cache.get(estimate_bland_altman, **state.options(*_LIMITS))


def verdict(state: PairState, cache: Cache) -> Verdict | None:
    """None until acceptance limits are set."""
    if state.acceptance is None:
        return None
    return cache.get(estimate_verdict, **state.options("acceptance", *_LIMITS))


def fitted_line(state: PairState, cache: Cache) -> LineFit:
    method = state.line_method
    options = state.options("error_ratio") if "deming" in method else state.options()
    if method == "ols":
        return cache.get(estimate_line, method=method, **options)
    line = state.backlog.result(cache, estimate_line, method=method, **options)
    if line.pending:
        state.backlog.wait_for(lambda: line.slope.interval, line.n > QUICK_PAIRS)
    return line


def line_entries(state: PairState, cache: Cache) -> list[Entry]:
    line = fitted_line(state, cache)
    return line.entries() + line.bias_entries(state.decision_levels)


def mcd(state: PairState, cache: Cache) -> Estimate:
    return state.backlog.result(cache, estimate_mcd, **state.options("seed"))


def copula_model(state: PairState, cache: Cache) -> CopulaModel:
    options = state.options("criterion", "marginal_x", "marginal_y", "copula", "proportion")
    return state.backlog.result(cache, estimate_copula_model, quick=5000, **options)


def replicates(state: PairState, cache: Cache) -> Replicates:
    return cache.get(estimate_replicates, **state.options("scale", "true_value"))


def tolerance_of(state: PairState) -> float | None:
    """The tolerance that was set or, failing that, the acceptance limit on the same scale."""
    tolerance = state.tolerance or state.acceptable_on_scale
    if tolerance and state.scale == "ratio" and tolerance <= 1:
        raise NotEstimable(
            f"On the ratio scale the tolerance is a factor such as 1.1, but it is {tolerance:g}."
        )
    return tolerance


def total_deviation(state: PairState, cache: Cache) -> Estimate:
    options = state.options("proportion", "scale", "true_value")
    return cache.get(estimate_tdi, method=state.tdi_method, **options)


def coverage_entries(state: PairState, cache: Cache) -> list[Entry]:
    entries = [
        Entry("tdi", f"TDI({percent_text(state.proportion)})", total_deviation(state, cache))
    ]
    if tolerance := tolerance_of(state):
        method = "empirical" if state.tdi_method == "empirical" else "normal"
        options = state.options("scale", "true_value")
        coverage = cache.get(estimate_coverage, tolerance=tolerance, method=method, **options)
        entries.append(
            Entry("coverage", f"Coverage {within(state, f'{tolerance:.10g}')}", coverage)
        )
    return entries


def within(state: PairState, size: str | float) -> str:
    """A tolerance in words, on the present scale."""
    text = size if isinstance(size, str) else number_text(size)
    forms = {"absolute": "within ±{}", "percent": "within ±{}%", "ratio": "within a factor of {}"}
    return forms[state.scale].format(text)


def method_entries(state: PairState, cache: Cache) -> list[Entry]:
    """The coefficients that take all the methods together."""
    return cache.get(_across_methods, others=state.dataset.others, **state.options())


def _across_methods(
    pairs: Pairs, *, others: tuple[Column, ...], confidence_level: float
) -> list[Entry]:
    columns = [pairs.x, pairs.y, *(column.values[pairs.rows] for column in others)]
    subject = pairs.subjects and pairs.subjects.codes
    entries = []
    if others:
        overall = overall_ccc(columns, subject=subject, confidence_level=confidence_level)
        entries.append(Entry("overall_ccc", "Overall CCC", overall))
    # With subjects the ICC does not apply, which is an error only if nothing else can be given.
    with suppress(*[NotEstimable] * len(entries)):
        for kind, label in (("agreement", "absolute agreement"), ("consistency", "consistency")):
            value = icc(columns, kind=kind, subject=subject, confidence_level=confidence_level)
            entries.append(Entry(f"icc_{kind}", f"ICC, {label}", value))
    return entries
