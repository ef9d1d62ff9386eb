"""Under whom each observation of a live group is filed, and whether it enters the effects.

A group's trial is stored once, for all its members. docs/live-group-results.md gives the rules.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from biaslab.core.live_groups import (
    LIVE_GROUP_TAG,
    PERSON_TAG,
    PLAYER_TAG,
    STAND_IN_TAG,
    LiveGroup,
)
from biaslab.core.participants import PERSON
from biaslab.core.study import Study

MIXED = "mixed"
"""The kind of a value that rests on both people's answers and a model's."""

# The reasons for which a row is excluded, beyond a participant's own.
STAND_IN_REASON = "stand-in"
MEMBER_EXCLUDED = "member-excluded"
MEMBER_WITHDRAWN = "member-withdrawn"

LOST = ("left", "cut-short", STAND_IN_REASON)
"""The reasons that follow from a departure. The effects count such rows as missing answers."""

_NOT_THERE_TO_THE_END = ("left", "cut-short", "in-progress", "dropped-out")
"""These reasons cast no doubt on what a member did in the group."""
_CHANCE = "random"
_BETWEEN_PLAYERS = " and "


class Filing(NamedTuple):
    """The columns of an observation that say whose it is."""

    respondent: str
    kind: str
    participant: str | None
    excluded: str


@dataclass(frozen=True)
class LiveFiler:
    groups: Mapping[str, LiveGroup] = field(default_factory=dict)
    """By id."""
    excluded: Mapping[str, str] = field(default_factory=dict)
    """The reason for each excluded participant."""

    def filing(self, tags: Mapping[str, str]) -> Filing:
        """Where an observation of a live group belongs, by its tags."""
        player = tags.get(PLAYER_TAG, PERSON)
        person = tags.get(PERSON_TAG)
        group = self.groups.get(tags.get(LIVE_GROUP_TAG, ""))
        if STAND_IN_TAG in tags:
            return Filing(player, kind_of(player), None, STAND_IN_REASON)
        if person:
            return Filing(PERSON, "human", person, self.excluded.get(person, ""))
        if group is None:
            reason = ""
        elif "role" in tags:
            reason = self.why_group_is_out(group)
        else:
            reason = self.why_whole_values_are_out(group)
        return Filing(player, kind_of(player), None, reason)

    def why_group_is_out(self, group: LiveGroup) -> str:
        """Why nothing of a group counts, not even its models' answers. Empty if something does."""
        if group.stopped:
            return "cut-short"
        reasons = self._reasons_of_members(group)
        if not reasons:
            return MEMBER_WITHDRAWN
        if not all(reasons):
            return ""
        if self.has_excluded_member(group):
            return MEMBER_EXCLUDED
        return reasons[0]

    def why_whole_values_are_out(self, group: LiveGroup) -> str:
        """A value of the whole group rests on every member's answers. Empty if it counts."""
        if reason := self.why_group_is_out(group):
            return reason
        if group.erasures:
            return MEMBER_WITHDRAWN
        if self.has_excluded_member(group):
            return MEMBER_EXCLUDED
        return ""

    def has_excluded_member(self, group: LiveGroup) -> bool:
        """Whether one of the study's rules, such as its attention checks, excludes a member."""
        reasons = self._reasons_of_members(group)
        return any(reason and reason not in _NOT_THERE_TO_THE_END for reason in reasons)

    def _reasons_of_members(self, group: LiveGroup) -> list[str]:
        people = [member.participant for member in group.members if member.participant]
        return [self.excluded.get(person, "") for person in people]


def kind_of(player: str) -> str:
    """`player` is one name, or several as `together` joins them."""
    if player == PERSON:
        return "human"
    if PERSON in player.split(_BETWEEN_PLAYERS):
        return MIXED
    return "random" if player == _CHANCE else "model"


def together(players: Iterable[str]) -> str:
    """The name of several players, as in "hf:ORG/NAME and people"."""
    return _BETWEEN_PLAYERS.join(sorted(set(players)))


def measures_of_the_talk(study: Study) -> set[str]:
    """Those that a template works out, and that may so rest on any member's answers."""
    if study.group is None:
        return set()
    of_steps = {f"{step.name}/{name}" for step in study.group.steps for name in step.measures}
    return of_steps | set(study.measures)
