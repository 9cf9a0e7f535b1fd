"""A fitted copula agreement model."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.columns import as_column
from ccc_widgets.stats.copula.along_range import AgreementAlongRange, along_range
from ccc_widgets.stats.copula.contours import Contour, contours_of
from ccc_widgets.stats.copula.diagnostics import CopulaCheck, MarginalCheck
from ccc_widgets.stats.copula.distribution import CopulaDistribution, spec_of
from ccc_widgets.stats.copula.fitting import MAX_TAU
from ccc_widgets.stats.copula.joint import Joint
from ccc_widgets.stats.copula.screening import Screening
from ccc_widgets.stats.copula.selection import FamilyFit
from ccc_widgets.stats.copula.solve import quietly
from ccc_widgets.stats.digits import decimals_for, number_text, percent_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.estimate import UNIT_ENDS, Estimate
from ccc_widgets.stats.options import check_number
from ccc_widgets.stats.paired_result import PairedResult
from ccc_widgets.stats.result import Entry

if TYPE_CHECKING:
    import pandas as pd

MAX_LEVELS = 1000


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CopulaModel(PairedResult):
    """Two marginals and a copula, the agreement that they imply, and how well they fit."""

    marginal_x: FamilyFit
    marginal_y: FamilyFit
    copula: FamilyFit
    marginal_x_candidates: tuple[FamilyFit, ...]
    marginal_y_candidates: tuple[FamilyFit, ...]
    copula_candidates: tuple[FamilyFit, ...]
    """Each ranking is by `criterion`, best first. The copulas are on the chosen marginals."""
    criterion: str
    proportion: float
    ccc: Estimate
    """With a lower bound that holds together with the upper bound of `tdi`."""
    tdi: Estimate
    """The model's quantile of |x - y|."""
    tdi_normal: Estimate
    """The TDI of normal differences that have the model's mean and SD."""
    parameters: dict[str, Estimate]
    """Under keys such as 'x.meanlog', 'copula.theta' and 'tau', with two-sided intervals."""
    standard_errors: dict[str, float]
    """Under the same keys, and 'ccc', 'tdi' and 'tdi_normal'."""
    sample_ccc: float
    sample_tdi: float
    """The quantile of the observed |x - y|."""
    within_tdi: float
    """The share of the observed |x - y| that the model's TDI holds."""
    screening: Screening
    check_x: MarginalCheck
    check_y: MarginalCheck
    check_copula: CopulaCheck
    poor_fit: bool = False
    """Whether the model disagrees with the data; the first of the notes say how."""
    level_range: tuple[float, float]
    """The least and the greatest mean of a pair."""
    _joint: Joint

    __eq__ = object.__eq__  # The base class would compare only its own fields.
    __hash__ = object.__hash__

    @property
    def title(self) -> str:
        return (
            f"Copula model of {self.x_name} ({self.marginal_x.label}) and {self.y_name} "
            f"({self.marginal_y.label}), {self.copula.label} copula"
        )

    @property
    def distribution(self) -> CopulaDistribution:
        """The fitted distribution, from which samples can be drawn."""
        marginals = spec_of(self._joint.x), spec_of(self._joint.y)
        tau = min(max(self.copula.tau, -MAX_TAU), MAX_TAU)
        df = self.copula.parameters.get("df", math.inf)
        return CopulaDistribution(self.copula.family, tau, *marginals, df)

    @quietly
    def contours(self, probabilities: Iterable[float] = (0.5, 0.8, 0.95)) -> tuple[Contour, ...]:
        """Lines of equal joint density, which enclose these shares of the model's pairs."""
        shares = [
            check_number(p, "Each of probabilities", 0.01, 0.999, closed=True)
            for p in np.ravel(np.array(probabilities, dtype=object))
        ]
        return contours_of(self._joint, shares)

    @quietly
    def along_range(self, levels: ArrayLike | None = None) -> AgreementAlongRange:
        """The limits of x - y and the TDI at each level: by default 41, across the data."""
        if levels is None:
            levels = np.linspace(*self.level_range, 41)
        values = as_column([levels] if np.isscalar(levels) else levels, "levels").values
        if not 0 < len(values) <= MAX_LEVELS:
            raise DataError(f"levels must hold 1 to {MAX_LEVELS:,} values; got {len(values):,}.")
        return along_range(self._joint, values, self.proportion)

    def entries(self) -> list[Entry]:
        tdi, tests = f"TDI({percent_text(self.proportion)})", self.screening
        owners = {"x": self.x_name, "y": self.y_name, "copula": "the copula"}

        def fitted(key: str, label: str, estimate: Estimate) -> Entry:
            error = self.standard_errors[key]
            text = number_text(error, decimals_for(0, None, error))
            return Entry(key, label, estimate, f"SE {text}" if math.isfinite(error) else "")

        def label(key: str) -> str:
            owner, _, name = key.partition(".")
            return f"{name} of {owners[owner]}" if name else "Kendall's tau of the model"

        def unit(value: float) -> Estimate:
            return Estimate(value, landmarks=UNIT_ENDS)

        trend = "grows" if tests.spread_trend > 0 else "shrinks"
        return [
            fitted("ccc", "CCC of the model", self.ccc),
            Entry("sample_ccc", "CCC of the sample", unit(self.sample_ccc)),
            fitted("tdi", f"{tdi} of the model", self.tdi),
            fitted("tdi_normal", f"{tdi} by the normal formula", self.tdi_normal),
            Entry("sample_tdi", f"{tdi} of the sample", self.sample_tdi),
            *(fitted(key, label(key), estimate) for key, estimate in self.parameters.items()),
            Entry("kendall_tau", "Kendall's tau of the sample", unit(tests.kendall_tau)),
            Entry("spearman_rho", "Spearman's rho of the sample", unit(tests.spearman_rho)),
            Entry("bartlett_p", "Equal variances (Bartlett), p", tests.bartlett_p),
            Entry(
                "spread_p",
                "Constant spread (Breusch-Pagan), p",
                tests.spread_p,
                f"spread {trend} with the level" if tests.spread_p < 0.05 else "",
            ),
        ]

    def to_frame(self) -> pd.DataFrame:
        """A row per statistic: `value`, `low`, `high`, `reading` and `standard_error`."""
        frame = super().to_frame()
        return frame.assign(standard_error=frame.index.map(self.standard_errors))

    def candidates_frame(self) -> pd.DataFrame:
        """The three rankings, indexed by part ('marginal_x', 'marginal_y', 'copula') and family."""
        import pandas as pd

        rows = [
            {"part": part, "chosen": fit.family == getattr(self, part).family, **asdict(fit)}
            for part in ("marginal_x", "marginal_y", "copula")
            for fit in getattr(self, f"{part}_candidates")
        ]
        return pd.DataFrame(rows).drop(columns="label").set_index(["part", "family"])
