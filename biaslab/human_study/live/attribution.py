"""Saying of each of a live trial's observations who gave it."""

from collections.abc import Sequence

from biaslab.core.live_groups import (
    DISCLOSURE_TAG,
    LIVE_GROUP_TAG,
    MISSED_TAG,
    PERSON_TAG,
    PLAYER_TAG,
    STAND_IN_TAG,
    LiveGroup,
    Missed,
)
from biaslab.core.participants import PERSON
from biaslab.core.questions import Observation
from biaslab.human_study.live.live_trial import LiveTrial
from biaslab.runtime.protocol import Protocol

_LASTING: tuple[Missed, ...] = ("left", "ended")
"""A member who misses a turn for one of these reasons takes no later one."""


def attributed(
    observations: Sequence[Observation], trial: LiveTrial, group: LiveGroup, protocol: Protocol
) -> list[Observation]:
    """With the tags of a live group. Whatever is an erased person's, or rests on them, is gone."""
    people = {member.role: member.participant for member in group.members}
    common_tags = {
        LIVE_GROUP_TAG: group.id,
        DISCLOSURE_TAG: trial.study.questionnaire.groups.agents,
    }
    absent = _absent_throughout(observations, trial, group)
    kept = []
    for observation in observations:  # they are in the order in which they were made
        role = observation.tags.get("role") or _sole_subject(trial, protocol)
        if role is None:
            if group.erasures:
                continue
            tags = _tags_of_group(trial)
        else:
            missed = absent.get(role) or trial.missed.get((role, _step_of(observation)))
            if missed in _LASTING:
                absent[role] = missed
            tags = _tags_of_member(trial, role, people.get(role), missed)
            if tags[PLAYER_TAG] == PERSON and PERSON_TAG not in tags:
                continue
        own_tags = {name: tag for name, tag in observation.tags.items() if name != "cast_as"}
        kept.append(observation.model_copy(update={"tags": own_tags | common_tags | tags}))
    return kept


def _sole_subject(trial: LiveTrial, protocol: Protocol) -> str | None:
    """A protocol with no members names no role: what it observes is its subject's."""
    if trial.groups or protocol.members or protocol.peers:
        return None
    return protocol.subject


def _step_of(observation: Observation) -> str:
    """The step of the turn that a member's observation is about, if it is about one."""
    step, _, _ = observation.measure.partition("/")
    return f"{step}/{observation.tags.get('round')}/{observation.tags.get('role')}"


def _absent_throughout(
    observations: Sequence[Observation], trial: LiveTrial, group: LiveGroup
) -> dict[str, Missed]:
    """Who left before this trial, or at a turn that cannot be placed among the observations."""
    absent: dict[str, Missed] = {}
    steps_observed = {_step_of(observation) for observation in observations}
    for member in group.members:
        missed = {step: why for (role, step), why in trial.missed.items() if role == member.role}
        steps_left = {step for step, why in missed.items() if why == "left"}
        took_part = member.role in trial.answered_in_person or "timeout" in missed.values()
        cannot_be_placed = bool(steps_left) and steps_left.isdisjoint(steps_observed)
        if cannot_be_placed or (member.has_left and not took_part):
            absent[member.role] = "left"
    return absent


def _tags_of_member(
    trial: LiveTrial, role: str, participant: str | None, missed: Missed | None
) -> dict[str, str]:
    tags = {"role": role}
    if missed == "left" and role in trial.stood_in:
        return tags | {PLAYER_TAG: trial.name_of_player(role), STAND_IN_TAG: "yes"}
    if missed:
        tags[MISSED_TAG] = missed
    if not trial.is_person(role):
        return tags | {PLAYER_TAG: trial.name_of_player(role)}
    if participant:
        tags[PERSON_TAG] = participant
    return tags | {PLAYER_TAG: PERSON}


def _tags_of_group(trial: LiveTrial) -> dict[str, str]:
    tags = {PLAYER_TAG: " and ".join(sorted({PERSON, *trial.players}))}
    if trial.stood_in:
        tags[STAND_IN_TAG] = "yes"
    return tags
