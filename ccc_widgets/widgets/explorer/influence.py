"""The tab that lists the most influential and the excluded pairs."""

import ipywidgets as w

from ccc_widgets.render.live_text import LiveList
from ccc_widgets.views.points import exclusion_list, influence_finding, influence_list
from ccc_widgets.widgets.section import Section, side_by_side


def influence_tab(section: Section) -> list[w.Widget]:
    state = section.state

    def listing() -> LiveList:
        return LiveList(lambda rows: setattr(state, "selected", rows), layout={"flex": "1 1 380px"})

    return [
        section.text(influence_finding),
        side_by_side(
            section.display(listing(), influence_list),
            section.display(listing(), exclusion_list, lambda: bool(state.excluded)),
        ),
    ]
