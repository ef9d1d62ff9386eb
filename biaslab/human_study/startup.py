"""Opening a questionnaire, or going on with the one that a results file already has."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from biaslab.core.hashing import digest
from biaslab.core.questionnaire import Recruitment
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.human_study import stimuli_for_people, study_language
from biaslab.human_study.offers import Offer
from biaslab.human_study.seating import Seating
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.shared_link import shared_language, with_shared_settings
from biaslab.human_study.study_changes import (
    changed_keys,
    participant_facing,
    study_to_continue,
    with_settings,
)
from biaslab.human_study.workload import Workload, warn_of_separate_roles
from biaslab.loading import catalogue, study_files
from biaslab.loading.definitions import Source, members, sources_in
from biaslab.loading.files import user_path
from biaslab.runtime.continuity import check_protocol
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.protocol import code_hash
from biaslab.runtime.stored_designs import one_as_stored
from biaslab.store import erasure, people
from biaslab.store.definitions import register_study, update_code_paths
from biaslab.store.people import HostedStudy, People
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store

Say = Callable[[str], None]
"""Shows a message to the researcher."""

_PREVIEW_HASH_LENGTH = 6
_SQLITE_FILE_SUFFIXES = ("", "-wal", "-shm")


def check_writable(path: Path) -> None:
    """A server makes files beside the results file, so the folder must allow that, too."""
    for place in (path.parent, path, PrivateFile(path).path):
        if place.exists() and not os.access(place, os.W_OK):
            raise InputError(
                f"Cannot store answers in {path}: {place.resolve()} is read-only. "
                "Allow writing there, or name another place with --db."
            )


def load_studies(
    sources: Source | Sequence[Source], changes: dict[str, Any], path: Path
) -> list[Study]:
    """Each study that is named, and each member of a suite that is."""
    named: list[Source] = []
    for source in sources_in(sources):
        named += [source] if _hosted_as(source, path) else members(source)
    studies = [_load_study(source, changes, path) for source in named]
    language = shared_language(studies)
    if any(study.questionnaire.language != language for study in studies):
        # A study's translation is applied as it is loaded.
        changes = changes | {"questionnaire.language": language}
        studies = [_load_study(source, changes, path) for source in named]
    return studies


def _load_study(source: Source, changes: dict[str, Any], path: Path) -> Study:
    stored = _hosted_as(source, path)
    if stored:
        return study_files.load(stored.study, changes)
    source, _ = one_as_stored(source, path)
    return study_files.load(source, changes)


def _hosted_as(source: Source, path: Path) -> HostedStudy | None:
    """A name that the results file at `path` is hosting means the study as it is stored there.

    If a built-in study has that name too, the stored one is meant only once people have begun it.
    """
    if not isinstance(source, str) or user_path(source).is_file():
        return None
    return _stored_questionnaire(path, source, only_if_begun=catalogue.is_installed(source))


def open_questionnaire(
    offers: Sequence[Offer], path: Path, say: Say
) -> tuple[ServedStudy, ServedStudy]:
    """The questionnaire and its preview. Once someone has begun, the stored definition holds."""
    offers = _prepared(offers, path, say)
    for offer in offers:
        if not _stored_questionnaire(path, offer.study.name, only_if_begun=True):
            offer.check()
    private = PrivateFile(path)
    # Servers that start together on one file take turns here.
    with Store.open(path, create=True) as store, FileLock(f"{path}.opening"):
        if not private.create():
            say(f"Other users of this drive may be able to read {private.path}. Restrict it.")
        # A restored backup has no write-ahead log, and without one a reader would block everyone.
        store.use_write_ahead_log()
        offers[0] = replace(offers[0], study=_with_recruitment(offers[0].study, private, say))
        with store.writing():
            stored = people.hosted_studies(store)
            versions = [_version_to_serve(store, stored, offer, offers, say) for offer in offers]
            studies = _host(store, path, versions)
        if studies[0].name in stored:
            _announce_target(stored[studies[0].name].study, studies[0].plan.study, say)
        erasure.scrub(store)  # finishes any erasure that another program held up
        previews = _open_previews(studies)
    study_language.announce_texts(studies[0].plan.study, say)
    run_to_end(lambda _: _check_protocols_against_stored_turns(path, studies))
    workloads = [_announced_workload(study, say) for study in studies]
    served = _as_one_link(studies, workloads)
    preview = _as_one_link(previews, workloads)
    return served, replace(preview, is_preview=True, model_thread=served.model_thread)


def _prepared(offers: Sequence[Offer], path: Path, say: Say) -> list[Offer]:
    """With the link's settings, and in the order in which people began them, if they have."""
    begun = _stored_questionnaire(path, offers[0].study.name, only_if_begun=True)
    by_name = {offer.study.name: offer for offer in offers}
    if begun and sorted(begun.served_with) == sorted(offer.study.name for offer in offers):
        offers = [by_name[name] for name in begun.served_with]
    prepared = []
    for study in with_shared_settings([offer.study for offer in offers]):
        study = stimuli_for_people.prepared(study, say)
        study = study_language.with_language_settled(study, begun=begun is not None)
        prepared.append(replace(by_name[study.name], study=study))
    return prepared


