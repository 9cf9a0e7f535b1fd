import numpy as np
import pytest

from ccc_widgets.stats.arrays import CHUNK
from ccc_widgets.stats.jackknife import without_each


@pytest.mark.parametrize("weighted", [False, True])
def test_moments_without_a_pair_equal_a_refit_on_both_sides_of_every_block_edge(weighted):
    rng = np.random.default_rng(0)
    n = 2 * CHUNK + 3
    values = np.sort(rng.lognormal(size=n)) + rng.normal(0, 0.3, (2, n))
    weights = rng.uniform(0.2, 3, n) if weighted else np.ones(n)
    rest = np.array(without_each(tuple, *values, None, weights if weighted else None))
    for row in (0, CHUNK - 1, CHUNK, 2 * CHUNK - 1, 2 * CHUNK, n - 1):
        kept, kept_weights = np.delete(values, row, axis=1), np.delete(weights, row)
        shifts = np.average(kept, 1, kept_weights) - np.average(values, 1, weights)
        (var_x, cov), (_, var_y) = np.cov(kept, aweights=kept_weights, ddof=0)
        assert rest[:, row] == pytest.approx([*shifts, var_x, var_y, cov], abs=1e-13, rel=1e-12)
