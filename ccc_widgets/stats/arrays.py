"""Array types shared by the statistics."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

CHUNK = 10_000

_Array = TypeVar("_Array", bound=NDArray[Any])


def chunks(n: int) -> list[slice]:
    """Parts of n places that stay in the processor's cache and leave BLAS's threads asleep."""
    return [slice(start, start + CHUNK) for start in range(0, n, CHUNK)]


def frozen(array: _Array) -> _Array:
    """Mark an array as read-only, so that results which share it cannot go stale."""
    array.flags.writeable = False
    return array
