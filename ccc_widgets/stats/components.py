"""Variance components of two methods' readings on subjects, by restricted maximum likelihood.

The model is reading = method + subject + subject × method + occasion + error, where the
occasion is shared by a pair. The pairs' sums and differences are then two independent one-way
layouts, each with a variance between subjects and one within. With a constant true value there
is no occasion, and the two variances within are equal.
"""

import math
from dataclasses import dataclass

import numpy as np

from ccc_widgets.stats.arrays import Floats
from ccc_widgets.stats.moments import centred
from ccc_widgets.stats.subjects import Subjects

_MAX_STEPS = 200
_FLOOR = 1e-30
"""The least variance within subjects, as a share of the whole, so that weights stay finite."""


@dataclass(frozen=True, eq=False)
class OneWay:
    """What the likelihood needs of values grouped by subject, for each size of subject."""

    sizes: Floats
    counts: Floats
    means: Floats
    squares: Floats
    """Sums of squares of the subjects' means about the mean for their size."""
    within: float
    within_df: int

    @classmethod
    def of(cls, values: Floats, subjects: Subjects) -> "OneWay":
        mean, deviations = centred(values)
        sizes, kinds, counts = np.unique(subjects.sizes, return_inverse=True, return_counts=True)
        own = subjects.means(deviations)
        means = np.bincount(kinds, own) / counts
        squares = np.bincount(kinds, (own - means[kinds]) ** 2).astype(float)
        within = subjects.within_variance(values)
        return cls(
            sizes.astype(float),
            counts.astype(float),
            mean + means,
            squares,
            within,
            subjects.within_df,
        )

    def start(self) -> tuple[float, float]:
        spread = self.squares.sum() + self.counts @ (self.means - self.means[0]) ** 2
        return float(spread / self.counts.sum()), self.within

    def mean(self, between: float, within: float) -> tuple[float, float]:
        """The best weighted mean, and its variance."""
        weights = self.counts / (between + within / self.sizes)
        return float(np.average(self.means, weights=weights)), float(1 / weights.sum())

    def score(self, between: float, within: float) -> tuple[Floats, Floats]:
        """The gradient of the restricted log-likelihood, and its expected information."""
        w = 1 / (between + within / self.sizes)
        mean, variance = self.mean(between, within)
        squares = self.squares + self.counts * (self.means - mean) ** 2
        design = np.array([np.ones(len(w)), 1 / self.sizes])
        gradient = design @ (w * w * (squares + variance * self.counts) - self.counts * w)
        shared = design @ (self.counts * w * w) * variance
        information = (design * self.counts * w * w * (1 - 2 * variance * w)) @ design.T
        information += np.outer(shared, shared)
        gradient[1] += self.within_df * (self.within - within) / within**2
        information[1, 1] += self.within_df / within**2
        return gradient / 2, information / 2


def fit_components(sums: OneWay, differences: OneWay, true_value: str) -> tuple[Floats, Floats]:
    """The variances (between and within, of sums and then of differences) and their covariance.

    Fisher scoring, in which a variance between subjects may come to rest at zero.
    """
    # Its columns are the free parameters.
    tie = np.eye(4) if true_value == "varying" else np.eye(3)[[0, 1, 2, 1]]
    theta = np.array([*sums.start(), *differences.start()]) @ tie / tie.sum(axis=0)
    floor = np.where(tie[1] + tie[3] > 0, _FLOOR * theta.sum(), 0)
    theta = np.maximum(theta, floor)
    for count in range(_MAX_STEPS):
        full, gradient, information = tie @ theta, np.zeros(4), np.zeros((4, 4))
        gradient[:2], information[:2, :2] = sums.score(*full[:2])
        gradient[2:], information[2:, 2:] = differences.score(*full[2:])
        gradient, information = gradient @ tie, tie.T @ information @ tie
        free = np.flatnonzero((theta > floor) | (gradient > 0))
        step = np.zeros(len(theta))
        step[free] = _inverse(information[np.ix_(free, free)]) @ gradient[free]
        moved = np.maximum(theta + step / (1 + count // 20), np.where(floor, theta / 10, 0))
        theta, before = np.maximum(moved, floor), theta
        if np.abs((theta - before) * np.sqrt(information.diagonal())).max() < 1e-9:
            break
    return tie @ theta, tie @ _inverse(information) @ tie.T


def _inverse(information: Floats) -> Floats:
    """Scaled first, because the variances can differ by many orders of magnitude."""
    scale = np.outer(*[1 / np.sqrt(information.diagonal())] * 2)
    return np.asarray(np.linalg.inv(information * scale) * scale)


def component_ccc(sums: OneWay, differences: OneWay, true_value: str) -> tuple[float, float]:
    """The CCC (Carrasco and Jover 2003, Biometrics 59:849) and its delta-method standard error."""
    theta, covariance = fit_components(sums, differences, true_value)
    bias, bias_variance = differences.mean(*theta[2:])
    # The square of an estimate is too large by its variance, on average.
    shift = max(bias**2 - bias_variance, 0)
    total = theta.sum() + 2 * shift
    signs = np.array([1, 1, -1, -1])
    ccc = float(signs @ theta / total)
    gradient = (signs - ccc) / total
    variance = gradient @ covariance @ gradient + (4 * ccc * bias / total) ** 2 * bias_variance
    return ccc, math.sqrt(max(variance, 0))
