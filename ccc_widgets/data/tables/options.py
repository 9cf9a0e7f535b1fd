"""What a user can say about a table, and the error that asks them to."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ccc_widgets.stats.errors import DataError
from ccc_widgets.stats.options import check_choice

SEPARATORS = {"\t": "Tab", ";": "Semicolon", "|": "Vertical bar", ",": "Comma", " ": "Spaces"}
DECIMALS = {".": "Decimal point (1,234.5)", ",": "Decimal comma (1.234,5)"}
SUMMARY_ROWS = {"drop": "Leave them out", "keep": "Keep them as data"}


class OptionNeeded(DataError):
    """The table cannot be read without the user's word on one option.

    `option` is the keyword that settles it. `choices` maps its likely values to words for a menu.
    """

    def __init__(self, message: str, option: str = "", choices: Mapping[Any, str] | None = None):
        super().__init__(message)
        self.option, self.choices = option, dict(choices or {})


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to read a table. None leaves a matter to be worked out from the content."""

    sheet: str | int | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    encoding: str | None = None
    missing: Sequence[str] = ()
    summary_rows: str | None = None

    def __post_init__(self) -> None:
        menus = {"separator": SEPARATORS, "decimal": DECIMALS, "summary_rows": SUMMARY_ROWS}
        for option, choices in menus.items():
            if getattr(self, option) is not None:
                check_choice(getattr(self, option), option, choices)
        row = self.header_row
        if row is not None and (isinstance(row, bool) or not isinstance(row, Integral) or row < 0):
            raise DataError(
                f"header_row must be the number of the row of column names, counted from 1, or 0 "
                f"if there is none; got {row!r}."
            )
        listed = isinstance(self.missing, list | tuple)
        if not (listed and all(isinstance(text, str) for text in self.missing)):
            raise DataError(
                f"missing must be a list of texts, such as ['-999']; got {self.missing!r}."
            )
        try:
            codecs.lookup(self.encoding or "utf-8")
        except (LookupError, TypeError, ValueError) as error:
            raise DataError(
                f"encoding must name an encoding, such as 'cp1250'; got {self.encoding!r}."
            ) from error
