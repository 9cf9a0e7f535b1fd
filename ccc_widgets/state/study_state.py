"""The settings of a simulation study, and its latest result."""

from collections.abc import Generator
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import Any

from traitlets import Instance

from ccc_widgets.state.base import State
from ccc_widgets.state.traits import Checked, Number, check_text
from ccc_widgets.stats.copula.distribution import (
    PUBLISHED_X,
    PUBLISHED_Y,
    check_marginal,
)
from ccc_widgets.stats.copula.joint import COPULAS
from ccc_widgets.stats.copula.replicates import TaskOutput
from ccc_widgets.stats.copula.study import (
    MAX_FITS,
    PAPER_FAMILIES,
    check_families,
    check_sizes,
    check_taus,
    plan_copula_study,
)
from ccc_widgets.stats.copula.study_result import CopulaStudyResult
from ccc_widgets.stats.options import check_choice, check_count

_PLAN = (
    "families",
    "taus",
    "sizes",
    "replicates",
    "fitted",
    "marginal_x",
    "marginal_y",
    "proportion",
    "confidence_level",
)


class StudyState(State):
    """Each trait has the meaning of the option of `copula_study` with the same name."""

    families = Checked[tuple[str, ...]](PAPER_FAMILIES, check_families, "The generating copulas.")
    taus = Checked[tuple[float, ...]]((0.6,), check_taus, "Values of Kendall's tau.")
    sizes = Checked[tuple[int, ...]]((30, 100, 200), check_sizes, "Numbers of pairs.")
    replicates = Checked(1000, partial(check_count, low=2, high=MAX_FITS), "Samples per setting.")
    fitted = Checked[str | None](
        None, partial(check_choice, choices=COPULAS), "The fitted copula; None for the true one."
    )
    marginal_x = Checked(PUBLISHED_X, check_marginal, "The family of x and its two parameters.")
    marginal_y = Checked(PUBLISHED_Y, check_marginal, "The family of y and its two parameters.")
    proportion = Number(0.9, 0.5, 0.99, "The proportion of differences that the TDI covers.")
    quantity = Checked("ccc", check_text, "The quantity that the plots show, such as 'tdi'.")
    result = Instance(CopulaStudyResult, allow_none=True, read_only=True)

    executor: Executor | None = None
    _ran_with: dict[str, Any] | None = None

    @property
    def outdated(self) -> bool:
        """Whether the settings have changed since the result was made."""
        return self.result is not None and self._ran_with != self._options()

    def steps(self) -> Generator[float, None, None]:
        """Run the study piece by piece. If it is stopped, the result covers what was done."""
        options = self._options()
        plan = plan_copula_study(**options)
        outputs: list[TaskOutput] = []
        futures = [self.executor.submit(task.run) for task in plan.tasks] if self.executor else []
        try:
            while (done := len(outputs)) < len(plan.tasks):
                yield done / len(plan.tasks)
                with suppress(TimeoutError):
                    outputs.append(
                        futures[done].result(0.03) if futures else plan.tasks[done].run()
                    )
        finally:
            for future in futures:
                future.cancel()
            if outputs:
                self._ran_with = options
                self.set_trait("result", plan.combine(outputs))

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PLAN} | {"rng": self.seed}
