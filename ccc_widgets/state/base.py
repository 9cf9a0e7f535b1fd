"""What the state of every widget has."""

from difflib import get_close_matches
from typing import Any

from traitlets import HasTraits

from ccc_widgets.state.backlog import Backlog
from ccc_widgets.state.traits import Checked, Number, check_seed


class State(HasTraits):
    confidence_level = Number(0.95, 0.5, 0.9999, "The level of every confidence interval.")
    seed = Checked(0, check_seed, "The seed of everything that is drawn at random.")

    def __init__(self, **traits: Any) -> None:
        """Options are checked before a widget opens its connection to the browser."""
        self.backlog = Backlog()
        known = self.trait_names()
        for name, value in traits.items():
            if name not in known:  # traitlets would only warn.
                hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, known, 1))
                raise TypeError(f"{type(self).__name__} has no option {name!r}.{hint}")
            setattr(self, name, value)
        super().__init__()

    def settings(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        options = {name: t for name, t in self.traits().items() if isinstance(t, Checked)}
        values = {name: getattr(self, name) for name in options}
        return {
            name: value for name, value in values.items() if value != options[name].default_value
        }
