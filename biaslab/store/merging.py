"""Adding the whole of one results file to another.

Throughout, `store` is the file that is added to, and `other` the one that is read.
"""

import json
from collections import Counter
from collections.abc import Mapping

from biaslab.errors import InputError
from biaslab.store.definitions import positions_of, register_parts, study_of
from biaslab.store.merging_batches import merge_batches
from biaslab.store.merging_groups import merge_live_groups
from biaslab.store.merging_people import merge_questionnaires
from biaslab.store.merging_trials import merge_trials
from biaslab.store.store import Store, placeholders

# The rows of these tables hold no row ids, so they can be copied as they are.
# `sampled` lists the texts that were drawn for rating. `ratings` refers to it, so comes after it.
_PLAIN_TABLES = ("registrations", "sampled", "ratings", "warnings", "erased_imports", "patches")


def merge(store: Store, other: Store) -> Counter[str]:
    """Add all of `other` or nothing. The store's finished trials keep their observations.

    `other` must be held still by its caller. Returns how many trials are "added", "there already"
    and "conflicting".
    """
    with store.writing():
        version_ids = _merge_studies(store, other)
        # Before the trials come, since it looks for the items that have none.
        _adopt_item_positions(store, other, version_ids)
        merge_questionnaires(store, other, version_ids)
        merge_live_groups(store, other)
        counts = merge_trials(store, other, version_ids)
        merge_batches(store, other)
        _check_registrations(store, other)
        for table in _PLAIN_TABLES:
            _copy_new_rows(store, other, table)
    return counts


def _merge_studies(store: Store, other: Store) -> dict[int, int]:
    """Returns, for the id of each study version in the other file, its id in the store."""
    version_ids = {}
    for other_version, part_hashes in other.rows("select id, parts from studies order by id"):
        study = study_of(other, other_version)
        version_ids[other_version] = register_parts(store, study, json.loads(part_hashes))
    return version_ids


def _adopt_item_positions(store: Store, other: Store, version_ids: Mapping[int, int]) -> None:
    """Give each item that has no trial here yet the position that it has in the other file.

    The order of an item's options follows from its position. `register_parts` numbers new items
    afresh, but the other file's trials showed the order that its own positions gave.
    """
    query = """
        select distinct trials.item
        from trials
        join casts on casts.id = trials.cast_id
        where casts.study = ?
    """
    set_position = "update items set position = ? where study = ? and id = ?"
    for other_version, version in version_ids.items():
        positions_there = positions_of(other, other_version)
        if positions_there.items() <= positions_of(store, version).items():
            continue  # so the store's trials need not be read again for each file
        items_with_trials = {item for (item,) in store.rows(query, version)}
        for item, position in positions_there.items():
            if item not in items_with_trials:
                store.execute(set_position, position, version, item)


def _check_registrations(store: Store, other: Store) -> None:
    different = "select 1 from registrations where name = ? and frozen != ?"
    for name, plan_json in other.rows("select name, frozen from registrations"):
        if store.exists(different, name, plan_json):
            raise InputError(
                f"The files have different registrations of {name}. Nothing was merged."
            )


def _copy_new_rows(store: Store, other: Store, table: str) -> None:
    """A row whose key the store has already is skipped, even if its values differ."""
    for row in other.rows(f"select * from {table}"):
        store.execute(f"insert or ignore into {table} values ({placeholders(len(row))})", *row)
