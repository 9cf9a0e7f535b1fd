"""Speed of reading tables: python -m tests.benchmarks.read_table"""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from ccc_widgets import DataError, load_table
from tests.benchmarks.timing import best_time, peak_megabytes, show


def sample(n):
    rng = np.random.default_rng(0)
    level = rng.normal(100, 15, n)
    columns = {"old": level + rng.normal(size=n), "new": level + rng.normal(size=n)}
    return pd.DataFrame({"id": np.arange(n), **columns}).round(4)


def ratio(ours, theirs, repeats):
    """The two take turns, so that other load on the machine slows both alike."""
    times = np.array([(best_time(ours, 1), best_time(theirs, 1)) for _ in range(repeats)])
    return times[:, 0].min() / times[:, 1].min()


def refused(path):
    with suppress(DataError):
        load_table(path)
        raise AssertionError(f"{path} was read")


def main():
    frame = sample(1_000_000)
    text = frame.to_csv(index=False)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        ours = partial(load_table, path)
        for what, content, options, goal in [
            ("clean CSV", text, {}, 2),
            ("CSV with Windows line ends", text.replace("\n", "\r\n"), {}, 2),
            ("CSV with text labels", text.replace("\n", "\nS")[:-1], {}, 2),
            (
                "semicolons and decimal commas",
                text.replace(",", ";").replace(".", ","),
                {"sep": ";", "decimal": ","},
                2,
            ),
            (
                "CSV with '<5' and a Mean row",
                text + "0,<5,3\nMean,1,2\n",
                {"low_memory": False},
                None,
            ),
        ]:
            path.write_bytes(content.encode())
            theirs = partial(pd.read_csv, path, **options)
            show(f"A million rows, {what}, over pandas", ratio(ours, theirs, 5), at_most=goal)
        sample(2_100_000).to_csv(path, index=False)
        size = f"{path.stat().st_size / 1e6:.0f} MB of CSV"
        show(size, best_time(ours, 2), unit="s")
        show(f"{size}: peak memory", peak_megabytes(ours), unit="MB")
        with path.open("wb") as file:
            file.truncate(300_000_000)
        show("Refusing 300 MB", 1000 * best_time(partial(refused, path)), unit="ms")
        book = Path(folder, "table.xlsx")
        frame[:50_000].to_excel(book, index=False)
        speed = ratio(partial(pd.read_excel, book), partial(load_table, book), 2)
        show("50,000 rows of xlsx: pandas.read_excel, over this", speed, at_least=2)


if __name__ == "__main__":
    main()
