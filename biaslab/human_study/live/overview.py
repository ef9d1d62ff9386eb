"""The lobby and the groups at play, for the researcher's page."""

import time
from dataclasses import dataclass

from biaslab.core.live_groups import Stop
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.group_play import GroupPlay
from biaslab.store.live_groups import LiveGroups

_ENDINGS: dict[Stop | None, str] = {
    None: "Played to the end",
    "departure": "Ended by a departure",
    "everyone-left": "Everyone left",
    "model": "A model did not reply",
    "fault": "A fault in the study (see the log)",
    "erasure": "It could not go on without an erased member's answers",
}


@dataclass(frozen=True)
class WaitingPerson:
    participant: str
    seconds: float


@dataclass(frozen=True)
class Awaited:
    """A member whose turn is open."""

    role: str
    participant: str | None
    """None for a model."""
    seconds: float | None = None
    seconds_left: float | None = None


@dataclass(frozen=True)
class GroupProgress:
    id: str
    arm: str
    seconds: float
    trial_number: int
    trial_count: int
    steps: list[str]
    awaited: list[Awaited]
    gone: list[str]


@dataclass(frozen=True)
class Overview:
    people_needed: int
    lobby: list[WaitingPerson]
    away_from_lobby: int
    """How many joined the lobby, and whose page has stopped calling."""
    at_play: list[GroupProgress]
    endings: dict[str, int]


def overview_of(conductor: Conductor, groups: LiveGroups, people_needed: int) -> Overview:
    now = time.time()
    present = conductor.lobby.present(now)
    joined = {entry.participant for entry in groups.lobby()}
    plays = sorted(conductor.plays.copy().values(), key=lambda play: play.group.started)
    return Overview(
        people_needed=people_needed,
        lobby=[WaitingPerson(each.participant, now - each.joined) for each in present],
        away_from_lobby=len(joined - {each.participant for each in present}),
        at_play=[_progress(play, now) for play in plays],
        endings={_ENDINGS[cause]: count for cause, count in groups.endings().items()},
    )


def _progress(play: GroupPlay, now: float) -> GroupProgress:
    awaited = []
    steps = []
    for role, turn in play.open_turns.copy().items():
        if not turn.is_answered:
            waited = time.monotonic() - turn.opened
            awaited.append(Awaited(role, play.roles_of_people[role], waited, turn.seconds_left))
            steps.append(_without_role(turn.page.steps[0], role))
    for step, role in play.models_at_work.copy().items():
        awaited.append(Awaited(role, participant=None))
        steps.append(_without_role(step, role))
    return GroupProgress(
        id=play.group.id,
        arm=play.group.seat.arm,
        seconds=now - play.group.started,
        trial_number=play.trial_number,
        trial_count=len(play.trial_ids),
        steps=list(dict.fromkeys(steps)),
        awaited=awaited,
        gone=sorted(play.gone),
    )


def _without_role(step: str, role: str) -> str:
    """ "talk, round 2" for the step talk/2/member-1 of a group."""
    if not step.endswith(f"/{role}"):
        return step
    name, _, number = step.removesuffix(f"/{role}").rpartition("/")
    return f"{name}, round {number}" if name else number
