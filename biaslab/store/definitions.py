"""The versions of each study with their items, and the casts that play them.

Here `version` is the id of a study version's row, and not the number that a report shows.
"""

import json
from typing import Any

from biaslab.core import versions
from biaslab.core.hashing import canonical
from biaslab.core.locales import decimal_mark_of
from biaslab.core.study import Study
from biaslab.core.trials import Cast, Scoring
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.loading.study_code import analysis_code_of, with_code_moved, with_lost_files_found
from biaslab.store.store import Store

Parts = dict[str, str]
"""A hash for each part of a study: see `versions.parts`."""


def register_study(store: Store, study: Study, revision: int) -> int:
    """Find the version that this definition belongs to, or start the next. Returns its id."""
    return register_parts(store, study, versions.parts(study, revision))


def register_parts(store: Store, study: Study, parts: Parts) -> int:
    """Like `register_study`, for a study whose parts are hashed already."""
    with store.writing():
        parts_by_version = _stored_parts(store, study.name)
        version = _matching_version(parts_by_version, parts)
        if version is None:
            number = len(parts_by_version) + 1
            row = {"name": study.name, "version": number, "definition": "", "parts": ""}
            version = store.insert("studies", row)
            _set_definition(store, version, study, parts)
        else:
            stored = study_of(store, version)
            _check_same_decimal_mark(store, stored, study)
            # A merged file may know only the place where the study's code used to be.
            study = with_lost_files_found(study, stored)
            extended_study = versions.merged(stored, study)
            _set_definition(store, version, extended_study, parts_by_version[version] | parts)
        _add_new_items(store, version, study)
        _find_lost_files(store, study)
    return version


def _check_same_decimal_mark(store: Store, stored: Study, study: Study) -> None:
    """Otherwise one version would hold 1.500 read as 1500 and as 1.5."""
    if not stored.locale or not study.locale:
        return
    if decimal_mark_of(stored.locale) != decimal_mark_of(study.locale):
        raise InputError(
            f"The replies to {study.name} in {store.path} were read with the locale "
            f"{stored.locale}, and not {study.locale}. To read them again, first run biaslab "
            f"score with --study {study.name} --set locale={study.locale}."
        )


def _stored_parts(store: Store, name: str) -> dict[int, Parts]:
    """The parts of each version of a study, newest first."""
    query = "select id, parts from studies where name = ? order by version desc"
    return {version: json.loads(parts) for version, parts in store.rows(query, name)}


def _matching_version(parts_by_version: dict[int, Parts], parts: Parts) -> int | None:
    """Of the versions that fit, the one that holds most of the parts, or in a tie the newest."""
    shared_counts = {}
    for version, stored_parts in parts_by_version.items():
        if versions.same_version(stored_parts, parts):
            shared_counts[version] = len(stored_parts.keys() & parts.keys())
    if not shared_counts:
        return None
    return max(shared_counts, key=lambda version: shared_counts[version])


def _set_definition(store: Store, version: int, study: Study, parts: Parts) -> None:
    # The items and the questionnaire have tables of their own.
    definition = study.model_dump_json(exclude={"items", "questionnaire"})
    statement = "update studies set definition = ?, parts = ? where id = ?"
    store.execute(statement, definition, canonical(parts), version)


def set_locale(store: Store, version: int, locale: str | None) -> None:
    """The locale is no part of a version, so it can be stated after the replies were given."""
    stored = study_of(store, version, items=False)
    if stored.locale != locale:
        parts = _stored_parts(store, stored.name)[version]
        with store.writing():
            _set_definition(store, version, stored.model_copy(update={"locale": locale}), parts)


def update_code_paths(store: Store, version: int, study: Study) -> None:
    """Note where the study's own code is now, and leave the rest of the version as it is."""
    stored = study_of(store, version, items=False)
    moved = with_code_moved(stored, study)
    if moved != stored:
        parts = _stored_parts(store, stored.name)[version]
        _set_definition(store, version, moved, parts)
    _find_lost_files(store, study)


def _find_lost_files(store: Store, study: Study) -> None:
    """After a study's folder has moved, point its other versions to the new place too."""
    if not analysis_code_of(study):
        return
    for version, parts in _stored_parts(store, study.name).items():
        stored = study_of(store, version, items=False)
        relocated = with_lost_files_found(stored, study)
        if relocated != stored:
            _set_definition(store, version, relocated, parts)


def _add_new_items(store: Store, version: int, study: Study) -> None:
    stored_items = positions_of(store, version)
    for position, item in enumerate(study.items):
        if item.id not in stored_items:
            fields = json.dumps(item.fields, ensure_ascii=False)
            row = {"study": version, "id": item.id, "position": position, "fields": fields}
            store.insert("items", row)


def study_of(store: Store, version: int, *, items: bool = True) -> Study:
    """The stored definition of a version. With `items=False` its items are left out."""
    [(text,)] = store.rows("select definition from studies where id = ?", version)
    definition = json.loads(text)
    definition["items"] = _items_of(store, version) if items else []
    return validated(Study, definition, f"A study in {store.path}")


def _items_of(store: Store, version: int) -> list[dict[str, Any]]:
    rows = store.rows("select id, fields from items where study = ? order by position", version)
    return [{"id": item, "fields": json.loads(fields)} for item, fields in rows]


def positions_of(store: Store, version: int) -> dict[str, int]:
    """The position that each item had when it was first stored.

    The order of an item's options follows from it, so a later edit of the study must not move it.
    """
    return dict(store.rows("select id, position from items where study = ?", version))


def add_cast(store: Store, cast: Cast) -> None:
    row = {"study": cast.version, "respondent": cast.respondent, "kind": cast.kind}
    with store.writing():
        store.find_or_insert("casts", cast.key, row | role_columns(cast))


def all_casts(store: Store) -> list[Cast]:
    return list(casts_by_id(store).values())


def casts_by_id(store: Store) -> dict[int, Cast]:
    query = "select id, study, respondent, kind, roles, sampling from casts order by id"
    casts = {}
    for cast_id, version, respondent, kind, roles, sampling in store.rows(query):
        casts[cast_id] = Cast(
            version=version,
            respondent=respondent,
            kind=kind,
            roles=json.loads(roles),
            sampling=json.loads(sampling),
        )
    return casts


def role_columns(cast: Cast | Scoring) -> dict[str, str]:
    """Who plays each role, and with which settings, as the tables of casts and scorings hold it."""
    sampling = {role: settings.requested for role, settings in cast.sampling.items()}
    return {"roles": canonical(cast.roles), "sampling": canonical(sampling)}
