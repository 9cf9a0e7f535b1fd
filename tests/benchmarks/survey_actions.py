"""What a user does to each widget, as code that runs the same here and in a page's kernel."""

SETUP = """
import pathlib, tempfile
import numpy as np, pandas as pd
import ccc_widgets as cw
from tests.benchmarks.survey_data import pairs
folder = tempfile.TemporaryDirectory()
file = pathlib.Path(folder.name, "out")
"""
DATA = """
x, y = pairs({shape!r}, {n})
fits = {{f"fit {{k}}": y * (1 + k / 50) for k in range(5)}}
csv = pd.DataFrame({{"x": x, "y": y}}).to_csv(index=False).encode()
"""

_TABS = (
    "Limits and verdict",
    "Regression",
    "Coverage",
    "Assumptions",
    "ICC",
    "Copula model",
    "Influence",
)

# For each widget: how it is opened as `w`, then its actions in order.
WIDGETS = {
    "Explorer": (
        "cw.ConcordanceExplorer(x, y)",
        {
            "picture for the saved notebook": "w._repr_mimebundle_()",
            "new data": "w.set_data(y, x)",
            "δ": "w.delta = 1.2",
            "restyle": "w.point_color = 'teal'",
            "select a tenth": "w.selected = np.arange(len(x) // 10)",
            "exclude them": "w.exclude()",
            "zoom": "w.zoom = {'concordance': (0, 3, 0, 3)}",
            **{f"tab {title}": f"w.tab = {title!r}" for title in _TABS},
            "figure": "w.save_figure(file.with_suffix('.png'))",
            "report": "w.save_report(file)",
        },
    ),
    "Ranking of 5": (
        "cw.FitRanking(x, fits)",
        {
            "δ": "w.delta = 1.2",
            "one more fit": "w.add_fit('new', y * 0.99)",
            "window": "w.window = (0, len(x) // 2)",
            "tab Picked fit": "w.tab = 'Picked fit'",
            "report": "w.save_report(file)",
        },
    ),
    "App": ("cw.AgreementApp(csv)", {"other columns": "w.task = 'rank'"}),
}
