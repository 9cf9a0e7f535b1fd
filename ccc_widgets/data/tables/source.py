"""From whatever holds a table to its bytes or its text."""

import os
import re
from pathlib import Path
from typing import IO

from bs4 import UnicodeDammit

from ccc_widgets.data.tables.options import OptionNeeded
from ccc_widgets.stats.errors import DataError

MAX_BYTES = 250_000_000
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
}

_BARE_RETURN = re.compile(r"\r[^\n]")

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]


def content_of(source: Source) -> bytes | str:
    """The content of a source. A string is the table itself if it has a line break, or a path."""
    pasted = isinstance(source, str) and ("\n" in source or "\r" in source)
    content: object = source
    try:
        if isinstance(source, str | os.PathLike) and not pasted:
            content = _read_file(Path(source).expanduser())
        elif hasattr(source, "read"):
            content = source.read(MAX_BYTES + 1)
    except DataError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"source could not be read: {str(error)[:300]}") from error
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise DataError(
            f"source must be a path, bytes, an open file or text; got {type(source).__name__}."
        )
    _check_size(len(content))
    return content if isinstance(content, str) else bytes(content)


def text_of(content: bytes | str, encoding: str | None) -> str:
    """The content as text whose lines end in a line feed, with or without a carriage return."""
    if not content:
        return ""
    if isinstance(content, bytes):
        stated, usual = [encoding] if encoding else [], ["utf-8", "windows-1252"]
        content = UnicodeDammit(content, stated, user_encodings=usual).unicode_markup or ""
    if "\0" in content:
        raise OptionNeeded(
            "source is neither a text table nor an xlsx workbook: it holds zero bytes. Save it as "
            "CSV or xlsx or, if it is text, name its encoding, such as encoding='utf-16-le'.",
            "encoding",
            ENCODINGS,
        )
    if _BARE_RETURN.search(content, 0, 100_000):  # pandas copes with later ones.
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    return content.removeprefix("\ufeff")


def verbatim_file(source: Source, content: bytes | str, text: str) -> Path | None:
    """The source's path, if the file there holds nothing but this text, byte for byte."""
    if isinstance(content, str) or not isinstance(source, str | os.PathLike):
        return None
    same = (
        text.isascii() and len(text) == len(content) and content.startswith(text[:100_000].encode())
    )
    return Path(source).expanduser() if same else None


def _read_file(path: Path) -> bytes:
    if not path.is_file():
        raise DataError(
            f"source is {str(path)[:200]!r}, which is not a file. Give the path of a file, or "
            "paste a table of several lines."
        )
    _check_size(path.stat().st_size)
    return path.read_bytes()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"source is larger than the limit of {MAX_BYTES / 1e6:g} MB. Save only the columns "
            "that you need, or load it yourself and pass the columns."
        )
