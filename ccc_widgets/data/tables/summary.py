"""Rows under or among the data that are not measurements: means, totals, footnotes."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ccc_widgets.data.tables.cells import Cells
from ccc_widgets.data.tables.grid import rows_text
from ccc_widgets.data.tables.options import SUMMARY_ROWS, OptionNeeded
from ccc_widgets.data.tables.spelling import is_value
from ccc_widgets.stats.arrays import Flags, Floats, Ints

_CLEAR = (
    r"(?:grand |overall |sub-?)?(?:totals?|means?|averages?)|sum|avg|median|std\.? ?dev\w*\.?"
    r"|standard (?:deviation|error)|variance|summe|gesamt\w*|mittelwert|durchschnitt|moyenne|somme"
    r"|promedio|m[eé]dia|suma|totale|totaal|gemiddelde|итого|среднее|合计|合計|平均値?"
)
# These are also names, initials and codes.
_SHORT = (
    r"s\.?d\.?|std\.?|se|sem|%? ?(?:cv|rsd)|var|n|count|min(?:imum)?\.?|max(?:imum)?\.?|range|iqr"
    r"|bias|all|overall|(?:upper |lower )?loa|[σΣ]|stabw|standardabweichung|[eé]cart.type"
)
_LABEL = re.compile(
    rf"(?:(?P<clear>{_CLEAR})|{_SHORT})(?: values?| of \w+| ?± ?\w+)? ?(?:%|[(\[].*[)\]])? ?[:=]?",
    re.IGNORECASE,
)
_OPENING = re.compile(rf"(?:{_CLEAR})\b", re.IGNORECASE)
_COMMENT = re.compile(r"# |##|#[a-z]|#[A-Z][a-z]|//|```|\x1a")
_LONGEST_FOOT = 15


def remark_rows(columns: Sequence[Cells], filled: Flags, spaced: bool) -> Flags:
    """Comment lines anywhere, and prose under the data. `spaced` lines were split into words."""
    remarks = np.zeros(len(filled), dtype=bool)
    first = next((column for column in columns if column.filled.any()), None)
    if first is None or not len(first.places):
        return remarks
    numbers = np.any([~np.isnan(column.numbers) for column in columns], axis=0)
    alone = np.sum([column.filled for column in columns], axis=0) == 1
    bare = spaced | ~numbers[first.places]
    texts = dict(zip(first.places[bare].tolist(), first.texts[bare], strict=True))
    for place, text in texts.items():
        remarks[place] = bool(_COMMENT.match(text)) or text == "#"
    data = np.flatnonzero(numbers & ~remarks)
    end = data[-1] + 1 if len(data) else len(filled)
    blank = np.flatnonzero(~filled[end:])
    for place, text in texts.items():
        apart = len(blank) and place > end + blank[0]
        stray = first.numeric or text.count(" ") > 1
        prose = (alone[place] or spaced) and stray and not is_value(text)
        remarks[place] |= bool(place >= end and (apart or prose))
    return remarks


def summary_rows(
    columns: Sequence[Cells], data: Ints, first_row: int, choice: str | None
) -> list[int]:
    """Which of the positions `data` hold summaries. Asks where a label could be a category."""
    if choice == "keep" or not len(data):
        return []
    clear, short, doubtful = _labelled(columns, len(data))
    order = data.tolist() if clear or short or doubtful else []
    foot = _foot(order, clear | short)
    among = sorted(doubtful.keys() - set(foot))
    if among and choice is None:
        raise OptionNeeded(
            f"The label {doubtful[among[0]]!r} could mark a summary or a measurement, in "
            f"{rows_text([place + first_row for place in among])}. Pass summary_rows='drop' if "
            "such rows sum up others, or summary_rows='keep' if they are measurements.",
            "summary_rows",
            SUMMARY_ROWS,
        )
    found_rows = set(foot)
    for place in order:  # An "SD" right under a "Mean" goes with it.
        if place in clear or place in doubtful or (place in short and place - 1 in found_rows):
            found_rows.add(place)
    rest = data[~np.isin(data, list(found_rows))] if found_rows else data
    return sorted(found_rows.union(_unlabelled(columns, rest)))


def _labelled(columns: Sequence[Cells], n: int) -> tuple[set[int], set[int], dict[int, str]]:
    """The rows whose label is clearly a summary's, is one beside such a row, or may be one."""
    clear, short, doubtful = set[int](), set[int](), dict[int, str]()
    full = [at for at, c in enumerate(columns) if c.numeric and 2 * c.filled.sum() > n]
    for at, column in enumerate(columns):
        # Passing over labels such as "S12" saves most of the time on a long table.
        words = {t for t in column.texts.tolist() if t[-1] not in "0123456789" or " " in t}
        found = {t for t in words if _OPENING.match(t) or _LABEL.fullmatch(t)}
        if not found:
            continue
        texts = dict(zip(column.places.tolist(), column.texts, strict=True))
        labelled = {place: text for place, text in texts.items() if text in found}
        repeated, beside = len(labelled) > len(found), at > max(full, default=at)
        last = max(texts)
        for place, text in labelled.items():
            if beside and any(not np.isnan(later.numbers[place]) for later in columns[at + 1 :]):
                continue  # It labels a figure next to the table, and not this row.
            exact = _LABEL.fullmatch(text)
            if column.numeric and _OPENING.match(text):
                clear.add(place)
                following = range(place + 1, place + _LONGEST_FOOT)
                short.update(p for p in following if p in texts and not is_value(texts[p]))
            elif exact and exact["clear"]:
                clear.add(place)
                doubtful[place] = text
            elif exact and (column.numeric or not (repeated or beside)):
                short.add(place)
            elif not (exact or repeated or beside) and last - place < 4:
                doubtful[place] = text  # "Mean difference", but also "Total protein".
    return clear, short, doubtful


