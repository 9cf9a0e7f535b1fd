"""|s - t|^δ between two cells of equal width, as a polynomial in the places within each."""

from functools import cache

import numpy as np
from numpy.polynomial import legendre
from scipy import special

from ccc_widgets.stats.arrays import Floats

ORDER = 12
"""Terms per cell. Between cells that do not touch, the relative error is about 1e-11."""
OFFSETS = np.arange(-3, 4)
"""How many cells to the right of x's cell y's cell can lie."""


@cache
def to_legendre() -> Floats:
    """The matrix that turns a row of power moments on [-1, 1] into Legendre moments."""
    matrix = np.zeros((ORDER, ORDER))
    for degree, unit in enumerate(np.eye(ORDER)):
        matrix[: degree + 1, degree] = legendre.leg2poly(unit)
    return matrix


@cache
def to_parent() -> Floats:
    """The matrix that turns two half cells' Legendre moments, side by side, into the cell's."""
    nodes = legendre.leggauss(ORDER)[0]
    own = legendre.legvander(nodes, ORDER - 1)
    halves = [legendre.legvander((nodes + side) / 2, ORDER - 1) for side in (-1, 1)]
    return np.vstack([np.linalg.solve(own, half) for half in halves]).astype(np.float64)


@cache
def quadrature() -> tuple[Floats, Floats]:
    """Lengths[offset, q] in cell widths, and weights[q, a * ORDER + b].

    `lengths[k] ** δ @ weights` holds the coefficients of the least-squares fit of the kernel
    by products of Legendre polynomials. The double integral is taken along lines of equal
    distance, so it stays accurate where the cells touch or coincide and the kernel has a cusp.
    """
    nodes, node_weights = special.roots_legendre(48)
    unit = (nodes + 1) / 2
    # The cusp is at a whole number of widths, so the nodes crowd towards both ends.
    lags = special.betainc(3, 3, unit)
    lag_weights = node_weights / 2 * 30 * unit**2 * (1 - unit) ** 2
    lags, lag_weights = np.r_[-lags, lags], np.r_[lag_weights, lag_weights]

    along, along_weights = legendre.leggauss(ORDER)
    overlap = 1 - np.abs(lags)
    s = along * overlap[:, None] - lags[:, None]
    t = s + 2 * lags[:, None]
    norms = 2 * np.arange(ORDER) + 1
    left, right = (legendre.legvander(place, ORDER - 1) * norms for place in (s, t))
    weights = np.einsum("q,m,qma,qmb->qab", lag_weights * overlap, along_weights / 2, left, right)
    return np.abs(OFFSETS[:, None] + lags), weights.reshape(len(lags), -1)


def coefficients(delta: float) -> Floats:
    """The kernel's coefficients[offset, a, b] for cells of width 1."""
    lengths, weights = quadrature()
    matrices: Floats = (lengths**delta @ weights).reshape(-1, ORDER, ORDER)
    return matrices
