"""The scales on which a difference is expressed, and the level it is plotted against."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Flags, Floats, frozen
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.moments import ROUNDING
from ccc_widgets.stats.options import check_choice
from ccc_widgets.stats.pairs import Pairs

AXES = ("mean", "reference")


@dataclass(frozen=True)
class Scale:
    """Statistics are computed on working values, which for ratios are logarithms."""

    name: str
    _title: str
    _working: Callable[[Pairs], Floats]
    takes: Callable[[Pairs], Flags] | None = None
    """Which pairs have a difference on this scale, if not all do."""

    def working(self, pairs: Pairs) -> Floats:
        """Each pair's working difference."""
        return pairs.shared(self._working)

    def shown(self, working: Floats) -> Floats:
        """Working values as a reader sees them."""
        with np.errstate(over="ignore"):
            return np.exp(working) if self.name == "ratio" else working

    def number(self, working: float) -> float:
        """The same for one value."""
        return float(self.shown(np.asarray(working)))

    def title(self, x_name: str, y_name: str) -> str:
        return self._title.format(x=x_name, y=y_name)

    def noise(self, pairs: Pairs) -> float:
        """The scatter of working differences that rounding alone can cause."""
        if self.name == "absolute":
            m = pairs.moments
            return ROUNDING * (abs(m.mean_x) + abs(m.mean_y) + m.sd_x + m.sd_y)
        return ROUNDING * (200 if self.name == "percent" else 2)


def _absolute(pairs: Pairs) -> Floats:
    return pairs.differences


def _has_mean(pairs: Pairs) -> Flags:
    return np.abs(pairs.means) > ROUNDING * np.abs(pairs.x)


def _is_positive(pairs: Pairs) -> Flags:
    return (pairs.x > 0) & (pairs.y > 0)


def _percent(pairs: Pairs) -> Floats:
    zero = ~_has_mean(pairs)
    if zero.any():
        raise NotEstimable(
            f"The percent scale divides by the mean of {pairs.x_name} and {pairs.y_name}, which "
            f"is zero in {pairs.name_rows(zero)}. Use the absolute scale."
        )
    return frozen(100 * pairs.differences / pairs.means)


def _log_ratio(pairs: Pairs) -> Floats:
    pairs.require_positive("The ratio scale", "Use the absolute scale.")
    # Dividing by the smaller value keeps the digits of ratios near 1 and near 0 alike.
    size = np.log1p(np.abs(pairs.differences) / np.minimum(pairs.x, pairs.y))
    return frozen(np.copysign(size, pairs.differences))


SCALES = {
    "absolute": Scale("absolute", "{x} − {y}", _absolute),
    "percent": Scale("percent", "{x} − {y}, % of their mean", _percent, _has_mean),
    "ratio": Scale("ratio", "{x} / {y}", _log_ratio, _is_positive),
}


def levels_of(pairs: Pairs, against: str) -> Floats:
    """Each pair's place on the horizontal axis."""
    return pairs.x if against == "reference" else pairs.means


def level_title(x_name: str, y_name: str, against: str) -> str:
    return x_name if against == "reference" else f"Mean of {x_name} and {y_name}"


def levels_vary(levels: Floats) -> bool:
    """Whether the levels differ by more than rounding."""
    low, high = levels.min(), levels.max()
    return bool(high - low > ROUNDING * max(abs(low), abs(high)))


def plotted_points(
    pairs: Pairs, *, scale: str = "absolute", against: str = "mean"
) -> tuple[Floats, Floats]:
    """Each pair's place on a Bland-Altman plot. Its height is NaN if the scale cannot take it."""
    chosen = SCALES[scale]
    taken = None if chosen.takes is None else chosen.takes(pairs)
    if taken is None or (taken.all() and pairs.n):
        return levels_of(pairs, against), frozen(chosen.shown(chosen.working(pairs)))
    heights = np.full(pairs.n, np.nan)
    if taken.any():
        heights[taken] = chosen.shown(chosen.working(pairs.subset(taken)))
    return levels_of(pairs, against), heights


def check_scale(scale: object) -> str:
    return check_choice(scale, "scale", SCALES)
