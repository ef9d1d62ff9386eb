"""Opening a questionnaire, or going on with the one that a results file already has."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from biaslab.core.hashing import digest
from biaslab.core.questionnaire import Recruitment, stock_texts
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.graphs.finding import protocol_of
from biaslab.human_study.seating import Seating
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.study_changes import (
    changed_keys,
    participant_facing,
    study_to_continue,
    with_settings,
)
from biaslab.human_study.texts import Texts
from biaslab.loading import catalogue, study_files
from biaslab.loading.definitions import Source
from biaslab.loading.files import user_path
from biaslab.models.respondent import Respondent
from biaslab.runtime.continuity import check_protocol
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.protocol import Protocol, code_hash
from biaslab.runtime.stored_designs import one_as_stored
from biaslab.store import erasure, people
from biaslab.store.definitions import register_study, update_code_paths
from biaslab.store.people import HostedStudy, People
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store

Models = Mapping[str, Respondent]
"""The model in each role that the participant does not play."""
Say = Callable[[str], None]
"""Shows a message to the researcher."""

_PREVIEW_HASH_LENGTH = 6
_SQLITE_FILE_SUFFIXES = ("", "-wal", "-shm")


def load_study(source: Source, changes: dict[str, Any], path: Path) -> Study:
    """A name that the results file at `path` is hosting means the study as it is stored there.

    If a built-in study has that name too, the stored one is meant only once people have begun it.
    """
    if isinstance(source, str) and not user_path(source).is_file():
        is_built_in = catalogue.is_installed(source)
        stored = _stored_questionnaire(path, source, only_if_begun=is_built_in)
        if stored:
            return study_files.load(stored.study, changes)
    source, _ = one_as_stored(source, path)
    return study_files.load(source, changes)


def open_questionnaire(
    study: Study, path: Path, models: Models, say: Say
) -> tuple[ServedStudy, ServedStudy]:
    """The questionnaire and its preview. Once someone has begun, the stored definition holds."""
    protocol = protocol_of(study)
    _check_can_be_served(study, protocol, models)
    private = PrivateFile(path)
    # Servers that start together on one file take turns here.
    with Store.open(path, create=True) as store, FileLock(f"{path}.opening"):
        if not private.create():
            say(f"Other users of this drive may be able to read {private.path}. Restrict it.")
        # A restored backup has no write-ahead log, and without one a reader would block everyone.
        store.use_write_ahead_log()
        study = _with_recruitment(study, private, say)
        with store.writing():
            stored = people.hosted_studies(store).get(study.name)
            if stored and People(store, stored.id).begun():
                _check_same_models(stored, study, models)
                study = study_to_continue(stored, study, say)
                protocol = protocol_of(study)
                version = stored.version
                update_code_paths(store, version, study)
            else:
                if stored:
                    _announce_changes(stored.study, study, say)
                version = register_study(store, study, protocol.revision)
            served = _host(store, path, study, protocol, version, models)
        if stored:
            _announce_target(stored.study, study, say)
        erasure.scrub(store)  # finishes any erasure that another program held up
        preview = _open_preview(served, protocol)
    if study.questionnaire.texts["consent-text"] == stock_texts()["consent-text"]:
        say("The consent text is the stock one. Set questionnaire.consent to your approved text.")
    run_to_end(lambda _: _check_protocol_against_stored_turns(served))
    return served, preview


def _check_can_be_served(study: Study, protocol: Protocol, models: Models) -> None:
    """Refuse a study that cannot be served, before a file is made for it."""
    roles = _roles_of_the_person(protocol, models)
    # Peers are measured as the subject is. In such a protocol a person may play only one role.
    is_live = study.questionnaire.groups.people is not None
    if not roles or (protocol.peers and len(roles) > 1 and not is_live):
        raise InputError(
            f"A person takes one role of {study.name} here, not {len(roles)}. Name it with "
            f"--person, and the others' model with -m. The roles are: {', '.join(protocol.roles)}."
        )
    _check_conditions(study, allowed=_conditions_for_people(study, protocol, models))
    Texts(study.questionnaire.texts).check()
    # Hosting the study in memory, with no file, runs the checks of its plan and its seating.
    with Store.open(None, create=True) as store:
        version = register_study(store, study, protocol.revision)
        _host(store, Path(), study, protocol, version, models)


def _check_conditions(study: Study, allowed: list[str]) -> None:
    refused = [name for name in study.questionnaire.conditions if name not in allowed]
    if not refused and not allowed:
        refused = list(study.conditions)  # none was asked for by name, and all are barred
    if refused:
        raise InputError(
            f"A person cannot be given the condition '{refused[0]}' of {study.name}. "
            f"Choose from: {', '.join(allowed) or '(none)'}."
        )


def _check_same_models(stored: HostedStudy, study: Study, models: Models) -> None:
    if stored.models != _describe(models):
        raise InputError(
            f"People began {study.name} with {stored.models or 'no model'}. Name the "
            "same models to go on, or start afresh with another --db."
        )


async def _check_protocol_against_stored_turns(served: ServedStudy) -> None:
    with Store.open(served.path) as store:
        await check_protocol(store, served.plan)


def _roles_of_the_person(protocol: Protocol, models: Models) -> list[str]:
    return [role for role in protocol.roles if role not in models]


def _conditions_for_people(study: Study, protocol: Protocol, models: Models) -> list[str]:
    barred = protocol.barred(_roles_of_the_person(protocol, models))
    if (study.questionnaire.groups.people or 1) > 1:
        barred -= set(protocol.models_only) - set(protocol.deceptive)  # nobody plays every role
    return [name for name in study.conditions if name not in barred]


def _describe(models: Models) -> str:
    """As "ROLE=MODEL, ROLE=MODEL", which is how a questionnaire's record holds them."""
    return ", ".join(f"{role}={models[role].name}" for role in sorted(models))


