"""What the state of every widget has."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, ClassVar

from traitlets import Bunch, HasTraits, TraitError

from ccc_widgets.state.backlog import Backlog
from ccc_widgets.state.traits import Checked, Number, check_seed


class State(HasTraits):
    confidence_level = Number(0.95, 0.5, 0.9999, "The level of every confidence interval.")
    seed = Checked(0, check_seed, "The seed of everything that is drawn at random.")

    _DATA: ClassVar[tuple[str, ...]] = ()
    """The attributes that hold checked data, from which some traits are read."""

    def __init__(self, **traits: Any) -> None:
        """Options are checked before a widget opens its connection to the browser."""
        self.backlog = Backlog()
        known = self.trait_names()
        for name in sorted(traits, key=lambda name: name == "zoom"):  # A new scale resets it.
            if name not in known:  # traitlets would only warn.
                hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, known, 1))
                raise TypeError(f"{type(self).__name__} has no option {name!r}.{hint}")
            setattr(self, name, traits[name])
        super().__init__()

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """As in traitlets. A refusal inside also brings the data back."""
        with super().hold_trait_notifications():
            before = {name: getattr(self, name) for name in self._DATA}
            try:
                yield
            except TraitError:
                vars(self).update(before)
                raise

    def announce(self, name: str, old: object, new: object) -> None:
        """Tell the observers of a trait that is read from the data."""
        if new is not old:
            self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def settings(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        options = {name: t for name, t in self.traits().items() if isinstance(t, Checked)}
        values = {name: getattr(self, name) for name in options}
        return {
            name: value for name, value in values.items() if value != options[name].default_value
        }
