"""Simulated pairs in the shapes that trouble fast algorithms."""

import numpy as np


def _with_outliers(level, noise):
    x, y = level + noise[0], level + noise[1]
    x[0], y[1] = 1e12, -1e7
    return x, y


SHAPES = {
    "normal": lambda level, noise: level + noise,
    "far outliers": _with_outliers,
    "heavy tails": lambda level, noise: np.tan(3 * level) + noise / noise[::-1],
    "many ties": lambda level, noise: np.round(level + noise, 1),
    "finely rounded": lambda level, noise: np.round(level + noise, 5),
    "jittered ties": lambda level, noise: np.round(level + noise, 2) + 1e-9 * noise,
    "large offset": lambda level, noise: 1e9 + level + noise,
    "zero-inflated": lambda level, noise: np.maximum(level + noise, 0),
    "many magnitudes": lambda level, noise: np.exp(4 * (level + noise)),
    "sorted": lambda level, noise: np.sort(level) + noise / 100,
}


def simulate(shape, n, seed=0):
    rng = np.random.default_rng(seed)
    x, y = SHAPES[shape](rng.normal(size=n), rng.normal(scale=0.5, size=(2, n)))
    return x, y