def _foot(order: list[int], labelled: set[int]) -> list[int]:
    """The labelled rows at the end, or a last block, set apart, that opens with one of them."""
    count = 0
    while count < len(order) and order[-1 - count] in labelled:
        count += 1
    for size in range(count + 1, min(_LONGEST_FOOT, len(order) - 1) + 1):
        if order[-size] in labelled and order[-size] - order[-size - 1] > 1:
            count = size
    return order[len(order) - count :]


def _unlabelled(columns: Sequence[Cells], data: Ints) -> list[int]:
    """Last rows that open with the sum or mean of those above, more closely than by chance."""
    if len(data) < 4:
        return []
    whole = data[-1] - data[0] + 1 == len(data)
    span = slice(data[0], data[-1] + 1) if whole else data
    numbers = [column.numbers[span] for column in columns if column.numeric]
    for size in range(min(4, len(data) - 3), 0, -1):
        used = [values for values in numbers if not np.isnan(values[-size])]
        if len(used) < 2:
            continue
        apart = data[-size] - data[-size - 1] > 1 or any(
            column.filled[data[:-size]].all() and not column.filled[data[-size]]
            for column in columns
            if not column.filled[data[-size]]
        )
        for total in (True, False):
            chance = 1.0
            for values in used:
                chance *= _chance(values[:-size], float(values[-size]), total)
                if math.isinf(chance):
                    break
            if chance < (0.05 if apart else 1e-4 if size == 1 else 1e-6):
                return list(map(int, data[-size:]))
    return []


def _chance(above: Floats, value: float, total: bool) -> float:
    """Roughly how likely a measurement is to match as `value` does; infinite if it does not."""
    with np.errstate(all="ignore"):  # Sums of absurd values overflow, and then do not match.
        target = above.sum()
        if math.isnan(target):
            above = above[~np.isnan(above)]
            target = above.sum()
        if len(above) < 3:
            return math.inf
        decimals = len(np.format_float_positional(value, trim="-").partition(".")[2])
        rounding = max(0.5001 * 10.0**-decimals, 1e-12 * abs(value))
        if not abs(value - (target if total else target / len(above))) <= rounding:
            return math.inf
        spread = float(above.std())
        if not 0 < spread < math.inf:
            return 1.0
        # A measurement seldom lies as far out as the sum of all the others.
        far = abs(value) > 2.5 * np.abs(above).max()
        return min(rounding / spread, 1.0) * (1e-2 if far else 1.0)
