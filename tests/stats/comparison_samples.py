"""Simulated samples and small tools for the tests of method comparison."""

import numpy as np

B = [10, 20, 30, 40, 50], [11, 19, 33, 41, 51]
Z = 1.959963984540054


def triple(estimate):
    return [estimate.value, estimate.low, estimate.high]


def even_errors(n, sd=1.0, bias=0.0, seed=0):
    """Levels from 10 to 100, and differences x - y with this bias and SD at every level."""
    rng = np.random.default_rng(seed)
    level, d = rng.uniform(10, 100, n), rng.normal(bias, sd, n)
    return level + d / 2, level - d / 2


def proportional_errors(n, cv=0.05, seed=0):
    rng = np.random.default_rng(seed)
    x, y = rng.uniform(10, 100, n) * np.exp(rng.normal(0, cv, (2, n)))
    return x, y


def replicated(k=12, seed=0):
    """One to four pairs for each subject, in shuffled rows."""
    rng = np.random.default_rng(seed)
    subject = rng.permutation(np.repeat(np.arange(k), rng.integers(1, 5, k)))
    own = rng.uniform(20, 100, k) + rng.normal(0, 3, (2, k))
    x, y = own[:, subject] + rng.normal(0, 1, (2, len(subject)))
    return x + 2, y, subject


def jackknife_error(statistic, units):
    """By refitting: `statistic` takes a mask of the rows to keep."""
    values = np.array([statistic(units != unit) for unit in np.unique(units)])
    return np.sqrt((len(values) - 1) * values.var(axis=0))
