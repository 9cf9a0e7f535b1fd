"""Array types shared by the statistics, and ways to index long arrays in parts."""

from itertools import pairwise, starmap
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

CHUNK = 10_000
LARGE_CHUNK = 1 << 16
"""For work that uses few arrays at a time, and no BLAS."""

_Array = TypeVar("_Array", bound=NDArray[Any])


def chunks(n: int, size: int = CHUNK) -> list[slice]:
    """Parts of n places that stay in the processor's cache and leave BLAS's threads asleep."""
    return [slice(start, start + size) for start in range(0, n, size)]


def chunks_of_work(costs: Ints, size: int = LARGE_CHUNK) -> list[slice]:
    """The same for places that each expand into this many items. There is always a part."""
    done = np.cumsum(costs)
    if not len(done) or done[-1] <= size:
        return [slice(None)]
    edges = np.searchsorted(done, np.arange(size, done[-1], size))
    return list(starmap(slice, pairwise(sorted({0, *edges.tolist(), len(done)}))))


def ranges(starts: Ints | int, counts: Ints) -> Ints:
    """The ranges from each start, of the given lengths, end to end."""
    return np.arange(counts.sum()) + (starts - (np.cumsum(counts) - counts)).repeat(counts)


def frozen(array: _Array) -> _Array:
    """Mark an array as read-only, so that results which share it cannot go stale."""
    array.flags.writeable = False
    return array
