"""A first guess at which columns hold the two methods."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

from ccc_widgets.stats.arrays import Floats

LABEL_NAME = re.compile(
    r"(?:(?:subject|subj|patient|sample|specimen|participant|animal|item|case|replicate|repl?|run"
    r"|visit|batch|row|obs|probe)[ _.-]?(?:id|no\.?|nr\.?|number|#)?|id|no\.?|nr\.?|#|index|name"
    r"|.*[ _.]id)",
    re.IGNORECASE,
)
"""Names of columns that tell rows apart."""
_COVARIATE = re.compile(r"(?:age|sex|year|day|date|time|field|wavelength)(?![a-z]).*", re.I)
_REFERENCE = re.compile(r"(?<![a-z])(?:ref|gold|standard|experiment|observed|measured)", re.I)
_ROWS, _COLUMNS = 2000, 20


def guess_pair(numbers: pd.DataFrame) -> tuple[str, str] | None:
    """The two columns that agree best, passing over identifiers and, if it can, counters."""
    if numbers.shape[1] < 2:
        return None
    sample = numbers.iloc[:: max(len(numbers) // _ROWS, 1)]
    doubts = {
        str(name): 3 * bool(LABEL_NAME.fullmatch(str(name)))
        + bool(_COVARIATE.fullmatch(str(name)))
        + _counts_rows(column.to_numpy()[:_ROWS])
        for name, column in numbers.items()
    }
    least = sorted(doubts.values())[1]
    if least > 2:  # Only an identifier is left to pair with.
        return None
    names = [name for name, doubt in doubts.items() if doubt <= least][:_COLUMNS]
    references = [name for name in names if _REFERENCE.search(name)]

    def cost(pair: tuple[str, str]) -> tuple[int, bool, float]:
        loss = _loss(*(sample[name].to_numpy() for name in pair))
        return sum(map(doubts.__getitem__, pair)), not set(pair) & set(references), loss

    x, y = min(combinations(names, 2), key=cost)
    return (y, x) if y in references and x not in references else (x, y)


def _counts_rows(values: Floats) -> bool:
    """Whether a column is constant, evenly stepped, or counts 1, 2, 3, 1, 2, 3 or 1, 1, 2, 2."""
    with np.errstate(all="ignore"):
        steps = np.diff(values)
        if not len(steps):
            return False
        even = np.ptp(steps) <= 0.01 * abs(steps[0])
        counter = np.isin(steps, (0, 1)) | (values[1:] == values[0])
    return bool(even or (values[0] in (0, 1) and counter.all()))


def _loss(x: Floats, y: Floats) -> float:
    """Typical paired over typical unpaired distance. Medians keep a wild cell from deciding."""
    with np.errstate(all="ignore"):
        both = ~np.isnan(x - y)
        x, y = x[both], y[both]
        if len(x) < 3:
            return np.inf
        loss = np.median(np.abs(x - y)) / np.median(np.abs(x - np.roll(y, len(y) // 2)))
    return float(loss) if np.isfinite(loss) else np.inf
