"""Whatever arrives, a table comes out or a DataError does."""

import io
import os
import random
import zipfile
from contextlib import suppress

import numpy as np
import pytest

from ccc_widgets import DataError, load_table
from tests.data.test_read_table import LONG, SAME
from tests.data.test_read_workbook import ROWS, saved

ROUNDS = int(os.environ.get("CCC_FUZZ_ROUNDS", "600"))
PIECES = [
    *(piece.encode() for piece in ",;\t| \n\r\"'.-+#%<e09\0µ−²\xa0\ufeff\x0c\x1a\u2028٣"),
    *(b"NA", b"Mean", b"1,234", b"1e999", b"1e308", b"9" * 30, b"True", b"\n\n", b"\xff\xfe"),
]
OPTIONS = [
    *[{}] * 8,
    *({"separator": sign} for sign in ",; \t"),
    *({"decimal": mark} for mark in ".,"),
    *({"header_row": row} for row in (0, 1, 3)),
    {"missing": ["1", "x"]},
    {"encoding": "utf-16"},
    {"summary_rows": "drop"},
]


@pytest.fixture(autouse=True)
def undecodable_bytes_are_expected(caplog):
    caplog.set_level("ERROR", logger="bs4.dammit")


def mutated(content, rng):
    for _ in range(rng.choice([1, 1, 2, 5, 20])):
        at = rng.randrange(len(content) + 1)
        piece = rng.choice([*PIECES, b"", rng.randbytes(1), content[rng.randrange(at + 1) : at]])
        content = content[:at] + piece + content[at + rng.choice([0, 0, 1, 3, 15]) :]
    return content


def usable(content, rng):
    """Whether the content is read. If it is, all that the app would ask next must work too."""
    options = rng.choice(OPTIONS)
    try:
        table = load_table(content, **options)
        assert table.frame.columns.is_unique
        assert not np.isinf(table.numbers(table.frame, drop_text=True).to_numpy()).any()
        assert set(table.guess_pair() or ()) <= set(table.numeric)
        table.text_cells(table.frame)
        subject, method, value = rng.choices(list(table.frame), k=3)
        with suppress(DataError):
            table.to_wide(subject=subject, method=method, value=value, drop_text=True)
    except DataError:
        return False
    except Exception as error:
        error.add_note(f"{content[:600]!r}, {options}")
        raise
    return True


@pytest.mark.parametrize("seed", range(2))
def test_text(seed):
    rng = random.Random(seed)
    seeds = [text if isinstance(text, bytes) else text.encode() for text in (*SAME.values(), LONG)]
    read = [usable(mutated(rng.choice(seeds), rng), rng) for _ in range(ROUNDS // 2)]
    assert 0.3 < np.mean(read) < 0.95


def test_scraps():
    rng = random.Random(0)
    scraps = (
        b"".join(rng.choices([*PIECES, *[b"1", b"\n", b","] * 6], k=12)) for _ in range(ROUNDS)
    )
    assert 0 < np.mean([usable(scrap, rng) for scrap in scraps]) < 1


def zipped(parts):
    """An archive with no trace of the clock, so that every run mutates the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def test_workbooks():
    rng = random.Random(0)
    with zipfile.ZipFile(io.BytesIO(saved(Data=[*ROWS, ["Mean", "<5", True]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}
    read = []
    for _ in range(ROUNDS // 4):
        name = rng.choice([*parts, *["xl/worksheets/sheet1.xml"] * 9])
        read.append(usable(zipped(parts | {name: mutated(parts[name], rng)}), rng))
        read.append(usable(mutated(zipped(parts), rng), rng))
    assert 0.05 < np.mean(read) < 0.95
