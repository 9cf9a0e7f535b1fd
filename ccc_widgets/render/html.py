"""Tables, sentences, headline figures and legends in HTML. All their text is escaped here."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from itertools import groupby

from ccc_widgets.scene import (
    Band,
    Block,
    Card,
    Layer,
    Line,
    Points,
    Row,
    Scene,
    Sentence,
    Table,
    Text,
)

_DECIMAL = re.compile(r"[−+]?\d+\.(\d+)")
_DASHES = {"solid": "none", "dashed": "6 4", "dotted": "2 3", "dash_dotted": "7 3 2 3"}
_SHAPES = {
    "circle": "M7 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "square": "M7 2h8v8h-8z",
    "diamond": "M11 1l4 5-4 5-4-5z",
    "triangle-up": "M11 2l5 8h-10z",
    "triangle-down": "M11 10l5-8h-10z",
    "cross": "M10 2h2v3h3v2h-3v3h-2v-3h-3v-2h3z",
}


@cache
def stylesheet(name: str) -> str:
    """One of this package's style sheets, as an element."""
    return f"<style>{files(__package__).joinpath(name).read_text(encoding='utf-8')}</style>"


def blocks_html(blocks: Iterable[Block]) -> str:
    """Blocks in order. Neighbouring cards, and neighbouring tables, share a row that wraps."""
    parts = []
    for kind, group in groupby(blocks, type):
        html = "".join(map(_block, group))
        parts.append(html if kind is Sentence else f'<div class="ccc-row">{html}</div>')
    return f'<div class="ccc-text">{"".join(parts)}</div>'


def legend_html(scene: Scene) -> str:
    """A plot's legend and notes."""
    keys = "".join(
        f"<span>{_swatch(layer)}{escape(layer.legend)}</span>"
        for layer in scene.layers
        if not isinstance(layer, Text) and layer.legend
    )
    notes = "".join(_block(Sentence(note, "quiet")) for note in scene.notes)
    return f'<div class="ccc-text ccc-under"><div class="ccc-legend">{keys}</div>{notes}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Card):
        return (
            f'<div class="ccc-card ccc-{block.tone}"><small>{escape(block.label)}</small>'
            f"<b>{escape(block.value)}</b><small>{escape(block.detail)}</small></div>"
        )
    lead = f"<b>{escape(block.lead)}</b> " if block.lead else ""
    return f'<p class="ccc-{block.tone}">{lead}{escape(block.text)}</p>'


def _table(table: Table) -> str:
    def cells(texts: tuple[str, ...], tag: str) -> str:
        numbers = range(1, len(texts) if table.words_from is None else table.words_from)
        return "".join(
            f'<{tag} class="ccc-{"number" if column in numbers else "words"}">'
            f"{escape(text)}</{tag}>"
            for column, text in enumerate(texts)
        )

    caption = f"<caption>{escape(table.caption)}</caption>" if table.caption else ""
    head = f"<thead><tr>{cells(table.headings, 'th')}</tr></thead>" if table.headings else ""
    body = "".join(
        f"""<tr{' class="ccc-marked"' if row.marked else ""}>{cells(row.cells, "td")}</tr>"""
        for row in _aligned(table)
    )
    return f'<table class="ccc-table">{caption}{head}<tbody>{body}</tbody></table>'


def _aligned(table: Table) -> list[Row]:
    """Pad plain numbers on the right, so that the decimal points of a column line up."""
    columns = [list(column) for column in zip(*(row.cells for row in table.rows), strict=True)]
    for column in columns[1 : table.words_from] if table.headings else ():
        matches = [_DECIMAL.fullmatch(text) for text in column]
        most = max((len(match[1]) for match in matches if match), default=0)
        for index, match in enumerate(matches):
            column[index] += "\N{FIGURE SPACE}" * (most - len(match[1])) if match else ""
    cells = zip(*columns, strict=True)
    return [Row(texts, row.marked) for row, texts in zip(table.rows, cells, strict=True)]


def _swatch(layer: Layer) -> str:
    assert not isinstance(layer, Text)
    color = escape(layer.color)
    if isinstance(layer, Line):
        style = f'stroke-width="{min(layer.width, 5)}" stroke-dasharray="{_DASHES[layer.style]}"'
        mark = f'<path d="M0 6h22" stroke="{color}" {style}/>'
    elif isinstance(layer, Points):
        fill = color if layer.filled else "none"
        mark = f'<path d="{_SHAPES[layer.shape]}" stroke="{color}" fill="{fill}"/>'
    else:
        opacity = max(layer.opacity, 0.2) if isinstance(layer, Band) else 0.6
        mark = f'<path d="M2 1h18v10h-18z" fill="{color}" opacity="{opacity}"/>'
    return f'<svg width="22" height="12" aria-hidden="true">{mark}</svg>'
