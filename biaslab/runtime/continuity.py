"""Refusing to go on from stored trials once the code or the weights that made them have changed.

Finished trials are never run again, so their results would pass for those of the new ones.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from biaslab.core.references import is_built_in
from biaslab.core.releases import release_in, without_release
from biaslab.core.trials import Cast, TrialId
from biaslab.errors import InputError
from biaslab.loading import catalogue
from biaslab.models.caller import Limits
from biaslab.models.respondent import Respondent
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import Protocol, code_hash, has_built_in_protocol
from biaslab.runtime.replaying import plan_of_stored_cast, replay
from biaslab.runtime.seats import share_in
from biaslab.store import answer_history
from biaslab.store.definitions import all_casts, study_of
from biaslab.store.people import People, hosted_studies
from biaslab.store.readings import later_readings
from biaslab.store.store import Store
from biaslab.store.trials import observed_in, replayable_trials
from biaslab.store.turns import first_revision

_TRIALS_REPLAYED = 60
"""The most trials of each cast that `check_protocol` replays."""


def check_release(store: Store, players: Iterable[Respondent]) -> None:
    """Raises InputError if a release's name is already that of another respondent."""
    for name in {player.name for player in players}:
        release = release_in(name)
        if release is None:
            continue
        for stored in answer_history.respondents(store, ["model"]):
            is_namesake = stored != name and release_in(stored) == release
            if is_namesake and answer_history.has_replied(store, stored):
                raise InputError(
                    f"In {store.path}, {release} is a release of {without_release(stored)}, and "
                    f"this is {without_release(name)}. Give it another name with --as."
                )


def check_weights(store: Store, players: Iterable[Respondent]) -> None:
    """Raises InputError if a model's stored replies came from other weights than it has."""
    for player in dict.fromkeys(players):  # once each, since finding a revision reads files
        revision = player.revision
        if not revision:
            continue  # only weights in a folder have one that is known before a call
        stored_revision = first_revision(store, player.name)
        if stored_revision is not None and stored_revision != revision:
            raise InputError(
                f"{player.name} has other weights than when it gave the replies in {store.path}. "
                "Put the new weights in a folder of their own, or name another file with --db."
            )


async def check_protocol(store: Store, plan: Plan) -> None:
    """Replay some finished trials of each cast in this version, from their stored turns alone."""
    study = plan.study
    if has_built_in_protocol(study):
        return
    for cast in all_casts(store):
        if cast.version != plan.cast.version:
            continue
        finished = replayable_trials(store, cast, study.seed)
        still_planned = (trial for trial in finished if _study_has(trial, plan))
        for trial in islice(still_planned, _TRIALS_REPLAYED):
            if not await _replays_as_stored(store, plan, cast, trial):
                raise InputError(
                    f"The protocol of {study.name} has changed since its trials in {store.path} "
                    f"were run, as on item '{trial.item}' in '{trial.condition}'. Write "
                    f"Protocol(..., revision={plan.protocol.revision + 1}), which keeps the two "
                    "apart and reuses the replies to unchanged prompts. Or name another --db."
                )


def warning_if_edited_since_people_began(store: Store, plan: Plan) -> str | None:
    """A person's turn is found without its wording, so no replay can tell what an edit did."""
    questionnaire = hosted_studies(store).get(plan.study.name)
    if not questionnaire or questionnaire.version != plan.cast.version:
        return None
    if not People(store, questionnaire.id).begun():
        return None
    if questionnaire.protocol_hash == code_hash(plan.study):
        return None
    return (
        f"The code of the protocol of {plan.study.name} has changed since people began to answer. "
        "If it now asks anything else, raise its revision, or they are compared as if it did not."
    )


def _study_has(trial: TrialId, plan: Plan) -> bool:
    """Whether the plan's study has the item, condition and levels of a stored trial."""
    factors = plan.study.factors
    return (
        trial.item in plan.items
        and trial.condition in plan.study.conditions
        and trial.factors.keys() == factors.keys()
        and all(level in factors[name] for name, level in trial.factors.items())
    )


async def _replays_as_stored(store: Store, plan: Plan, cast: Cast, trial: TrialId) -> bool:
    stored_roles = {key for key in cast.roles if not _is_member_or_share(key, plan.protocol)}
    if stored_roles != set(plan.protocol.roles):
        return False
    readings = later_readings(store, trial)
    calls = Calls(store, Limits())
    [replayed] = await replay(plan_of_stored_cast(plan, cast), [(trial, readings)], calls)
    return bool(replayed.observations == observed_in(store, trial))


def _is_member_or_share(key: str, protocol: Protocol) -> bool:
    if key in protocol.roles:
        return False
    return key in protocol.parts or share_in(key, protocol) is not None


def warnings_on_new_designs(
    store: Store, plans: Sequence[Plan], versions_before: Mapping[tuple[str, int], int]
) -> list[str]:
    """Running a built-in study again after an upgrade can start a new version, and not resume."""
    warnings = {}
    plan_of_version = {plan.cast.version: plan for plan in plans}
    for plan in plan_of_version.values():
        name = plan.study.name
        is_todays_design = is_built_in(plan.study.simulated or "")
        if not is_todays_design or plan.cast.version in versions_before.values():
            continue
        if catalogue.is_installed(name) and not catalogue.has_earlier_design(name):
            continue  # the stored study is a user's own, of the same name
        remedy = f"run {name}@1" if catalogue.is_installed(name) else "add @1 to what it extends"
        for (stored_name, number), version in versions_before.items():
            # A first design is known by having no simulated respondents.
            if stored_name == name and not study_of(store, version, items=False).simulated:
                warnings[name] = (
                    f"{name}: version {number} in this file has an earlier design, so this run "
                    f"starts a new version. To go on with that one, {remedy}."
                )
    return list(warnings.values())
