"""What a researcher adds to a file: registrations, and people's ratings of texts."""

import json
from collections.abc import Mapping

from biaslab.core.registration import Registration
from biaslab.core.validation import validated
from biaslab.store.store import Store


def registrations(store: Store) -> dict[str, Registration]:
    """Each registration, by its study's name."""
    plans = {}
    for name, frozen in store.rows("select name, frozen from registrations"):
        plans[name] = validated(Registration, json.loads(frozen), str(store.path))
    return plans


def register(store: Store, plan: Registration) -> None:
    statement = "insert or replace into registrations values (?, ?)"
    with store.writing():
        store.execute(statement, plan.study, plan.model_dump_json())


def has_data(store: Store, study: str) -> bool:
    """Whether any model or person has answered. A dry run with random answers does not count."""
    query = """
        select 1
        from trials
        join casts on casts.id = trials.cast_id
        join studies on studies.id = casts.study
        where studies.name = ?
            and casts.kind != 'random'
            and (trials.finished is not null or trials.id in (select trial from trial_turns))
        limit 1
    """
    return store.exists(query, study)


def parts(store: Store) -> dict[tuple[str, int], dict[str, str]]:
    """The hashes of the parts of each registered study, by name and version."""
    query = "select name, version, parts from studies join registrations using (name)"
    return {(name, version): json.loads(hashes) for name, version, hashes in store.rows(query)}


def sampled(store: Store) -> dict[str, int]:
    """For the code of each text that was drawn for rating, the size of the stratum it came from."""
    return dict(store.rows("select code, stratum_size from sampled"))


def add_sample(store: Store, stratum_sizes: Mapping[str, int]) -> None:
    with store.writing():
        for code, size in stratum_sizes.items():
            store.execute("insert or replace into sampled values (?, ?)", code, size)


def ratings(store: Store) -> dict[str, dict[str, float]]:
    """For the code of each rated text, each rater's rating."""
    ratings_by_code: dict[str, dict[str, float]] = {}
    for code, rater, value in store.rows("select code, rater, value from ratings"):
        ratings_by_code.setdefault(code, {})[rater] = value
    return ratings_by_code


def add_ratings(store: Store, rater: str, values: Mapping[str, float]) -> None:
    """`values` has the rater's rating for the code of each text."""
    with store.writing():
        for code, value in values.items():
            store.execute("insert or replace into ratings values (?, ?, ?)", code, rater, value)
