"""The total deviation index and the coverage probability, which are each other's inverse."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ccc_widgets.stats.arrays import Floats, frozen
from ccc_widgets.stats.estimate import UNIT_ENDS, Estimate
from ccc_widgets.stats.limits.scales import SCALES, check_scale
from ccc_widgets.stats.limits.spread import Spread, spread_of
from ccc_widgets.stats.options import check_choice, check_level, check_number
from ccc_widgets.stats.paired_result import estimate_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.quantiles import quantile_bounds
from ccc_widgets.stats.subjects import check_true_value, refuse_subjects

TDI_METHODS = ("normal", "lin", "empirical")
COVERAGE_METHODS = ("normal", "empirical")
_ONE_TAILED = 8.0
"""With a bias of this many SDs, differences of the other sign are too rare to count."""
_CURVE_PROPORTIONS = np.concatenate([np.arange(1, 198) / 200, np.arange(990, 1000) / 1000])


def tdi(
    x: ArrayLike,
    y: ArrayLike,
    proportion: float = 0.9,
    *,
    method: str = "normal",
    scale: str = "absolute",
    subject: object = None,
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> Estimate:
    """The size that a `proportion` of the differences stay within, with its upper bound.

    `method` is "normal", the exact quantile of |x - y| for normal differences; "lin", the
    approximation z √MSD (Lin 2000, Stat Med 19:255), which is poor when the bias is large; or
    "empirical". On the "ratio" scale the result is a factor: neither method reads more than that
    many times the other. See `bland_altman` for `scale`, `subject` and `true_value`.

    >>> round(tdi([10, 20, 30, 40, 50], [11, 19, 33, 41, 51]).value, 3)
    2.839
    """
    return estimate_tdi(
        Pairs.of(x, y, subject, copy=False),
        proportion=check_number(proportion, "proportion", 0, 1),
        method=check_choice(method, "method", TDI_METHODS),
        scale=check_scale(scale),
        true_value=check_true_value(true_value),
        confidence_level=check_level(confidence_level),
    )


def estimate_tdi(
    pairs: Pairs,
    *,
    proportion: float = 0.9,
    method: str = "normal",
    scale: str = "absolute",
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> Estimate:
    """The total deviation index of validated pairs."""
    spread = _spread(pairs, method, scale, true_value)
    if method == "empirical":
        sizes = _sorted_sizes(pairs, scale)
        value = float(_empirical_quantiles(sizes, np.array(proportion)))
        bound = max(quantile_bounds(sizes, proportion, 1 - confidence_level)[1], value)
    elif method == "lin":
        value, bound = _lin_tdi(spread, proportion, confidence_level)
    else:
        value, bound = map(float, _normal_tdi(spread, np.array(proportion), confidence_level))
    shown = SCALES[scale].number
    return estimate_of(pairs, shown(value), (None, shown(bound)), confidence_level)


def coverage_probability(
    x: ArrayLike,
    y: ArrayLike,
    tolerance: float,
    *,
    method: str = "normal",
    scale: str = "absolute",
    subject: object = None,
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> Estimate:
    """The proportion of differences within ± `tolerance`, with its lower bound.

    With the "normal" method, the bound reaches p exactly when the bound of `tdi` at p is within
    the tolerance. The "empirical" method counts, and has Clopper and Pearson's bound. On the
    "ratio" scale the tolerance is a factor above 1, such as 1.1.

    >>> round(coverage_probability([10, 20, 30, 40, 50], [11, 19, 33, 41, 51], 3).value, 3)
    0.919
    """
    least = SCALES[check_scale(scale)].number(0)
    return estimate_coverage(
        Pairs.of(x, y, subject, copy=False),
        tolerance=check_number(tolerance, "tolerance", least, math.inf),
        method=check_choice(method, "method", COVERAGE_METHODS),
        scale=scale,
        true_value=check_true_value(true_value),
        confidence_level=check_level(confidence_level),
    )


def estimate_coverage(
    pairs: Pairs,
    *,
    tolerance: float,
    method: str = "normal",
    scale: str = "absolute",
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> Estimate:
    """The coverage probability of validated pairs."""
    spread, noise = _spread(pairs, method, scale, true_value), SCALES[scale].noise(pairs)
    size = math.log(tolerance) if scale == "ratio" else tolerance
    if method == "empirical" or spread.sd <= noise:
        # 1.1 - 1.0 is within a tolerance of 0.1, though not in floating point.
        within = int(np.searchsorted(_sorted_sizes(pairs, scale), size + noise, side="right"))
        value = within / pairs.n
        hits, misses = value * pairs.n_units, (1 - value) * pairs.n_units
        bound = float(special.betaincinv(hits, misses + 1, 1 - confidence_level)) if hits else 0.0
    else:
        bias, sd = abs(spread.mean), spread.sd
        value = float(special.ndtr((size - bias) / sd) - special.ndtr((-size - bias) / sd))
        bound = _proportion_assured(spread, size, value, confidence_level)
    estimate = estimate_of(pairs, value, (bound, None), confidence_level)
    return replace(estimate, landmarks=UNIT_ENDS)


@dataclass(frozen=True, eq=False)
class CoverageCurve:
    """For each of about 200 proportions, the tolerance that covers it."""

    proportions: Floats
    model: Floats
    bound: Floats
    """The model's upper bound, which read the other way is the coverage's lower bound."""
    observed: Floats
    """The data's own quantiles. With subjects, they describe the pairs as they stand."""
    tolerance_title: str


