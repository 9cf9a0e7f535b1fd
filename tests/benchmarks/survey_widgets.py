"""Every widget action at each size, on the slowest of four shapes, in kernel and browser."""

from collections import defaultdict
from functools import partial

from tests.benchmarks.survey_actions import DATA, SETUP, WIDGETS
from tests.benchmarks.survey_data import SHAPES, SIZES, milliseconds, print_heading, print_row
from tests.benchmarks.timing import best_time
from tests.browser.jupyter_page import ROOT, chromium, open_notebook

# A button runs the action. The label's change is the kernel's last message, so once the page has
# painted after it, all that the action sent has been handled.
BENCH = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
go, mark, area = ipywidgets.Button(description="Go"), ipywidgets.Label(), ipywidgets.VBox()
def act(_):
    exec(action, globals())
    area.children = [w]
    mark.value += "."
go.on_click(act)
stage.children = [go, mark.add_class("mark"), area]
"""
_CLOCK = """async ([button, mark]) => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const before = mark.textContent, start = performance.now();
  button.click();
  const undrawn = () => [...document.querySelectorAll(".bqplot.figure")].some(
    figure => figure.offsetParent && !figure.querySelector(".line[d], .dot[d]"));
  const waiting = () => mark.textContent === before || !document.querySelector(".bqplot");
  while (waiting() || undrawn()) await frame();
  await frame();
  return (performance.now() - start) / 1000;
}"""


def survey(run, timed):
    """The slowest time of each action at each size."""
    run(SETUP)
    slowest = defaultdict(float)
    # The first round only pays for imports.
    for number, (n, shape) in enumerate(
        [(SIZES[0], "sorted"), *((n, s) for n in SIZES for s in SHAPES)]
    ):
        run(DATA.format(shape=shape, n=n))
        for widget, (opening, actions) in WIDGETS.items():
            for name, code in {"open": f"w = {opening}", **actions}.items():
                key = f"{widget}: {name}", n
                slowest[key] = max(slowest[key], timed(code) * bool(number))
            run("w.close()")
    return slowest


def in_kernel():
    variables = {}
    return survey(
        lambda code: exec(code, variables),
        lambda code: best_time(partial(exec, code, variables), 1),
    )


def in_browser():
    with chromium() as browser, open_notebook(browser, "voila", size=(1280, 1400)) as voila:
        voila.run(BENCH)
        page = voila.page
        handles = [
            page.get_by_role("button", name="Go").element_handle(),
            page.locator(".mark").element_handle(),
        ]

        def timed(code):
            voila.run(f"action = {code!r}")
            seconds = page.evaluate(_CLOCK, handles)
            # Work that follows must not be charged to the next action.
            voila.until("getattr(w, 'analysis', w)._timer is None")
            page.wait_for_timeout(400 if "tab" in code or "cw." in code else 0)
            return seconds

        return survey(voila.run, timed)


def main():
    kernel, browser = in_kernel(), in_browser()
    print_heading("Action", *(f"{n:,} pairs: kernel / page, ms" for n in SIZES))
    for name in dict.fromkeys(name for name, _ in kernel):
        print_row(
            name,
            *(f"{milliseconds(kernel[name, n])} / {milliseconds(browser[name, n])}" for n in SIZES),
        )


if __name__ == "__main__":
    main()
