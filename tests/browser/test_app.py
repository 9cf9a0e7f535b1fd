"""From a user's file to a report, in a real browser under the server's default settings."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter_page import ROOT, open_notebook
from tests.browser.mouse import centre, figure, press

GERMAN = """Messreihe März

Probe;Gerät A;Gerät B;Gerät C
1;1,0;9,5;1,1
2;2,0;3,5;1,9
3;3,0;0,5;3,3
4;4,0;7,5;4,1
5;5,0;2,5;5,1
6;2,5;4,5;4,8
""".encode("cp1252")


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def download(page, label):
    with page.expect_download() as started:
        press(page, label)
    return started.value.path()


def test_upload_choose_exclude_and_download(browser):
    with open_notebook(browser, "voila", ROOT / "examples/app.ipynb") as app:
        page = app.page
        expect(page.locator("select option:checked").first).to_have_text(
            "Or pick a simulated sample"
        )
        upload(page, "messung.csv", GERMAN)
        expect(page.get_by_text("messung.csv: 6 rows")).to_be_visible()
        for label, name in (
            ("Reference (x)", "Gerät B"),
            ("New method (y)", "Gerät C"),
            ("Reference (x)", "Gerät A"),
        ):
            page.get_by_label(label).select_option(name)
        expect(page.locator(".ccc-card").nth(1)).to_contain_text("Gerät A − Gerät C")
        app.settle()
        page.mouse.click(*centre(figure(page, 0).locator(".dot").nth(5)))
        page.get_by_placeholder("Reason").fill("Probe geronnen")
        press(page, "Exclude")
        expect(page.locator(".ccc-card").first).to_contain_text("0.994")
        on_screen = page.locator(".ccc-card, .widget-tab .ccc-table tbody tr").all_text_contents()

        page.get_by_role("tab", name="Export").click()
        content = download(page, "Download report").read_text(encoding="utf-8")
        assert download(page, "Download figure").read_bytes().startswith(b"\x89PNG")
        report = page.context.new_page()
        report.set_content(content)
        in_report = report.locator(".ccc-card, tbody tr").all_text_contents()
        assert len(on_screen) > 12
        assert set(on_screen) <= set(in_report)
        expect(report.locator("tr", has_text="Probe geronnen")).to_contain_text("2.5")
        assert report.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert app.errors == []


def test_50_megabytes_arrive_and_more_than_the_limit_is_refused(voila, tmp_path):
    page = voila.page
    voila.show("cw.AgreementApp()", ".ccc-drop")
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(251_000_000)
    page.locator("input[type=file]").set_input_files(huge)
    expect(page.locator(".ccc-drop")).to_contain_text("it has 251 MB, and the limit is 250 MB")

    values = np.random.default_rng(0).normal(size=(10_000, 2)).cumsum(axis=1)
    block = "".join(f"{x!r},{y!r}\n" for x, y in values.tolist())
    (large := tmp_path / "large.csv").write_text("old,new\n" + block * 130)
    assert large.stat().st_size > 50e6
    page.locator("input[type=file]").set_input_files(large)
    expect(page.locator(".ccc-card").last).to_contain_text("1,300,000", timeout=120_000)
    assert voila.value("float(w.analysis.y.sum())") == pytest.approx(130 * values[:, 1].sum())

    upload(page, "messung.csv", GERMAN)
    expect(page.get_by_text("messung.csv: 6 rows")).to_be_visible()


def test_pasted_text_and_samples(voila):
    page = voila.page
    voila.show("cw.AgreementApp()", ".ccc-drop")
    page.get_by_label("Paste a table").fill("a\tb\n1\t2\n2\t3\n<5\t9\n3\t4")
    press(page, "Use this text")
    press(page, "Leave those rows out")
    expect(page.locator(".ccc-card").first).to_contain_text("0.57")
    page.locator("select").first.select_option("A spectrum with six fits")
    expect(page.get_by_text("Best of 6 fits")).to_be_visible()
