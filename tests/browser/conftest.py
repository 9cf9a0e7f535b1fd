import os

import pytest

from tests.browser.jupyter_page import CHROMIUM, chromium, open_notebook


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def voila_page(browser):
    with open_notebook(browser, "voila") as opened:
        yield opened


@pytest.fixture
def voila(voila_page):
    """The shared Voilà page. A script error in it fails the test."""
    voila_page.errors.clear()
    voila_page.page.set_viewport_size({"width": 1280, "height": 800})
    yield voila_page
    assert voila_page.errors == []
