import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import ccc_widgets as cw
from tests.direct import B_X, B_Y


@pytest.fixture
def opened():
    """Passes a widget through, and closes it after the test."""
    widgets = []
    yield lambda widget: widgets.append(widget) or widget
    for widget in widgets:
        widget.close()


@pytest.fixture
def explorer(opened):
    return opened(cw.ConcordanceExplorer(B_X, B_Y))


@pytest.fixture
def in_event_loop():
    """Run `start()` as a kernel would, and keep its loop going `until(what it returned)`."""

    async def run(start, until):
        result = start()
        async with asyncio.timeout(120):
            while not until(result):
                await asyncio.sleep(0.02)
        return result

    def in_own_thread(start, until):  # Playwright may hold this thread's loop.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, run(start, until)).result()

    return in_own_thread