def estimate_coverage_curve(
    pairs: Pairs,
    *,
    scale: str = "absolute",
    true_value: str = "varying",
    confidence_level: float = 0.95,
) -> CoverageCurve:
    """Coverage against tolerance, by the normal model and as observed."""
    chosen, proportions = SCALES[scale], frozen(_CURVE_PROPORTIONS)
    model, bound = _normal_tdi(spread_of(pairs, scale, true_value), proportions, confidence_level)
    observed = _empirical_quantiles(_sorted_sizes(pairs, scale), proportions)
    title = (
        f"Tolerance{' factor' * (scale == 'ratio')} for {chosen.title(pairs.x_name, pairs.y_name)}"
    )
    shown = chosen.shown
    return CoverageCurve(proportions, shown(model), shown(bound), shown(observed), title)


def _spread(pairs: Pairs, method: str, scale: str, true_value: str) -> Spread:
    if method != "normal":
        what = "Lin's approximation" if method == "lin" else "the empirical method"
        refuse_subjects(pairs.subjects, what, "Use the normal method.")
    return spread_of(pairs, scale, true_value)


@dataclass(frozen=True)
class _SortedSizes:
    """A hashable builder, so that the pairs keep one sorted copy for each scale."""

    scale: str

    def __call__(self, pairs: Pairs) -> Floats:
        return np.sort(np.abs(SCALES[self.scale].working(pairs)))


def _sorted_sizes(pairs: Pairs, scale: str) -> Floats:
    return pairs.shared(_SortedSizes(scale))


def _empirical_quantiles(ordered: Floats, proportions: Floats) -> Floats:
    # Without the nudge, 0.55 × 100 = 55.00000000000001 would select the 56th value.
    ranks = np.ceil(proportions * len(ordered) * (1 - 1e-15)).astype(np.intp)
    return ordered[ranks - 1]


def _folded_quantile(bias: float, sd: float, proportions: Floats) -> Floats:
    if bias >= _ONE_TAILED * sd:
        return np.asarray(np.maximum(bias + sd * special.ndtri(proportions), 0))
    return np.asarray(sd * np.sqrt(special.chndtrix(proportions, 1, (bias / sd) ** 2)))


def _normal_tdi(
    spread: Spread, proportions: Floats, confidence_level: float
) -> tuple[Floats, Floats]:
    """The index, and a bound that joins the bias's and the SD's by MOVER on the log scale."""
    bias, sd = abs(spread.mean), spread.sd
    value = _folded_quantile(bias, sd, proportions)
    if sd == 0:
        return value, value
    most_bias = bias + float(special.stdtrit(spread.df, confidence_level)) * spread.mean_error
    with np.errstate(divide="ignore", invalid="ignore"):
        by_bias = np.log(_folded_quantile(most_bias, sd, proportions) / value)
        # Below the median, a smaller SD can be the one that raises the quantile.
        by_sd = np.maximum(
            *(
                np.log(_folded_quantile(bias, bound, proportions) / value)
                for bound in spread.sd_bounds(1 - confidence_level)
            )
        )
        return value, value * np.exp(np.hypot(by_bias, by_sd))


def _lin_tdi(spread: Spread, proportion: float, confidence_level: float) -> tuple[float, float]:
    n = spread.df + 1
    msd = spread.sd**2 + spread.mean**2 * n / (n - 1)
    value = float(special.ndtri((1 + proportion) / 2)) * math.sqrt(msd)
    error = math.sqrt((1 - (spread.mean**2 / msd) ** 2) / (2 * (n - 2))) if msd else 0.0
    return value, value * math.exp(float(special.ndtri(confidence_level)) * error)


def _proportion_assured(spread: Spread, size: float, most: float, confidence_level: float) -> float:
    """The largest proportion whose index is bounded by `size`, by bisection."""
    least = 0.0
    for _ in range(40):
        middle = (least + most) / 2
        if _normal_tdi(spread, np.array(middle), confidence_level)[1] <= size:
            least = middle
        else:
            most = middle
    return least
