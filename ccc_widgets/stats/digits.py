"""How many digits a number deserves, and its text."""

import math
from collections.abc import Collection

DASH = "–"
"""Stands where a value does not exist."""


def decimals_for(value: float, low: float | None = None, high: float | None = None) -> int:
    """Decimals that show the margin of error to two digits, or else the value to four."""
    margins = [abs(end - value) for end in (low, high) if end is not None and math.isfinite(end)]
    margin = sum(margins) / len(margins) if margins else 0.0
    if not math.isfinite(value):
        return 0
    # A margin this small is rounding error.
    if margin > abs(value) * 1e-14:
        return 1 - math.floor(math.log10(margin))
    return 3 - math.floor(math.log10(abs(value))) if value else 0


def number_text(
    value: float, decimals: int | None = None, landmarks: Collection[float] = ()
) -> str:
    """Write a number, with more decimals if rounding would land it on one of the landmarks."""
    if math.isnan(value):
        return DASH
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if decimals is None:
        decimals = decimals_for(value)
    decimals = clear_of(value, decimals, landmarks)
    rounded = round(value, decimals) + 0.0  # Adding zero removes the sign of -0.0.
    exponent = math.floor(math.log10(abs(rounded))) if rounded else 0
    if not rounded:
        text = f"{0:.{decimals if 0 < decimals < 9 else 0}f}"
    elif (exponent < -4 and decimals > 6) or (exponent > 6 and decimals < -2):
        mantissa = f"{rounded:.{min(max(exponent + decimals, 0), 15)}e}".partition("e")[0]
        text = f"{mantissa}e{exponent}"
    else:
        text = f"{value:.{max(decimals, 0)}f}"
    return text.replace("-", "−")


def clear_of(value: float, decimals: int, landmarks: Collection[float]) -> int:
    """The fewest decimals, from those given, at which a value is not mistaken for a landmark."""
    if math.isfinite(value) and round(value, 14) not in landmarks:
        while round(value, decimals) in landmarks:
            decimals += 1
    return decimals


def percent_text(fraction: float) -> str:
    """Write a confidence level or proportion, such as 95% or 97.5%."""
    return f"{fraction * 100:.10g}%"


def count_text(count: int, noun: str) -> str:
    """Write a count with its noun, such as '1 pair' or '2,401 pairs'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
