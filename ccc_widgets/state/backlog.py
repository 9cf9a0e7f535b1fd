"""Costly work that a view may leave for later."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from ccc_widgets.state.cache import Cache
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.stats.estimate import Estimate

_T = TypeVar("_T")

QUICK_PAIRS = 20_000
"""Up to this many pairs, work of order n log n is over before anyone would notice."""


class Backlog:
    """Outside `collect()` everything is computed at once, as a script or a report needs."""

    def __init__(self) -> None:
        self._jobs: list[Callable[[], object]] | None = None

    @contextmanager
    def collect(self) -> Iterator[list[Callable[[], object]]]:
        """Gather the jobs that views put off, in the order in which they were wanted."""
        jobs: list[Callable[[], object]] = []
        self._jobs = jobs
        try:
            yield jobs
        finally:
            self._jobs = None

    def texts(self, estimate: Estimate) -> tuple[str, str]:
        """An estimate's value and interval; the interval may read "pending"."""
        costly = estimate.resampled or estimate.n > QUICK_PAIRS
        wait = not (estimate.pending and self.puts_off(lambda: estimate.interval, costly))
        return estimate.texts(wait=wait)

    def result(
        self,
        cache: Cache,
        estimator: Callable[..., _T],
        quick: int = QUICK_PAIRS,
        **options: Hashable,
    ) -> _T | None:
        """A cached result, or None while it is pending."""

        def job() -> None:
            with suppress(DataError, NotEstimable):  # The cache keeps the refusal for the view.
                cache.get(estimator, **options)

        if not cache.holds(estimator, **options) and self.puts_off(job, cache.pairs.n > quick):
            return None
        return cache.get(estimator, **options)

    def puts_off(self, job: Callable[[], object], costly: bool) -> bool:
        """Take on a job if it is costly and someone will come back for it."""
        if self._jobs is None or not costly:
            return False
        self._jobs.append(job)
        return True
