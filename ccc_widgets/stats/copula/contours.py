"""Contour lines of a model's joint density."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.copula.diagnostics import Curve
from ccc_widgets.stats.copula.joint import Joint


@dataclass(frozen=True, eq=False)
class Contour:
    """The boundary of the smallest region that holds a given share of the model's pairs."""

    probability: float
    lines: tuple[Curve, ...]
    """Usually one closed line. It is open where the density does not fall towards zero values."""


def contours_of(model: Joint, probabilities: Iterable[float]) -> tuple[Contour, ...]:
    """The grid spans the scores of x and of y given x, so it follows however thin a ridge."""
    from contourpy import contour_generator

    first, second = np.meshgrid(np.linspace(-5, 5, 151), np.linspace(-5, 5, 140))
    x, y = model.pairs_at(first.reshape(1, -1), second.reshape(1, -1))
    height = model.log_density(model.x.reduce(x), model.y.reduce(y)).reshape(first.shape)
    order = np.argsort(-height, axis=None)
    weights = np.exp(-(first**2 + second**2) / 2).ravel()[order]
    enclosed = (np.cumsum(weights) - weights / 2) / weights.sum()
    tracer = contour_generator(first, second, height, line_type="Separate")

    def contour(probability: float) -> Contour:
        level = float(np.interp(probability, enclosed, height.ravel()[order]))
        scores = (np.asarray(line).T[:, None] for line in tracer.lines(level))
        lines = (model.pairs_at(*line) for line in scores)
        return Contour(probability, tuple(Curve(x[0], y[0]) for x, y in lines))

    return tuple(map(contour, probabilities))
