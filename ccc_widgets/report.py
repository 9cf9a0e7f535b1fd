"""A document's views in one self-contained HTML file."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby

from ccc_widgets.render.html import blocks_html, stylesheet
from ccc_widgets.render.static import figure_bytes, figure_of
from ccc_widgets.scene import Block, Scene, Sentence
from ccc_widgets.state.backlog import Pending
from ccc_widgets.stats.errors import DataError, NotEstimable
from ccc_widgets.views.document import Document, View

_MEDIA = {"svg": "image/svg+xml", "png": "image/png"}
_HEIGHT = 2.6
_PIXELS_PER_INCH = 100


def report_html(document: Document, state: object) -> str:
    """The whole page. It needs no network and runs no script."""
    body = []
    for place, (heading, views) in enumerate(document.chapters.items()):
        body.append(
            f"<h2>{escape(heading)}</h2>" if place else f"<h1>{escape(document.title)}</h1>"
        )
        body.append(views_html(views, state, document.stamp, "svg"))
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(document.title)}</title>{stylesheet('text.css')}{stylesheet('report.css')}"
        f"</head><body>{''.join(body)}</body></html>"
    )


def views_html(views: Iterable[View], state: object, stamp: tuple[str, ...], kind: str) -> str:
    """Views in order, with pictures of this kind. One that fails gives its reason, once."""
    contents: list[Scene | Sequence[Block]] = []
    for view in views:
        try:
            contents.append(view(state))
        except Pending:
            continue
        except (DataError, NotEstimable) as reason:
            if (refusal := [Sentence(str(reason), "warning")]) not in contents:
                contents.append(refusal)
    parts = []
    for _, group in groupby(contents, lambda content: isinstance(content, Scene)):
        listed = list(group)
        if scenes := [stamped(c, stamp) for c in listed if isinstance(c, Scene)]:
            parts.append(
                f'<div class="ccc-figures">{"".join(_image(s, kind) for s in scenes)}</div>'
            )
        else:
            parts.append(blocks_html(b for c in listed if not isinstance(c, Scene) for b in c))
    return "".join(parts)


def stamped(scene: Scene, stamp: tuple[str, ...]) -> Scene:
    return replace(scene, notes=(*scene.notes, *stamp))


def _image(scene: Scene, kind: str) -> str:
    figure = figure_of(scene, height=_HEIGHT)
    data = b64encode(figure_bytes(figure, kind, dpi=_PIXELS_PER_INCH)).decode()
    words = escape(f"{scene.title}: {scene.y.label} against {scene.x.label}")
    width = round(figure.get_figwidth() * _PIXELS_PER_INCH)
    return f'<img alt="{words}" width="{width}" src="data:{_MEDIA[kind]};base64,{data}">'
