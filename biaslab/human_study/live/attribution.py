"""Saying of each of a live trial's observations who gave it."""

from collections.abc import Sequence

from biaslab.core.live_filing import measures_of_the_talk, together
from biaslab.core.live_groups import (
    DISCLOSURE_TAG,
    LASTING,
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
from biaslab.store.payments import Payment


def attributed(
    observations: Sequence[Observation], trial: LiveTrial, group: LiveGroup
) -> list[Observation]:
    """With the tags of a live group. Whatever is an erased person's, or rests on them, is gone."""
    people = {member.role: member.participant for member in group.members}
    common_tags = {
        LIVE_GROUP_TAG: group.id,
        DISCLOSURE_TAG: trial.study.questionnaire.groups.agents,
    }
    absent: dict[str, Missed] = dict.fromkeys(_left_at_no_known_place(observations, trial), "left")
    # The person gave some of what such a role observed, and the stand-in may have given the rest.
    shared_roles = absent.keys() & trial.stood_in & trial.answered_in_person
    unsound_measures = measures_of_the_talk(trial.study) if group.erasures else set()
    kept = []
    for observation in observations:  # they are in the order in which they were made
        role = observation.tags.get("role") or _sole_subject(observation, trial)
        if role is None:
            if group.erasures:
                continue
            tags = _tags_of_group(trial)
        else:
            missed = absent.get(role) or trial.missed.get((role, _step_of(observation)))
            if missed in LASTING:
                absent[role] = missed
            tags = _tags_of_member(trial, role, people.get(role), missed)
            if role in shared_roles:
                tags[PLAYER_TAG] = together([PERSON, trial.name_of_player(role)])
                tags[PERSON_TAG] = people[role] or ""
            if tags[PLAYER_TAG] == PERSON and PERSON_TAG not in tags:
                continue
        own_tags = {name: tag for name, tag in observation.tags.items() if name != "cast_as"}
        changes: dict[str, object] = {"tags": own_tags | common_tags | tags}
        if observation.measure in unsound_measures:
            changes |= {"status": "refused", "value": None}
        kept.append(observation.model_copy(update=changes))
    return kept


def pay_so_far(payments: Sequence[Payment]) -> list[Observation]:
    """For a trial that a fault has ended, so that its people keep what they had earned."""
    return [
        Observation.of(f"{payment.step}/pay", payment.pay, role=payment.role, round=payment.round)
        for payment in payments
    ]


def _sole_subject(observation: Observation, trial: LiveTrial) -> str | None:
    """If a study names one member as its subject, the study's own measures are that member's."""
    keys = trial.study.group
    if keys is None or observation.measure not in trial.study.measures:
        return None
    subjects = [role for role in trial.groups[0].roles if trial.part_of(role) == keys.subject]
    return subjects[0] if len(subjects) == 1 else None


def _step_of(observation: Observation) -> str:
    """The step of the turn that a member's observation is about, if it is about one."""
    step, _, _ = observation.measure.partition("/")
    return f"{step}/{observation.tags.get('round')}/{observation.tags.get('role')}"


def _left_at_no_known_place(observations: Sequence[Observation], trial: LiveTrial) -> set[str]:
    """The roles that left at a turn to which no observation belongs, as can be in Python."""
    steps_observed = {_step_of(observation) for observation in observations}
    departures = [(role, step) for (role, step), why in trial.missed.items() if why == "left"]
    placed = {role for role, step in departures if step in steps_observed}
    return {role for role, _ in departures} - placed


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
    tags = {PLAYER_TAG: together([PERSON, *trial.players])}
    if trial.stood_in:
        tags[STAND_IN_TAG] = "yes"
    return tags
