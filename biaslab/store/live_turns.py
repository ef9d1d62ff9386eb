"""The turns of the people in a live group. An answer and a timeout race, and the first stands."""

import time
from collections.abc import Sequence

from biaslab.core.answers import Answer
from biaslab.core.live_groups import NoAnswer
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.store.store import Store
from biaslab.store.turns import add_turns, stored_answer

MISSED = "missed"
"""The key, in a turn's details, of why it has no answer."""
SHARED_AS = "shared_as"
"""The key, in a turn's details, of the line that the others heard."""


def answer_of_member(store: Store, turn_key: str) -> Answer | None:
    """None if the turn is still open."""
    answer = stored_answer(store, turn_key)
    if answer is None or answer.answered:
        return answer
    query = f"select json_extract(details, '$.{MISSED}') from turns where key = ?"
    [(why,)] = store.rows(query, turn_key)
    return NoAnswer(why=why) if why else answer


def add_unless_taken(store: Store, trial: TrialId, turns: Sequence[Turn]) -> bool:
    """Store the turns of one page. False if it has been answered or missed already."""
    with store.writing():
        if store.exists("select 1 from turns where key = ?", turns[0].key):
            return False
        add_turns(store, [(trial, turn) for turn in turns])
    return True


def add_page(
    store: Store, participant: str, name: str, seconds: float | None, characters: int, browser: str
) -> None:
    """Count a turn among the pages that the person has answered.

    The rest of the time since their last page was spent waiting. With no `seconds`, none of it was.
    """
    mark_active = """
        update participants set active = ?, last_browser = ?, waited = waited + ? where id = ?
    """
    with store.writing():
        [(last_active,)] = store.rows("select active from participants where id = ?", participant)
        now = time.time()
        since_last_page = max(0.0, now - last_active)
        if seconds is None:
            seconds = since_last_page
        row = {"participant": participant, "name": name, "answers": "{}"}
        store.insert("pages", row | {"seconds": seconds, "characters": characters})
        store.execute(mark_active, now, browser, max(0.0, since_last_page - seconds), participant)


def note_shared(store: Store, turn_key: str, line: str) -> None:
    """Erasing a person finds by this line what the others' prompts hold of the turn."""
    statement = f"update turns set details = json_set(details, '$.{SHARED_AS}', ?) where key = ?"
    with store.writing():
        store.execute(statement, line, turn_key)


def trials_begun(store: Store, group_id: str) -> dict[str, bool]:
    """By key, whether each trial that the group has begun is finished."""
    query = "select key, finished is not null from trials where participant = ?"
    return {key: bool(is_finished) for key, is_finished in store.rows(query, group_id)}
