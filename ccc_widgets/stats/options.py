"""Checks of the options that statistics take."""

from collections.abc import Collection
from numbers import Integral, Real

import numpy as np

from ccc_widgets.stats.errors import DataError

Seed = int | np.random.Generator | np.random.SeedSequence | None


def check_number(
    value: object, argument: str, low: float, high: float, *, closed: bool = False
) -> float:
    """Return `value` as a float if it lies between the ends, which count only if `closed`."""
    if isinstance(value, float | Real) and not isinstance(value, bool):
        number = float(value)
        if low <= number <= high if closed else low < number < high:
            return number
    span = f"from {low:g} to {high:g}" if closed else f"above {low:g} and below {high:g}"
    raise DataError(f"{argument} must be a number {span}; got {value!r}.")


def check_level(confidence_level: object) -> float:
    """Return a confidence level, which is a fraction such as 0.95."""
    return check_number(confidence_level, "confidence_level", 0, 1)


def check_choice(value: object, argument: str, choices: Collection[str]) -> str:
    """Return `value` if it is one of the named choices."""
    if isinstance(value, str) and value in choices:
        return value
    raise DataError(f"{argument} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_count(value: object, argument: str, low: int, high: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise DataError(f"{argument} must be a whole number from {low:,} to {high:,}; got {value!r}.")


def generator_of(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise DataError(
            f"rng must be a whole number from 0 up, a NumPy Generator or None; got {rng!r}."
        ) from None


def seed_of(rng: Seed) -> int:
    """A whole number that repeats the work: `rng` itself if it is one, or else drawn from it."""
    drawn = int(generator_of(rng).integers(2**63))
    return int(rng) if isinstance(rng, Integral) else drawn