def _version_to_serve(
    store: Store, hosted: dict[str, HostedStudy], offer: Offer, link: Sequence[Offer], say: Say
) -> tuple[Offer, int]:
    study = offer.study
    stored = hosted.get(study.name)
    if stored and People(store, stored.id).begun():
        _check_same_link(stored, link)
        _check_same_models(stored, offer)
        study = study_to_continue(stored, study, say)
        update_code_paths(store, stored.version, study)
        return replace(offer, study=study), stored.version
    if stored:
        _announce_changes(stored.study, study, say)
    return offer, register_study(store, study, offer.protocol.revision)


def _check_same_link(stored: HostedStudy, link: Sequence[Offer]) -> None:
    begun_with = stored.served_with or (stored.study.name,)
    if begun_with == tuple(offer.study.name for offer in link):
        return
    how = f"as one of {len(begun_with)} studies on a link" if stored.served_with else "by itself"
    raise InputError(
        f"People began {stored.study.name} {how}. Go on with `biaslab serve "
        f"{' '.join(begun_with)}`, or start afresh with another --db."
    )


def _check_same_models(stored: HostedStudy, offer: Offer) -> None:
    if stored.models != offer.model_names:
        raise InputError(
            f"People began {offer.study.name} with {stored.models or 'no model'}. Name the "
            "same models to go on, or start afresh with another --db."
        )


async def _check_protocols_against_stored_turns(path: Path, studies: Sequence[ServedStudy]) -> None:
    with Store.open(path) as store:
        for study in studies:
            await check_protocol(store, study.plan)


def _announced_workload(served: ServedStudy, say: Say) -> Workload:
    if served.is_live:
        return Workload()
    workload = Workload.rehearsed(served.plan)
    warn_of_separate_roles(served.name, workload, say)
    if workload.cells_without_person:
        say(
            f"With answers by chance, these arms of {served.name} had no turn for the person, so "
            f"they are left out: {'; '.join(workload.cells_without_person)}.\n"
            "If a real model's reply would lead to one, set questionnaire.keep_all_arms."
        )
    return workload


def _as_one_link(studies: Sequence[ServedStudy], workloads: Sequence[Workload]) -> ServedStudy:
    first, *further = (
        replace(study, seating=Seating(study.plan, workload))
        for study, workload in zip(studies, workloads, strict=True)
    )
    return replace(first, further=tuple(further))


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


def _host(store: Store, path: Path, versions: Sequence[tuple[Offer, int]]) -> list[ServedStudy]:
    """Record in `store`, whose file is `path`, that these studies are served on one link."""
    hashes = [digest(participant_facing(offer.study), offer.model_names) for offer, _ in versions]
    # Whoever consents on a link consents to all of its studies, so each has the hash of all.
    questions_hash = hashes[0]
    served_with = []
    if len(versions) > 1:
        questions_hash = digest(hashes)
        served_with = [offer.study.name for offer, _ in versions]
    studies = []
    for offer, version in versions:
        plan = offer.plan(store, version)
        protocol_hash = code_hash(offer.study)
        hosted = people.host_study(
            store,
            offer.study,
            version,
            protocol_hash,
            questions_hash,
            offer.model_names,
            served_with,
        )
        studies.append(ServedStudy(path, hosted, Seating(plan)))
    return studies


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


def _open_previews(studies: Sequence[ServedStudy]) -> list[ServedStudy]:
    """A preview has a file of its own, which is emptied when a study or its models change."""
    first = studies[0]
    path = Path(f"{first.path}.{digest(first.name)[:_PREVIEW_HASH_LENGTH]}.preview")
    offers = []
    for served in studies:
        study = with_settings(served.plan.study, target=None, recruitment=Recruitment())
        offers.append(Offer(study, served.plan.players))
    if path.is_file() and not _hosts_exactly(path, offers):
        for suffix in _SQLITE_FILE_SUFFIXES:
            Path(f"{path}{suffix}").unlink(missing_ok=True)
    with Store.open(path, create=True) as store:
        versions = [
            (offer, register_study(store, offer.study, offer.protocol.revision)) for offer in offers
        ]
        return _host(store, path, versions)


def _hosts_exactly(path: Path, offers: Sequence[Offer]) -> bool:
    with Store.open(path) as store:
        hosted = people.hosted_studies(store).values()
    stored = [(each.study.model_dump(), each.models) for each in hosted]
    return stored == [(offer.study.model_dump(), offer.model_names) for offer in offers]
