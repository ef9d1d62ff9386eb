"""The versions of each study with their items, and the casts that play them."""

import json
from typing import Any

from biaslab.core import versions
from biaslab.core.hashing import canonical
from biaslab.core.study import Study
from biaslab.core.trials import Cast, Scoring
from biaslab.core.validation import validated
from biaslab.store.store import Store


def register_study(store: Store, study: Study, revision: int) -> int:
    """Find the version that this definition belongs to, or start the next. Returns its id."""
    return version_of(store, study, versions.parts(study, revision))


def version_of(store: Store, study: Study, parts: dict[str, str]) -> int:
    with store.writing():
        query = "select id, parts from studies where name = ? order by version desc"
        known = {id_: json.loads(text) for id_, text in store.rows(query, study.name)}
        matching = [id_ for id_ in known if versions.same_version(known[id_], parts)]
        # Of several that fit, the one that already holds most of it is the one meant.
        version = max(matching, key=lambda v: len(known[v].keys() & parts.keys()), default=None)
        if version is None:
            row = {"name": study.name, "version": len(known) + 1, "definition": "", "parts": ""}
            version, whole = store.insert("studies", row), study
        else:
            whole, parts = versions.merged(study_of(store, version), study), known[version] | parts
        store.rows(
            "update studies set definition = ?, parts = ? where id = ?",
            whole.model_dump_json(exclude={"items", "questionnaire"}),
            canonical(parts),
            version,
        )
        placed = positions_of(store, version)
        for position, item in enumerate(study.items):
            if item.id not in placed:
                fields = json.dumps(item.fields, ensure_ascii=False)
                row = {"study": version, "id": item.id, "position": position, "fields": fields}
                store.insert("items", row)
    return int(version)


def study_of(store: Store, version: int, *, items: bool = True) -> Study:
    [(definition,)] = store.rows("select definition from studies where id = ?", version)
    query = "select id, fields from items where study = ? order by position"
    rows = store.rows(query, version) if items else []
    stored = [{"id": id_, "fields": json.loads(fields)} for id_, fields in rows]
    return validated(Study, json.loads(definition) | {"items": stored}, f"A study in {store.path}")


def positions_of(store: Store, version: int) -> dict[str, int]:
    """Each item's place when it was first seen, so that a later edit moves no option order."""
    return dict(store.rows("select id, position from items where study = ?", version))


def add_cast(store: Store, cast: Cast) -> None:
    row = {"study": cast.version, "respondent": cast.respondent, "kind": cast.kind}
    with store.writing():
        store.id_of("casts", cast.key, row | roles_row(cast))


def all_casts(store: Store) -> list[Cast]:
    query = "select study, respondent, kind, roles, sampling from casts order by id"
    return [
        Cast(version=v, respondent=who, kind=k, roles=json.loads(r), sampling=json.loads(s))
        for v, who, k, r, s in store.rows(query)
    ]


def roles_row(cast: Cast | Scoring) -> dict[str, Any]:
    sampling = {role: settings.requested for role, settings in cast.sampling.items()}
    return {"roles": canonical(cast.roles), "sampling": canonical(sampling)}
