"""The limits of agreement in words and figures, the verdict, and the size of a study."""

from ccc_widgets.scene import Block, Sentence, Tone
from ccc_widgets.state.backlog import Pending
from ccc_widgets.state.cache import Cache
from ccc_widgets.state.pair_state import PairState
from ccc_widgets.stats.checks.assumptions import estimate_assumptions
from ccc_widgets.stats.errors import NotEstimable
from ccc_widgets.stats.pairs import Pairs
from ccc_widgets.stats.result import Entry
from ccc_widgets.stats.sample_size import bland_altman_sample_size
from ccc_widgets.stats.verdict import ACCEPTABLE, INCONCLUSIVE, NOT_ACCEPTABLE
from ccc_widgets.views.analyses import agreement, verdict
from ccc_widgets.views.tables import notes_of, results_table

_TONES: dict[str, Tone] = {ACCEPTABLE: "good", INCONCLUSIVE: "warning", NOT_ACCEPTABLE: "bad"}


def verdict_sentence(state: PairState) -> list[Block]:
    """The verdict, if acceptance limits are set."""
    if (decided := verdict(state, state.included)) is None:
        return []
    lead = f"{decided.outcome.capitalize()}."
    text = decided.reason + _without_exclusions(state) + _doubts(state)
    return [Sentence(text, _TONES[decided.outcome], lead)]


def limits_finding(state: PairState) -> list[Block]:
    """Where the differences fall. Only acceptance limits can say whether that is good enough."""
    result = agreement(state, state.included)
    where = " at the average level" if state.limits == "regression" else ""
    text = (
        f"95% of the values of {result.difference_title} are expected between "
        f"{result.lower.texts()[0]} and {result.upper.texts()[0]}{where}."
    )
    if state.acceptance is None:
        text += " Whether that is close enough depends on the use: set acceptance limits to decide."
    return [Sentence(text)]


def limits_table(state: PairState) -> list[Block]:
    def entries(cache: Cache) -> list[Entry]:
        decided = verdict(state, cache)
        return agreement(state, cache).entries() + (decided.entries()[-1:] if decided else [])

    return [results_table(state, entries), *notes_of(agreement(state, state.included))]


def has_study_size(state: PairState) -> bool:
    both = state.acceptable_difference and state.acceptable_percent
    plain = state.limits == "normal" and state.subject is None
    return bool(state.acceptable_on_scale and not both and plain)


def study_size(state: PairState) -> list[Block]:
    """How many pairs a study of methods like these needs."""
    acceptable = state.acceptable_on_scale
    if not has_study_size(state):
        needs = "independent pairs, normal limits, and one acceptance limit on the scale shown"
        return [Sentence(f"The size of a study can be given for {needs}.", "quiet")]
    result = agreement(state, state.included)
    if result.sd == 0:
        return []
    try:
        size = state.included.get(
            _size,
            bias=result.bias.value,
            sd=result.sd,
            acceptable=acceptable,
            **state.options("power"),
        )
    except NotEstimable as reason:
        return [Sentence(str(reason), lead="Study size.")]
    text = (
        f"With this bias and SD, {size:,} pairs give a verdict of acceptable in {state.power:.0%} "
        "of studies."
    )
    return [Sentence(text, lead="Study size.")]


def _size(_: Pairs, **options: float) -> int:
    return bland_altman_sample_size(**options)


def _without_exclusions(state: PairState) -> str:
    """A verdict that depends on leaving pairs out must say so."""
    try:
        on_all = verdict(state, state.dataset.cache)
    except NotEstimable:
        return " With the excluded pairs there is no verdict."
    shown = verdict(state, state.included)
    if on_all is None or shown is None or on_all.outcome == shown.outcome:
        return ""
    return f" With the excluded pairs, the verdict is: {on_all.outcome}."


def _doubts(state: PairState) -> str:
    """The flagged assumptions on which the chosen limits rest."""
    try:
        found = state.backlog.result(
            state.included, estimate_assumptions, scale=state.scale, against=state.against
        )
    except Pending:
        return " The assumption checks are pending."
    relied_on = {
        "normal": found.checks,
        "regression": found.checks[2:],
        "percentile": found.checks[:2],
    }
    flagged = [check.title.lower() for check in relied_on[state.limits] if check.flagged]
    return f" See the assumption checks, which flag {' and '.join(flagged)}." if flagged else ""
