"""Reports, figures, tables and code."""

import csv
import html
import re

import numpy as np
import pandas as pd
import pytest

import ccc_widgets as cw
from ccc_widgets.report import report_html
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.views.comparison_report import comparison_report
from tests.direct import B_X, B_Y
from tests.shapes import simulate
from tests.widgets.screen import plots, text

HOSTILE = ["<b>a</b> & $5 to $6", "=1+1", "_a\\frac{'\"\n}"]


def words(page):
    return " ".join(
        html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.S)).split()
    )


@pytest.fixture
def explorer(opened):
    table = pd.DataFrame({"old": [*B_X, 25, 15], "new": [*B_Y, 48, None]}, list("abcdefg"))
    explorer = opened(cw.ConcordanceExplorer("old", "new", data=table, acceptable_difference=12))
    explorer.exclude([5], "clotted")
    return explorer


def test_the_report_is_complete_and_self_contained(explorer, tmp_path):
    page = explorer.save_report(tmp_path / "report.html").read_text(encoding="utf-8")
    for expected in (
        "Acceptable.",
        "With the excluded pairs, the verdict is: not acceptable.",
        "Lin's CCC 0.994 0.948 to 0.999 0.78",
        "Proportional bias: no sign.",
        "g 15 – missing value",
        "f 25 48 −23 clotted",
        "Lin 1989. Biometrics 45:255-268.",
        f"numpy {np.__version__}",
        "Seed: 0.",
    ):
        assert expected in words(page)
    assert all(source.startswith("data:") for source in re.findall(r'(?:src|href)="(.*?)"', page))
    assert page.count("<img") == 6
    assert "<script" not in page
    assert "pending" not in words(page)


def test_the_methods_describe_only_what_was_done(opened, tmp_path):
    options = {"limits": "percentile", "tdi_method": "empirical", "show_mcd": True}
    explorer = opened(cw.ConcordanceExplorer(B_X, B_Y, subject=[1, 1, 2, 3, 4], **options))
    page = words(explorer.save_report(tmp_path / "r.html").read_text(encoding="utf-8"))
    paragraph = page.partition("Methods Agreement was measured")[2]
    assert "least squares" in paragraph
    assert not re.search("percentile|quantile|robust|intraclass", paragraph)


def test_moved_points_are_declared_in_the_report_and_on_every_figure(explorer, tmp_path):
    explorer.move_point(0, 10, 10)
    page = words(explorer.save_report(tmp_path / "r.html").read_text(encoding="utf-8"))
    assert "Altered data." in page
    assert "a 10 11 10 10" in page
    assert "Altered data: 1 point moved." in explorer.to_figure("qq").texts[0].get_text()


def test_a_bare_state_of_a_million_pairs_makes_a_small_report():
    state = PairState(*simulate("normal", 1_000_000))
    assert len(report_html(comparison_report(state), state).encode()) < 2_000_000


def test_a_figure_is_the_live_scene(explorer):
    explorer.point_color, explorer.fit_style, explorer.fit_width = "teal", "dotted", 4
    axes, live = explorer.to_figure().axes[0], plots(explorer)[0]
    artists = {artist.get_gid(): artist for artist in axes.get_children()}
    assert artists["points"].get_offsets().tolist() == [*map(list, zip(B_X, B_Y, strict=True))]
    assert artists["points"].get_facecolor()[0] == pytest.approx([0, 128 / 255, 128 / 255, 0.65])
    assert artists["fit"].get_ydata() == pytest.approx(live.marks["fit"].y)
    assert (artists["fit"].get_linestyle(), artists["fit"].get_linewidth()) == (":", 3)
    assert axes.get_xlim() == axes.get_ylim() == (live.scales["x"].min, live.scales["x"].max)
    assert axes.bbox.width == pytest.approx(axes.bbox.height)


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")]
)
def test_figure_formats(explorer, tmp_path, kind, start):
    assert (
        explorer.save_figure(tmp_path / f"f.{kind}", "bland_altman").read_bytes().startswith(start)
    )


def test_a_refused_export_leaves_an_old_file_whole(explorer, tmp_path):
    (old := tmp_path / "f.png").write_text("precious")
    with pytest.raises(cw.DataError, match="name must be one of 'concordance'"):
        explorer.save_figure(old, "unknown")
    assert old.read_text() == "precious"


def test_every_figure_draws_with_nothing_clipped(opened):
    spectrum = cw.samples.epr_spectrum()
    for widget in (
        cw.ConcordanceExplorer(
            show_mcd=True, excluded=[1], acceptable_percent=9, line_method="deming"
        ),
        cw.FitRanking("experiment", list(spectrum)[2:], data=spectrum),
        cw.FitRanking(spectrum["experiment"] / 200, spectrum.iloc[:, 2:] / 200),
    ):
        for name in opened(widget).FIGURES:
            figure = widget.to_figure(name)
            (left, bottom), (right, top) = figure.get_tightbbox().get_points()
            assert min(left, bottom) >= 0, name
            assert (right <= figure.get_figwidth(), top <= figure.get_figheight()) == (
                True,
                True,
            ), name


