"""Everything that the explorer shows and that its controls set, with no screen."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from traitlets import observe

from ccc_widgets.scene import Frame
from ccc_widgets.state.appearance import Appearance
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.comparison import ComparisonOptions
from ccc_widgets.state.copula import CopulaOptions
from ccc_widgets.state.pair_data import PairData
from ccc_widgets.state.traits import (
    Checked,
    Choice,
    Number,
    check_switch,
    check_texts,
)
from ccc_widgets.stats.concordance import STANDARD_DELTAS, Concordance, estimate_concordance
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import MISSING, Estimate
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA, estimate_king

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


class PairState(PairData, ComparisonOptions, CopulaOptions, Appearance):
    """Paired measurements with the options of their analysis."""

    delta = Number(1.0, MIN_DELTA, MAX_DELTA, "The power δ of King's coefficient.")
    show_bland_altman = Checked(True, check_switch, "Whether the Bland-Altman plot is shown.")
    show_mcd = Checked(False, check_switch, "Whether the MCD coefficient and outliers are shown.")
    data_notes = Checked[tuple[str, ...]](
        (), check_texts, "What a report should say about the data, such as where they came from."
    )
    mode = Choice("click", MODES, "What the mouse does on the plots.")
    zoom = Checked[Mapping[str, Frame]](
        MappingProxyType({}), _check_zoom, "(left, right, bottom, top) of each zoomed plot."
    )

    def __init__(
        self,
        x: Any,
        y: Any,
        *,
        data: Any = None,
        subject: Any = None,
        others: Any = (),
        **traits: Any,
    ) -> None:
        self.set_data(x, y, data=data, subject=subject, others=others)
        super().__init__(**traits)

    @property
    def result(self) -> Concordance:
        """The concordance of the pairs that are not excluded, at δ = 1, 1.5, 2 and `delta`."""
        return self.concordance(self.included)

    def concordance(self, cache: Cache) -> Concordance:
        """The concordance of some of the pairs, under the present options."""
        rest = cache.get(estimate_concordance, deltas=(), confidence_level=self.confidence_level)
        return rest.with_king({d: self._king(cache, d) for d in (*STANDARD_DELTAS, self.delta)})

    @observe("scale", "against")
    def _forget_zoom(self, _: object) -> None:
        self.zoom = {plot: frame for plot, frame in self.zoom.items() if plot != "bland_altman"}

    def _king(self, cache: Cache, delta: float) -> Estimate:
        try:
            return cache.get(estimate_king, delta=delta, confidence_level=self.confidence_level)
        except NotEstimable:  # The rest of the result carries the reason.
            return MISSING

    def _cleared(self) -> dict[str, object]:
        return {**super()._cleared(), "zoom": {}, "data_notes": ()}
