"""A simulation study of the copula model: its plan, and running it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice, product
from typing import Any, TypeVar

from ccc_widgets.stats.copula.distribution import (
    PUBLISHED_X,
    PUBLISHED_Y,
    CopulaDistribution,
    MarginalSpec,
    check_proportion,
)
from ccc_widgets.stats.copula.fitting import MAX_TAU
from ccc_widgets.stats.copula.joint import COPULAS, MIN_PAIRS
from ccc_widgets.stats.copula.replicates import Setting, StudyTask, TaskOutput, true_values
from ccc_widgets.stats.copula.study_result import CopulaStudyResult, summarise
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import (
    Seed,
    check_choice,
    check_count,
    check_level,
    check_number,
    seed_of,
)

PAPER_FAMILIES = ("frank", "clayton", "gumbel", "joe", "normal")
MAX_SIZE = 100_000
MAX_SETTINGS = 500
MAX_FITS = 2_000_000
MAX_SIMULATED_PAIRS = 500_000_000

_T = TypeVar("_T")


@dataclass(frozen=True)
class StudyPlan:
    """A study as tasks, each brief, that may be run anywhere and in any order.

    >>> plan = plan_copula_study(families="gumbel", taus=0.5, sizes=30, replicates=200, rng=1)
    >>> plan.combine(task.run() for task in plan.tasks).complete
    True
    """

    tasks: tuple[StudyTask, ...]

    @property
    def fits(self) -> int:
        """The number of replicates over all settings."""
        return sum(task.replicates for task in self.tasks)

    def combine(self, outputs: Iterable[TaskOutput]) -> CopulaStudyResult:
        """Summarise the outputs of all the tasks, or of those that ran before a cancellation."""
        by_task = {output.task: output for output in outputs}
        # In the plan's order, the sums round in the same way however the work was shared out.
        ordered = [by_task.pop(task) for task in self.tasks if task in by_task]
        if by_task:
            raise DataError("outputs must come from this plan's tasks; some came from another's.")
        parts = [summarise(list(group)) for _, group in groupby(ordered, lambda o: o.task.setting)]
        run = sum(output.task.replicates for output in ordered)
        failed = sum(rows[0].failed for rows, _ in parts)
        stopped = [f"The study stopped after {run:,} of {self.fits:,} fits."] * (run < self.fits)
        return CopulaStudyResult(
            rows=tuple(row for rows, _ in parts for row in rows),
            seed=self.tasks[0].seed,
            proportion=self.tasks[0].proportion,
            complete=not stopped,
            n=run - failed,
            n_dropped=failed,
            confidence_level=self.tasks[0].confidence_level,
            notes=(*stopped, *(note for _, notes in parts for note in notes)),
        )


def copula_study(
    *,
    families: str | Iterable[str] = PAPER_FAMILIES,
    taus: float | Iterable[float] = 0.6,
    sizes: int | Iterable[int] = 100,
    replicates: int = 1000,
    fitted: str | Iterable[str] | None = None,
    marginal_x: MarginalSpec = PUBLISHED_X,
    marginal_y: MarginalSpec = PUBLISHED_Y,
    df: float = 4.0,
    proportion: float = 0.9,
    confidence_level: float = 0.95,
    rng: Seed = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> CopulaStudyResult:
    """Bias, MSE and coverage of the copula model's estimates, by simulation.

    For each of `families`, Kendall's `taus` and `sizes`, it draws `replicates` samples and fits
    each of the `fitted` copulas (by default the generating one) with the generating marginal
    families. A marginal is a family with its two parameters, such as ('gamma', shape, rate); `df`
    is for Student's copula. Failed fits are counted in each row and explained in `.notes`.

    Any `concurrent.futures` executor may share the work; the same `rng` gives the same result.
    `progress(done, total)` is called with numbers of fits. An exception from it cancels the study.

    >>> study = copula_study(families="gumbel", taus=0.5, sizes=50, replicates=200, rng=1)
    >>> study.to_frame().set_index("parameter").loc["copula.theta", "true"].round(6).item()
    2.0
    """
    check_executor(executor)
    if progress is not None and not callable(progress):
        raise DataError(f"progress must be a function of (done, total); got {progress!r}.")
    plan = plan_copula_study(
        families=families,
        taus=taus,
        sizes=sizes,
        replicates=replicates,
        fitted=fitted,
        marginal_x=marginal_x,
        marginal_y=marginal_y,
        df=df,
        proportion=proportion,
        confidence_level=confidence_level,
        rng=rng,
    )
    futures = [executor.submit(StudyTask.run, task) for task in plan.tasks] if executor else []
    outputs, done, total = [], 0, plan.fits
    try:
        for index, task in enumerate(plan.tasks):
            outputs.append(futures[index].result() if futures else task.run())
            done += task.replicates
            if progress:
                progress(done, total)
    finally:
        for future in futures:
            future.cancel()
    return plan.combine(outputs)


def plan_copula_study(
    *,
    families: str | Iterable[str] = PAPER_FAMILIES,
    taus: float | Iterable[float] = 0.6,
    sizes: int | Iterable[int] = 100,
    replicates: int = 1000,
    fitted: str | Iterable[str] | None = None,
    marginal_x: MarginalSpec = PUBLISHED_X,
    marginal_y: MarginalSpec = PUBLISHED_Y,
    df: float = 4.0,
    proportion: float = 0.9,
    confidence_level: float = 0.95,
    rng: Seed = None,
) -> StudyPlan:
    """Check the options of `copula_study` and divide its work, without running it."""
    sources, strengths = check_families(families, "families"), check_taus(taus, "taus")
    ns = check_sizes(sizes, "sizes")
    fits = () if fitted is None else check_families(fitted, "fitted")
    replicates = check_count(replicates, "replicates", 2, MAX_FITS)
    options = check_proportion(proportion), check_level(confidence_level)
    _check_size(len(sources) * len(strengths) * (len(fits) or 1), ns, replicates)
    seed = seed_of(rng)

    tasks = []
    for family, tau in product(sources, strengths):
        distribution = CopulaDistribution(family, tau, marginal_x, marginal_y, df)
        indices = distribution.indices(proportion)
        for fit, n in product(fits or [family], ns):
            setting, truth = Setting(distribution, fit, n), true_values(distribution, fit, indices)
            block = min(max(20_000 // n, 1), 100)
            tasks += [
                StudyTask(setting, first, min(block, replicates - first), seed, truth, *options)
                for first in range(0, replicates, block)
            ]
    return StudyPlan(tuple(tasks))


def check_families(given: object, argument: str) -> tuple[str, ...]:
    return _listed(given, argument, partial(check_choice, choices=COPULAS))


def check_taus(given: object, argument: str) -> tuple[float, ...]:
    return _listed(given, argument, partial(check_number, low=-MAX_TAU, high=MAX_TAU, closed=True))


def check_sizes(given: object, argument: str) -> tuple[int, ...]:
    return _listed(given, argument, partial(check_count, low=MIN_PAIRS, high=MAX_SIZE))


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise DataError(f"executor must be a concurrent.futures executor; got {executor!r}.")


def _listed(given: Any, argument: str, check: Callable[[object, str], _T]) -> tuple[_T, ...]:
    """One value or several, checked, without repeats."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    values = list(islice(given, MAX_SETTINGS + 1)) if several else [given]
    if not 0 < len(values) <= MAX_SETTINGS:
        got = "more" if values else "none"
        raise DataError(f"{argument} must hold 1 to {MAX_SETTINGS} values; got {got}.")
    return tuple(dict.fromkeys(check(value, f"Each of {argument}") for value in values))


def _check_size(models: int, sizes: tuple[int, ...], replicates: int) -> None:
    for count, limit, what in (
        (models * len(sizes), MAX_SETTINGS, "settings"),
        (models * len(sizes) * replicates, MAX_FITS, "fits"),
        (models * sum(sizes) * replicates, MAX_SIMULATED_PAIRS, "simulated pairs"),
    ):
        if count > limit:
            raise DataError(
                f"A study may have {limit:,} {what}; this one has {count:,}. Ask for fewer "
                "families, taus, sizes or replicates, or run it as several studies."
            )
