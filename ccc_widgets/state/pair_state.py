"""Everything that the explorer shows and that its controls set, with no screen."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from ccc_widgets.state.appearance import Appearance
from ccc_widgets.state.backlog import Backlog
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_data import PairData
from ccc_widgets.state.traits import (
    Checked,
    Choice,
    Number,
    check_keywords,
    check_seed,
    check_switch,
)
from ccc_widgets.stats.concordance import STANDARD_DELTAS, Concordance, estimate_concordance
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import MISSING, Estimate
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA, estimate_king

Frame = tuple[float, float, float, float]
"""The left, right, bottom and top of a plot, in the data's units."""

MODES = ("click", "brush", "zoom", "what_if")
ZOOMABLE = ("concordance", "bland_altman")


def _check_zoom(value: Any, name: str) -> Mapping[str, Frame]:
    try:
        frames = {plot: tuple(map(float, frame)) for plot, frame in value.items()}
        if all(
            plot in ZOOMABLE and 0 < right - left < math.inf and 0 < top - bottom < math.inf
            for plot, (left, right, bottom, top) in frames.items()
        ):
            return MappingProxyType(frames)  # type: ignore[arg-type]
    except (AttributeError, TypeError, ValueError):
        pass
    raise DataError(
        f"{name} must map {' or '.join(map(repr, ZOOMABLE))} to (left, right, bottom, top); "
        f"got {value!r}."
    )


class PairState(PairData, Appearance):
    """Paired measurements with the options of their analysis."""

    delta = Number(1.0, MIN_DELTA, MAX_DELTA, "The power δ of King's coefficient.")
    confidence_level = Number(0.95, 0.5, 0.9999, "The level of every confidence interval.")
    show_bland_altman = Checked(True, check_switch, "Whether the Bland-Altman plot is shown.")
    show_mcd = Checked(False, check_switch, "Whether the MCD coefficient and outliers are shown.")
    seed = Checked(0, check_seed, "The seed of every bootstrap.")
    mode = Choice("click", MODES, "What the mouse does on the plots.")
    zoom = Checked[Mapping[str, Frame]](
        MappingProxyType({}), _check_zoom, "(left, right, bottom, top) of each zoomed plot."
    )

    def __init__(self, x: Any, y: Any, *, data: Any = None, **traits: Any) -> None:
        check_keywords(type(self), traits)
        self.backlog = Backlog()
        # Data and options are checked before a widget opens its connection to the browser.
        self.set_data(x, y, data=data)
        for name, value in traits.items():
            setattr(self, name, value)
        super().__init__()

    @property
    def result(self) -> Concordance:
        """The concordance of the pairs that are not excluded, at δ = 1, 1.5, 2 and `delta`."""
        return self.concordance(self.included)

    def concordance(self, cache: Cache) -> Concordance:
        """The concordance of some of the pairs, under the present options."""
        rest = cache.get(estimate_concordance, deltas=(), confidence_level=self.confidence_level)
        return rest.with_king({d: self._king(cache, d) for d in (*STANDARD_DELTAS, self.delta)})

    def mcd_options(self) -> dict[str, Any]:
        return {"confidence_level": self.confidence_level, "seed": self.seed}

    def _king(self, cache: Cache, delta: float) -> Estimate:
        try:
            return cache.get(estimate_king, delta=delta, confidence_level=self.confidence_level)
        except NotEstimable:  # The rest of the result carries the reason.
            return MISSING

    def _cleared(self) -> dict[str, object]:
        return {**super()._cleared(), "zoom": {}}
