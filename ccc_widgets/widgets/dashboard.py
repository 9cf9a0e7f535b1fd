"""A widget that is its own state, and describes what is visible again after every change."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any

import anywidget
import ipywidgets as w
from traitlets import Bunch

from ccc_widgets.render.html import stylesheet
from ccc_widgets.render.live_text import LiveText
from ccc_widgets.scene import Sentence
from ccc_widgets.state.backlog import Backlog
from ccc_widgets.stats.errors import DataError, NotEstimable

_PAUSE = 0.12
"""Seconds without a change before costly work starts, so that it does not hold a slider up."""
_MOST_PER_SECOND = 40
"""Redraws beyond this are merged: a loop in a cell could otherwise pass the server's rate limit."""


class _Keys(anywidget.AnyWidget):
    """Keeps the notebook's shortcuts away from the controls."""

    _esm = Path(__file__).with_name("keys.js").read_text(encoding="utf-8")


class Dashboard(w.VBox):  # type: ignore[misc]
    """Subclasses also inherit a state with a `backlog`, and call `lay_out` once."""

    backlog: Backlog
    _redraws: tuple[Callable[[], None], ...] = ()
    _depth = 0
    _timer: asyncio.TimerHandle | None = None

    def lay_out(self, children: list[w.Widget], redraws: list[Callable[[], None]]) -> None:
        """Show these widgets, and from now on call `redraws` after every change."""
        style = stylesheet("text.css") + stylesheet("live.css")
        self._refusal = LiveText()
        self._recent: deque[float] = deque(maxlen=_MOST_PER_SECOND)
        self.children = [
            w.Box([w.HTML(style), _Keys()], layout={"display": "none"}),
            self._refusal,
            *children,
        ]
        self.add_class("ccc")
        with self.batch():
            self._redraws = tuple(redraws)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Redraw once, after everything inside. That happens even if an observer raises."""
        with self._lock:
            self._depth += 1
            try:
                yield
            finally:
                try:
                    if self._depth == 1:
                        self._redraw()
                finally:
                    self._depth -= 1

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do what a control asks for. A refusal has no caller to reach, so it is shown."""
        with self.batch():
            try:
                action()
            except (DataError, NotEstimable) as refusal:
                self._refusal.show([Sentence(str(refusal), "bad", "Not changed.")])
                return False
            self._refusal.show([])
            return True

    def notify_change(self, change: Bunch) -> None:
        with self.batch():
            if self._redraws:
                self._refusal.show([])
            super().notify_change(change)

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        with self.batch(), super().hold_trait_notifications():
            yield

    def close(self) -> None:
        """Close this widget and every widget that it made."""
        self._redraws = ()
        self._schedule(None)
        if self.comm is not None:
            release(self, super().close)

    @cached_property
    def _lock(self) -> RLock:
        # JupyterLab delivers the browser's messages on another thread than the one cells run on.
        return RLock()

    def _redraw(self) -> None:
        if not self._redraws:
            return
        now = time.monotonic()
        if len(self._recent) == _MOST_PER_SECOND and now - self._recent[0] < 1:
            self._schedule(lambda: None)
            if self._timer is not None:
                return
        self._recent.append(now)
        with self.backlog.collect() as jobs:
            for redraw in self._redraws:
                redraw()
        self._schedule(jobs[0] if jobs else None)

    def _schedule(self, job: Callable[[], object] | None) -> None:
        """Only the latest redraw's first job waits, so a result for old settings is never shown."""

        def run() -> None:
            with self.batch():
                if job is not None:
                    job()

        if self._timer is not None:
            self._timer.cancel()
        self._timer = None if job is None else later(_PAUSE, run)


def later(seconds: float, action: Callable[[], None]) -> asyncio.TimerHandle | None:
    """Run an action on the kernel's event loop. Outside a kernel, return None and do nothing."""
    try:
        return asyncio.get_running_loop().call_later(seconds, action)
    except RuntimeError:
        return None


def release(widget: w.Widget, close: Callable[[], None] | None = None) -> None:
    """Close a widget and, unlike ipywidgets, everything that it holds."""
    if widget.comm is None:
        return
    held = [getattr(widget, key) for key in widget.keys] + getattr(widget, "parts", list)()
    if close is None and isinstance(widget, Dashboard):
        widget.close()
        return
    (close or widget.close)()
    for part in _widgets_in(held):
        release(part)


def _widgets_in(value: Any) -> Iterator[w.Widget]:
    if isinstance(value, w.Widget):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _widgets_in(item)
