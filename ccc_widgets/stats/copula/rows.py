"""Columns that hold one number for each replicate."""

import numpy as np

from ccc_widgets.stats.arrays import Floats


def row_sum(values: Floats) -> Floats:
    total: Floats = values.sum(axis=-1, keepdims=True)
    return total


def row_mean(values: Floats) -> Floats:
    result: Floats = row_sum(values) / values.shape[-1]
    return result


def single(value: float) -> Floats:
    """A parameter of a batch of one."""
    return np.full((1, 1), float(value))
