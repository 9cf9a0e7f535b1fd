"""A quantity on the scale where its interval is symmetric."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats


@dataclass(frozen=True, eq=False)
class Quantity:
    """A function of a model's parameters, such as the logarithm of an SD."""

    linked: Floats
    """The value on the scale of its interval."""
    gradient: dict[int, Floats | float]
    """Derivatives of `linked` by the model's free parameters, by position. Others are zero."""
    natural: Callable[[Floats], Floats] = np.positive
    """The monotone map back to the reader's scale."""

    @property
    def value(self) -> Floats:
        return self.natural(self.linked)

    def moved(self, offset: int) -> "Quantity":
        """The same quantity, where its parameters stand `offset` places later."""
        return Quantity(
            self.linked, {i + offset: g for i, g in self.gradient.items()}, self.natural
        )
