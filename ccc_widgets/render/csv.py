"""Tables as CSV files in which text stays text."""

import pandas as pd


def csv_bytes(frame: pd.DataFrame, *, index: bool = True) -> bytes:
    """Numbers at full precision. The byte order mark tells Excel that the text is UTF-8."""
    table = (frame.reset_index(allow_duplicates=True) if index else frame).rename(columns=_inert)
    for place, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            table.isetitem(place, table.iloc[:, place].map(_inert).to_numpy())
    return table.to_csv(index=False).encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe stops that."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
