"""The observed data: two columns, their labels, and the rows that are selected or left out."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any

from traitlets import Bunch, TraitType, observe

from ccc_widgets.state.base import State
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.dataset import Dataset
from ccc_widgets.state.sources import column_from, labels_from, others_from
from ccc_widgets.state.traits import (
    Checked,
    SettingError,
    check_reasons,
    check_rows,
    check_text,
    refusing,
)
from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.columns import LARGEST
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_number
from ccc_widgets.stats.pairs import MIN_PAIRS

Rows = tuple[int, ...]
_PARTS = ("x", "y", "subject", "others")


class _Side(TraitType[Floats, Any]):
    """`x` or `y`. Both are read from the data set, so they can never be out of step."""

    def get(self, obj: Any, cls: object = None) -> Floats:
        values: Floats = _values(obj.dataset, str(self.name))
        return values

    def set(self, obj: Any, value: Any) -> None:
        if value is not self.get(obj):
            with refusing():
                obj._assign_one(self.name, column_from(value, str(self.name)))


class _Subject(TraitType[Any, Any]):
    def get(self, obj: Any, cls: object = None) -> Any:
        return _values(obj.dataset, "subject")

    def set(self, obj: Any, value: Any) -> None:
        if value is not self.get(obj):
            with refusing():
                obj._assign_one("subject", labels_from(value))


def _values(dataset: Dataset, name: str) -> Any:
    column = getattr(dataset, name)
    return column and (column.given if name == "subject" else column.values)


class _Rows(TraitType[Rows, Any]):
    default_value = ()

    def set(self, obj: Any, value: Any) -> None:
        name, held = str(self.name), self.get(obj)
        if value is held:
            return
        with refusing():
            rows = check_rows(value, name, len(obj.x))
        left = (~obj.dataset.flags(rows)).sum() if rows and name == "excluded" else MIN_PAIRS
        if left < MIN_PAIRS:
            raise SettingError(
                f"Excluding these rows would leave {count_text(left, 'complete pair')}; at least "
                f"{MIN_PAIRS} must remain."
            )
        if rows != held:
            super().set(obj, rows)


class PairData(State):
    """Two sets of measurements. Bad input is refused before anything changes."""

    x = _Side(help="The reference method or the observations, as a read-only float64 copy.")
    y = _Side(help="The new method or the fit, as a read-only float64 copy.")
    subject = _Subject(help="Each row's subject, or None if the rows are independent.")
    x_label = Checked("x", check_text, "The name of x in plots and tables.")
    y_label = Checked("y", check_text, "The name of y in plots and tables.")
    selected = _Rows(help="Positions of the selected rows, in the data as given.")
    excluded = _Rows(help="Positions of the rows that the statistics leave out.")
    exclusion_reasons = Checked[Mapping[int, str]](
        MappingProxyType({}),
        check_reasons,
        "Why rows are excluded, by position.",
    )

    _DATA = ("_dataset",)
    _dataset: Dataset | None = None
    _counted: tuple[Rows, Rows, int] = ((), (), 0)
    _staged: dict[str, Any] | None = None

    def set_data(
        self, x: Any, y: Any, *, data: Any = None, subject: Any = None, others: Any = ()
    ) -> None:
        """Replace all the data at once, by values or by the names of columns of `data`.

        `subject` has a label for each row, where several rows come from one subject. `others`
        holds further methods for the overall CCC. The selection and exclusions are cleared.
        """
        with refusing():
            parts = {"subject": labels_from(subject, data), "others": others_from(others, data)}
            self._assign({"x": column_from(x, "x", data), "y": column_from(y, "y", data), **parts})

    def exclude(self, rows: Any = None, reason: str = "") -> None:
        """Leave rows (by default the selected ones) out of the statistics."""
        added = self.selected if rows is None else check_rows(rows, "rows", len(self.x))
        reasons = dict.fromkeys(added, reason) if check_text(reason, "reason") else {}
        with self.hold_trait_notifications():
            self.excluded = self.excluded + added
            self.exclusion_reasons = {**self.exclusion_reasons, **reasons}

    def restore(self, rows: Any = None) -> None:
        """Bring excluded rows (by default all of them) back."""
        back = self.excluded if rows is None else check_rows(rows, "rows", len(self.x))
        self.excluded = set(self.excluded).difference(back)

    def move_point(self, row: int, x: float, y: float) -> None:
        """Ask "what if": give one pair other values, until `reset_points()`."""
        (row,) = check_rows([row], "row", len(self.x))
        x, y = check_number(x, "x", -LARGEST, LARGEST), check_number(y, "y", -LARGEST, LARGEST)
        self._install(self.dataset.with_point(row, x, y))

    def reset_points(self) -> None:
        """Put every moved point back."""
        if self.dataset.original is not None:
            self._install(self.dataset.original)

    def selection_counts(self) -> tuple[int, int]:
        """How many selected rows are included, and how many are excluded."""
        if self._counted[0] is not self.selected or self._counted[1] is not self.excluded:
            both = len(set(self.selected).intersection(self.excluded)) if self.excluded else 0
            self._counted = (self.selected, self.excluded, both)
        return len(self.selected) - self._counted[2], self._counted[2]

    @property
    def altered(self) -> Rows:
        """Positions of the rows that have been moved."""
        return self.dataset.moved

    @property
    def simulated(self) -> bool:
        """Whether the data come from `ccc_widgets.samples`."""
        return self.dataset.x.simulated or self.dataset.y.simulated

    @property
    def dataset(self) -> Dataset:
        if self._dataset is None:
            raise DataError("There are no data yet. Call set_data(x, y).")
        self._dataset = self._dataset.named((self.x_label or "x", self.y_label or "y"))
        return self._dataset

    @property
    def included(self) -> Cache:
        """Results on the complete pairs that are not excluded."""
        return self.dataset.subset("included", self.excluded, others=True)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """As in traitlets. Inside, `x` and `y` may get a new length one after the other."""
        if self._staged is not None:
            yield
            return
        with super().hold_trait_notifications():
            self._staged = {}
            try:
                yield
                if self._staged:
                    with refusing():
                        self._assign(self._staged)
            finally:
                self._staged = None

    @observe("excluded")
    def _forget_reasons(self, _: Bunch) -> None:
        if stale := self.exclusion_reasons.keys() - self.excluded:
            reasons = self.exclusion_reasons.items()
            self.exclusion_reasons = {row: text for row, text in reasons if row not in stale}

    def _assign_one(self, name: str, column: object) -> None:
        if self.altered:  # The new values may derive from moved ones, and would pass for data.
            raise DataError(f"Points have been moved. Call reset_points() before assigning {name}.")
        columns = {**(self._staged or {}), name: column}
        try:
            self._assign(columns)
        except DataError:
            if self._staged is None:
                raise
            self._staged = columns  # Its partner may yet come.

    def _assign(self, columns: dict[str, Any]) -> None:
        fresh, old = "x" in columns or "y" in columns, self._dataset
        parts = {p: columns[p] if p in columns else getattr(old, p) for p in _PARTS}
        x, y = parts["x"], parts["y"]
        if len(columns) == 1 and len(x.values) != len(y.values):
            raise DataError(
                f"x has {len(x.values):,} values and y has {len(y.values):,}. To change the "
                "number of pairs, replace both at once with set_data(x, y)."
            )
        x_label = _label(self.x_label, old.x.name if old else None, x.name, "x")
        y_label = _label(self.y_label, old.y.name if old else None, y.name, "y")
        dataset = Dataset.of((x_label or "x", y_label or "y"), **parts)
        if self._staged:
            self._staged = {}
        self._install(dataset, x_label=x_label, y_label=y_label, **self._cleared() if fresh else {})

    def _cleared(self) -> dict[str, object]:
        """The traits that belong to the old data, and what new data set them to."""
        return {"selected": (), "excluded": (), "exclusion_reasons": {}}

    def _install(self, dataset: Dataset, **traits: object) -> None:
        with self.hold_trait_notifications():
            old, self._dataset = self._dataset, dataset
            for side in ("x", "y", "subject"):
                self.announce(side, _values(old or dataset, side), _values(dataset, side))
            for name, value in traits.items():
                setattr(self, name, value)


def _label(label: str, old_name: str | None, name: str | None, default: str) -> str:
    """A label follows its column's name. One that the user wrote stays until a new name comes."""
    if name == old_name or (name is None and label != old_name):
        return label
    return name or default
