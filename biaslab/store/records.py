"""What a researcher adds to a file: registrations, and people's ratings of texts."""

import json
from collections.abc import Mapping

from biaslab.core.registration import Registration
from biaslab.core.validation import validated
from biaslab.store.store import Store


def registrations(store: Store) -> dict[str, Registration]:
    rows = store.rows("select name, frozen from registrations")
    return {name: validated(Registration, json.loads(text), str(store.path)) for name, text in rows}


def register(store: Store, plan: Registration) -> None:
    with store.writing():
        store.rows(
            "insert or replace into registrations values (?, ?)", plan.study, plan.model_dump_json()
        )


def has_data(store: Store, study: str) -> bool:
    """Whether any model or person has answered. A dry run by chance does not count."""
    query = """select 1 from trials join casts on casts.id = cast_id
        join studies on studies.id = casts.study where name = ? and kind != 'random'
        and (finished is not null or trials.id in (select trial from trial_turns)) limit 1"""
    return bool(store.rows(query, study))


def parts(store: Store) -> dict[tuple[str, int], dict[str, str]]:
    """The hashes of each version of a registered study."""
    query = "select name, version, parts from studies join registrations using (name)"
    return {(name, version): json.loads(text) for name, version, text in store.rows(query)}


def sampled(store: Store) -> dict[str, int]:
    return dict(store.rows("select code, stratum_size from sampled"))


def add_sample(store: Store, stratum_sizes: Mapping[str, int]) -> None:
    with store.writing():
        for code, size in stratum_sizes.items():
            store.rows("insert or replace into sampled values (?, ?)", code, size)


def ratings(store: Store) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    for code, rater, value in store.rows("select code, rater, value from ratings"):
        found.setdefault(code, {})[rater] = value
    return found


def add_ratings(store: Store, rater: str, values: Mapping[str, float]) -> None:
    with store.writing():
        for code, value in values.items():
            store.rows("insert or replace into ratings values (?, ?, ?)", code, rater, value)
