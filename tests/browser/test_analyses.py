"""The further analyses, the ranking and the study, driven in a real browser."""

from playwright.sync_api import expect

from tests.browser.mouse import figure, open_tab, press, slide, slider


def type_in(page, label, text):
    page.get_by_label(label).fill(text)
    page.get_by_label(label).press("Enter")


def test_a_method_comparison_reaches_a_verdict(voila):
    page = voila.page
    voila.show("cw.ConcordanceExplorer()")
    open_tab(voila, "Limits and verdict")
    type_in(page, "Acceptable difference", "20")
    expect(page.locator("p.ccc-good")).to_contain_text("Acceptable.")
    expect(figure(page, 1).locator('.line[style*="rgb(0, 158, 115)"]')).to_have_count(1)
    page.get_by_label("Scale").select_option(label="ratio")
    expect(figure(page, 1).locator(".axislabel").last).to_have_text("reference / new method")

    open_tab(voila, "Regression")
    page.get_by_label("Line").select_option(label="Passing-Bablok")
    type_in(page, "Decision levels", "100")
    expect(page.locator(".ccc-legend").first).to_contain_text("Passing-Bablok")
    expect(page.get_by_text("new method − reference at 100")).to_be_visible()

    open_tab(voila, "Coverage")
    slide(page, slider(page, "Proportion"), 1.05)
    expect(page.get_by_text("TDI(99%)")).to_be_visible()
    open_tab(voila, "Assumptions")
    expect(page.get_by_text("Q-Q plot")).to_be_visible()


def test_the_copula_tab(voila):
    page = voila.page
    voila.show("cw.ConcordanceExplorer('arm', 'finger', data=cw.samples.blood_pressures())")
    open_tab(voila, "Copula model")
    press(page, "4 Copula")
    page.get_by_label("Copula", exact=True).select_option(label="Frank")
    expect(page.locator(".ccc-marked:visible")).to_contain_text("Frank")
    expect(page.get_by_text("The model over the data")).to_be_visible()
    page.get_by_label("Copula", exact=True).select_option(label="best")
    voila.until("w.copula is None")


def test_the_ranking(voila):
    page = voila.page
    voila.run("table = cw.samples.epr_spectrum()")
    voila.show("cw.FitRanking('experiment', list(table)[2:], data=table, axis='field_G')", ".curve")
    last = page.locator(".ccc-list option").last
    expect(last).to_contain_text("coupling")
    slide(page, slider(page, "δ"), -0.05)
    expect(last).to_contain_text("sloping")
    last.click()
    expect(page.locator(".ccc-legend").first).to_contain_text("sloping baseline")
    slide(page, slider(page, "Rank within"), 0.5)
    voila.until("w.window and abs(w.window[1] - 3480) < 1 and abs(w.result.n - 1000) < 30")
    press(page, "Test the lead")
    expect(page.locator(".ccc-list pre")).to_contain_text("First")
    open_tab(voila, "Picked fit")
    expect(page.locator(".axislabel:visible").nth(1)).to_have_text("sloping baseline")


def test_a_study_shows_progress_can_be_cancelled_and_runs_to_the_end(voila):
    page = voila.page
    voila.show("cw.CopulaStudy(replicates=20_000)", "button:text('Run the study')")
    press(page, "Run the study")
    expect(page.locator(".progress-bar")).not_to_have_css("width", "0px")
    press(page, "Cancel")
    expect(page.get_by_text("The study stopped after")).to_be_visible()
    type_in(page, "Replicates", "20")
    expect(page.get_by_text("The settings have changed.")).to_be_visible()
    press(page, "Run the study")
    expect(page.get_by_text("300 fits of simulated data")).to_be_visible()
    expect(figure(page, 2).locator(".dot")).to_have_count(15)
    page.get_by_label("Show").select_option(label="TDI")
    expect(page.get_by_text("Bias: TDI")).to_be_visible()
