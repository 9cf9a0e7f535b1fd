"""What the user has marked in an analysis, kept while other columns are in view."""

from ccc_widgets.widgets.explorer.explorer import ConcordanceExplorer
from ccc_widgets.widgets.ranking import FitRanking


class Marks:
    """Exclusions belong to two sets of values in either order, and a window to an axis."""

    def __init__(self) -> None:
        self._kept: dict[object, dict[str, object]] = {}

    def keep(self, analysis: ConcordanceExplorer | FitRanking) -> None:
        names = (
            ["window"] if isinstance(analysis, FitRanking) else ["excluded", "exclusion_reasons"]
        )
        self._kept[_owner(analysis)] = {name: getattr(analysis, name) for name in names}

    def give_back(self, analysis: ConcordanceExplorer | FitRanking) -> None:
        for name, value in self._kept.get(_owner(analysis), {}).items():
            setattr(analysis, name, value)


def _owner(analysis: ConcordanceExplorer | FitRanking) -> object:
    if isinstance(analysis, FitRanking):
        return hash(analysis.whole_axis.values.tobytes())
    data = analysis.dataset.original or analysis.dataset
    return frozenset(hash(column.values.tobytes()) for column in (data.x, data.y))
