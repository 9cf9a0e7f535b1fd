"""The manual's examples run, its links lead somewhere, and its reference is complete."""

import re
from pathlib import Path

import ipywidgets
import pandas as pd
import pytest

import ccc_widgets as cw
from ccc_widgets.state.traits import Checked
from tests.direct import B_X, B_Y

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE = re.compile(r"```python\n(.*?)```", re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if EXAMPLE.search(read(p))], ids=name_of)
def test_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = pd.DataFrame({"serum": B_X, "plasma": B_Y})
    results.to_csv("results.csv", index=False)
    results.to_excel("results.xlsx", sheet_name="Run 2", index=False)
    long = results.assign(patient=list("abcde"), visit=1).melt(
        ["patient", "visit"], None, "device", "reading"
    )
    long.to_csv("readings.csv", index=False)
    variables = {}
    try:
        for example in EXAMPLE.findall(read(page)):
            exec(example, variables)
    finally:
        ipywidgets.Widget.close_all()
    assert len(variables) > 1


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_reference_names_everything_public():
    names = [*cw.__all__, *cw.lessons.__all__, *cw.samples.__all__]
    for widget in (cw.ConcordanceExplorer, cw.FitRanking, cw.CopulaStudy, cw.AgreementApp):
        names += [
            name for name, trait in widget.class_traits().items() if isinstance(trait, Checked)
        ]
    reference = read(ROOT / "docs/reference.md")
    assert [name for name in names if not re.search(rf"`{name}\b", reference)] == []


def test_the_readme_and_ci_have_the_same_test_command():
    (command,) = re.findall(r"^.*/pytest$", read(ROOT / "README.md"), re.M)
    assert command in read(ROOT / ".ci/run").splitlines()
