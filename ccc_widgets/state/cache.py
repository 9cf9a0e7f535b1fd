"""Results for one set of pairs. New data get a new cache, so nothing is ever invalidated."""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.pairs import Pairs

_T = TypeVar("_T")


class Cache:
    """The most recently used results of each estimator, refusals included."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        # Some results hold a number per pair, so large data keep fewer of them.
        self._size = max(6, min(160, 4_000_000 // max(pairs.n, 1)))
        self._results: defaultdict[object, OrderedDict[object, Any]] = defaultdict(OrderedDict)

    def get(self, estimator: Callable[..., _T], **options: Hashable) -> _T:
        """Return `estimator(pairs, **options)`, computing it only if it is not held."""
        results, key = self._results[estimator], frozenset(options.items())
        if key not in results:
            try:
                results[key] = estimator(self.pairs, **options)
            except (DataError, NotEstimable) as refusal:
                results[key] = type(refusal)(*refusal.args)  # A copy holds no frames.
            if len(results) > self._size:
                results.popitem(last=False)
        results.move_to_end(key)
        result: _T = results[key]
        if isinstance(result, DataError | NotEstimable):
            raise type(result)(*result.args)
        return result

    def holds(self, estimator: Callable[..., object], **options: Hashable) -> bool:
        return frozenset(options.items()) in self._results[estimator]
