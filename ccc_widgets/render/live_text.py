"""Blocks of text, and a table to pick rows from, as widgets that are updated in place."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as w

from ccc_widgets.render.html import blocks_html
from ccc_widgets.render.live_plot import ReportsGestures
from ccc_widgets.render.marks import assign
from ccc_widgets.scene import Block, Sentence, Table


class LiveText(w.HTML):  # type: ignore[misc]
    failed = False

    def show(self, blocks: Iterable[Block]) -> None:
        assign(self, value=blocks_html(blocks))
        self.failed = False

    def fail(self, reason: str) -> None:
        self.show([Sentence(reason, "warning")])
        self.failed = True


class _Select(ReportsGestures, w.SelectMultiple):  # type: ignore[misc]
    pass


class LiveList(w.VBox):  # type: ignore[misc]
    """A table whose rows can be picked, by mouse or keyboard. Marked rows show as picked."""

    def __init__(self, pick: Callable[[list[int]], None], rows: int = 10, **traits: Any) -> None:
        self._heading, self._most = w.HTML(), rows
        self.select = _Select(rows=rows, layout={"width": "100%", "margin": "0"})
        self.select.gesture = lambda: pick(list(self.select.value))
        super().__init__([self._heading, self.select], **traits)
        self.add_class("ccc-list")

    def show(self, table: Table) -> None:
        grid = [table.headings, *(row.cells for row in table.rows)]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        # An option collapses ordinary spaces, so the columns are padded with no-break ones.
        heading, *lines = (
            "  ".join([cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]).replace(
                " ", "\N{NO-BREAK SPACE}"
            )
            for cells in grid
        )
        caption = blocks_html([Sentence("", lead=table.caption)])
        assign(self._heading, value=f"{caption}<pre>{escape(heading)}</pre>")
        options = tuple((line, row.key) for line, row in zip(lines, table.rows, strict=True))
        assign(self.select, options=options, rows=max(2, min(len(options), self._most)))
        assign(self.select, value=tuple(row.key for row in table.rows if row.marked))

    def fail(self, reason: str) -> None:
        assign(self._heading, value=blocks_html([Sentence(reason, "warning")]))
        assign(self.select, options=())
