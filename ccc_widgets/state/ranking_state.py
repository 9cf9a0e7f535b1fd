"""An experiment, its candidate fits, and the options of their ranking."""

from collections.abc import Callable, Generator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar
from weakref import WeakSet

import numpy as np
from traitlets import TraitType

from ccc_widgets.state.base import State
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.state.sources import column_from, named_in
from ccc_widgets.state.traits import Checked, Number, check_texts, refusing
from ccc_widgets.stats.columns import Column, as_column
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.king import MAX_DELTA, MIN_DELTA
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.ranking.bootstrap import RankingBootstrap
from ccc_widgets.stats.ranking.fits import Fits
from ccc_widgets.stats.ranking.losses import prepare
from ccc_widgets.stats.ranking.ranking import Ranking, estimate_ranking

_T = TypeVar("_T")
_QUICK_VALUES = 30_000
"""About as many values as are prepared for a new δ in a tenth of a second."""


class _Input(TraitType[Any, Any]):
    """One of the inputs, which are checked together and read from the checked whole."""

    def get(self, obj: Any, cls: object = None) -> Any:
        return obj._shown[self.name]

    def set(self, obj: Any, value: Any) -> None:
        if value is not self.get(obj):
            obj._replace(**{str(self.name): value})


class RankingState(State):
    """Bad input is refused before anything changes."""

    _DATA = ("_fits", "_given", "_shown")

    x = _Input(help="The experiment, as a read-only float64 copy.")
    fits = _Input(help="Each fit's values by name. Assign a mapping, or call add_fit.")
    axis = _Input(help="Each point's place, such as field or time, or None.")
    parameters = _Input(help="Each fit's number of parameters by name, for AIC and BIC.")
    window = _Input(help="(low, high) on the axis, to which the ranking is restricted, or None.")
    delta = Number(2.0, MIN_DELTA, MAX_DELTA, "The power δ of King's coefficient.")
    picked = Checked[tuple[str, ...]]((), check_texts, "The fits to draw. If none is, the leader.")
    data_notes = Checked[tuple[str, ...]]((), check_texts, "What a report says about the data.")

    def __init__(
        self,
        x: Any,
        fits: Any = MappingProxyType({}),
        *,
        data: Any = None,
        axis: Any = None,
        parameters: Any = None,
        window: Any = None,
        **traits: Any,
    ) -> None:
        self._fits: Fits | None = None
        self._given: dict[str, Any] = {"fits": {}, "window": None}
        self._shown: dict[str, Any] = {}
        self._tested: tuple[tuple[object, ...], Ranking] | None = None
        self._prepared: WeakSet[Pairs] = WeakSet()
        self._results: dict[str, tuple[tuple[object, ...], Any]] = {}
        self.set_data(x, fits, data=data, axis=axis, parameters=parameters)
        self.window = window
        super().__init__(**traits)

    def set_data(
        self, x: Any, fits: Any, *, data: Any = None, axis: Any = None, parameters: Any = None
    ) -> None:
        """Replace all the data. With `data`, give names: one each, and a list for `fits`."""
        with self.hold_trait_notifications(), refusing():
            if data is not None and isinstance(fits, list | tuple):
                fits = {name: named_in(data, name, "fits") for name in fits}
            places = None if axis is None else column_from(axis, "axis", data)
            x = column_from(x, "x", data)
            self._replace(x=x, fits=fits, axis=places, parameters=parameters, window=None)
            self.data_notes = ()

    def add_fit(self, name: str, y: Any, *, parameters: int | None = None) -> None:
        """Add a fit, or replace the one of that name. The others are not computed again."""
        name = str(name)
        counts = {**self.parameters, name: parameters}
        self._replace(fits={**self._given["fits"], name: y}, parameters=counts)

    @property
    def checked(self) -> Fits:
        """The fits on their common rows."""
        if self._fits is None:
            raise NotEstimable("There are no fits yet. Call add_fit(name, values).")
        return self._fits

    @property
    def columns(self) -> Mapping[str, Any]:
        """`x`, `fits` and any `axis`, with their names and row labels."""
        return {
            name: self._given[name]
            for name in ("x", "fits", "axis")
            if self._given[name] is not None
        }

    @property
    def whole_axis(self) -> Column:
        """The axis, or else the row positions."""
        axis: Column = self._given["axis"] or self.remember("rows", (len(self.x),), _positions)
        return axis

    @property
    def simulated(self) -> bool:
        return bool(self._given["x"].simulated)

    @property
    def result(self) -> Ranking:
        """The present ranking, with its bootstrap if that was run for these data and options."""
        if self._tested is not None and self._tested[0] == self._question():
            return self._tested[1]
        if self.delta < MAX_DELTA:
            self.prepare_for_any_delta()
        key = (self.checked, self.delta)
        return self.remember(
            "ranking", key, lambda fits, delta: estimate_ranking(fits, delta=delta)
        )

    @property
    def drawn(self) -> tuple[str, ...]:
        """The picked fits that exist, or else the leader."""
        return tuple(n for n in self.picked if n in self.checked.pairs) or self.result.order[:1]

    @property
    def closeup(self) -> PairState:
        """The first drawn fit against the experiment, on the rows that are ranked."""

        def state_of(pairs: Pairs) -> PairState:
            names = {"x_label": pairs.x_name, "y_label": pairs.y_name}
            return PairState(pairs.x, pairs.y, point_size=14, **names)

        state = self.remember("closeup", (self.checked.pairs[self.drawn[0]],), state_of)
        state.confidence_level = self.confidence_level
        return state

    def remember(self, role: str, key: tuple[Any, ...], make: Callable[..., _T]) -> _T:
        """`make(*key)`. The latest result in each role is kept."""
        if role not in self._results or self._results[role][0] != key:
            self._results[role] = key, make(*key)
        result: _T = self._results[role][1]
        return result

    def prepare_for_any_delta(self) -> None:
        """Do the one pass over each fit that δ below 2 needs, in the backlog if it is long."""
        waiting = [pairs for pairs in self.checked.pairs.values() if pairs not in self._prepared]

        def work_on(count: int) -> None:
            for pairs in waiting[:count]:
                prepare(pairs)
                self._prepared.add(pairs)

        quick = _QUICK_VALUES // max(self.checked.n, 1000)
        self.backlog.wait_for(lambda: work_on(5 * quick + 1), len(waiting) > quick)
        work_on(len(waiting))

    def bootstrap_steps(self) -> Generator[float, None, None]:
        """Test the lead piece by piece. It stops if the data or an option change meanwhile."""
        question = self._question()
        for pairs in self.checked.pairs.values() if self.delta < MAX_DELTA else ():
            yield 0.0
            prepare(pairs)
        if self._question() != question:
            return
        options = {"delta": self.delta, "confidence_level": self.confidence_level, "rng": self.seed}
        run = RankingBootstrap(self.checked, **options)  # type: ignore[arg-type]
        for share in run:
            yield share
            if self._question() != question:
                return
        self._tested = question, run.result()

    def _question(self) -> tuple[object, ...]:
        return self._fits, self.delta, self.confidence_level, self.seed

    def _replace(self, **changes: Any) -> None:
        given = self._given | changes
        if "fits" in changes and isinstance(given["fits"], Mapping):
            # A fit that is handed back keeps its column, and with it whatever has been computed.
            known = {id(column.values): column for column in self._given["fits"].values()}
            given["fits"] = {k: known.get(id(y), y) for k, y in given["fits"].items()}
            if "parameters" not in changes:
                given["parameters"] = {
                    k: v for k, v in self.parameters.items() if k in given["fits"]
                }
        with refusing():
            given["x"] = as_column(given["x"], "x")
            axis = given["axis"] = (
                None if given["axis"] is None else as_column(given["axis"], "axis")
            )
            if axis is None and given["window"] is not None:
                axis = _positions(len(given["x"].values))
            # Without fits, the experiment stands in for one, so that the rest is still checked.
            empty = isinstance(given["fits"], Mapping) and not given["fits"]
            fits = Fits.of(
                given["x"],
                {"x": given["x"]} if empty else given["fits"],
                axis=axis,
                parameters=given["parameters"],
                window=given["window"],
                previous=self._fits,
            )
        given["fits"] = {} if empty else fits.given.fits
        given["parameters"], given["window"] = fits.given.parameters, fits.given.window
        shown = given | {
            "x": given["x"].values,
            "axis": given["axis"] and given["axis"].values,
            "fits": MappingProxyType({name: y.values for name, y in given["fits"].items()}),
        }
        with self.hold_trait_notifications():
            old, self._shown = self._shown, self._shown | {name: shown[name] for name in changes}
            self._shown["parameters"] = given["parameters"]
            self._fits, self._given = None if empty else fits, given
            for name in changes if old else ():
                self.announce(name, old[name], self._shown[name])


def _positions(count: int) -> Column:
    return Column(np.arange(count, dtype=np.float64), "Point", complete=True)
