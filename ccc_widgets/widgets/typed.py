"""Numbers that a user types into a box."""

import re

from ccc_widgets.stats.errors import DataError


def read_number(text: str) -> float:
    """A number with a decimal point or comma, with or without ±."""
    bare = text.strip().lstrip("±").strip().replace("−", "-")
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", bare):
        point, whole = bare.replace(",", "."), bare.replace(",", "")
        raise DataError(f"{text!r} could be {point} or {whole}. Type one of those.")
    try:
        return float(bare.replace(",", "."))
    except ValueError:
        hint = " This box is not for a percentage." * ("%" in text)
        raise DataError(f"{text!r} is not a number.{hint}") from None


def read_optional(text: str) -> float | None:
    return read_number(text) if text.strip() else None


def read_percent(text: str) -> float | None:
    return read_optional(text.strip().removesuffix("%"))


def read_numbers(text: str) -> list[float]:
    """Numbers with spaces or semicolons between them."""
    parts = _parts(text)
    if len(parts) == 1 and "," in parts[0]:
        raise _unclear(text)
    return [read_number(part) for part in parts]


def read_whole(text: str) -> int:
    if not text.strip().isdecimal():
        raise DataError(f"{text!r} is not a whole number.")
    return int(text)


def read_wholes(text: str) -> list[int]:
    return [read_whole(part) for part in _parts(text)]


def write_numbers(value: float | tuple[float, ...] | None) -> str:
    values = () if value is None else value if isinstance(value, tuple) else (value,)
    return "  ".join(f"{number:.15g}" for number in values)


def _parts(text: str) -> list[str]:
    parts = [part for part in re.split(r",?\s+|;|,$", text) if part]
    if any(re.match(r"0\d\d(\D|$)", part) for part in parts[1:]):  # As in 1 000.
        raise _unclear(text)
    return parts


def _unclear(text: str) -> DataError:
    return DataError(
        f"{text!r} could be one number or several. Put spaces between numbers, write decimals "
        "with a point, and do not mark thousands."
    )
