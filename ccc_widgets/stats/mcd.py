"""Lin's formula on the minimum covariance determinant (MCD) centre and scatter."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ccc_widgets.stats.arrays import Flags, Floats, frozen
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.estimate import NO_INTERVAL, Estimate
from ccc_widgets.stats.lin import coefficient
from ccc_widgets.stats.mcd_search import Ellipses, concentrate, search, terms_of
from ccc_widgets.stats.options import Seed, check_level, seed_of
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.subjects import refuse_subjects

FRACTION = 0.75
RESAMPLES = 999
LARGEST_RESAMPLE = 1000
MIN_PAIRS = 5

_IRRATIONAL = math.sqrt(2) / 7
_KEPT = 0.975
_CUTOFF = -2 * math.log(1 - _KEPT)
"""The chi-square quantile, on 2 degrees of freedom, beyond which a squared distance is outlying."""


@dataclass(frozen=True, eq=False)
class McdFit:
    """The reweighted MCD estimate, with the conventions of R's `robustbase::covMcd`."""

    centre: Floats
    covariance: Floats
    outliers: Flags
    value: float
    """Lin's formula on this centre and covariance."""


def mcd_ccc(
    x: ArrayLike,
    y: ArrayLike,
    *,
    confidence_level: float = 0.95,
    rng: Seed = 0,
) -> Estimate:
    """A concordance coefficient that up to a quarter of wild pairs cannot carry off.

    It is Lin's formula on the reweighted minimum covariance determinant centre and scatter,
    with subset fraction 0.75 (Bulut, Zobu and Saglam 2026). The value depends on neither `rng`
    nor the order of the rows. The interval, a percentile bootstrap seeded by `rng`, is computed
    when it is first read.

    Raises `NotEstimable` for under 5 pairs, or if three quarters of the pairs are one point.

    >>> x, y = [10, 20, 30, 40, 50, 60, 70, 80], [11, 19, 33, 41, 51, 58, 72, 8]
    >>> f"{mcd_ccc(x, y):.3f}"  # Lin's coefficient is 0.996 without the last pair.
    '0.997'
    """
    level = check_level(confidence_level)
    return estimate_mcd(Pairs.of(x, y), confidence_level=level, seed=seed_of(rng))


def estimate_mcd(pairs: Pairs, *, confidence_level: float = 0.95, seed: int = 0) -> Estimate:
    """The MCD coefficient of validated pairs."""
    solution = pairs.shared(_Solution)
    interval = partial(solution.interval, confidence_level, seed)
    estimate = coefficient(pairs, solution.fit.value, interval, confidence_level)
    return replace(estimate, resampled=True)


def fit_mcd(pairs: Pairs) -> McdFit:
    """The robust centre and scatter of validated pairs, and the pairs that lie outside them."""
    return pairs.shared(_Solution).fit


def subset_size(n: int) -> int:
    half = (n + 3) // 2
    return int(2 * half - n + 2 * (n - half) * FRACTION)


