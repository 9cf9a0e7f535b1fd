"""Counting and listing the pairs that a permutation puts out of order."""

import numpy as np

from ccc_widgets.stats.arrays import Floats, Ints, chunks_of_work, ranges

_BLOCK = 16


def stable_order(values: Floats) -> Ints:
    """A stable argsort, from the vectorised sorts that are several times quicker than NumPy's."""
    order = np.argsort(values)
    ordered = values[order]
    rises = ordered[1:] != ordered[:-1]
    if rises.all():
        return order
    order[1:] += np.cumsum(rises) << 32
    order.sort()
    return order & 0xFFFFFFFF


def count_inversions(permutation: Ints) -> int:
    """The number of i < j with permutation[i] > permutation[j], by merging blocks."""
    n = len(permutation)
    keys = np.arange(max(1 << (n - 1).bit_length(), _BLOCK), dtype=np.int32)
    keys[:n] = permutation
    blocks = keys.reshape(-1, _BLOCK)[: -(-n // _BLOCK)].T.copy()
    total = sum(int(np.count_nonzero(blocks[:-gap] > blocks[gap:])) for gap in range(1, _BLOCK))
    keys <<= 1
    half = _BLOCK
    while half < n:
        # The lowest bit marks a row's right half. Sorting moves each of those values left by
        # the number of greater values in the left half.
        rows = keys.reshape(-1, 2 * half)[: -(-n // (2 * half))]
        rows[:, half:] |= 1
        rows.sort(axis=1)
        marks = rows & 1
        rows ^= marks
        after = int(marks.sum(axis=0, dtype=np.int32) @ np.arange(2 * half))
        total += len(rows) * (half * (3 * half - 1) // 2) - after
        half *= 2
    return total


def list_inversions(permutation: Ints) -> tuple[Ints, Ints]:
    """Those i and j, in time proportional to n plus their number.

    Two inverted places are closer than twice the larger of their displacements, and all
    displacements sum to at most twice the number of inversions (Diaconis and Graham 1977).
    """
    n = len(permutation)
    places = np.arange(n)
    reach = 2 * (permutation - places)
    found = []
    for part in chunks_of_work(np.abs(reach) + 1):
        own = places[part]
        i, gaps = _steps(own, np.minimum(reach[part] - 1, n - 1 - own))
        ahead = np.flatnonzero(permutation[i] > permutation[i + gaps])
        late, back = _steps(own, np.minimum(-reach[part] - 1, own))
        early = late - back
        behind = np.flatnonzero((permutation[early] > permutation[late]) & (back >= reach[early]))
        found += [(i[ahead], i[ahead] + gaps[ahead]), (early[behind], late[behind])]
    first, second = map(np.concatenate, zip(*found, strict=True))
    return first, second


def _steps(places: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each place with each of 1, 2, ... up to its count."""
    counts = np.maximum(counts, 0)
    return places.repeat(counts), ranges(1, counts)
