"""Checks of the options that statistics take."""

from collections.abc import Collection
from numbers import Real

from ccc_widgets.stats.errors import DataError


def check_number(
    value: object, argument: str, low: float, high: float, *, closed: bool = False
) -> float:
    """Return `value` as a float if it lies between the ends, which count only if `closed`."""
    if isinstance(value, Real) and not isinstance(value, bool):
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
