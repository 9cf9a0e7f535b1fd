"""The bias, MSE and coverage that a simulation study found."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from ccc_widgets.stats.copula.joint import COPULAS
from ccc_widgets.stats.copula.replicates import BOUNDS, Setting, TaskOutput
from ccc_widgets.stats.digits import DASH, count_text, decimals_for, number_text, percent_text
from ccc_widgets.stats.result import Entry, Result

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class StudyRow:
    """One quantity in one setting. Each `_se` is a Monte Carlo standard error."""

    family: str
    fitted: str
    tau: float
    n: int
    parameter: str
    """A key such as 'x.sdlog', 'copula.theta', 'tau', 'ccc' or 'tdi'; or 'bounds'."""
    true: float
    bias: float
    bias_se: float
    mse: float
    mse_se: float
    coverage: float
    """Of the two-sided interval; for 'bounds', of the bounds on CCC and TDI together."""
    coverage_se: float
    used: int
    """The fits on which the row rests."""
    failed: int


@dataclass(frozen=True, repr=False, kw_only=True)
class CopulaStudyResult(Result):
    """A row for each setting and quantity. `n` counts the fits used, `n_dropped` the failed."""

    rows: tuple[StudyRow, ...]
    seed: int
    """Pass it as `rng` to repeat the study."""
    proportion: float
    complete: bool
    """False if some of the planned replicates were not run."""

    @property
    def title(self) -> str:
        return "Simulation study of the copula model"

    def entries(self) -> list[Entry]:
        return [Entry("fits", "Fits used", self.n), Entry("failed", "Failed fits", self.n_dropped)]

    def to_frame(self) -> pd.DataFrame:
        """The rows at full precision, with a column for each field of `StudyRow`."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.rows), columns=list(StudyRow.__dataclass_fields__))

    def grid(self) -> list[tuple[str, ...]]:
        coverage = f"Coverage of {percent_text(self.confidence_level)}"
        heading = ("Copula", "Fitted", "tau", "n", "Quantity", "True", "Bias", "MSE", coverage)
        return [(*heading, "Failed"), *map(_cells, self.rows)]

    def _caption(self) -> str:
        fits = count_text(self.n + self.n_dropped, "fit")
        return f"{self.title} ({fits}, seed {self.seed}; ± is a Monte Carlo standard error)"


def summarise(outputs: Sequence[TaskOutput]) -> tuple[list[StudyRow], list[str]]:
    """The rows and notes of one setting, from its outputs."""
    setting, failures = outputs[0].task.setting, Counter[str]()
    for output in outputs:
        failures.update(output.failures)
    run = sum(output.task.replicates for output in outputs)
    used, rows = run - failures.total(), []
    for key, true in (*outputs[0].task.truth, (BOUNDS, math.nan)):
        totals = [output.totals[key] for output in outputs if output.totals]
        means = np.sum(totals, axis=0) / used if used else np.full(4, np.nan)
        bias, mse, fourth, coverage = means.tolist()
        variances = mse - bias * bias, fourth - mse * mse, coverage * (1 - coverage)
        errors = [math.sqrt(abs(v) / (used - 1)) if used > 1 else math.nan for v in variances]
        source = setting.distribution
        place = source.copula, setting.fitted, source.tau, setting.n, key
        figures = true, bias, errors[0], mse, errors[1], coverage, errors[2]
        rows.append(StudyRow(*place, *figures, used, run - used))
    notes = [
        f"{_describe(setting)}: {count:,} of {count_text(run, 'fit')} failed, and the figures "
        f"describe the rest. {reason}"
        for reason, count in failures.items()
    ]
    return rows, notes


def _describe(setting: Setting) -> str:
    source = setting.distribution
    fitted = f" fitted as {COPULAS[setting.fitted].label}" * (setting.fitted != source.copula)
    return f"{COPULAS[source.copula].label} copula{fitted}, tau {source.tau:g}, n = {setting.n:,}"


def _cells(row: StudyRow) -> tuple[str, ...]:
    def with_error(value: float, error: float, unit: str = "") -> str:
        decimals = decimals_for(value, value - error, value + error)
        text = f"{number_text(value, decimals)} ± {number_text(error, decimals)}{unit}"
        return DASH if math.isnan(value) else text

    return (
        COPULAS[row.family].label,
        COPULAS[row.fitted].label,
        f"{row.tau:g}",
        f"{row.n:,}",
        row.parameter,
        number_text(row.true),
        with_error(row.bias, row.bias_se),
        with_error(row.mse, row.mse_se),
        with_error(100 * row.coverage, 100 * row.coverage_se, "%"),
        f"{row.failed:,}",
    )
