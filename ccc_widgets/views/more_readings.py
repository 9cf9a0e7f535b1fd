"""What more readings add: several per subject, or by more than two methods."""

from functools import partial

from ccc_widgets.scene import Block, Sentence
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.digits import count_text
from ccc_widgets.stats.estimate import Estimate
from ccc_widgets.views.analyses import method_entries, replicates, within
from ccc_widgets.views.tables import notes_of, results_table


def replicate_results(state: PairState) -> list[Block]:
    if state.subject is None:
        text = (
            "Every pair is taken to be independent. If several come from one subject, choose the "
            "Subject column in the app, or pass subject= in Python. All intervals then allow for "
            "it, and each method's repeatability appears here."
        )
        return [Sentence(text)]
    result = replicates(state, state.included)

    def repeats(name: str, estimate: Estimate, sd: Estimate) -> str:
        value, interval = estimate.texts()
        if sd.value == 0 and sd.high:
            bound = within(state, interval.rpartition(" ")[2])
            return f"{bound} at most by {name} (its error is too small to estimate)"
        return f"{within(state, value)} by {name}"

    x = repeats(state.x_label, result.repeatability_x, result.within_sd_x)
    y = repeats(state.y_label, result.repeatability_y, result.within_sd_y)
    text = (
        f"In 95% of cases, two readings of the same true value are {x} and {y}. The methods cannot "
        "agree better than they repeat."
    )
    table = results_table(state, lambda cache: replicates(state, cache).entries())
    return [Sentence(text), table, *notes_of(result)]


def method_results(state: PairState) -> list[Block]:
    first = method_entries(state, state.included)[0]
    assert isinstance(first.value, Estimate)
    names = [state.x_label, state.y_label, *(str(c.name) for c in state.dataset.others)]
    listed = f"{', '.join(names[:-1])} and {names[-1]}"
    name = (
        "overall CCC" if state.dataset.others else "intraclass correlation for absolute agreement"
    )
    blocks: list[Block] = [
        Sentence(f"The {name} of {listed} is {first.value}."),
        results_table(state, partial(method_entries, state)),
    ]
    notes = ["The ICC for consistency overlooks a constant bias, so it does not measure agreement."]
    if state.subject is not None:
        notes = ["With several pairs per subject, the two-way ICC does not apply."]
    if first.value.n_dropped:
        lacking = count_text(first.value.n_dropped, "more row")
        notes.append(f"Left out here for a missing reading by another method: {lacking}.")
    return blocks + [Sentence(note, "quiet") for note in notes]


def more_methods_hint(state: PairState) -> list[Block]:
    text = (
        "For the overall CCC of three or more methods, pick further columns in the app, or pass "
        "others= in Python."
    )
    return [] if state.dataset.others else [Sentence(text, "quiet")]
