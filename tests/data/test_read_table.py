import io

import numpy as np
import pandas as pd
import pytest

from ccc_widgets import DataError, lin_ccc, load_table, read_table
from ccc_widgets.data.tables import source
from ccc_widgets.data.tables.options import OptionNeeded
from tests.reference import published

OLD, NEW = [10.5, 20.25, -3.0, 1400.75], [11.0, 19.5, -2.75, 1390.0]
CLEAN = "id,old,new\n1,10.5,11\n2,20.25,19.5\n3,-3,-2.75\n4,1400.75,1390\n"
BODY = CLEAN.partition("\n")[2]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SPACED = CLEAN.replace(",", "   ")

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces": SPACED,
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "padded columns": "".join(f"  {line}  \n \n" for line in SPACED.splitlines()),
    "commented header": "# made today\n# " + SPACED,
    "comma and space": CLEAN.replace(",", ", "),
    "quoted decimal commas": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "thousands commas": CLEAN.replace("1400.75", '"1,400.75"'),
    "thousands points": GERMAN.replace("1400,75", "1.400,75"),
    "thousands spaces": GERMAN.replace("1400", "1\u202f400").replace("1390", "1 390"),
    "thousands apostrophes": CLEAN.replace("1400", "1'400"),
    "typographic": CLEAN.replace("-3", "−3").replace("19.5", "１９．５"),
    "exponents": CLEAN.replace("1390", "1.39E+03"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "cp1252": ("Prüfung µg\n" + GERMAN).encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "title": "Study 12,,\n,,\n" + CLEAN,
    "details": "Operator,Lab B\nPoints,4\nGain,2.5\n\n" + CLEAN,
    "separator line": "sep=;\n" + GERMAN,
    "group row": ",Readings,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n2", "\n\n,,\n2") + ",,\n\n",
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "footnote": CLEAN + "\nSource: bench 2, room 4, east wing, top floor\n",
    "footnote under spaces": SPACED + "End of the data for this run\n",
    "comment among the data": CLEAN.replace("\n3", "\n# recalibrated\n3"),
    "code fence": "```csv\n" + CLEAN + "```\n",
    "Markdown": "|id|old|new|\n|---|--:|:---:|\n".replace("--:", "---:")
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines()),
    "R's write.table": '"old" "new"\n' + BODY.replace(",", " "),
    "labels with spaces": "id\told\tnew\n"
    + "".join(f"Sample {line}\n" for line in BODY.replace(",", "\t").splitlines()),
    "units in cells": "old;new\n"
    + "".join(f"{a} mg;{b}%\n" for a, b in zip(OLD, NEW, strict=True)),
    "remark of two lines": CLEAN.replace("new", "new,remark").replace(",11", ',11,"a, b\nc"'),
}


@pytest.mark.parametrize("name", SAME)
def test_gives_the_numbers_of_the_clean_file(name):
    table = load_table(SAME[name])
    assert (table.frame["old"].tolist(), table.frame["new"].tolist()) == (OLD, NEW)
    assert table.guess_pair() == ("old", "new")


def test_sources(tmp_path):
    path = tmp_path / "données [1].TXT"
    path.write_text(CLEAN)
    raw = CLEAN.encode()
    for given in (path, str(path), raw, memoryview(raw), io.BytesIO(raw), io.StringIO(CLEAN)):
        assert read_table(given)["old"].tolist() == OLD


def test_index_is_the_row_number_and_notes_say_what_was_skipped():
    frame = read_table("Title\n\n" + CLEAN.replace("\n3", "\n\n3") + "Signed off\n")
    assert frame.index.tolist() == [4, 5, 7, 8]
    assert frame.attrs["notes"] == (
        "Skipped row 1 above the table: 'Title'.",
        "Skipped 1 row with no values among the data.",
        "Skipped the text in row 9: 'Signed off'.",
    )
    assert frame["id"].dtype == np.int64


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ["Column 1", "Column 2", "Column 3"]),
        ("A title\n" + BODY, ["Column 1", "Column 2", "Column 3"]),
        ("a,a,a (2)\n" + BODY, ["a", "a (3)", "a (2)"]),
        (",a,b\n" + BODY, ["Column 1", "a", "b"]),
        ("id,a,b\n,mg/dL,[mmol/l]\n" + BODY, ["id", "a (mg/dL)", "b (mmol/l)"]),
        (",Old,New\nid,value,value\n" + BODY, ["id", "Old value", "New value"]),
        ("nm,2019,2020\n" + BODY, ["nm", "2019", "2020"]),
        ("id,<b>a</b> & $5,=1+1\n" + BODY, ["id", "<b>a</b> & $5", "=1+1"]),
        ("No X [G] Y [V]\n" + BODY.replace(",", " "), ["No", "X [G]", "Y [V]"]),
        ("No  old way  new way\n" + BODY.replace(",", " "), ["No", "old way", "new way"]),
        ("No old way new way\n" + BODY.replace(",", " "), ["Column 1", "Column 2", "Column 3"]),
        (("id,µ,é\n" + BODY).encode("cp1252"), ["id", "µ", "é"]),
    ],
)
def test_names(text, names):
    frame = read_table(text)
    assert list(frame) == names
    assert frame.iloc[:, 1].tolist() == OLD


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "#N/A", "NaN", "null", "-", ".", " NA ", "NuLL"])
def test_gaps(gap):
    table = load_table(CLEAN.replace("20.25", gap))
    np.testing.assert_array_equal(table.frame["old"].to_numpy(), [10.5, np.nan, -3, 1400.75])


