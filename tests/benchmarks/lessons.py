"""Each lesson's main control in Chromium, beside a bare bqplot scatter of as many points."""

import numpy as np

from tests.benchmarks.page_clock import slide_time
from tests.benchmarks.timing import show
from tests.browser.jupyter_page import chromium, open_notebook
from tests.browser.mouse import slider

BARE = """
import bqplot as bq
def bare(n):
    x, y = np.random.default_rng(0).normal(size=(2, n))
    scales = {side: bq.LinearScale(min=-4, max=4) for side in "xy"}
    dots = bq.Scatter(x=x, y=y, scales=scales)
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], side="left")]
    slider = ipywidgets.FloatSlider(0, min=0, max=1, step=0.01, description="Shift")
    slider.observe(lambda change: setattr(dots, "y", y + change.new), "value")
    return ipywidgets.VBox([slider, bq.Figure(marks=[dots], axes=axes)])
"""
# The slider, its values, and the number of pairs.
LESSONS = {
    "CorrelationLesson": ("Offset", range(1, 21), 100),
    "RangeLesson": ("Spread of patients", range(10, 30), 100),
    "OutlierLesson": ("Point's x", range(100, 120), 40),
    "BlandAltmanLesson": ("Proportional bias, %", range(1, 21), 20),
    "IntervalLesson": ("Subjects", range(21, 41), 100),
    "TailsLesson": ("Kendall's tau", np.arange(2, 20) / 20, 400),
    "DecisionLesson": ("Accept ± mmHg", range(11, 31), 200),
    "RegressionLesson": ("Reference's error", range(2, 21), 200),
}


def redraw_time(voila, label, values):
    """Until the frame after the last change anywhere in the widget."""
    whole = voila.page.locator(".widget-vbox").first
    return slide_time(
        voila.page, slider(voila.page, label), whole, map(float, values), painted=True
    )


def main():
    with chromium() as browser, open_notebook(browser, "voila") as voila:
        voila.run(BARE)
        for name, (label, values, n) in LESSONS.items():
            voila.show(f"bare({n})")
            bare = redraw_time(voila, "Shift", np.arange(1, 21) / 20)
            voila.show(f"cw.lessons.{name}()")
            ours = redraw_time(voila, label, values)
            show(f"{name} ({ours:.0f} ms): over a bare scatter of {n}", ours / bare, at_most=3)


if __name__ == "__main__":
    main()
