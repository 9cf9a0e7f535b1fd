"""What a reader must be told about a fitted model."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ccc_widgets.stats.copula.distribution import TOO_HEAVY
from ccc_widgets.stats.digits import number_text, percent_text
from ccc_widgets.stats.estimate import UNIT_ENDS

if TYPE_CHECKING:
    from ccc_widgets.stats.copula.result import CopulaModel

SMALL_SAMPLE = 30


def misfits(model: CopulaModel) -> Iterator[str]:
    """The ways in which the model disagrees with the data."""
    for name, fit, check in (
        (model.x_name, model.marginal_x, model.check_x),
        (model.y_name, model.marginal_y, model.check_y),
    ):
        if check.poor:
            best = ", the best candidate," if fit.behind == 0 else ""
            ties = (
                f" Rounding or a detection limit may be why: {check.largest_tie:.0%} of the values "
                "are the same number."
            ) * (check.largest_tie > check.largest_gap)
            yield (
                f"The {fit.label} marginal{best} fits {name} poorly: its probabilities are off by "
                f"up to {check.largest_gap:.2f} (Anderson-Darling {check.anderson_darling:.1f})."
                f"{ties}"
            )
    if model.check_copula.poor:
        best = ", the best candidate," if model.copula.behind == 0 else ""
        yield (
            f"The {model.copula.label} copula{best} fits poorly: the residuals are not spread as "
            "it predicts (p < 0.01)."
        )
    ccc, sample = model.ccc.value, model.sample_ccc
    # Within these limits, chance alone often parts the two.
    allowed = max(0.1, 1.5 / math.sqrt(model.n))
    if abs(ccc - sample) > math.tanh(allowed) * (1 - ccc * sample):
        texts = [number_text(value, 3, UNIT_ENDS) for value in (ccc, sample)]
        yield f"The model's CCC, {texts[0]}, is far from the sample's, {texts[1]}."
    p = model.proportion
    allowed = max(3 * math.sqrt(p * (1 - p) / model.n), min(p, 1 - p) / 5, 1.5 / model.n)
    if abs(model.within_tdi - p) > allowed:
        yield (
            f"The model's TDI should hold {percent_text(p)} of the differences, but holds "
            f"{model.within_tdi:.1%} of the sample's."
        )


def limitations(model: CopulaModel) -> Iterator[str]:
    """What is missing or less certain, however well the model fits."""
    if math.isnan(model.ccc.value + model.tdi.value):
        yield TOO_HEAVY
    elif math.isnan(model.ccc.low or 0):
        yield "There are no bounds, because the likelihood is flat at its maximum."
    df = model.copula.parameters.get("df")
    if df in (1, math.inf):
        meaning = "the least allowed" if df == 1 else "which makes it the normal copula"
        yield (
            f"Student's copula has {'1 degree' if df == 1 else 'infinite degrees'} of freedom, "
            f"{meaning}. The standard errors treat that as known."
        )
    if model.n < SMALL_SAMPLE:
        yield (
            f"With fewer than {SMALL_SAMPLE} pairs the data can hardly tell the families apart, "
            "and the bounds are rough."
        )
