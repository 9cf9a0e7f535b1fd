"""Bland-Altman analysis: the bias and the limits of agreement."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.digits import number_text
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.stats.limits import models
from ccc_widgets.stats.limits.models import INTERVALS, Curve, Curves
from ccc_widgets.stats.limits.scales import (
    AXES,
    SCALES,
    level_title,
    levels_of,
    levels_vary,
)
from ccc_widgets.stats.limits.spread import spread_of
from ccc_widgets.stats.options import check_choice, check_level
from ccc_widgets.stats.paired_result import PairedResult, about, estimate_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry
from ccc_widgets.stats.subjects import TRUE_VALUES, refuse_subjects

LIMITS = ("normal", "regression", "percentile")
_CHOICES = {
    "scale": tuple(SCALES),
    "limits": LIMITS,
    "interval": INTERVALS,
    "against": AXES,
    "true_value": TRUE_VALUES,
}


@dataclass(frozen=True, repr=False, kw_only=True)
class BlandAltman(PairedResult):
    """The bias and the 95% limits of agreement of the differences x - y, or the ratios x / y.

    For regression limits, `bias`, `lower`, `upper` and `sd` hold at the average level.
    """

    bias: Estimate
    lower: Estimate
    upper: Estimate
    sd: float
    """Standard deviation of the differences, over n - 1; for ratios, of their natural logs."""
    scale: str
    limits: str
    against: str
    equations: tuple[Entry, ...] = ()
    """For regression limits, the intercepts and slopes of the bias and of the SD."""
    _model: models.Model

    @property
    def title(self) -> str:
        return f"Bland-Altman analysis of {self.difference_title}"

    @property
    def difference_title(self) -> str:
        """The title of the vertical axis."""
        return SCALES[self.scale].title(self.x_name, self.y_name)

    @property
    def level_title(self) -> str:
        """The title of the horizontal axis."""
        return level_title(self.x_name, self.y_name, self.against)

    @property
    def no_difference(self) -> float:
        """The height at which the methods are equal: 0, or 1 for ratios."""
        return SCALES[self.scale].number(0)

    def curves(self, levels: Floats) -> Curves:
        """The bias and both limits at these levels, each with its confidence band."""
        shown = SCALES[self.scale].shown
        return Curves(*(Curve(*map(shown, curve)) for curve in self._model.at(levels)))

    def entries(self) -> list[Entry]:
        ratio = self.scale == "ratio"
        kind = "median" if self.limits == "percentile" else "geometric mean"
        bias = f"Bias ({kind} ratio)" if ratio else "Bias (median)" if kind == "median" else "Bias"
        return [
            Entry("bias", bias, self.bias),
            Entry("lower_limit", "Lower 95% limit of agreement", self.lower),
            Entry("upper_limit", "Upper 95% limit of agreement", self.upper),
            Entry("sd", f"SD of the {'log ratios' if ratio else 'differences'}", self.sd),
            *self.equations,
        ]


def bland_altman(
    x: ArrayLike,
    y: ArrayLike,
    *,
    scale: str = "absolute",
    limits: str = "normal",
    interval: str = "exact",
    against: str = "mean",
    subject: object = None,
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> BlandAltman:
    """The bias and the limits of agreement, between which 95% of the differences x - y fall.

    - `scale`: "absolute", "percent" of the pair's mean, or "ratio" x / y (computed on logs).
    - `limits`: "normal", the bias ± 1.959964 SD (Bland and Altman 1986, Lancet 1:307);
      "regression", with a bias and an SD that change with the level; or "percentile".
    - `interval`, for normal limits: "exact" (noncentral t), "approximate" (Bland and Altman
      1999) or "mover". With subjects there is no exact interval, and MOVER takes its place.
    - `against`: the level is the pair's "mean", or the "reference" x.
    - `subject`: a label for each row. The `true_value` is "varying" from one of a subject's
      pairs to the next, or "constant", so that the readings are replicates.

    Raises `NotEstimable`, naming the rows, if a pair has no percentage or ratio.

    >>> result = bland_altman([10, 20, 30, 40, 50], [11, 19, 33, 41, 51])
    >>> f"{result.bias:.3f}, {result.lower:.3f} to {result.upper:.3f}"
    '-1.000, -3.772 to 1.772'
    """
    options = check_options(
        scale=scale,
        limits=limits,
        interval=interval,
        against=against,
        true_value=true_value,
        confidence_level=confidence_level,
    )
    return estimate_bland_altman(Pairs.of(x, y, subject, copy=False), **options)


def check_options(**options: object) -> dict[str, Any]:
    """Validate any of the options of `estimate_bland_altman`."""
    for name in options:
        check_choice(name, "each option", [*_CHOICES, "confidence_level"])
    return {
        name: check_choice(value, name, _CHOICES[name]) if name in _CHOICES else check_level(value)
        for name, value in options.items()
    }


def estimate_bland_altman(
    pairs: Pairs,
    *,
    scale: str = "absolute",
    limits: str = "normal",
    interval: str = "exact",
    against: str = "mean",
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> BlandAltman:
    """The Bland-Altman analysis of validated pairs."""
    chosen, spread = SCALES[scale], spread_of(pairs, scale, true_value)
    sd, centre = spread.sd, 0.0
    model: models.Model
    notes: tuple[str, ...] = ()
    equations: tuple[Entry, ...] = ()
    if limits == "regression":
        model, notes = _sloped(pairs, scale, against, true_value, confidence_level)
        sd, centre = model.sd.height, model.sd.centre
        equations = _equations(pairs, model, scale, confidence_level)
    elif limits == "percentile":
        refuse_subjects(pairs.subjects, "the percentile method", "Use normal limits.")
        model = models.percentile_limits(chosen.working(pairs), confidence_level)
        if math.isinf(model.rows[1][1]):
            notes = ("There are too few pairs for an outer confidence bound on a percentile.",)
    else:
        if pairs.subjects:
            interval = "mover" if interval == "exact" else interval
            notes = (f"The limits allow for the subjects, each with a {true_value} true value.",)
        model = models.normal_limits(spread, interval, confidence_level)

    def as_estimate(curve: Curve) -> Estimate:
        value, low, high = (chosen.number(heights[0]) for heights in curve)
        return estimate_of(pairs, value, (low, high), confidence_level)

    bias, lower, upper = map(as_estimate, model.at(np.array([centre])))
    return BlandAltman(
        bias=bias,
        lower=lower,
        upper=upper,
        sd=sd,
        scale=scale,
        limits=limits,
        against=against,
        equations=equations,
        _model=model,
        **about(pairs, confidence_level, notes),
    )


def _sloped(
    pairs: Pairs, scale: str, against: str, true_value: str, confidence_level: float
) -> tuple[models.Sloped, tuple[str, ...]]:
    levels = levels_of(pairs, against)
    if not levels_vary(levels):
        raise NotEstimable("Regression limits need pairs at different levels. Use normal limits.")
    model = models.regression_limits(
        SCALES[scale].working(pairs), levels, pairs.subjects, confidence_level
    )
    notes = [f"The values hold at the average level, {number_text(model.sd.centre)}."]
    if model.sd.at(np.array([levels.min(), levels.max()])).min() < -SCALES[scale].noise(pairs):
        notes.append(
            "The fitted SD falls to zero within the range of the data, where the limits are too "
            "narrow. Try another scale."
        )
    if pairs.subjects and true_value == "constant":
        notes.append("Regression limits take the readings as paired, whatever the true value does.")
    return model, tuple(notes)


def _equations(
    pairs: Pairs, model: models.Sloped, scale: str, confidence_level: float
) -> tuple[Entry, ...]:
    entries = []
    suffix = " (log ratio)" if scale == "ratio" else ""
    for name, line in (("Bias", model.bias), ("SD", model.sd)):
        for part, value, ends in (
            ("intercept", line.intercept, line.interval_at(0)),
            ("slope", line.slope, line.slope_interval()),
        ):
            estimate = estimate_of(pairs, value, ends, confidence_level)
            entries.append(
                Entry(f"{name.lower()}_{part}", f"{name} line: {part}{suffix}", estimate)
            )
    return tuple(entries)
