import datetime
import io
import zipfile

import openpyxl
import pytest

from ccc_widgets import DataError, load_table, read_table
from ccc_widgets.data.tables import workbook
from ccc_widgets.data.tables.options import OptionNeeded
from ccc_widgets.data.tables.read import sheet_names

ROWS = [["id", "old", "new"], [1, 10.5, 11], [2, 0.1 + 0.7, 19.5], [3, 1.234, -2.75]]


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def test_first_sheet_with_a_table_and_the_choice_of_another():
    content = saved(Cover=[["Study"], ["Year", 2020]], Empty=[], Data=ROWS, More=ROWS[:3])
    table = load_table(content)
    assert table.sheets == sheet_names(content) == ("Cover", "Empty", "Data", "More")
    assert table.frame["old"].tolist() == [10.5, 0.1 + 0.7, 1.234]
    assert table.sheet == "Data"
    assert "'Data', one of 4" in table.notes[0]
    assert len(read_table(content, sheet="More")) == len(read_table(content, sheet=3)) == 2
    with pytest.raises(OptionNeeded, match="sheet must be one of") as asked:
        read_table(content, sheet="Absent")
    assert list(asked.value.choices) == list(table.sheets)
    assert sheet_names("a,b\n1,2\n") == ()


def test_a_sheet_as_people_lay_it_out():
    more = [
        [4, "12,5", "#DIV/0!"],
        [5, datetime.date(2024, 5, 1), "#N/A"],
        [6, True, "<5"],
        ["Mean", 6.2, 9.25],
    ]
    table = load_table(saved(Data=[[], [None, "Title"], [], *([None, *r] for r in ROWS + more)]))
    assert list(table.frame) == ROWS[0]
    assert table.frame.loc[8, "old"] == 12.5
    assert table.text_cells(["old", "new"]).to_numpy().tolist() == [
        [8, "new", "#DIV/0!"],
        [9, "old", "2024-05-01"],
        [10, "old", "True"],
        [10, "new", "<5"],
    ]
    assert table.summary.index.tolist() == [11]


def test_formulas_without_results_are_pointed_out():
    assert "no saved result" in load_table(saved(Data=[*ROWS, [4, 2, "=B5*2"]])).notes[0]


def test_a_stray_far_cell_is_refused():
    book = openpyxl.load_workbook(io.BytesIO(saved(Data=ROWS)))
    book["Data"]["XFD1048576"] = 1
    book.save(buffer := io.BytesIO())
    with pytest.raises(DataError, match="1,048,576 rows and 16,384 columns"):
        read_table(buffer.getvalue())


def test_expansion_is_limited(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_EXPANDED_BYTES", 1_000_000)
    buffer = io.BytesIO(saved(Data=ROWS))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/blank.bin", bytes(3_000_000))
    with pytest.raises(DataError, match="expands to 3 MB; the limit is 1 MB"):
        read_table(buffer.getvalue())


def test_other_files():
    with pytest.raises(DataError, match="damaged workbook"):
        read_table(saved(Data=ROWS)[:2000])
    with pytest.raises(DataError, match="it may be xls"):
        read_table(b"\xd0\xcf\x11\xe0" + bytes(600))
    with pytest.raises(DataError, match="No sheet"):
        read_table(saved(Notes=[["nothing here"]]))
