"""The definitions, written out directly, to check the fast code against."""

import numpy as np

B_X, B_Y = [10, 20, 30, 40, 50], [11, 19, 33, 41, 51]


def king(x, y, delta):
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    crossed = sum((np.abs(part[:, None] - y) ** delta).sum() for part in np.array_split(x, 20))
    return 1 - len(x) * (np.abs(x - y) ** delta).sum() / crossed


def lin(x, y):
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    return 2 * np.cov(x, y, ddof=0)[0, 1] / (x.var() + y.var() + (x.mean() - y.mean()) ** 2)


def without_each(x, y, delta):
    return np.array([king(np.delete(x, i), np.delete(y, i), delta) for i in range(len(x))])
