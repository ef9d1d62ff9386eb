"""What the analysis does for live groups alone, whose trials are shared by several respondents."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from biaslab.analysis.quantities import level
from biaslab.core.live_filing import LOST, LiveFiler, kind_of, together
from biaslab.core.live_groups import (
    DISCLOSURE_TAG,
    LIVE_GROUP_TAG,
    PERSON_TAG,
    PLAYER_TAG,
    STAND_IN_TAG,
    LiveGroup,
    LiveSettings,
)
from biaslab.core.participants import PERSON
from biaslab.core.recorded import Recorded

SAME_CAST = ["study", "version", "cast", "sampling"]
"""The columns that the rows of a live group share, whoever gave them."""

FORMED = "formed"
LOST_A_MEMBER = "lost a member"
TOOK_A_STAND_IN = "took a stand-in"
STOPPED = "stopped"
UNDER_WAY = "under way"
_EXCLUDED_MEMBER = "with an excluded member"
ERASED_MEMBER = "with an erased member"
_COMPLETE = "complete"

_TAGS_OF_WHO_GAVE_IT = (PLAYER_TAG, PERSON_TAG, STAND_IN_TAG)


@dataclass(frozen=True)
class LiveStudy:
    """A study that people have played in groups."""

    settings: LiveSettings
    groups: Sequence[LiveGroup]
    counts: dict[str, dict[str, int]]
    """The number of groups by what happened to them, and then by arm."""


def are_live(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Whether each row is of a live group."""
    if not any(f'"{PERSON}"' in cast for cast in rows["cast"].unique()):
        return pd.Series(False, index=rows.index)  # which spares a large run of models the search
    return level(rows, LIVE_GROUP_TAG).notna()


def of_the_same_cast(rows: pd.DataFrame, about: Mapping[Any, Any]) -> "pd.Series[bool]":
    """Whether each row is of the same groups as `about`, whoever in them gave it."""
    wanted = pd.Series({column: about[column] for column in SAME_CAST})
    return (rows[SAME_CAST] == wanted).all(axis=1)


def with_its_source(derived: Recorded, trial: Sequence[Recorded]) -> Recorded:
    """A derived value with the tags that say whose it is, whatever `derive` has done to them.

    It is a member's if it has kept that member's `role` or `member`, and else the whole group's.
    """
    tags = dict(derived.tags)
    for name in (LIVE_GROUP_TAG, DISCLOSURE_TAG):
        if name in trial[0].tags:
            tags[name] = trial[0].tags[name]
    of_member = _of_the_same_member(derived, trial)
    if of_member and PLAYER_TAG in tags:
        return replace(derived, tags=tags | {"role": of_member[0].tags["role"]})

    sources = of_member or trial
    for name in (*_TAGS_OF_WHO_GAVE_IT, "role"):
        tags.pop(name, None)
    players = _players_in(sources)
    if any(STAND_IN_TAG in source.tags for source in sources):
        tags[STAND_IN_TAG] = "yes"
    elif of_member and PERSON_TAG in of_member[0].tags:
        tags[PERSON_TAG] = of_member[0].tags[PERSON_TAG]
    if of_member:
        tags["role"] = of_member[0].tags["role"]
    else:
        players.add(PERSON)  # even if all of its people have been erased
    return replace(derived, tags=tags | {PLAYER_TAG: together(players)})


def _of_the_same_member(derived: Recorded, trial: Sequence[Recorded]) -> list[Recorded]:
    """Empty if the value's tags name no member, or a number that several parts have."""
    naming = {
        name: derived.tags[name] for name in ("role", "member", "part") if name in derived.tags
    }
    if not naming.keys() & {"role", "member"}:
        return []
    matches = [
        each for each in trial if "role" in each.tags and naming.items() <= each.tags.items()
    ]
    if len({each.tags["role"] for each in matches}) != 1:
        return []
    return matches


def _players_in(observations: Iterable[Recorded]) -> set[str]:
    return {each.tags[PLAYER_TAG] for each in observations if "role" in each.tags}


def lost_as_missing(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows that departures have cost, as missing answers of whoever should have given them.

    They have no value, so they change no estimate. They let the check on missing answers see
    whether one condition lost more than another.
    """
    lost = rows[rows["excluded"].isin(LOST)]
    lost = lost[are_live(lost)]
    if lost.empty:
        return lost
    players_of_group = _players_but_stand_ins(rows[are_live(rows)])
    all_tags = []
    for tags in lost["tags"]:
        if STAND_IN_TAG in tags and "role" in tags:
            tags = tags | {PLAYER_TAG: PERSON}
        elif STAND_IN_TAG in tags:
            players = players_of_group.get(tags[LIVE_GROUP_TAG], set())
            tags = tags | {PLAYER_TAG: together({PERSON, *players})}
        all_tags.append(tags)
    respondents = [tags.get(PLAYER_TAG, PERSON) for tags in all_tags]
    return lost.assign(
        respondent=respondents,
        kind=[kind_of(respondent) for respondent in respondents],
        tags=all_tags,
        status="refused",
        value=None,
        text="",
    )


def _players_but_stand_ins(rows: pd.DataFrame) -> dict[str, set[str]]:
    players: dict[str, set[str]] = {}
    for tags in rows["tags"]:
        if "role" in tags and STAND_IN_TAG not in tags:
            players.setdefault(tags[LIVE_GROUP_TAG], set()).add(tags[PLAYER_TAG])
    return players


def with_a_stand_in(rows: pd.DataFrame) -> set[str]:
    """The ids of the groups in which a model answered in a person's seat."""
    live_rows = rows[are_live(rows)]
    return {tags[LIVE_GROUP_TAG] for tags in live_rows["tags"] if STAND_IN_TAG in tags}


def counts(
    groups: Sequence[LiveGroup], filer: LiveFiler, stand_ins: Collection[str]
) -> dict[str, dict[str, int]]:
    """The number of groups by what happened to them, and by arm. One can be counted in several."""
    tally: Counter[tuple[str, str]] = Counter()
    for group in groups:
        for event in (FORMED, *_events_of(group, filer, stand_ins)):
            tally[event, group.seat.arm] += 1
    arms = sorted({group.seat.arm for group in groups})
    always_shown = (FORMED, _COMPLETE, LOST_A_MEMBER, TOOK_A_STAND_IN, STOPPED)
    table = {}
    for event in (*always_shown, _EXCLUDED_MEMBER, ERASED_MEMBER, UNDER_WAY):
        by_arm = {arm: tally[event, arm] for arm in arms}
        if event in always_shown or any(by_arm.values()):
            table[event] = by_arm
    return table


def _events_of(group: LiveGroup, filer: LiveFiler, stand_ins: Collection[str]) -> list[str]:
    has_happened = {
        LOST_A_MEMBER: any(member.has_left and member.participant for member in group.members),
        TOOK_A_STAND_IN: group.id in stand_ins,
        STOPPED: group.stopped is not None,
        _EXCLUDED_MEMBER: filer.has_excluded_member(group),
        ERASED_MEMBER: group.erasures > 0,
        UNDER_WAY: group.ended is None,
    }
    events = [event for event, happened in has_happened.items() if happened]
    return events or [_COMPLETE]
