"""Who takes which seat of a live group."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from biaslab.core.live_groups import OTHER_SEATS, STAND_IN
from biaslab.core.members import Member
from biaslab.core.study import Study
from biaslab.core.templates import render
from biaslab.core.trials import TrialId
from biaslab.errors import InputError, counted, unknown
from biaslab.graphs.groups.setting import Setting, each_setting
from biaslab.human_study.offers import Models
from biaslab.human_study.study_changes import with_settings
from biaslab.models.names import Model
from biaslab.models.respondent import Respondent
from biaslab.runtime.casting import Casting
from biaslab.runtime.design import Design
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import Protocol
from biaslab.runtime.seats import share_in


@dataclass(frozen=True)
class _Seats:
    """The seats of one trial that no script and no model of the cast has."""

    free: Sequence[Member]
    for_people: Sequence[Member]
    """Those of them that people may take."""
    where: str
    """Words for a message, if the seats depend on the trial."""


def is_played_live(design: Design) -> bool:
    """A group study is, and so is any other in which several people are to share a trial."""
    people = design.study.questionnaire.groups.people or 1
    return bool(design.study.group or design.protocol.members) or people > 1


def cast_live_study(
    design: Design, casting: Casting, model: "Model | None", person: str | None
) -> tuple[Study, Models]:
    """The study with its number of people filled in, and the models of its groups."""
    study, protocol = design.study, design.protocol
    named, other_model = casting.beside_people(design, model)
    for key in named:
        if share_in(key, protocol):
            raise InputError(f"A live group takes no share such as '{key}'. Use --people and -m.")
    settings = study.questionnaire.groups
    if person:
        settings = settings.model_copy(update={"seats": person})
    study = with_settings(study, groups=settings, items=study.questionnaire.items or 1)
    _check_steps(study)

    all_seats = list(_seats_of_each_trial(study, protocol, named))
    people = settings.people
    if people is None:
        people = 1 if other_model else min(len(seats.for_people) for seats in all_seats)
    for seats in all_seats:
        _check_seats(study, seats, max(people, 1), has_model=other_model is not None)
    settings = settings.model_copy(update={"people": people})

    models = dict(named)
    if other_model:
        models |= _seats_of_model(other_model, protocol, all_seats, people, named)
    if settings.departure == "stand-in":
        if other_model is None:
            raise InputError("With `departure: stand-in`, name the model that stands in with -m.")
        models[STAND_IN] = other_model
    elif other_model and models == named:
        raise InputError(
            f"People take all {counted(people, 'seat')}, so -m would play nobody. Lower --people, "
            "leave out -m, or set questionnaire.groups.departure to `stand-in`."
        )
    return with_settings(study, groups=settings), models


def draw_roles(plan: Plan, trials: Sequence[TrialId], rng: random.Random) -> list[str]:
    """The roles of a group's people, in random order. Each is a role of all of its trials."""
    study = plan.study
    candidates: list[Member] | None = None
    for trial in trials:
        setting = None
        if study.group:
            setting = Setting(study, plan.items[trial.item], trial.condition, trial.factors)
        seats = _seats_in(study, plan.protocol, plan.players, setting).for_people
        if candidates is None:
            candidates = list(seats)
        roles = {member.role for member in seats}
        candidates = [member for member in candidates if member.role in roles]
    shuffled = rng.sample(candidates or [], len(candidates or []))
    people = study.questionnaire.groups.people or 1
    roles_of_people = [member.role for member in _subjects_first(shuffled, plan.protocol)[:people]]
    rng.shuffle(roles_of_people)  # or whoever came first would always be the subject
    return roles_of_people


def _subjects_first(members: Sequence[Member], protocol: Protocol) -> list[Member]:
    return sorted(members, key=lambda member: member.part != protocol.subject)


def _seats_of_each_trial(study: Study, protocol: Protocol, named: Models) -> Iterator[_Seats]:
    if study.group is None:
        yield _seats_in(study, protocol, named, setting=None)
        return
    conditions = [name for name in study.questionnaire.conditions if name in study.conditions]
    all_seats = [
        _seats_in(study, protocol, named, setting) for setting in each_setting(study, conditions)
    ]
    meets_several = study.questionnaire.design != "between" or study.questionnaire.items != 1
    if meets_several:
        _check_roles_stay(study, all_seats)
    yield from all_seats


def _seats_in(study: Study, protocol: Protocol, named: Models, setting: Setting | None) -> _Seats:
    wanted = study.questionnaire.groups.seats or ""
    where = ""
    if setting is None:
        roles = enumerate(protocol.parts.items(), 1)
        members = [Member(role, part, number) for number, (role, part) in roles]
    else:
        members = [each for each in setting.members if each.part not in setting.keys.scripted]
        wanted = render(wanted, setting.fields, what="questionnaire.groups.seats")
        where = f" in the condition '{setting.condition}' of the item '{setting.item.id}'"
    free = [each for each in members if each.role not in named and each.part not in named]
    if not wanted:
        return _Seats(free, free, where)
    if wanted not in protocol.parts and wanted not in protocol.roles:
        raise unknown("role", wanted, dict.fromkeys([*protocol.roles, *protocol.parts]))
    for_people = [member for member in free if wanted in (member.role, member.part)]
    return _Seats(free, for_people, where)


def _check_seats(study: Study, seats: _Seats, people: int, *, has_model: bool) -> None:
    if len(seats.for_people) < people:
        raise InputError(
            f"{study.name} has {counted(len(seats.for_people), 'seat')} for people{seats.where}, "
            f"and needs {people}. Lower --people, or choose others with --person or --conditions."
        )
    if len(seats.free) > people and not has_model:
        raise InputError(
            f"{study.name} has {counted(len(seats.free), 'seat')}{seats.where}, and people take "
            f"{people}. Name a model for the rest with -m, or change --people or --conditions."
        )


def _check_roles_stay(study: Study, all_seats: Sequence[_Seats]) -> None:
    distinct_roles = {tuple(member.role for member in seats.for_people) for seats in all_seats}
    if len(distinct_roles) > 1:
        raise InputError(
            f"The seats of {study.name} differ from trial to trial, and a person keeps one role. "
            "Give each group one trial, with `design: between` and `items: 1`."
        )


def _check_steps(study: Study) -> None:
    """A protocol's steps are not known until it is played, so only a group's can be checked."""
    if study.group is None:
        return
    steps = [step.name for step in study.group.steps]
    for name in study.questionnaire.groups.step_seconds:
        if name not in steps:
            raise unknown("step in questionnaire.groups.step_seconds", name, steps)


def _seats_of_model(
    model: Respondent, protocol: Protocol, all_seats: Sequence[_Seats], people: int, named: Models
) -> dict[str, Respondent]:
    """The model's keys in the cast: each part with no person in it, and any other seats."""
    parts_with_people = set()
    for seats in all_seats:
        candidates = _subjects_first(seats.for_people, protocol)
        subjects = [member for member in candidates if member.part == protocol.subject]
        if len(subjects) >= people:
            candidates = subjects
        parts_with_people |= {member.part for member in candidates}

    keys = []
    for seats in all_seats:
        parts = [member.part for member in seats.free]
        keys += [part for part in parts if part not in parts_with_people]
        if sum(part in parts_with_people for part in parts) > people:
            keys.append(OTHER_SEATS)
    if keys:  # a part that no served trial has would otherwise be recorded as the people's
        keys += [part for part in protocol.roles if part not in {*parts_with_people, *named}]
    return dict.fromkeys(keys, model)
