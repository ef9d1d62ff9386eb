"""Storing a person's answer to an open turn, and letting their group go on."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from biaslab.core.answers import Answer
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.group_play import GroupPlay, OpenTurn
from biaslab.human_study.live.live_trial import SentTurn
from biaslab.runtime import people
from biaslab.store import live_turns
from biaslab.store.live_groups import LiveGroups

_NEXT_TURN_SECONDS = 0.2
"""Whoever answers last waits this long for the next turn, and so is spared a waiting page."""


@dataclass(frozen=True)
class FilledForm:
    name: str
    """Its screen's."""
    answers: Sequence[Answer]
    characters: int
    browser: str


def store(groups: LiveGroups, play: GroupPlay, turn: OpenTurn, form: FilledForm) -> None:
    """Nothing changes if the turn has been answered, or has run out, in the meantime."""
    role = turn.page.role
    participant = play.roles_of_people[role]
    assert participant is not None  # an erased person has no open turn
    seconds = None if turn.is_reopened else time.monotonic() - turn.opened
    turns = [
        replace(each, participant=participant, seconds=seconds)
        for each in people.turns(turn.page, form.answers)
    ]
    # Without the role, so that the researcher's page counts the members' pages together.
    page_name = form.name.removesuffix(f"/{role}")
    with groups.store.writing():
        groups.check_nobody_was_erased(play.group)
        if not live_turns.add_unless_taken(groups.store, turn.page.trial, turns):
            return
        live_turns.add_page(
            groups.store, participant, page_name, seconds, form.characters, form.browser
        )
    if play.trial:  # their next page may be made before the play has read the turn back
        sent = SentTurn(turn.page.steps[0], turn.questions[0], form.answers[0])
        play.trial.last_sent[role] = sent


def go_on(conductor: Conductor, play: GroupPlay, turn: OpenTurn) -> None:
    turn.is_answered = True
    was_last = not play.roles_awaited
    if was_last:
        play.moved_on.clear()
    conductor.wake(turn.wake)
    if was_last:
        play.moved_on.wait(_NEXT_TURN_SECONDS)
