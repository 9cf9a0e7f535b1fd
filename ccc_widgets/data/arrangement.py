"""From a table and a user's choice of columns to the inputs of an analysis."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ccc_widgets.data.tables.guess import LABEL_NAME
from ccc_widgets.data.tables.table import Table
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.errors import DataError

_SUBJECT = re.compile(
    r"(subject|subj|patient|participant|animal|item)([ _.-]?(id|no\.?|nr\.?))?", re.I
)
_AXIS = re.compile(r"(field|time|wavelength|wavenumber|frequency|energy)(?![a-z]).*", re.I)
_REPLICATE = re.compile(r"(replicate|repl?|visit|occasion|run)([ _.-]?(id|no\.?|nr\.?))?", re.I)
_METHOD = re.compile(r"meth(od)?|device|instrument|rater|observer|assay", re.I)
MOST_NAMED = 20


@dataclass(frozen=True)
class Measurements:
    frame: pd.DataFrame
    notes: tuple[str, ...]
    """What was done to the file on the way, for the report."""


def repeated_subject(table: Table) -> str | None:
    """A column that names subjects, if some of them have several rows."""
    names = (str(name) for name in table.frame if _SUBJECT.fullmatch(str(name)))
    return next((name for name in names if table.frame[name].dropna().duplicated().any()), None)


def likely_axis(table: Table) -> str | None:
    return next((name for name in table.numeric if _AXIS.fullmatch(name)), None)


def measurements(
    table: Table, columns: Sequence[str], subject: str | None, *, drop_text: bool
) -> Measurements:
    """The chosen columns as numbers, beside the subjects. Text is refused unless it is dropped."""
    roles = [*columns, *filter(None, [subject])]
    if repeated := [name for name in roles if roles.count(name) > 1]:
        raise DataError(
            f"{repeated[0]!r} is chosen twice. Choose a different column for each role."
        )
    frame, notes = table.numbers(columns, drop_text=drop_text), table.notes
    if len(cells := table.text_cells(columns)):
        listed = "; ".join(
            f"{t!r} in row {r} of {c!r}" for r, c, t in cells[:MOST_NAMED].to_numpy()
        )
        more = "; …" * (len(cells) > MOST_NAMED)
        notes += (
            f"Dropped on request, {count_text(len(cells), 'cell')} with text: {listed}{more}.",
        )
    if subject is not None:
        frame[subject] = table.frame[subject]
    frame.attrs = table.frame.attrs
    return Measurements(frame, notes)


def long_roles(table: Table) -> dict[str, str | None]:
    """A guess at the `subject`, `method`, `value` and `replicate` of a table of single readings."""
    names = [str(name) for name in table.frame]
    labels = [name for name in names if LABEL_NAME.fullmatch(name)]
    replicate = next((name for name in names if _REPLICATE.fullmatch(name)), None)
    subject = repeated_subject(table) or next((n for n in labels if n != replicate), None)
    rest = [name for name in names if name not in (*labels, subject, replicate)]
    words = [n for n in rest if n not in table.numeric and 2 <= table.frame[n].nunique() <= 10]
    method = next(iter([name for name in rest if _METHOD.fullmatch(name)] + words), None)
    values = [name for name in rest if name in table.numeric and name != method]
    value = values[-1] if values else None
    return {"subject": subject, "method": method, "value": value, "replicate": replicate}