def test_a_code_for_a_gap_is_pointed_out_and_can_be_named():
    text = CLEAN.replace("-3", "-999").replace("19.5", "lost")
    assert "missing=['-999']" in load_table(text).notes[0]
    assert read_table(text, missing=["-999", "lost"]).count().tolist() == [4, 3, 3]


@pytest.mark.parametrize("row", [2, 3, 5])
@pytest.mark.parametrize(
    "cell",
    ["<5", "ND", "#DIV/0!", "inf", "about 3", "10²", "5 mg", "1.2.3", "(12)", "TRUE", "1_0", "1,5"],
)
def test_text_is_neither_a_number_nor_a_gap(cell, row):
    lines = [line.split(",") for line in CLEAN.splitlines()]
    lines[row - 1][1] = cell
    table = load_table("\n".join(map(";".join, lines)))
    assert table.text_cells(["old", "new"]).to_numpy().tolist() == [[row, "old", cell]]
    with pytest.raises(DataError, match=f"row {row}"):
        lin_ccc(table.frame["old"], table.frame["new"])
    with pytest.raises(OptionNeeded, match=f"in row {row} of 'old'") as asked:
        table.numbers(["old", "new"])
    assert asked.value.option == "drop_text"
    kept = table.numbers(["old", "new"], drop_text=True)["old"].dropna()
    assert kept.tolist() == OLD[: row - 2] + OLD[row - 1 :]


@pytest.mark.parametrize("row", ["S0,<5,<5", "S0,failed,failed", "S0,clotted,lost", "A,ND,<LOD"])
def test_a_first_or_last_row_of_text_is_still_data(row):
    table = load_table(f"id,old,new\n{row}\nS1,1.5,2\nS2,3,4.5\nS3,5,7\n{row}\n")
    assert table.text_cells(["old"])["row"].tolist() == [2, 6]


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        ("a\tb\n1,234\t2,345\n5,678\t987\n", "decimal", {".": [1234, 5678], ",": [1.234, 5.678]}),
        ("a;b\n1.234;2.345\n5.678;3.000\n", "decimal", {",": [1234, 5678], ".": [1.234, 5.678]}),
        ("a\tb\n1.234\t2\n987\t3\n", "decimal", {",": [1234, 987], ".": [1.234, 987]}),
        ('a,b\n"1,234",0.5\n"5,678",1.5\n', "decimal", {".": [1234, 5678], ",": [1.234, 5.678]}),
        ("450,620\n0.5,0.7\n1.5,1.4\n2,2.5\n", "header_row", {1: [0.5, 1.5, 2]}),
        ("a,b,c\nx,1,2\ny,3,5\nMean result,2,3\n", "summary_rows", {"drop": ["x", "y"]}),
        ("1,2\n0.5,0.7\n1.5,1.4\n", "header_row", {1: [0.5, 1.5], 0: [1, 0.5, 1.5]}),
        ("a,b,c\n1,2,x\n4,5,Mean\n7,9,y\n", "summary_rows", {"drop": [1, 7], "keep": [1, 4, 7]}),
        ("a,b\n1,2\n".encode("utf-16-le"), "encoding", {"utf-16-le": [1]}),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(text, option, answers):
    with pytest.raises(OptionNeeded, match=f"{option}=") as asked:
        read_table(text)
    assert asked.value.option == option
    for answer, expected in answers.items():
        assert answer in asked.value.choices
        assert read_table(text, **{option: answer}).iloc[:, 0].tolist() == expected


@pytest.mark.parametrize("spelling", ["({})", "{}-"])
def test_a_column_of_accountants_negatives_is_offered_and_asked_about(spelling):
    rows = [f"S{k},{spelling.format(k + 0.5)},{k}" for k in range(4)]
    table = load_table("\n".join(["id,old,new", *rows, "S4,4.5,4"]))
    assert table.numeric == ("old", "new")
    assert table.text_cells(["old"])["row"].tolist() == [2, 3, 4, 5]


