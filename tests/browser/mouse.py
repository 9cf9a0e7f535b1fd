"""Real mouse movements over widgets."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def figure(page, index):
    return page.locator(".bqplot.figure").nth(index)


def plot_area(page, index):
    return figure(page, index).locator(".plotarea_events").bounding_box()


def place(opened, index, x, y, plot):
    """The pixel at which a figure shows data values; `plot` is its scene in the kernel."""
    left, right, bottom, top = opened.value(
        f"(lambda s: tuple(map(float, (s.x.low, s.x.high, s.y.low, s.y.high))))({plot})"
    )
    area = plot_area(opened.page, index)
    return (
        area["x"] + area["width"] * (x - left) / (right - left),
        area["y"] + area["height"] * (top - y) / (top - bottom),
    )


def drag(page, start, end, *, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    if release:
        page.mouse.up()


def slider(page, label):
    return page.locator(".widget-slider:visible", has=page.get_by_text(label, exact=True)).first


def slide(page, control, share):
    """Drag a slider's handle to this share of its track."""
    start = centre(control.locator(".noUi-handle").last)
    track = control.locator(".noUi-base").bounding_box()
    drag(page, start, (track["x"] + share * track["width"], start[1]))


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def open_tab(opened, title):
    opened.page.locator(".ccc .lm-TabBar-tabLabel", has_text=title).first.click()
    opened.until(f"w.tab == {title!r}")
    opened.settle()
