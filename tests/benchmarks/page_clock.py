"""Timings taken inside the page, from a control's movement to what it changes."""

import statistics

# Moves a slider as a drag does. It times the first change in `target` or, if `painted`, the frame
# after the last one.
_SLIDE = """async ([slider, target, values, painted]) => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  for (const value of values) {
    const changes = [];
    const watcher = new MutationObserver(async () => {
      if (painted) await frame();
      changes.push(performance.now());
    });
    watcher.observe(target, {subtree: true, childList: true, attributes: true});
    const start = performance.now();
    slider.noUiSlider.set(value);
    do await new Promise(done => setTimeout(done, 250)); while (!changes.length);
    watcher.disconnect();
    times.push(changes.at(painted ? -1 : 0) - start);
  }
  return times;
}"""

# Clicks a button, and waits until the page has painted this many elements of a kind.
_DRAW = """async ([button, wanted]) => {
  const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  button.click();
  const drawn = ([selector, count]) => document.querySelectorAll(selector).length >= count;
  while (!wanted.every(drawn)) await frame();
  await frame();
  return performance.now() - start;
}"""


def slide_time(page, slider, target, values, *, painted=False):
    """Median milliseconds from a slider's movement to a change in `target`."""
    handles = [slider.locator(".noUi-target").element_handle(), target.element_handle()]
    return statistics.median(page.evaluate(_SLIDE, [*handles, list(values), painted])[1:])


def draw_time(opened, expression, wanted, repeats=3):
    """Least milliseconds from asking for a widget to its drawing, with the kernel's work."""
    times = []
    for _ in range(repeats):
        opened.show("ipywidgets.Button(description='Go')", "button:text('Go')")
        opened.run(f"w.on_click(lambda _: show({expression}))")
        button = opened.page.get_by_role("button", name="Go").element_handle()
        times.append(opened.page.evaluate(_DRAW, [button, list(wanted.items())]))
    return min(times)