def test_a_digit_in_brackets_names_a_column():
    table = read_table("(1),(2)\n1.5,2\n3,4.5\n5,7\n")
    assert table.to_dict("list") == {"(1)": [1.5, 3, 5], "(2)": [2, 4.5, 7]}


def test_a_column_mostly_below_the_detection_limit_is_numeric():
    assert load_table("id,a,b\nA,ND,<LOD\nB,ND,<5\nC,ND,6\nD,7,8\nE,9,9\n").numeric == ("a", "b")


def test_other_cells_settle_the_decimal_mark():
    assert read_table("a;b\n1,234;0,5\n5,678;1,25\n")["a"].tolist() == [1.234, 5.678]
    assert read_table("a;b\n0,123;1\n5,678;2\n")["a"].tolist() == [0.123, 5.678]
    assert read_table('a,b\n0.5,1\n"1,234",2\n0.7,4\n')["a"].tolist() == [0.5, "1,234", 0.7]


def test_what_comes_after_the_first_rows_is_read_as_carefully():
    top = "a;b\n" + "".join(f"{k};{k * k % 97}\n" for k in range(700))
    assert read_table(top + "1,5;2,5;late remark\n").iloc[-1].tolist() == [1.5, 2.5, "late remark"]
    assert load_table(top + "3;<5\n").text_cells(["b"])["row"].tolist() == [702]
    with pytest.raises(OptionNeeded, match="row 702"):
        read_table(top + "1.234;2\n")


@pytest.mark.parametrize(
    ("foot", "rows"),
    [
        ("Mean,357.1,354.7\n", [6]),
        ("\nAverage:,357,355\nSD,696,690\nn,4,4\n", [7, 8, 9]),
        ("\nMean (n=4),357,355\n95% limit,1,2\n", [7, 8]),
        ("Mean of all samples,357,355\nUpper limit,1,2\n", [6, 7]),
        ("Summe,1428.5,1417.75\n", [6]),
        (",1428.5,1417.75\n", [6]),
        (",357.125,354.4375\n,695.8,690.4\n", [6, 7]),
    ],
)
def test_summary_rows_are_left_out_and_reported(foot, rows):
    table = load_table(CLEAN + foot)
    assert (table.frame["old"].tolist(), table.summary.index.tolist()) == (OLD, rows)
    assert table.frame["id"].dtype == np.int64
    with pytest.warns(UserWarning, match=f"Left out rows? {rows[0]}"):
        read_table(CLEAN + foot)
    assert len(read_table(CLEAN + foot, summary_rows="keep")) == 4 + len(rows)


def test_a_long_table_with_labels():
    rows = "".join(f"S{k},{k % 7}.5,{k % 11}\n" for k in range(5000))
    table = load_table("who,a,b\n" + rows + "Mean,3.5,5\n")
    assert (table.numeric, table.summary.index.tolist()) == (("a", "b"), [5002])
    assert table.frame.loc[5001].tolist() == ["S4999", 1.5, 5]


@pytest.mark.parametrize("before", [2**18 - 1, 2**18, 2**18 + 1])
def test_a_long_row_is_noticed_where_pandas_starts_a_new_chunk(before):
    with pytest.raises(DataError, match=f"more cells than column names in row {before + 2}"):
        read_table("a,b\n" + "1.5,2\n" * before + "1,5,2\n3,4\n")


@pytest.mark.parametrize("odd", ["", "1,5,2,7\n", "<5,3\n", "\n", '"1.25",2\n', "4.5\n"])
@pytest.mark.parametrize("head", ["a,b\n", "Run 7\r\nof May\r\na,b\r\n", "Run 7\n\na,b\n"])
def test_a_large_file_reads_the_same_by_its_path_as_by_its_bytes(tmp_path, head, odd):
    """Given a path, pandas splits the file into parts for several cores."""
    rows = "".join(f"{k / 7:.15f},{k / 3:.15f}\n" for k in range(70_000))
    (path := tmp_path / "large.gz").write_bytes((head + rows + odd + rows).encode())

    if odd.count(",") > 1:
        with pytest.raises(DataError, match="more cells than column names in row 7000"):
            read_table(path)
    else:
        by_path = read_table(path)
        pd.testing.assert_frame_equal(by_path, read_table(path.read_bytes()))
        by_path.iloc[0, 1] = 0.5  # The table is the user's to change.


def test_a_label_in_a_column_of_measurements():
    table = load_table("a,b\n1.5,2\n3,4.5\n5,7\nTotal,13.5\n")
    assert table.summary.to_numpy().tolist() == [["Total", 13.5]]


