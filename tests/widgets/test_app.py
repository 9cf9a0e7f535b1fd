"""From a table to an analysis, in the kernel."""

import io

import pandas as pd
import pytest

import ccc_widgets as cw
from ccc_widgets.widgets.app.reading import SAMPLES
from tests.direct import B_X, B_Y
from tests.widgets.screen import control, open_widgets, text

CLEAN = "id,old,new\n" + "".join(
    f"{k},{x},{y}\n" for k, (x, y) in enumerate(zip(B_X, B_Y, strict=True))
)


@pytest.fixture
def app(opened):
    return opened(cw.AgreementApp())


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_opens_is_called_simulated_and_closes(sample):
    before = open_widgets()
    app = cw.AgreementApp(CLEAN)
    app.load_sample(sample)
    assert "(simulated data)" in text(app.analysis)
    assert isinstance(app.analysis, cw.FitRanking) == ("spectrum" in sample)
    assert (app.subject_column == "subject") == ("subject" in sample)
    app.close()
    assert open_widgets() == before


def test_text_in_a_column_waits_for_the_users_choice(app):
    app.load(CLEAN + "5,<5,7\n")
    assert "Row Column Text 7 old <5" in text(app)
    assert "Lin's" not in text(app)
    control(app, "Leave those rows out").click()
    assert "0.994" in text(app)
    assert "'<5' in row 7 of 'old'" in app.analysis.data_notes[-1]
    app.load(CLEAN + "5,>99,7\n")
    assert "Lin's" not in text(app)


def test_an_ambiguous_file_asks_and_replaces_nothing_until_answered(app):
    app.load(CLEAN.encode(), "first.csv")
    app.analysis.exclude([0], "why")
    app.load(b"a;b\n1,234;1,240\n2,345;2,350\n3,456;3,470\n", "second.csv")
    assert "second.csv was not read." in text(app)
    assert "decimal=" not in text(app)
    assert "first.csv: 5 rows" in text(app)
    assert app.analysis.excluded == (0,)
    control(app, "Decimal comma (1.234,5)").click()
    assert app.analysis.x.tolist() == [1.234, 2.345, 3.456]
    assert "was not read" not in text(app)


def test_a_summary_row_is_reported_and_is_no_pair(app):
    app.load(CLEAN + "Mean,30,31\n")
    assert app.analysis.result.n == 5
    assert "Left out row 7 as a summary" in text(app)


def test_acceptance_limits_do_not_pass_to_another_quantity(app):
    app.load(
        "old,new,third\n" + "".join(f"{x},{y},{x + 1}\n" for x, y in zip(B_X, B_Y, strict=True))
    )
    app.x_column, app.y_column = "old", "new"
    app.analysis.acceptable_difference = 12
    app.y_column = "third"
    assert app.analysis.acceptable_difference == 12
    app.x_column = "new"
    assert (app.analysis.x.tolist(), app.analysis.acceptable_difference) == (B_Y, None)


def test_exclusions_survive_a_swap_and_a_look_at_other_columns(app):
    app.load(CLEAN)
    app.analysis.exclude([1], "why")
    app.x_column = "new"
    assert (app.analysis.y.tolist(), app.analysis.exclusion_reasons) == (B_X, {1: "why"})
    app.y_column = "id"
    assert app.analysis.excluded == ()
    app.y_column = "old"
    assert app.analysis.excluded == (1,)


def test_a_long_table_is_recognised(app):
    table = cw.samples.replicated_comparison().assign(replicate=[1, 2, 3] * 25)
    app.load(table.melt(["subject", "replicate"], None, "method", "level").to_csv(index=False))
    expected = cw.lin_ccc(table["reference"], table["new method"], subject=table["subject"])
    assert app.analysis.result.lin.interval == pytest.approx(expected.interval)


def test_consent_to_drop_text_is_for_the_columns_that_were_shown(app):
    app.load("old,new,third\n1,1,9\n2,<1,>99\n3,3,>99\n4,4,2\n5,5,7\n6,6,1\n")
    app.x_column, app.y_column = "old", "new"
    control(app, "Leave those rows out").click()
    assert app.analysis.result.n == 5
    app.y_column = "third"
    assert app.analysis is None
    assert "4 third >99" in text(app)


def test_repeated_subjects_are_found_beside_a_time_column(app):
    app.load(cw.samples.replicated_comparison().assign(time=[1, 5, 9] * 25).to_csv(index=False))
    app.task = "rank"
    app.task = "compare"
    assert app.analysis.result.n_subjects == 25


def test_a_path_and_keywords(opened, tmp_path):
    (path := tmp_path / "glucose.csv").write_text(CLEAN)
    app = opened(cw.AgreementApp(path, x_column="new", y_column="old", header_row=1))
    assert (app.analysis.x.tolist(), app.analysis.data_notes[0]) == (B_Y, "Source: glucose.csv.")
    before = open_widgets()
    with pytest.raises(TypeError, match="Did you mean 'task'"):
        cw.AgreementApp(path, tsak="rank")
    with pytest.raises(cw.DataError, match="which is not a file"):
        cw.AgreementApp(tmp_path / "absent.csv")
    assert open_widgets() == before


def test_choosing_the_subject_keeps_the_exclusions(app):
    app.load(
        "ward,old,new\n" + "".join(f"{'aabbcc'[k]},{k * k},{k * k + k % 2}\n" for k in range(6))
    )
    app.analysis.exclude([0], "why")
    app.analysis.move_point(1, 3, 3)
    app.subject_column = "ward"
    for app.task in ("rank", "compare"):
        assert app.analysis is not None
    assert (app.analysis.result.n_subjects, app.analysis.exclusion_reasons) == (3, {0: "why"})


def test_a_long_table(app):
    rows = [
        (k, method, v)
        for method, values in (("old", B_X), ("new", B_Y))
        for k, v in enumerate(values)
    ]
    app.load(pd.DataFrame(rows, columns=["person", "device", "reading"]).to_csv(index=False))
    app.arrangement = "long"
    assert "Choose the columns that hold the subject" in text(app)
    app.subject_column, app.method_column, app.value_column = "person", "device", "reading"
    assert app.analysis.result.lin == cw.lin_ccc(B_X, B_Y)
    assert app.analysis.x_label == "old"


def test_sheets(app):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, y in (("May", B_Y), ("June", B_X)):
            pd.DataFrame({"old": B_X, "new": y}).to_excel(writer, sheet_name=name, index=False)
    app.load(book.getvalue(), "runs.xlsx")
    assert control(app, "Sheet").options[-2:] == ("May", "June")
    app.analysis.acceptable_difference = 12
    app.sheet = "June"
    assert app.analysis.acceptable_difference is None
    assert app.analysis.y.tolist() == B_X
    assert app.analysis.data_notes[0] == "Source: runs.xlsx, sheet 'June'."


def test_switching_to_ranking_takes_every_other_column_as_a_fit(app):
    app.load("observed,a,b\n10,11,15\n20,19,25\n30,33,35\n40,41,45\n")
    app.task = "rank"
    assert app.analysis.result.order == ("a", "b")


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01\x02", b"just words\n", b"a\n1\n2\n3\n", b"PK\x03\x04"]
)
def test_a_useless_file_is_explained_and_leaves_the_app_usable(app, content):
    app.load(content, "odd.bin")
    assert "odd.bin was not read." in text(app) or "Choose the columns" in text(app)
    app.load(CLEAN)
    assert "0.994" in text(app)
