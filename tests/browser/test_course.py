"""Each lesson's notebook, with its main control moved in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter_page import ROOT, open_notebook
from tests.browser.mouse import centre, drag, press, slide, slider

MAIN_CONTROLS = {
    "CorrelationLesson": "Offset",
    "RangeLesson": "Spread of patients",
    "OutlierLesson": "Point's x",
    "BlandAltmanLesson": "Pairs",
    "IntervalLesson": "Readings of each",
    "TailsLesson": "Kendall's tau",
    "DecisionLesson": "Patients",
    "RegressionLesson": "Reference's error",
}


@pytest.mark.parametrize(("name", "label"), MAIN_CONTROLS.items())
def test_the_main_control_moves_the_points_and_the_numbers_and_resets(voila, name, label):
    page = voila.page
    voila.show(f"cw.lessons.{name}()")
    card, marks = page.locator(".ccc-card").first, page.locator(".svg-figure").first
    numbers, places = card.text_content(), marks.inner_html()
    slide(page, slider(page, label), 1.05)
    expect(card).not_to_have_text(numbers)
    voila.settle()
    assert marks.inner_html() != places
    press(page, "Reset")
    expect(card).to_have_text(numbers)


def test_the_outlier_can_be_dragged(voila):
    voila.show("cw.lessons.OutlierLesson()")
    x, y = centre(voila.page.locator('.dot[style*="rgb(213, 94, 0)"]').first)
    drag(voila.page, (x, y), (x + 130, y + 30))
    voila.until("w.point_x > 140 and w.point_y < 35")
    expect(voila.page.locator(".ccc-card b").first).to_contain_text("0.4")


def test_the_game(voila):
    page = voila.page
    voila.show("cw.lessons.GuessingGame()")
    slide(page, slider(page, "Your guess"), 1.05)
    voila.until("w.guess == 1")
    press(page, "Check")
    expect(page.get_by_text("You guessed 1.00")).to_be_visible()
    press(page, "Next plot")
    expect(page.locator(".ccc-card b").first).to_have_text("2")


def test_a_lesson_in_voila_hides_its_code_and_reveals_its_answer(browser):
    with open_notebook(browser, "voila", ROOT / "examples/course/1-correlation.ipynb") as lesson:
        answer = lesson.page.get_by_text("Nothing happens to r")
        expect(answer).to_be_hidden()
        lesson.page.get_by_text("Show the answer").click()
        expect(answer).to_be_visible()
        expect(lesson.page.get_by_text("import lessons")).to_have_count(0)