@pytest.mark.parametrize(
    "text",
    [
        "who,a,b\nMax,1,2\nAnn,3,4\nBo,5,7\n",
        "group,a,b\nN,1,2\nY,3,4\nN,5,7\n",
        "test,a,b\nTotal protein,1,2\nIron,3,4\nTotal protein,5,7\n",
        "a,b,fasting\n1,2,y\n3,4,y\n5,7,n\n",
        "a,b,,\n1,2,Mean,3\n3,4,SD,2\n5,7\n6,9\n8,8\n",
        "a,b\n10,20\n20,40\n30,60\n20,40\n",
    ],
)
def test_measurements_that_look_like_summaries_stay(text):
    assert len(read_table(text)) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (b"", {}, "is empty"),
        ("a,b\n", {}, "no numbers"),
        ("absent.csv", {}, "not a file"),
        (12, {}, "got int"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", {}, "more cells than column names in rows 2, 3"),
        (SPACED.replace("20.25", ""), {}, "unusual in row 3"),
        ('a,b,c\n1,2,"\n3,4,x\n5,6,"\n7,8,y\n', {}, "quotation mark in row 2"),
        ('a,b\n1,2\n3,"4\n', {}, "quotation mark"),
        (CLEAN, {"header_row": 9}, "no data follow"),
        (CLEAN, {"header_row": True}, "header_row must"),
        (CLEAN, {"decimal": ";"}, "decimal must"),
        (CLEAN, {"encoding": "klingon"}, "encoding must"),
        (CLEAN, {"missing": "NA"}, "missing must"),
        pytest.param("1," * 20_000 + "\n", {}, "16,384 columns", id="wide"),
        pytest.param("1,2\n" * 9000 + "," * 9000, {}, "50,000,000 cells", id="sparse"),
    ],
)
def test_refusals(given, options, message):
    with pytest.raises(DataError, match=message):
        read_table(given, **options)


def test_size_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with pytest.raises(DataError, match="limit of 250 MB"):
        read_table(tmp_path / "huge.csv")


def test_guess_passes_over_labels_and_puts_the_reference_first():
    rng = np.random.default_rng(0)
    level = rng.normal(50, 10, 12)
    frame = pd.DataFrame(
        {
            "donor": np.repeat(np.arange(1, 7), 2),
            "try": np.tile([1, 2], 6),
            "weight": rng.normal(70, 10, 12),
            "meter": level + rng.normal(size=12),
            "site": "A",
            "lab reference": level,
        }
    )
    table = load_table(frame.to_csv())
    assert "site" not in table.numeric
    assert table.guess_pair() == ("lab reference", "meter")
    assert load_table("who,a\nx,1\ny,2\n").guess_pair() is None
    assert load_table("sample,a\n7,1\n9,2\n").guess_pair() is None


LONG = "who,try,how,value\nA,1,old,1.5\nA,1,new,2\nB,1,new,<5\nB,1,old,3\nA,2,new,4\nC,1,old,6\n"
ROLES = {"subject": "who", "method": "how", "value": "value"}


def test_long_to_wide():
    wide = load_table(LONG).to_wide(**ROLES, replicate="try", drop_text=True)
    assert wide.frame.fillna(0).to_dict("list") == {
        "who": ["A", "B", "A", "C"],
        "try": [1, 1, 2, 1],
        "old": [1.5, 3, 0, 6],
        "new": [2, 0, 4, 0],
    }
    assert wide.numeric == ("old", "new")
    assert wide.notes == ("Left out 1 reading with text in 'value'.",)


def test_long_to_wide_never_averages_or_drops_unasked():
    table = load_table(LONG)
    with pytest.raises(OptionNeeded, match="'<5' in row 4"):
        table.to_wide(**ROLES, replicate="try")
    with pytest.raises(OptionNeeded, match="who A, how new, in rows 3, 6") as asked:
        table.to_wide(**ROLES, drop_text=True)
    assert (asked.value.option, list(asked.value.choices)) == ("replicate", ["try"])
    with pytest.raises(DataError, match=r"lacks its .* in row 7"):
        load_table(LONG.replace("C,", ",")).to_wide(**ROLES, drop_text=True)
    with pytest.raises(DataError, match="no column 'When'"):
        table.to_wide(**ROLES, replicate="When")


@published.needed
def test_instrument_export():
    frame = read_table(published.FOLDER / "data" / "TMPD_specelchem_accu_b.asc")
    assert list(frame) == ["X [G]", "Intensity"]
    np.testing.assert_allclose(frame, published.table("tmpd_epr_spectrum.csv"), rtol=1e-14)
