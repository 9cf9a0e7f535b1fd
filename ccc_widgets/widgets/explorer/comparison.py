"""The tabs of a method comparison."""

from collections.abc import Callable

import ipywidgets as w

from ccc_widgets.stats.line import LINE_METHODS
from ccc_widgets.views import assumptions, coverage, limits, more_readings, regression
from ccc_widgets.widgets.section import Section, column, controls, side_by_side
from ccc_widgets.widgets.typed import (
    read_number,
    read_numbers,
    read_optional,
    read_percent,
    write_numbers,
)


def limits_tab(section: Section) -> list[w.Widget]:
    state = section.state

    def limit(name: str, label: str, read: Callable[[str], float | None], width: int) -> w.Widget:
        return section.entry(name, label, read, write_numbers, width, placeholder="none")

    intervals = {"exact": "exact", "approximate": "approximate (1999)", "mover": "MOVER"}
    level = section.entry(
        "confidence_level",
        "Confidence, %",
        lambda text: round((read_percent(text) or 0) / 100, 12),
        lambda value: write_numbers(round(100 * value, 10)),
        170,
    )
    settings = [
        controls(
            limit("acceptable_difference", "Acceptable difference ±", read_optional, 240),
            limit("acceptable_percent", "or ± %", read_percent, 120),
        ),
        controls(
            _scale_menu(section),
            section.menu("limits", "Limits"),
            section.menu("against", "Plot against", {"mean": "the mean", "reference": "x"}),
            section.only(
                section.menu("interval", "Their intervals", intervals),
                lambda: state.limits == "normal" and state.subject is None,
            ),
            level,
        ),
        section.only(
            w.VBox(
                [
                    section.text(limits.study_size),
                    section.only(
                        section.slider("power", "Power", 0.01), lambda: limits.has_study_size(state)
                    ),
                ]
            ),
            lambda: state.acceptance,
        ),
    ]
    return [
        section.text(limits.limits_finding),
        side_by_side(column(*settings), column(section.text(limits.limits_table))),
    ]


def regression_tab(section: Section) -> list[w.Widget]:
    ratio = section.entry(
        "error_ratio", "Error variance, x over y", read_number, write_numbers, width=230
    )
    levels = section.entry(
        "decision_levels",
        "Decision levels",
        read_numbers,
        write_numbers,
        260,
        placeholder="values of x",
    )
    settings = controls(
        section.menu("line_method", "Line", LINE_METHODS),
        section.only(ratio, lambda: "deming" in section.state.line_method),
        levels,
    )
    return [
        section.text(regression.regression_finding),
        side_by_side(
            column(settings, section.text(regression.regression_table)),
            section.plot(regression.bias_plot, height=220, width=380),
        ),
    ]


def coverage_tab(section: Section) -> list[w.Widget]:
    methods = {"normal": "normal", "lin": "Lin's approximation", "empirical": "empirical"}
    settings = controls(
        section.slider("proportion", "Proportion", 0.01, readout_format=".0%"),
        section.entry("tolerance", "Tolerance", read_optional, write_numbers, 160),
        section.menu("tdi_method", "Method", methods),
        _scale_menu(section),
    )
    return [
        section.text(coverage.coverage_finding),
        side_by_side(
            column(settings, section.text(coverage.coverage_table)),
            section.plot(coverage.coverage_plot, height=220, width=380),
        ),
    ]


def assumptions_tab(section: Section) -> list[w.Widget]:
    remedies = controls(_scale_menu(section), section.menu("limits", "Limits"))
    return [
        side_by_side(
            column(section.text(assumptions.assumption_checks), remedies),
            section.plot(assumptions.difference_histogram, height=230, width=260),
            section.plot(assumptions.difference_quantiles, height=230, square=True),
        )
    ]


def replicates_tab(section: Section) -> list[w.Widget]:
    words = {"varying": "varies between its pairs", "constant": "is constant"}
    menu = section.menu("true_value", "A subject's true value", words)
    return [
        section.text(more_readings.replicate_results),
        section.only(menu, lambda: section.state.subject is not None),
    ]


def methods_tab(section: Section) -> list[w.Widget]:
    return [
        section.text(more_readings.method_results),
        section.text(more_readings.more_methods_hint),
    ]


def _scale_menu(section: Section) -> w.Widget:
    return section.menu("scale", "Scale")
