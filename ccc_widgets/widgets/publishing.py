"""Reports, figures, tables and code from a widget, as methods and as a tab of downloads."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets as w
import pandas as pd

from ccc_widgets.render.csv import csv_bytes
from ccc_widgets.render.html import stylesheet
from ccc_widgets.scene import Scene
from ccc_widgets.stats.options import check_choice
from ccc_widgets.views.document import Document, View
from ccc_widgets.widgets.dashboard import Dashboard
from ccc_widgets.widgets.section import Section, controls
from ccc_widgets.widgets.transfer import Download

if TYPE_CHECKING:  # matplotlib is slow to import, so it is loaded by the methods that draw.
    from matplotlib.figure import Figure

File = str | os.PathLike[str]
FORMATS = ("png", "svg", "pdf")


class Publishing(Dashboard):
    """None of these methods needs a browser."""

    FIGURES: ClassVar[Mapping[str, Callable[[Any], Scene]]]
    TABLES: ClassVar[Mapping[str, Callable[[Any], pd.DataFrame]]]
    SNAPSHOT: ClassVar[tuple[View, ...]]
    """What a saved notebook shows where no kernel runs."""

    def document(self) -> Document:
        """The plan of the report."""
        raise NotImplementedError

    def to_code(self, *, with_data: bool = True) -> str:
        """Python that makes this widget again, with its present settings.

        It holds the data too, unless `with_data` is false or there are over 20,000 values.
        """
        raise NotImplementedError

    def save_report(self, path: File) -> Path:
        """Write the whole analysis to one self-contained HTML file."""
        return _written(path, self._report())

    def to_figure(self, name: str | None = None) -> Figure:
        """One of `FIGURES` (by default the first) as a matplotlib figure."""
        from ccc_widgets.render.static import figure_of
        from ccc_widgets.report import stamped

        view = self.FIGURES[check_choice(name or next(iter(self.FIGURES)), "name", self.FIGURES)]
        with self._lock:
            return figure_of(stamped(view(self), self.document().stamp))

    def save_figure(self, path: File, name: str | None = None) -> Path:
        """Write one of `FIGURES` as PNG (300 dpi), SVG or PDF, by the path's ending."""
        kind = check_choice(Path(path).suffix[1:].lower(), "The ending of path", FORMATS)
        return _written(path, self._picture(name, kind))

    def save_table(self, path: File, name: str | None = None) -> Path:
        """Write one of `TABLES` (by default the first) as CSV, at full precision."""
        return _written(path, self._table(name))

    def _report(self) -> bytes:
        from ccc_widgets.report import report_html

        with self._lock:
            return report_html(self.document(), self).encode()

    def _picture(self, name: str | None, kind: str) -> bytes:
        from ccc_widgets.render.static import figure_bytes

        return figure_bytes(self.to_figure(name), kind)

    def _table(self, name: str | None) -> bytes:
        view = self.TABLES[check_choice(name or next(iter(self.TABLES)), "name", self.TABLES)]
        with self._lock:
            return csv_bytes(view(self))

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        from ccc_widgets.report import views_html

        with self._lock, self.backlog.collect():  # Showing a widget does not wait for intervals.
            picture = views_html(self.SNAPSHOT, self, self.document().stamp, "png")
        note = "A picture of the widget as it was first shown. Run the notebook to use it."
        content = f"{stylesheet('text.css')}{picture}<p><small>{note}</small></p>"
        html = f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'
        return {**super()._repr_mimebundle_(**options), "text/html": html}


def export_tab(section: Section, *options: w.Widget) -> list[w.Widget]:
    """Downloads, which work wherever the kernel runs."""
    state: Publishing = section.state
    words = [
        (name.replace("_", " ").replace("qq", "Q-Q").replace("pp", "P-P"), name)
        for name in state.FIGURES
    ]
    figure = w.Dropdown(options=words, description="Figure", **section.snug())
    kind = w.Dropdown(options=[(k.upper(), k) for k in FORMATS], description="as", **section.snug())

    def picture() -> tuple[str, bytes]:
        return f"{figure.value}.{kind.value}", state._picture(figure.value, kind.value)

    def table(name: str) -> w.Widget:
        return Download(f"Download {name} (CSV)", lambda: (f"{name}.csv", state._table(name)))

    code = Download("Download Python code", lambda: ("analysis.py", state.to_code().encode()))
    return [
        controls(Download("Download report", lambda: ("report.html", state._report())), *options),
        controls(figure, kind, Download("Download figure", picture)),
        controls(*map(table, state.TABLES), code),
    ]


def _written(path: File, content: bytes) -> Path:
    """The content is complete before the file is opened, so a failure leaves an old file whole."""
    Path(path).write_bytes(content)
    return Path(path)
