"""The explorer in Chromium, beside bare ipywidgets and bqplot."""

import numpy as np

from tests.benchmarks.page_clock import draw_time, slide_time
from tests.benchmarks.timing import show
from tests.browser.jupyter_page import chromium, open_notebook
from tests.browser.mouse import slider
from tests.reference import published

SETUP = """
import bqplot as bq
def bare_slider():
    slider = ipywidgets.FloatSlider(1, min=0.5, max=2, step=0.01, description="δ")
    label = ipywidgets.Label("1")
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return ipywidgets.VBox([slider, label.add_class("echo")])
def bare_scatter(n):
    scales = {"x": bq.LinearScale(), "y": bq.LinearScale()}
    axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], side="left")]
    return bq.Figure(marks=[bq.Scatter(x=x[:n], y=y[:n], scales=scales)], axes=axes)
x, y = cw.samples.method_comparison(1_000_000).to_numpy().T
"""


def slider_to_table(voila):
    page, values = voila.page, np.linspace(0.6, 1.9, 27).round(2).tolist()
    if published.FOLDER:
        data = f"*pd.read_csv({str(published.FOLDER / 'data/tmpd_epr_fit.csv')!r}).values.T[1:]"
    else:
        data = "x[:2401], y[:2401]"
    voila.show("bare_slider()", ".echo")
    bare = slide_time(page, slider(page, "δ"), page.locator(".echo"), values)
    voila.show(f"cw.ConcordanceExplorer({data})")
    table = page.locator(".widget-html", has=page.locator(".ccc-marked"))
    ours = slide_time(page, slider(page, "δ"), table, values)
    show(
        f"Slider to table, 2,401 pairs ({ours:.0f} ms): over a bare slider", ours / bare, at_most=3
    )


def million(voila):
    bare = draw_time(voila, "bare_scatter(10_000)", {".dot[d]": 10_000})
    ours = draw_time(voila, "cw.ConcordanceExplorer(x, y)", {"image[transform]": 2, ".dot[d]": 600})
    show(f"Opening 1e6 pairs ({ours:.0f} ms): over a scatter of 10,000", ours / bare, at_most=1)
    voila.settle()
    received = []
    session = voila.page.context.new_cdp_session(voila.page)
    session.on(
        "Network.webSocketFrameReceived",
        lambda frame: received.append(len(frame["response"]["payloadData"])),
    )
    session.send("Network.enable")
    voila.run("stage.children[0].set_data(y, x)")
    voila.page.wait_for_timeout(3000)
    show("Sent to the browser for 1e6 new pairs", sum(received) / 1e6, at_most=1, unit="MB")


def main():
    with chromium() as browser, open_notebook(browser, "voila") as voila:
        voila.run(SETUP)
        slider_to_table(voila)
        million(voila)


if __name__ == "__main__":
    main()
