"""Long work in short pieces on the kernel's event loop, with a progress bar and a way to cancel."""

import time
from collections.abc import Callable, Generator

import ipywidgets as w

from ccc_widgets.render.marks import assign
from ccc_widgets.widgets.dashboard import Dashboard, later
from ccc_widgets.widgets.section import Section

Steps = Generator[float, None, None]
"""Does a little work at each step and yields the share done. Closing it cancels the work."""

_SLICE = 0.1


class Job:
    """One run at a time of the work that `steps()` describes."""

    def __init__(self, owner: Dashboard, steps: Callable[[], Steps]) -> None:
        self._owner, self._new_steps = owner, steps
        self._steps: Steps | None = None
        self.done = 0.0

    @property
    def running(self) -> bool:
        return self._steps is not None

    def run(self) -> None:
        """Do all the work before returning."""
        steps = self._begin()
        while self._advance(steps):
            pass

    def start(self) -> None:
        """Do the work between the kernel's messages, or at once outside a kernel."""
        steps = self._begin()

        def carry_on() -> None:
            if self._owner.attempt(lambda: self._advance(steps)) and self._steps is steps:
                later(0.01, carry_on)

        if later(0.01, carry_on) is None:
            self.run()

    def cancel(self) -> None:
        with self._owner.batch():
            steps, self._steps = self._steps, None
            if steps is not None:
                steps.close()

    def controls(self, section: Section, label: str) -> list[w.Widget]:
        """A button that starts the work, and while it runs a bar and a button that cancels."""
        bar = w.FloatProgress(max=1, layout={"width": "180px"})
        section.on_redraw(lambda: assign(bar, value=self.done))
        return [
            section.button(label, self.start, lambda: not self.running, button_style="primary"),
            section.button("Cancel", self.cancel, lambda: self.running),
            section.only(bar, lambda: self.running),
        ]

    def _begin(self) -> Steps:
        with self._owner.batch():
            self.cancel()
            self._steps, self.done = self._new_steps(), 0.0
            return self._steps

    def _advance(self, steps: Steps) -> bool:
        """Work for a moment, and tell whether more is left."""
        with self._owner.batch():
            if self._steps is not steps or self._owner.comm is None:
                steps.close()
                return False
            deadline, unfinished = time.monotonic() + _SLICE, False
            try:
                for self.done in steps:
                    if time.monotonic() > deadline:
                        unfinished = True
                        break
            finally:
                if not unfinished:  # An error or an interrupt ends the run too.
                    self.cancel()
            return unfinished
