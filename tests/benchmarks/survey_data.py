"""Simulated laboratory-like pairs for the surveys, and the tables that they print."""

import numpy as np

SIZES = (50, 5_000, 1_000_000)


def _zero_inflated(level, errors, rng):
    return level * np.exp(errors) * (rng.random(len(level)) > 0.3)


SHAPES = {
    "rounded": lambda level, errors, rng: np.round(0.1 + level * np.exp(errors), 2),
    "zero-inflated": _zero_inflated,
    "heavy-tailed": lambda level, errors, rng: (
        level**3 * np.exp(errors * rng.gamma(1, size=len(level)))
    ),
    "sorted": lambda level, errors, rng: np.sort(level) * np.exp(errors),
}


def pairs(shape, n):
    rng = np.random.default_rng([n, len(shape)])
    x, y = SHAPES[shape](rng.lognormal(0.5, 0.6, n), rng.normal(0, 0.07, (2, n)), rng)
    return x, y


def milliseconds(seconds):
    return "–" if seconds is None else f"{float(f'{1000 * seconds:.2g}'):,g}"


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print_row("---", *["---:"] * (len(cells) - 1))
