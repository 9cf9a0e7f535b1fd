"""What the app says about a table and the choice of its columns."""

import re

from ccc_widgets.data.tables.options import OptionNeeded
from ccc_widgets.scene import Block, Row, Sentence, Table
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError
from ccc_widgets.views.preview import preview
from ccc_widgets.widgets.app.choosing import Choosing
from ccc_widgets.widgets.app.reading import READ_OPTIONS

_MOST_CELLS = 12
_KEYWORD = re.compile(rf"\b({'|'.join(READ_OPTIONS)}|replicate)=")


def table_preview(app: Choosing) -> list[Block]:
    if app.table is None:
        return []
    frame = app.table.frame
    caption = f"{app.table_name}: {count_text(len(frame), 'row')}"
    return [
        preview(frame, caption),
        *(Sentence(_without_code(note), "quiet") for note in (app.wide or app.table).notes),
    ]


def unread(app: Choosing) -> list[Block]:
    if app.unread is None:
        return []
    name, problem = app.unread
    kept = " What is shown below is from the earlier reading." if app.table else ""
    return [Sentence(_without_code(problem) + kept, "bad", f"{name} was not read.")]


def problem(app: Choosing) -> list[Block]:
    if app.table is None or app.problem is None:
        return []
    if not (isinstance(app.problem, OptionNeeded) and app.problem.option == "drop_text"):
        return [Sentence(_without_code(app.problem), "warning")]
    cells = app.table.text_cells(app.measured_columns())
    rows = tuple(Row(tuple(map(str, cell))) for cell in cells[:_MOST_CELLS].to_numpy())
    text = (
        "Correct the file, or leave those rows out. Leaving out results below a detection limit "
        "can bias the rest."
    )
    caption = f"The first {_MOST_CELLS}" if len(cells) > _MOST_CELLS else ""
    return [
        Sentence(
            text, "warning", f"Text in place of a number, in {count_text(len(cells), 'cell')}."
        ),
        Table(("Row", "Column", "Text"), rows, caption, words_from=1),
    ]


def _without_code(message: str | DataError) -> str:
    """Point to the app's controls where a message would name a Python keyword."""
    asks = isinstance(message, OptionNeeded) and message.choices
    remedy = "Choose below." if asks else "The reading options can change this."
    sentences = re.split(r"(?<=\.) (?=[A-Z])", str(message))
    return " ".join(dict.fromkeys(remedy if _KEYWORD.search(s) else s for s in sentences))
