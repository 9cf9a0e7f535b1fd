"""The explorer in the kernel, on a million and on ten million pairs."""

import itertools

import ccc_widgets as cw
from ccc_widgets.stats.influence import estimate_influence
from ccc_widgets.stats.pairs import Pairs
from tests.benchmarks.timing import best_time, peak_megabytes, show, sort_time
from tests.shapes import simulate


def setting(widget, name, values):
    """A job that gives a trait its next value."""
    values = iter(values)
    return lambda: setattr(widget, name, next(values))


def million(shape):
    x, y = simulate(shape, 1_000_000, seed=12)
    sort = sort_time(x, y)
    explorer = cw.ConcordanceExplorer(x, y)
    jobs = {
        "open": (lambda: cw.ConcordanceExplorer(x, y).close(), 60),
        "new δ": (setting(explorer, "delta", itertools.count(0.6, 0.01)), 2),
        "line restyle": (setting(explorer, "fit_width", itertools.count(3)), 0.5),
    }
    for name, (job, goal) in jobs.items():
        show(
            f"Explorer, 1e6 pairs, {shape}, {name}: over np.sort",
            best_time(job) / sort,
            at_most=goal,
        )
    explorer.close()


def growth(name, job):
    """With ten times the pairs, n log n is 11.7 times as large."""
    costs = []
    for n in (1_000_000, 10_000_000):
        x, y = simulate("normal", n, seed=12)
        costs.append((best_time(lambda: job(x, y), 2), peak_megabytes(lambda: job(x, y))))  # noqa: B023
    (small_time, small_memory), (large_time, large_memory) = costs
    show(f"{name}, 1e7 pairs", large_time, unit="s")
    show("  time over that for 1e6", large_time / small_time, at_most=11.7)
    show("  memory over that for 1e6", large_memory / small_memory, at_most=11.7)


def main():
    for shape in ("normal", "heavy tails", "many ties"):
        million(shape)
    growth("Opening the explorer", lambda x, y: cw.ConcordanceExplorer(x, y).close())
    growth("Every pair's influence", lambda x, y: estimate_influence(Pairs.of(x, y), delta=1.3))


if __name__ == "__main__":
    main()
