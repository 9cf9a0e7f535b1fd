"""A methods paragraph for the analysis as it is set, with its references."""

import math
from collections.abc import Callable
from contextlib import suppress

from ccc_widgets.scene import Block, Sentence
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.checks.assumptions import estimate_assumptions
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.mcd import RESAMPLES
from ccc_widgets.views import analyses

REFERENCES = {
    "Aravind and Nawarathna 2017": "J Med Stat Inform 5:3.",
    "Barnhart, Haber and Song 2002": "Biometrics 58:1020-1027.",
    "Bland and Altman 1986": "Lancet 1(8476):307-310.",
    "Bland and Altman 1999": "Stat Methods Med Res 8:135-160.",
    "Bland and Altman 2007": "J Biopharm Stat 17:571-582.",
    "King and Chinchilli 2001": "Stat Med 20:2131-2147.",
    "Lin 1989": "Biometrics 45:255-268.",
    "Lin 2000": "Stat Med 19:255-270.",
    "Linnet 1993": "Clin Chem 39:424-432.",
    "McBride 2005": "NIWA Client Report HAM2005-062.",
    "McGraw and Wong 1996": "Psychol Methods 1:30-46.",
    "Passing and Bablok 1983": "J Clin Chem Clin Biochem 21:709-720.",
    "Rousseeuw and Van Driessen 1999": "Technometrics 41:212-223.",
}

_SCALES = {
    "absolute": "as {x} minus {y}",
    "percent": "as {x} minus {y}, in percent of the pair's mean",
    "ratio": "as the ratio of {x} to {y}, analysed on logarithms",
}
_INTERVALS = {
    "exact": "exact intervals from the noncentral t distribution",
    "approximate": "approximate intervals (Bland and Altman 1999)",
    "mover": "intervals by the method of variance estimates recovery",
}
_LINES = {
    "ols": "least squares",
    "deming": "Deming regression with jackknife intervals (Linnet 1993)",
    "weighted_deming": "weighted Deming regression with jackknife intervals (Linnet 1993)",
    "passing_bablok": "Passing-Bablok regression (Passing and Bablok 1983)",
}
_TDI = {
    "normal": "as the quantile of normal differences",
    "lin": "by Lin's approximation",
    "empirical": "as the empirical quantile",
}
_ICC = (
    "The intraclass correlation is for single readings in a two-way model with the methods as "
    "fixed (McGraw and Wong 1996)."
)
_OVERALL = "The overall coefficient is that of Barnhart, Haber and Song 2002."
_MCD = (
    "The robust coefficient is Lin's formula on the reweighted minimum covariance determinant "
    "estimate (Rousseeuw and Van Driessen 1999; subset fraction 0.75), with a percentile "
    f"interval from {RESAMPLES} resamples."
)
_COPULA = (
    "The copula model (Aravind and Nawarathna 2017) was fitted by maximum likelihood in two "
    "stages; families that were not fixed in advance were chosen by {}."
)


def with_references(paragraph: str) -> list[Block]:
    """A paragraph, then each work that it cites."""
    cited = (
        Sentence(f"{who}. {where}", "quiet")
        for who, where in REFERENCES.items()
        if who in paragraph
    )
    return [Sentence(paragraph), *cited]


def methods(state: PairState) -> list[Block]:
    """An analysis that does not apply to the data is not described."""
    ratio = f", with an error variance ratio (x over y) of {state.error_ratio:g}"
    intervals = (
        "were formed on the atanh scale, Lin's from its asymptotic variance and King's by the "
        "jackknife"
        if state.subject is None
        else "come from a jackknife over the subjects"
    )
    described: dict[Callable[[PairState, Cache], object], str] = {
        analyses.agreement: _limits(state),
        _checks: "Trends in the bias and the spread were tested by regression on the level, "
        "with jackknife standard errors.",
        analyses.verdict: "Agreement was judged acceptable only if the outer confidence bounds of "
        f"both limits lay within the acceptance limits ({state.acceptance}) over the measured "
        "range.",
        analyses.fitted_line: f"The line was fitted by {_LINES[state.line_method]}"
        f"{ratio * ('deming' in state.line_method)}.",
        analyses.total_deviation: "The total deviation index (Lin 2000) was estimated "
        f"{_TDI[state.tdi_method]}.",
        analyses.method_entries: " ".join(
            [_ICC] * (state.subject is None) + [_OVERALL] * bool(state.dataset.others)
        ),
    }
    if state.show_mcd:
        described[analyses.mcd] = _MCD
    if state.report_copula:
        described[analyses.copula_model] = _COPULA.format(state.criterion.upper())
    sentences = [
        "Agreement was measured by Lin's concordance correlation coefficient (Lin 1989), graded on "
        "McBride's scale (McBride 2005), and by the difference-only form of its generalisation to "
        f"the power δ (King and Chinchilli 2001). Their intervals {intervals}.",
        f"Differences were taken {_SCALES[state.scale].format(x=state.x_label, y=state.y_label)}.",
    ]
    for analysis, sentence in described.items():
        with suppress(DataError, NotEstimable):
            sentences += [sentence] * (analysis(state, state.included) is not None)
    level = percent_text(state.confidence_level)
    sentences.append(f"Pairs with a missing value were dropped. The confidence level is {level}.")
    return with_references(" ".join(sentences))


def _checks(state: PairState, cache: Cache) -> object:
    found = cache.get(estimate_assumptions, scale=state.scale, against=state.against)
    return None if math.isnan(found.proportional_bias.p_value) else found


def _limits(state: PairState) -> str:
    opening = "The 95% limits of agreement (Bland and Altman 1986)"
    if state.limits == "percentile":
        return f"{opening} are the 2.5th and 97.5th percentiles, with intervals from ranks."
    if state.limits == "regression":
        level = "the pair's mean" if state.against == "mean" else state.x_label
        return f"{opening} regress bias and spread on {level} (Bland and Altman 1999)."
    if state.subject is None:
        return f"{opening} are the bias ± 1.96 SD, with {_INTERVALS[state.interval]}."
    interval = _INTERVALS["mover" if state.interval == "exact" else state.interval]
    return (
        f"{opening} allow for several pairs per subject with a {state.true_value} true value "
        f"(Bland and Altman 2007), and have {interval}."
    )
