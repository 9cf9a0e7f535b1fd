"""What several pairs per subject add: each method's repeatability, and a CCC that models them."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.bland_altman import check_options
from ccc_widgets.stats.components import OneWay, component_ccc
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import MISSING, Estimate
from ccc_widgets.stats.limits.models import Z
from ccc_widgets.stats.limits.scales import SCALES
from ccc_widgets.stats.limits.spread import readings_on
from ccc_widgets.stats.lin import ALL_EQUAL, MCBRIDE_STEPS, atanh_interval, coefficient
from ccc_widgets.stats.moments import mean_product
from ccc_widgets.stats.paired_result import PairedResult, about, estimate_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import t_multiplier, variance_factors
from ccc_widgets.stats.result import Entry
from ccc_widgets.stats.subjects import Subjects


@dataclass(frozen=True, repr=False, kw_only=True)
class Replicates(PairedResult):
    """Agreement of each method with itself, and with the other."""

    ccc: Estimate
    """From variance components, on the readings as given."""
    within_sd_x: Estimate
    within_sd_y: Estimate
    """The SD of a method's own error; for ratios, on natural logs."""
    repeatability_x: Estimate
    repeatability_y: Estimate
    """95% of repeated readings of one true value are this close; for ratios, a factor."""
    scale: str
    true_value: str

    @property
    def title(self) -> str:
        return f"Replicates of {self.x_name} and {self.y_name}, {self.true_value} true value"

    def entries(self) -> list[Entry]:
        sd_unit, unit = {"percent": (", %", ", %"), "ratio": (", logs", ", as a factor")}.get(
            self.scale, ("", "")
        )
        x, y = self.x_name, self.y_name
        return [
            Entry("ccc", "CCC from variance components", self.ccc),
            Entry("repeatability_x", f"Repeatability of {x}{unit}", self.repeatability_x),
            Entry("repeatability_y", f"Repeatability of {y}{unit}", self.repeatability_y),
            Entry("within_sd_x", f"Error SD of {x}{sd_unit}", self.within_sd_x),
            Entry("within_sd_y", f"Error SD of {y}{sd_unit}", self.within_sd_y),
        ]


def replicate_agreement(
    x: ArrayLike,
    y: ArrayLike,
    *,
    subject: object,
    true_value: str = "varying",
    scale: str = "absolute",
    confidence_level: float = 0.95,
) -> Replicates:
    """Each method's repeatability (1.96 √2 times its error SD) and the CCC of single readings.

    With a "constant" `true_value`, all variation within a subject is error. With a "varying"
    one, the part that both methods share is taken to be real change, and the rest is error.

    >>> x, y = [10, 12, 20, 22, 30, 32], [11, 12, 19, 22, 33, 31]
    >>> result = replicate_agreement(x, y, subject=list("aabbcc"), true_value="constant")
    >>> round(result.repeatability_x.value, 2)
    3.92
    """
    options = check_options(true_value=true_value, scale=scale, confidence_level=confidence_level)
    return estimate_replicates(Pairs.of(x, y, subject), **options)


def estimate_replicates(
    pairs: Pairs,
    *,
    true_value: str = "varying",
    scale: str = "absolute",
    confidence_level: float = 0.95,
) -> Replicates:
    """The replicate analysis of validated pairs."""
    subjects = pairs.subjects
    if subjects is None or subjects.within_df == 0:
        raise NotEstimable("Repeatability needs a subject with at least two pairs.")
    SCALES[scale].working(pairs)  # Refuses values that the scale cannot take.
    ccc, notes = MISSING, []
    try:
        ccc = _ccc(pairs, subjects, true_value, confidence_level)
    except NotEstimable as reason:
        notes.append(f"There is no CCC. {reason}")

    x, y = map(subjects.deviations, readings_on(pairs, subjects, scale))
    sds, repeatabilities = [], []
    for name, own, other in ((pairs.x_name, x, y), (pairs.y_name, y, x)):
        error = own if true_value == "constant" else own - other
        variances = _within_covariance(own, error, subjects.within_df, confidence_level)
        if variances[0] < 0:
            notes.append(f"The error of {name} is too small to tell from the real changes.")
        sd = [math.sqrt(max(variance, 0)) for variance in variances]
        apart = [SCALES[scale].number(Z * math.sqrt(2) * value) for value in sd]
        sds.append(estimate_of(pairs, sd[0], (sd[1], sd[2]), confidence_level))
        repeatabilities.append(estimate_of(pairs, apart[0], (apart[1], apart[2]), confidence_level))
    return Replicates(
        ccc=ccc,
        within_sd_x=sds[0],
        within_sd_y=sds[1],
        repeatability_x=repeatabilities[0],
        repeatability_y=repeatabilities[1],
        scale=scale,
        true_value=true_value,
        **about(pairs, confidence_level, tuple(notes)),
    )


def _ccc(pairs: Pairs, subjects: Subjects, true_value: str, confidence_level: float) -> Estimate:
    subjects.require_several()
    m = pairs.moments
    size = math.sqrt(m.var_x + m.var_y + m.mean_d**2)
    if size == 0:
        raise NotEstimable(ALL_EQUAL)
    if m.var_x + m.var_y == 0:
        raise NotEstimable("Both methods are constant.")
    sums = ((pairs.x - m.mean_x) + (pairs.y - m.mean_y)) / size
    layouts = OneWay.of(sums, subjects), OneWay.of(pairs.differences / size, subjects)
    value, error = component_ccc(*layouts, true_value)
    margin = t_multiplier(confidence_level, subjects.count - 1) * error
    interval = atanh_interval(value, margin / (1 - value**2) if abs(value) < 1 else 0)
    return coefficient(pairs, value, interval, confidence_level, MCBRIDE_STEPS)


def _within_covariance(
    a: Floats, b: Floats, df: int, confidence_level: float
) -> tuple[float, float, float]:
    """A covariance and its bounds, by MOVER on the two independent variances that it splits into.

    That of a method with the differences is Grubbs's estimate of its error variance. That of a
    method with itself gets the exact chi-square interval.
    """
    per_df = len(a) / df
    covariance = mean_product(a, b) * per_df
    product = math.sqrt(mean_product(a, a)) * math.sqrt(mean_product(b, b)) * per_df
    plus, minus = (product + covariance) / 2, (product - covariance) / 2
    down, up = (factor - 1 for factor in variance_factors((1 - confidence_level) / 2, df))
    below, above = math.hypot(plus * down, minus * up), math.hypot(plus * up, minus * down)
    return covariance, covariance - below, covariance + above