def test_tables_keep_full_precision_and_say_what_became_of_each_row(explorer, tmp_path):
    results = pd.read_csv(explorer.save_table(tmp_path / "r.csv"), index_col=0)
    assert results.loc["lin", "value"] == pytest.approx(cw.lin_ccc(B_X, B_Y).value, rel=1e-15)
    verdicts = results.loc[["verdict", "verdict_with_excluded"], "reading"]
    assert verdicts.tolist() == ["acceptable", "not acceptable"]
    assert results.loc["confidence_level", "value"] == 0.95
    pairs = pd.read_csv(explorer.save_table(tmp_path / "p.csv", "pairs"), index_col=0)
    assert pairs["status"].tolist() == ["used"] * 5 + [
        "excluded: clotted",
        "dropped: missing value",
    ]
    assert pairs.loc["f", "difference"] == -23


@pytest.mark.parametrize("name", HOSTILE)
def test_users_text_stays_text(opened, tmp_path, name):
    x = pd.Series(B_X, [name, *"bcde"], name=name)
    explorer = opened(cw.ConcordanceExplorer(x, B_Y, decision_levels=[20]))
    explorer.exclude([0], name)
    page = explorer.save_report(tmp_path / "r.html").read_text(encoding="utf-8")
    assert f"<h1>Agreement of y with {html.escape(name)}</h1>" in page
    assert "<b>a</b>" not in page + explorer._repr_mimebundle_()["text/html"]
    label = explorer.to_figure().axes[0].xaxis.label
    assert (label.get_text(), label.get_parse_math()) == (name, False)

    ranking = opened(cw.FitRanking(B_X, {name: B_Y}))
    assert ranking.to_figure().legends[0].get_texts()[1].get_text() == name
    for widget, table in ((explorer, "results"), (explorer, "pairs"), (ranking, None)):
        with widget.save_table(tmp_path / "t.csv", table).open(
            encoding="utf-8-sig", newline=""
        ) as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]
    assert opened(run(explorer.to_code())["explorer"]).exclusion_reasons == {0: name}


def run(code, **variables):
    exec(code, variables)
    return variables


def test_code_recreates_the_explorer(opened):
    table = cw.samples.replicated_comparison(8).assign(third=lambda t: t["reference"] * 1.1)
    table.iloc[4, 1] = np.nan
    settings = {"delta": 1.3, "scale": "ratio", "line_method": "deming", "point_shape": "cross"}
    explorer = opened(
        cw.ConcordanceExplorer(
            "reference", "new method", data=table, subject="subject", others="third", **settings
        )
    )
    explorer.exclude([1, 2], "clotted")
    explorer.exclude([7])
    explorer.move_point(9, 90, 95)
    explorer.zoom, explorer.selected = {"bland_altman": (0, 200, 0.5, 2)}, [3]
    copy = opened(run(explorer.to_code())["explorer"])
    assert copy.to_frame().equals(explorer.to_frame())
    assert (copy.settings(), copy.selected) == (explorer.settings(), (3,))
    assert text(copy) == text(explorer)


def test_code_can_leave_the_data_out(explorer, opened):
    code = explorer.to_code(with_data=False)
    assert "48" not in code
    assert opened(run(code, x=explorer.x, y=explorer.y)["explorer"]).result.n == 5


def test_the_ranking_publishes_too(opened, tmp_path):
    spectrum = cw.samples.epr_spectrum()
    names = list(spectrum)[2:]
    options = {"axis": "field_G", "window": (3460, 3500), "parameters": dict.fromkeys(names, 3)}
    ranking = opened(cw.FitRanking("experiment", names, data=spectrum, **options))
    result = ranking.bootstrap()
    page = words(ranking.save_report(tmp_path / "r.html").read_text(encoding="utf-8"))
    for expected in (result.verdict, " ".join(result.grid()[3]), "paired bootstrap", "simulated"):
        assert expected in page
    copy = opened(run(ranking.to_code())["ranking"])
    assert copy.to_frame().equals(ranking.to_frame())
    assert text(copy) == text(ranking)


def test_a_saved_notebook_gets_a_picture_and_the_table(explorer):
    bundle = explorer._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/html"].count('src="data:image/png;base64,') == 2
    assert "0.994 0.948 to 0.999" in words(bundle["text/html"])
    assert "0.994 0.948 to 0.999" in text(explorer)
