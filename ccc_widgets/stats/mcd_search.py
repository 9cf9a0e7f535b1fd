"""Rousseeuw and Van Driessen's (1999) search for the MCD in the plane, for many starts at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats

_STARTS = 500
_MOST_STEPS = 100
# A trace of roundness, so that points on an exact line still have finite distances.
_RIDGE = 1e-13


def terms_of(u: Floats, v: Floats) -> Floats:
    """1, u, v, u², uv and v² along the second-last axis. Distances are linear in them."""
    return np.stack([np.ones_like(u), u, v, u * u, u * v, v * v], axis=-2)


@dataclass(frozen=True, eq=False)
class Ellipses:
    """Several fits. `terms` are one set of points for all of them, or one set for each."""

    parameters: Floats
    """A row per fit: the two means, then the variance, covariance and variance."""

    @classmethod
    def of(cls, weights: Floats, terms: Floats) -> "Ellipses":
        sums = weights @ terms.T if terms.ndim == 2 else (terms @ weights[:, :, None])[:, :, 0]
        _, u, v, uu, uv, vv = (sums / np.maximum(sums[:, :1], 1)).T
        uu, vv = np.maximum(uu - u * u, 0), np.maximum(vv - v * v, 0)
        return cls(np.stack([u, v, uu, uv - u * v, vv], axis=1))

    def __len__(self) -> int:
        return len(self.parameters)

    def __getitem__(self, which: slice | list[int] | np.ndarray) -> "Ellipses":
        return Ellipses(self.parameters[which])

    def scaled(self, factor: float | Floats) -> "Ellipses":
        parameters = self.parameters.copy()
        parameters[:, 2:] *= np.reshape(factor, (-1, 1))
        return Ellipses(parameters)

    @property
    def determinants(self) -> Floats:
        _, _, uu, uv, vv = self.parameters.T
        ridge = self._ridge()
        determinants: Floats = np.maximum(uu * vv - uv * uv, 0) + ridge * (uu + vv + ridge)
        return determinants

    def distances(self, terms: Floats) -> Floats:
        """Squared Mahalanobis distances[fit, point]."""
        u, v, uu, uv, vv = self.parameters.T
        a, b, c = np.array([vv + self._ridge(), -uv, uu + self._ridge()]) / self.determinants
        along_u, along_v = a * u + b * v, b * u + c * v
        form = np.stack([along_u * u + along_v * v, -2 * along_u, -2 * along_v, a, 2 * b, c], 1)
        distances: Floats = form @ terms if terms.ndim == 2 else (form[:, None] @ terms)[:, 0]
        return distances

    def _ridge(self) -> Floats:
        ridge: Floats = _RIDGE * (self.parameters[:, 2] + self.parameters[:, 4] + _RIDGE)
        return ridge


def concentrate(fits: Ellipses, terms: Floats, h: int, steps: int = _MOST_STEPS) -> Ellipses:
    """Refit each ellipse to its h nearest points, until that shrinks it no further."""
    parameters = fits.parameters.copy()
    active, sizes = np.arange(len(fits)), np.full(len(fits), np.inf)
    for _ in range(steps):
        distances = fits.distances(terms)
        edge = np.partition(distances, h - 1, axis=1)[:, h - 1 : h]
        weights = (distances <= edge).astype(float)
        surplus = weights.sum(axis=1) - h
        if (tied := np.flatnonzero(surplus)).size:  # Points on the edge share what room is left.
            on_edge = distances[tied] == edge[tied]
            weights[tied] -= on_edge * (surplus[tied] / on_edge.sum(axis=1))[:, None]
        fits = Ellipses.of(weights, terms)
        parameters[active] = fits.parameters
        shrinking = fits.determinants < sizes * (1 - 1e-9)
        if not shrinking.any():
            break
        fits, active = fits[shrinking], active[shrinking]
        sizes = fits.determinants
        if terms.ndim == 3 and not shrinking.all():
            terms = terms[shrinking]
    return Ellipses(parameters)


def search(terms: Floats, subset_size: Callable[[int], int]) -> Ellipses:
    """The best distinct local optima, best first. The starts are fixed, so the result is too.

    Many starts are weeded out on a part of the points, and the best few on a larger part.
    """
    rng, n = np.random.default_rng(0), terms.shape[1]
    triples = terms[:, rng.integers(n, size=(_STARTS, 3))].transpose(1, 0, 2)
    fits = Ellipses.of(np.ones((_STARTS, 3)), triples)
    for most_points, steps, survivors in ((300, 2, 60), (3000, 4, 15), (30_000, _MOST_STEPS, 3)):
        part = terms[:, rng.choice(n, most_points, replace=False)] if n > most_points else terms
        fits = concentrate(fits, part, subset_size(part.shape[1]), steps)
        distinct = np.unique(fits.determinants, return_index=True)[1]
        fits = fits[distinct[:survivors]]
    return fits
