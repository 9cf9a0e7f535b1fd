"""`CopulaStudy`."""

from concurrent.futures import Executor
from functools import partial
from typing import Any

import ipywidgets as w
import pandas as pd

from ccc_widgets.render.csv import csv_bytes
from ccc_widgets.state.study_state import StudyState
from ccc_widgets.stats.copula.distribution import marginal_with
from ccc_widgets.stats.copula.joint import COPULAS, MARGINALS
from ccc_widgets.stats.copula.study import check_executor
from ccc_widgets.stats.copula.study_result import CopulaStudyResult
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.views.study import quantities, study_finding, study_plot, study_table
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.jobs import Job
from ccc_widgets.widgets.section import Section, controls, side_by_side
from ccc_widgets.widgets.transfer import Download
from ccc_widgets.widgets.typed import read_numbers, read_whole, read_wholes, write_numbers

# A family picked from the menu starts with the mean and SD of the published blood pressures.
_MOMENTS = {"marginal_x": (128.5, 22.3), "marginal_y": (132.8, 25.2)}


class CopulaStudy(StudyState, Dashboard):
    """Simulate the copula model, and see the bias, MSE and coverage of its estimates.

    The traits are the options of `copula_study`, with `seed` for `rng`. Any `concurrent.futures`
    `executor` may share the work.

    >>> study = CopulaStudy(families=["gumbel"], sizes=[30], replicates=50)
    >>> study.run().n
    50
    >>> study.close()
    """

    def __init__(self, *, executor: Executor | None = None, **traits: Any) -> None:
        check_executor(executor)
        self.executor = executor
        super().__init__(**traits)
        self._job = Job(self, self.steps)
        section, results = Section(self), Section(self)
        body = section.part(
            results, w.VBox(_results(results)), lambda: self.result and not self._job.running
        )
        children = [
            *_settings(section),
            controls(*self._job.controls(section, "Run the study")),
            section.text(study_finding),
            body,
        ]
        self.lay_out(children, [section.redraw])

    def run(self) -> CopulaStudyResult:
        """Run the study and return its result. The button does the same without blocking."""
        self._job.run()
        if self.result is None:
            raise NotEstimable("The study was closed before it ran.")
        return self.result

    def cancel(self) -> None:
        """Stop a run. The result then covers the replicates that were finished."""
        self._job.cancel()

    def to_frame(self) -> pd.DataFrame:
        """The latest result, a row for each setting and quantity."""
        if self.result is None:
            raise NotEstimable("The study has not been run. Call run() first.")
        return self.result.to_frame()

    def __repr__(self) -> str:
        return f"CopulaStudy({', '.join(f'{k}={v!r}' for k, v in self.settings().items())})"


def _settings(section: Section) -> list[w.Widget]:
    state = section.state

    def family_box(family: str) -> w.Widget:
        def read(ticked: bool) -> list[str]:
            return [f for f in COPULAS if (ticked if f == family else f in state.families)]

        box = w.Checkbox(description=COPULAS[family].label, indent=False)
        return section.bind("families", box, read, lambda families: family in families)

    def marginal(name: str, label: str) -> w.Widget:
        options = [(kind.label, family) for family, kind in MARGINALS.items()]
        menu = w.Dropdown(options=options, description=label, **section.snug())
        box = section.entry(
            name,
            "",
            lambda text: (getattr(state, name)[0], *read_numbers(text)),
            lambda spec: write_numbers(spec[1:]),
            250,
        )
        section.on_redraw(
            lambda: setattr(box, "description", ", ".join(MARGINALS[getattr(state, name)[0]].names))
        )
        pick = partial(_rounded_marginal, *_MOMENTS[name])
        return controls(section.bind(name, menu, pick, lambda spec: spec[0]), box)

    fitted = {None: "the same"} | {family: kind.label for family, kind in COPULAS.items()}
    return [
        controls(
            w.Label("Draw from"),
            *map(family_box, COPULAS),
            section.menu("fitted", "and fit", fitted),
        ),
        controls(
            section.entry("taus", "Kendall's tau", read_numbers, write_numbers, 220),
            section.entry("sizes", "Pairs", read_wholes, write_numbers, 190),
            section.entry("replicates", "Replicates", read_whole, str, 160),
            section.entry("seed", "Seed", read_whole, str, 120),
        ),
        controls(marginal("marginal_x", "Distribution of x"), marginal("marginal_y", "of y")),
    ]


def _results(section: Section) -> list[w.Widget]:
    state = section.state
    download = Download(
        "Download all results (CSV)",
        lambda: ("study.csv", csv_bytes(state.to_frame(), index=False)),
    )
    plots = (partial(study_plot, measure=measure) for measure in ("bias", "mse", "coverage"))
    return [
        controls(section.changing_menu("quantity", "Show", lambda: quantities(state)), download),
        side_by_side(*(section.plot(view, height=250, width=280) for view in plots)),
        section.text(study_table),
    ]


def _rounded_marginal(mean: float, sd: float, family: str) -> tuple[str, float, float]:
    _, first, second = marginal_with(family, mean=mean, sd=sd)
    return family, float(f"{first:.4g}"), float(f"{second:.4g}")
