"""Ticks that stay short and distinct at any scale and offset."""

import math
from functools import lru_cache
from typing import NamedTuple

from ccc_widgets.scene import Axis

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST = 6


class Ticks(NamedTuple):
    values: tuple[float, ...]
    texts: tuple[str, ...]
    suffix: str
    """What to add to the axis label, such as " (×10⁻⁹)"."""


@lru_cache(maxsize=64)
def ticks_for(axis: Axis, most: int = 7) -> Ticks:
    """Round ticks. Long ones are shortened by a common power of ten, then by a common offset."""
    span = axis.high - axis.low
    power = math.floor(math.log10(span / most))
    step = next(s for s in (1, 2, 5, 10) if span / (s * 10.0**power) <= most)
    if step == 10:
        step, power = 1, power + 1
    size = step * 10.0**power
    # Ticks are whole multiples of 10^power, so that their text has no rounding error.
    counts = [step * k for k in range(math.ceil(axis.low / size), math.floor(axis.high / size) + 1)]
    values = tuple(float(f"{count}e{power}") for count in counts)

    offset = 0
    if max((len(str(abs(count))) for count in counts), default=0) >= _LONGEST:
        middle = counts[len(counts) // 2]
        offset = round(middle, -len(str(counts[-1] - counts[0])))
        counts = [count - offset for count in counts]
    texts, suffix = [_decimal(count, power) for count in counts], ""
    if max((len(text.lstrip("−")) for text in texts), default=0) >= _LONGEST:
        exponent = (power + len(str(max(map(abs, counts)))) - 1) // 3 * 3
        texts = [_decimal(count, power - exponent) for count in counts]
        suffix = f"×10{str(exponent).translate(_SUPERSCRIPT)}" if exponent else ""
    if offset:
        suffix = f"{suffix} {'+' if offset > 0 else '−'} {_short(abs(offset), power)}".strip()
    return Ticks(values, tuple(texts), f" ({suffix})" if suffix else "")


def axis_title(axis: Axis, ticks: Ticks, room: int) -> str:
    """The label with its suffix, shortened in the middle if it has over `room` characters."""
    label, room = axis.label, max(room - len(ticks.suffix), 12)
    if len(label) > room:
        label = f"{label[: room // 2]}…{label[-(room - room // 2 - 1) :]}"
    return label + ticks.suffix


def _decimal(count: int, power: int) -> str:
    """count × 10^power, written out."""
    if not count:
        return "0"
    digits = str(abs(count))
    if power >= 0:
        text = digits + "0" * power
    else:
        digits = digits.rjust(1 - power, "0")
        text = f"{digits[:power]}.{digits[power:]}"
    return "−" + text if count < 0 else text


def _short(count: int, power: int) -> str:
    digits = str(count).rstrip("0")
    power += len(str(count)) - len(digits)
    mantissa = _decimal(int(digits), 1 - len(digits))
    return min(_decimal(int(digits), power), f"{mantissa}e{power + len(digits) - 1}", key=len)
