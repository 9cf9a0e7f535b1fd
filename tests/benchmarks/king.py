"""King's coefficient against `np.sort` and against the direct formula in R."""

import ccc_widgets as cw
from tests.benchmarks.timing import best_time, peak_megabytes, r_time, show, sort_time
from tests.shapes import SHAPES, simulate

DIRECT = "for (d in c(1, 1.5, 2)) 1 - mean(abs(x - y)^d) / mean(abs(outer(x, y, '-'))^d)"


def million(shape):
    x, y = simulate(shape, 1_000_000, seed=11)
    ratio = best_time(lambda: cw.king_ccc(x, y, 0.7)) / sort_time(x, y)
    show(
        f"King, 1e6 pairs, {shape}: time over np.sort",
        ratio,
        at_most=10 if shape == "normal" else 20,
    )
    show("  peak memory", peak_megabytes(lambda: cw.king_ccc(x, y, 0.7)), at_most=300, unit="MB")


def main():
    for shape in SHAPES:
        million(shape)
    x, y = simulate("normal", 10_000, seed=11)
    ours, theirs = best_time(lambda: cw.concordance(x, y)), r_time(DIRECT, repeats=1, x=x, y=y)
    show("Three δ, 10,000 pairs: R's time over ours", theirs and theirs / ours, at_least=100)


if __name__ == "__main__":
    main()
