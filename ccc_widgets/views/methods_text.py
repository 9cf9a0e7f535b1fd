"""A methods paragraph for the analysis as it is set, with its references."""

from ccc_widgets.scene import Block, Sentence
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import percent_text
from ccc_widgets.stats.mcd import RESAMPLES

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


def with_references(paragraph: str) -> list[Block]:
    """A paragraph, then each work that it cites."""
    cited = (
        Sentence(f"{who}. {where}", "quiet")
        for who, where in REFERENCES.items()
        if who in paragraph
    )
    return [Sentence(paragraph), *cited]


def methods(state: PairState) -> list[Block]:
    clustered = state.subject is not None
    sentences = [
        "Agreement was measured by Lin's concordance correlation coefficient (Lin 1989), graded on "
        "McBride's scale (McBride 2005), and by the difference-only form of its generalisation to "
        "the power δ (King and Chinchilli 2001).",
        "Their intervals come from a jackknife over the subjects."
        if clustered
        else "Their intervals were formed on the atanh scale, Lin's from its asymptotic variance "
        "and King's by the jackknife. The intraclass correlation is that of single readings in a "
        "two-way model (McGraw and Wong 1996).",
        f"Differences were taken {_SCALES[state.scale].format(x=state.x_label, y=state.y_label)}.",
        _limits(state),
        f"The line was fitted by {_LINES[state.line_method]}"
        + (
            f", with an error variance ratio (x over y) of {state.error_ratio:g}."
            if "deming" in state.line_method
            else "."
        ),
        f"The total deviation index (Lin 2000) was estimated {_TDI[state.tdi_method]}.",
    ]
    if state.acceptance:
        sentences.append(
            "Agreement was judged acceptable only if the outer confidence bounds of both limits "
            f"lay within the acceptance limits ({state.acceptance}) over the measured range."
        )
    if state.dataset.others:
        sentences.append("The overall coefficient is that of Barnhart, Haber and Song 2002.")
    if state.show_mcd and not clustered:
        sentences.append(
            "The robust coefficient is Lin's formula on the reweighted minimum covariance "
            "determinant estimate (Rousseeuw and Van Driessen 1999; subset fraction 0.75), with "
            f"a percentile interval from {RESAMPLES} resamples."
        )
    if state.report_copula and not clustered:
        sentences.append(
            "The copula model (Aravind and Nawarathna 2017) was fitted by maximum likelihood in "
            "two stages; families that were not fixed in advance were chosen by "
            f"{state.criterion.upper()}."
        )
    level = percent_text(state.confidence_level)
    sentences.append(f"Pairs with a missing value were dropped. The confidence level is {level}.")
    return with_references(" ".join(sentences))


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
