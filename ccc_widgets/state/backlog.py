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


class Pending(Exception):
    """A result has been left for later."""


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
        try:
            if estimate.pending:
                costly = estimate.resampled or estimate.n > QUICK_PAIRS
                self.wait_for(lambda: estimate.interval, costly)
        except Pending:
            return estimate.texts(wait=False)
        return estimate.texts()

    def result(
        self,
        cache: Cache,
        estimator: Callable[..., _T],
        quick: int = QUICK_PAIRS,
        **options: Hashable,
    ) -> _T:
        """A cached result. Raises `Pending` if it is left for later."""

        def job() -> None:
            with suppress(DataError, NotEstimable):  # The cache keeps the refusal for the view.
                cache.get(estimator, **options)

        if not cache.holds(estimator, **options):
            self.wait_for(job, cache.pairs.n > quick)
        return cache.get(estimator, **options)

    def wait_for(self, job: Callable[[], object], costly: bool) -> None:
        """Take on a job and raise `Pending`, if it is costly and someone will come back for it."""
        if self._jobs is not None and costly:
            self._jobs.append(job)
            raise Pending