class _Solution:
    def __init__(self, pairs: Pairs) -> None:
        refuse_subjects(pairs.subjects, "the MCD coefficient", "Use King's coefficient.")
        n = pairs.n
        if n < MIN_PAIRS:
            raise NotEstimable(f"The MCD coefficient needs at least {MIN_PAIRS} pairs; got {n}.")
        # Put in a fixed order, the pairs give the same result however they came.
        order = np.argsort(pairs.means + _IRRATIONAL * pairs.differences)
        # The MCD is affine equivariant, so it is sought where the arithmetic is well conditioned:
        # on the standardised mean and difference.
        u, self._u = _standardised(pairs.means[order])
        v, self._v = _standardised(pairs.differences[order])
        h = subset_size(n)
        if ((u[h - 1 :] == u[: n - h + 1]) & (v[h - 1 :] == v[: n - h + 1])).any():
            raise NotEstimable(
                "The MCD coefficient does not exist, because three quarters of the pairs are "
                "the same point."
            )
        self._points, terms = (u, v), terms_of(u, v)
        self._optima = search(terms, subset_size)
        raw = concentrate(self._optima[:1], terms, h)
        final = _reweighted(raw, terms)
        outliers = np.empty(n, dtype=bool)
        outliers[order] = final.distances(terms)[0] > _CUTOFF

        (u_centre, u_scale), (v_centre, v_scale) = self._u, self._v
        back = np.array([[u_scale, v_scale / 2], [u_scale, -v_scale / 2]])
        origin = np.array([u_centre + v_centre / 2, u_centre - v_centre / 2])
        mean_u, mean_v, uu, uv, vv = final.parameters[0]
        self.fit = McdFit(
            origin + back @ [mean_u, mean_v],
            back @ np.array([[uu, uv], [uv, vv]]) @ back.T,
            frozen(outliers),
            float(self._values(final)[0]),
        )

    def interval(self, confidence_level: float, seed: int) -> tuple[float, float]:
        """Large data are resampled m out of n, and the spread is scaled by √(m / n)."""
        rng, n = np.random.default_rng(seed), len(self._points[0])
        m = min(n, LARGEST_RESAMPLE)
        batches = []
        for size in map(len, np.array_split(range(RESAMPLES), math.ceil(RESAMPLES * m / 50_000))):
            drawn = rng.integers(n, size=(size, m))
            terms = terms_of(self._points[0][drawn], self._points[1][drawn])
            # A resample's optimum lies near one of the sample's own best ones.
            tries = [
                concentrate(self._optima[[k] * size], terms, subset_size(m))
                for k in range(min(len(self._optima), 3 if m < 300 else 1))
            ]
            best = np.argmin([fit.determinants for fit in tries], axis=0)
            raw = Ellipses(np.array([fit.parameters for fit in tries])[best, np.arange(size)])
            batches.append(self._values(_reweighted(raw, terms)))
        values = np.concatenate(batches)
        if np.isnan(values).mean() > (1 - confidence_level) / 2:
            return NO_INTERVAL
        tail, value = (1 - confidence_level) / 2, self.fit.value
        ends = np.nanquantile(values, [tail, 0.5, 1 - tail])
        if m < n and np.abs([*ends, value]).max() < 1:
            spread = (np.arctanh(ends) - math.atanh(ends[1])) * math.sqrt(m / n)
            ends = np.tanh(math.atanh(value) + spread)
        return min(float(ends[0]), value), max(float(ends[2]), value)

    def _values(self, fits: Ellipses) -> Floats:
        """Lin's formula, in terms of the mean u and the difference v of a pair."""
        (_, u_scale), (v_centre, v_scale) = self._u, self._v
        _, mean_v, uu, _, vv = fits.parameters.T
        var_u, var_v = uu * u_scale**2, vv * v_scale**2
        scatter = 2 * var_u + var_v / 2 + (v_centre + mean_v * v_scale) ** 2
        with np.errstate(invalid="ignore"):  # A resample can be one point over and over.
            values: Floats = np.clip((2 * var_u - var_v / 2) / scatter, -1, 1)
        return values


def _standardised(values: Floats) -> tuple[Floats, tuple[float, float]]:
    step = len(values) // 5000 + 1  # Any typical centre and size will do.
    centre = float(np.median(values[::step]))
    deviations = values - centre
    sizes = np.abs(deviations[::step] if deviations[::step].any() else deviations)
    scale = float(np.median(sizes[sizes > 0])) if sizes.any() else 0.0
    # The search squares these twice, which must not overflow.
    return np.clip(deviations / (scale or 1), -1e30, 1e30), (centre, scale)


def _reweighted(raw: Ellipses, terms: Floats) -> Ellipses:
    """The mean and covariance of the pairs that the raw estimate does not find outlying."""
    n = terms.shape[-1]
    h = subset_size(n)
    widened = raw.scaled(h / (h - 1) * _consistency(h / n) * _small_sample(n, _RAW))
    kept = widened.distances(terms) < _CUTOFF
    count = kept.sum(axis=1)
    factor = np.where(count < n, _consistency(_KEPT) * _small_sample(n, _REWEIGHTED), 1)
    return Ellipses.of(kept.astype(float), terms).scaled(factor * count / np.maximum(count - 1, 1))


def _consistency(share: float) -> float:
    """Makes the covariance of the innermost share of normal data unbiased."""
    return share / (share + (1 - share) * math.log(1 - share)) if share < 1 else 1.0


# Pison, Van Aelst and Willems (2002, Metrika 55:111) fitted 1 - exp(a) / n^b to the remaining
# bias in two dimensions, at subset fractions 0.5 and 0.875.
_RAW = ((0.673292623522027, 0.691365864961895), (0.446537815635445, 1.06690782995919))
_REWEIGHTED = ((3.11101712909049, 1.91401056721863), (0.79473550581058, 1.10081930350091))


def _small_sample(n: int, curves: tuple[tuple[float, float], ...]) -> float:
    biases = [1 - math.exp(a) / n**b for a, b in curves]
    return 1 / float(np.interp(FRACTION, (0.5, 0.875), biases))