def _announce_changes(stored: Study, study: Study, say: Say) -> None:
    changed = changed_keys(stored, study)
    if changed:
        say(f"Nobody has begun yet, so these changes apply: {', '.join(changed)}.")


def _announce_target(stored: Study, study: Study, say: Say) -> None:
    target = study.questionnaire.target
    if target == stored.questionnaire.target:
        return
    if target is None:
        say("The study now has no target.")
    else:
        say(f"The target is now {target}.")


def _with_recruitment(study: Study, private: PrivateFile, say: Say) -> Study:
    """The study with its codes and links, or if it has none, those that it was last served with."""
    setting = f"recruitment/{study.name}"
    recruitment = study.questionnaire.recruitment
    if recruitment != Recruitment():
        private.keep(setting, recruitment.model_dump())
        return study
    last_recruitment = private.setting(setting)
    if not last_recruitment:
        return study
    say("The study sets no recruitment, so the codes and links that it last had still hold.")
    return with_settings(study, recruitment=Recruitment.model_validate(last_recruitment))


def _host(
    store: Store, path: Path, study: Study, protocol: Protocol, version: int, models: Models
) -> ServedStudy:
    """Record in `store`, whose file is `path`, that this study is being served."""
    conditions = study.questionnaire.conditions or _conditions_for_people(study, protocol, models)
    plan = Plan.register(store, study, protocol, models, conditions, version=version)
    model_names = _describe(models)
    questions_hash = digest(participant_facing(study), model_names)
    hosted = people.host_study(store, study, version, code_hash(study), questions_hash, model_names)
    return ServedStudy(path, hosted, Seating(plan))


def _stored_questionnaire(
    path: Path, name: str, *, only_if_begun: bool = False
) -> HostedStudy | None:
    if not path.is_file():
        return None
    with Store.open(path) as store:
        stored = people.hosted_studies(store).get(name)
        if stored and only_if_begun and not People(store, stored.id).begun():
            return None
        return stored


def _open_preview(served: ServedStudy, protocol: Protocol) -> ServedStudy:
    """A preview has a file of its own, which is emptied when the study or its models change."""
    study = with_settings(served.plan.study, target=None, recruitment=Recruitment())
    path = Path(f"{served.path}.{digest(study.name)[:_PREVIEW_HASH_LENGTH]}.preview")
    stored = _stored_questionnaire(path, study.name)
    if stored:
        same_study = stored.study.model_dump() == study.model_dump()
        same_models = stored.models == served.hosted.models
        if not (same_study and same_models):
            for suffix in _SQLITE_FILE_SUFFIXES:
                Path(f"{path}{suffix}").unlink(missing_ok=True)
    with Store.open(path, create=True) as store:
        version = register_study(store, study, protocol.revision)
        preview = _host(store, path, study, protocol, version, served.plan.players)
    return replace(preview, is_preview=True, model_thread=served.model_thread)
