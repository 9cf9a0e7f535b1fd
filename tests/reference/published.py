"""R's results on published data sets, which are not part of this repository.

CCC_REFERENCE_DIR names a folder that holds `data/*.csv` and `reference/*.json`.
"""

import json
import os
from pathlib import Path

import pandas as pd
import pytest

FOLDER = Path(os.environ["CCC_REFERENCE_DIR"]) if os.environ.get("CCC_REFERENCE_DIR") else None

needed = pytest.mark.skipif(FOLDER is None, reason="CCC_REFERENCE_DIR is not set")


def table(name):
    return pd.read_csv(FOLDER / "data" / name)


def reference(name):
    return json.loads((FOLDER / "reference" / name).read_text(encoding="utf-8"))


def each_case(name, *prefixes):
    """Run a test on each `case` of a reference file whose method starts with one of `prefixes`."""
    if FOLDER is None:
        return needed
    cases = [
        pytest.param(case, id=case["id"])
        for case in reference(name)["cases"]
        if "results" in case and case["id"].partition("/")[2].startswith(prefixes)
    ]
    assert cases, f"{name} has no case that starts with {prefixes}"
    return pytest.mark.parametrize("case", cases)


def rows_of(case):
    rows = table(case["data"])
    for column, value in (case.get("where") or {}).items():
        rows = rows[rows[column] == value]
    return rows


def pairs_of(case):
    rows = rows_of(case)
    return rows[case["x"]], rows[case["y"]]
