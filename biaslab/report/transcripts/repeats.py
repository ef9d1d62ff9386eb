"""A prompt's repeats that got the same reply, as one turn. A card shows them as one line."""

from collections import Counter
from collections.abc import Container, Sequence

from biaslab.analysis.grouping import Row
from biaslab.core.tool_use import Called

_SHOWN_COLUMNS = (
    "request", "role", "step", "attempt", "respondent", "reply", "finish", "last_status",
    "formatter", "quote",
)  # fmt: skip
"""With the value that was read, these decide a turn's prompt and its line."""


def folded(turns: Sequence[Row], scored_trials: Container[int]) -> list[Row]:
    """The turns of one arm. The first of several that are alike has all their ids, as `ids`.

    A trial with several turns, a score or a tool call has more to show, and so stays apart.
    """
    n_turns_by_trial = Counter(turn["trial"] for turn in turns)
    first_by_content: dict[tuple[object, ...], Row] = {}
    kept = []
    for turn in turns:
        trial = turn["trial"]
        if n_turns_by_trial[trial] > 1 or trial in scored_trials or Called.all_in(turn["details"]):
            kept.append(turn)
            continue
        content = (*map(turn.get, _SHOWN_COLUMNS), repr(turn["last_value"]))
        if content not in first_by_content:
            first_by_content[content] = turn | {"ids": []}
            kept.append(first_by_content[content])
        first_by_content[content]["ids"].append(turn["id"])
    return kept
