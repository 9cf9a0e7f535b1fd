"""How numbers and gaps are written in cells."""

import re
from functools import lru_cache

_GAP_WORDS = ("na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", "none", "missing", "#nv")
GAPS = frozenset(
    {"", "-", "--", "---", "–", "—", ".", "?", "NaN"}
    | {spelling for word in _GAP_WORDS for spelling in (word, word.upper(), word.title())}
)
"""Spellings of a missing value. "ND" is not one: "not detected" is a result."""

PLAIN = str.maketrans("０１２３４５６７８９．，－＋−–’\xa0\u202f\u2009", "0123456789.,-+--'   ")
"""Typographic forms. Unicode's own normalisation would also turn 10² into 102."""


def _number(mark: str, group: str) -> re.Pattern[str]:
    grouped = "|".join(rf"[1-9]\d{{0,2}}(?:{sign}\d{{3}})+" for sign in (group, " ", "'"))
    pattern = rf"[+-]?(?:(?:{grouped}|\d+)(?:{mark}\d*)?|{mark}\d+)(?:[eE][+-]?\d+)?"
    return re.compile(pattern, re.ASCII)


_NUMBERS = {".": _number(r"\.", ","), ",": _number(",", r"\.")}
_RULE = re.compile(r":?-{3,}:?|={3,}")
_OUT_OF_RANGE = re.compile(r"n\.?d\.?|not detected|b[dq]l|blq|[<>] ?[lu]{1,2}o[dq]", re.I)
_STAND_IN = re.compile(
    r"[<>≤≥]=? ?[+-]?[\d.,]+|#[A-Z/0]{3,}[!?]|[+-]?inf(inity)?|[\d.,-]+ ?%"
    r"|\((?!\d\))[\d.,]+\)|[\d.,]+-",  # Accountants' negatives; (1) numbers a column or a note.
    re.I,
)


@lru_cache(4096)
def marks_of(text: str) -> str:
    """The decimal marks under which plain text is a number: ".", ",", both or neither."""
    return "".join(mark for mark, pattern in _NUMBERS.items() if pattern.fullmatch(text))


def is_gap(cell: str) -> bool:
    """Whether a stripped cell says that there is no value, or is a ruled line."""
    return cell.lower() in GAPS or bool(_RULE.fullmatch(cell))


@lru_cache(4096)
def is_value(cell: str) -> bool:
    """Whether a stripped cell is a number or stands in the place of one, as "<5" does."""
    return bool(marks_of(cell.translate(PLAIN)) or _STAND_IN.fullmatch(cell))


def is_result(cell: str) -> bool:
    """Whether a stripped cell is a value, or says that the value is out of the assay's range."""
    return is_value(cell) or bool(_OUT_OF_RANGE.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether a stripped cell could be a name."""
    return not (is_gap(cell) or is_result(cell))
