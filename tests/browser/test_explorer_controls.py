"""The explorer's slider and controls, moved in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter_page import ROOT, open_notebook
from tests.browser.mouse import figure, open_tab, plot_area, slide, slider

B = "cw.ConcordanceExplorer([10, 20, 30, 40, 50], [11, 19, 33, 41, 51])"


def test_the_slider_drives_the_table_and_the_trait(voila):
    voila.show(B)
    marked = voila.page.locator(".ccc-marked")
    expect(marked).to_contain_text("δ = 1")
    expect(marked).to_contain_text("0.91")
    slide(voila.page, slider(voila.page, "δ"), 1.05)
    expect(marked).to_contain_text("δ = 2")
    expect(marked).to_contain_text("0.99")
    assert voila.value("w.delta") == 2

    voila.run("w.delta = 1.5")
    expect(slider(voila.page, "δ").locator(".widget-readout")).to_have_text("1.50")
    expect(marked).to_contain_text("0.98")


def test_new_data_redraw_plots_and_table(voila):
    voila.show(B)
    voila.run("w.set_data([1, 2, 3], [2, 3, 4])")
    expect(voila.page.locator(".ccc-card").first).to_contain_text("0.57")
    for index in (0, 1):
        expect(figure(voila.page, index).locator(".dot")).to_have_count(3)


def test_each_appearance_control_changes_the_drawing(voila):
    page = voila.page
    voila.show(B)
    open_tab(voila, "Appearance")
    dot = figure(page, 0).locator(".dot").first
    identity, fit = (figure(page, 0).locator(".curve .line").nth(k) for k in (0, -1))

    for index, color in enumerate(["#009e73", "#ff0000", "#0000ff"]):
        box = page.locator(".widget-colorpicker input[type=text]").nth(index)
        box.fill(color)
        box.press("Enter")
    expect(dot).to_have_css("fill", "rgb(0, 158, 115)")
    expect(identity).to_have_css("stroke", "rgb(255, 0, 0)")
    expect(fit).to_have_css("stroke", "rgb(0, 0, 255)")

    page.get_by_label("Line type").nth(0).select_option(label="solid")
    page.get_by_label("Line type").nth(1).select_option(label="dotted")
    expect(identity).to_have_css("stroke-dasharray", "none")
    expect(fit).to_have_css("stroke-dasharray", "2px, 10px")
    slide(page, slider(page, "Width"), 1.05)
    expect(identity).to_have_css("stroke-width", "10px")
    expect(fit).to_have_css("stroke-width", "2px")

    page.get_by_label("Shape").select_option(label="square")
    slide(page, slider(page, "Size"), 1.05)
    slide(page, slider(page, "Opacity"), 1.05)
    page.get_by_label("Filled").uncheck()
    expect(dot).to_have_css("fill", "none")
    expect(dot).to_have_css("opacity", "1")
    assert dot.evaluate("dot => dot.getBBox().width") == pytest.approx(20)
    assert voila.value("(w.point_shape, w.point_size, w.point_filled)") == ("square", 400, False)


def test_the_bland_altman_plot_can_be_switched_off(voila):
    voila.show(B)
    expect(figure(voila.page, 1)).to_contain_text("upper limit 1.8")
    voila.page.get_by_label("Bland-Altman plot").uncheck()
    expect(figure(voila.page, 1)).to_be_hidden()
    voila.run("w.y = [13, 19, 33, 41, 51]; w.show_bland_altman = True")
    expect(figure(voila.page, 1)).to_contain_text("bias −1.4")


@pytest.mark.parametrize("width", [1280, 600])
def test_the_identity_line_is_at_45_degrees_and_nothing_overflows(voila, width):
    voila.page.set_viewport_size({"width": width, "height": 800})
    voila.show("cw.ConcordanceExplorer()")
    area = plot_area(voila.page, 0)
    line = figure(voila.page, 0).locator(".curve .line").first
    run, rise = line.evaluate("line => [line.getBBox().width, line.getBBox().height]")
    assert run == pytest.approx(rise, abs=0.01)
    assert run == pytest.approx(area["width"], abs=1)
    whole = voila.page.locator(".ccc")
    assert whole.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    if width == 1280:
        box = whole.bounding_box()
        assert box["y"] + box["height"] <= 800
    expect(whole).to_contain_text("simulated")


@pytest.mark.parametrize(
    ("values", "suffix"), [("v * 1e-9", "×10⁻⁹"), ("v * 3e7", "×10⁹"), ("1e9 + v / 1e3", "+ 1e9")]
)
def test_axes_stay_readable(voila, values, suffix):
    voila.run(f"x, y = ({values} for v in np.array([[10, 20, 30, 40, 50], [11, 19, 33, 41, 51]]))")
    voila.show("cw.ConcordanceExplorer(x, y)")
    expect(figure(voila.page, 0).locator(".axislabel").first).to_contain_text(suffix)
    for axis in voila.page.locator(".bqplot .axis").all()[:4]:
        ticks = axis.locator(".tick text").all()
        texts = [tick.text_content() for tick in ticks]
        assert len(set(texts)) == len(texts) >= 3
        assert max(map(len, texts)) <= 6


def test_names_stay_text(voila):
    name = "<b>a</b> & $5 to $6"
    voila.show(f"cw.ConcordanceExplorer(pd.Series([1, 2, 4], name={name!r}), [1, 3, 4])")
    expect(figure(voila.page, 0).locator(".axislabel").first).to_have_text(name)
    expect(voila.page.locator(".ccc-card").nth(1)).to_contain_text(f"Bias, {name} − y")


def test_the_quickstart_runs_in_jupyterlab(browser):
    with open_notebook(browser, "lab", ROOT / "examples/quickstart.ipynb") as lab:
        expect(figure(lab.page, 0).locator(".dot").first).to_be_attached()
        lab.until("'linked' in globals()")
        lab.settle()
        slide(lab.page, slider(lab.page, "δ"), -0.05)
        expect(lab.page.locator(".ccc-marked").first).to_contain_text("δ = 0.5")
        assert lab.value("explorer.delta") == 0.5
        expect(lab.page.locator(".jp-RenderedText[data-mime-type$=stderr]")).to_have_count(0)


def test_in_jupyterlab_keys_reach_the_controls_and_not_the_notebook(browser):
    with open_notebook(browser, "lab") as lab:
        page = lab.page
        lab.show("cw.ConcordanceExplorer(tab='Limits and verdict')")
        page.get_by_label("Plot against").press("x")
        lab.until("w.against == 'reference'")
        open_tab(lab, "Influence")
        page.locator(".ccc-list select").first.press("ArrowDown")
        lab.until("len(w.selected) == 1")
        open_tab(lab, "Coefficients")
        slider(page, "δ").locator(".noUi-handle").press("ArrowRight")
        lab.until("w.delta == 1.01")
