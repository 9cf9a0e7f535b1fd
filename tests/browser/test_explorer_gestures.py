"""Each gesture on the plots, with a real mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.mouse import drag, figure, open_tab, place, plot_area, press

# Row "b" is incomplete, so a point's place in the plot is not its position in the data.
DATA = """pd.DataFrame({"old": [10, 15, 20, 30, 40, 50, 25], "new": [11, None, 19, 33, 41, 51, 48]},
                       index=list("abcdefg"))"""
LARGE = "*cw.samples.method_comparison(200_000).to_numpy().T"


@pytest.fixture
def explorer(voila):
    voila.run("from ccc_widgets.views.concordance_plot import concordance_plot")
    voila.run("from ccc_widgets.views.bland_altman_plot import bland_altman_plot")
    voila.show(f"cw.ConcordanceExplorer('old', 'new', data={DATA})")
    return voila


def at(opened, x, y):
    return place(opened, 0, x, y, "concordance_plot(w)")


def mode(opened, label, name):
    press(opened.page, label)
    opened.until(f"w.mode == {name!r}")
    opened.page.wait_for_timeout(300)


def rings(page, index):
    return figure(page, index).locator('.dot[style*="rgb(230, 159, 0)"]')


def test_hover_shows_the_row_and_its_influence(explorer):
    explorer.page.mouse.move(*at(explorer, 25, 48))
    tip = explorer.page.locator(".bqplot_mark_tooltip:visible")
    expect(tip).to_contain_text("Row g")
    change = 0.9936678 - explorer.value("w.result.lin.value")  # The rest are the five pairs of B.
    for text in ("old25", "new48", "old − new−23", f"Lin's CCC+{change:.3f}"):
        expect(tip).to_contain_text(text)


@pytest.mark.parametrize("filled", [True, False])
def test_a_click_selects_in_every_plot_and_a_second_deselects(explorer, filled):
    explorer.run(f"w.point_filled = {filled}; w.point_size = 100")
    explorer.page.mouse.click(*at(explorer, 30, 33))
    explorer.until("w.selected == (3,)")
    explorer.page.mouse.click(*place(explorer, 1, 36.5, -23, "bland_altman_plot(w)"))
    explorer.until("w.selected == (3, 6)")
    for index in (0, 1):
        expect(rings(explorer.page, index)).to_have_count(2)
    explorer.page.mouse.click(*at(explorer, 30, 33))
    explorer.until("w.selected == (6,)")
    explorer.page.mouse.click(*at(explorer, 45, 15))
    explorer.until("w.selected == ()")


def test_brush_exclude_and_restore(explorer):
    page = explorer.page
    mode(explorer, "Box select", "brush")
    drag(page, at(explorer, 17, 44), at(explorer, 44, 16))
    explorer.until("w.selected == (2, 3, 4)")
    drag(page, at(explorer, 20, 52), at(explorer, 30, 44))
    explorer.until("w.selected == (6,)")

    page.get_by_placeholder("Reason").fill("clotted")
    press(page, "Exclude")
    expect(page.locator(".ccc-card").first).to_contain_text("0.994")
    assert explorer.value("(w.excluded, dict(w.exclusion_reasons))") == ((6,), {6: "clotted"})
    expect(page.locator(".ccc-table").first).to_contain_text("All pairs")
    expect(figure(page, 0).locator('.dot[style*="fill: rgb(128, 128, 128)"]')).to_have_count(1)

    drag(page, at(explorer, 20, 52), at(explorer, 30, 44))
    press(page, "Restore")
    explorer.until("w.excluded == () and not w.exclusion_reasons")


def test_a_refused_exclusion_is_explained(explorer):
    explorer.run("w.selected = range(6)")
    press(explorer.page, "Exclude")
    expect(explorer.page.locator(".ccc p.ccc-bad")).to_contain_text("at least 3 must remain")
    assert explorer.value("w.excluded") == ()


def test_picking_from_the_influence_list_selects(explorer):
    open_tab(explorer, "Influence")
    explorer.page.locator(".ccc-list option").first.click()
    explorer.until("w.selected == (6,)")
    expect(rings(explorer.page, 0)).to_have_count(1)


def test_what_if_follows_the_drag_and_resets(explorer):
    page, headline = explorer.page, explorer.page.locator(".ccc-card").first
    before = headline.text_content()
    mode(explorer, "What if", "what_if")
    page.mouse.click(*at(explorer, 30, 33))
    page.wait_for_timeout(300)
    assert explorer.value("w.altered") == ()

    drag(page, at(explorer, 25, 48), at(explorer, 25, 25), release=False)
    expect(headline).to_contain_text("0.99")
    page.mouse.up()
    expect(page.get_by_text("Altered data.")).to_be_visible()
    explorer.until("abs(w.y[6] - 25) < 0.3 and abs(w.x[6] - 25) < 0.3 and w.altered == (6,)")

    press(page, "Put points back")
    expect(headline).to_have_text(before)
    expect(page.get_by_text("Altered data.")).to_have_count(0)
    page.mouse.move(*at(explorer, 25, 48))
    expect(page.locator(".bqplot_mark_tooltip:visible")).to_contain_text("Row g")


def test_zoom_and_pan_keep_45_degrees_survive_a_restyle_and_reset(explorer):
    page = explorer.page
    ticks = figure(page, 0).locator(".axis").first.locator(".tick")
    home = ticks.all_text_contents()
    mode(explorer, "Zoom", "zoom")
    page.mouse.move(*at(explorer, 30, 40))
    page.mouse.wheel(0, -900)
    explorer.until("w.zoom and np.ptp(w.zoom['concordance'][2:]) < 25")
    left = explorer.value("w.zoom['concordance'][0]")
    drag(page, at(explorer, 32, 38), at(explorer, 28, 42))
    explorer.until(f"w.zoom['concordance'][0] > {left} + 3.5")
    explorer.settle()

    zoomed = ticks.all_text_contents()
    explorer.run("w.fit_color = 'black'")
    expect(figure(page, 0).locator(".curve .line").last).to_have_css("stroke", "rgb(0, 0, 0)")
    assert ticks.all_text_contents() == zoomed != home
    line = figure(page, 0).locator(".curve .line").first
    run, rise = line.evaluate("line => [line.getBBox().width, line.getBBox().height]")
    assert run == pytest.approx(rise, abs=0.05)
    assert run == pytest.approx(plot_area(page, 0)["width"], abs=1)

    press(page, "Reset zoom")
    expect(ticks).to_have_text(home)


def test_mcd_outliers_are_marked_and_the_interval_follows(explorer):
    explorer.page.get_by_label("robust MCD").check()
    expect(figure(explorer.page, 0).locator('.dot[style*="rgb(204, 121, 167)"]')).to_have_count(1)
    expect(explorer.page.locator("tr", has_text="MCD CCC")).to_contain_text(" to ")


def test_large_data_are_a_density_that_is_brushed_recoloured_and_binned_again(explorer):
    page = explorer.page
    explorer.show(f"cw.ConcordanceExplorer({LARGE})")
    image = figure(page, 0).locator("image").first
    assert figure(page, 0).locator(".dot").count() <= 1000
    expect(page.locator(".ccc-table").first).not_to_contain_text("pending")

    def redrawn_by(action):
        address = image.get_attribute("href")
        action()
        expect(image).not_to_have_attribute("href", address)

    redrawn_by(lambda: explorer.run("w.point_color = 'green'"))
    mode(explorer, "Box select", "brush")
    drag(page, at(explorer, 80, 160), at(explorer, 100, 40))
    explorer.until("len(w.selected) > 60_000")
    assert explorer.value("bool(((w.x[list(w.selected)] - 90) ** 2 < 11**2).all())")
    redrawn_by(lambda: press(page, "Exclude"))
    assert explorer.value("w.result.n + len(w.excluded)") == 200_000

    mode(explorer, "Zoom", "zoom")
    page.mouse.move(*at(explorer, 110, 110))
    redrawn_by(lambda: page.mouse.wheel(0, -1000))
