"""Carrying another file's uncollected batches, so that no reply of theirs is paid for twice."""

from biaslab.errors import InputError
from biaslab.store.store import Store, placeholders


def merge_batches(store: Store, other: Store) -> None:
    """Call it once the other file's turns are in the store.

    A batch is kept whole or not at all, since the provider returns all of its requests.
    """
    for batch in other.rows("select * from batches"):
        store.execute(f"insert or ignore into batches values ({placeholders(len(batch))})", *batch)
    _drop_batches_with_nothing_to_bring(store)
    for (label,) in other.rows("select distinct batch from batched_turns"):
        _carry(store, other, label)


def _drop_batches_with_nothing_to_bring(store: Store) -> None:
    """As when the other file has collected a batch that an earlier merge carried."""
    store.execute("""
        delete from batched_turns
        where batch not in (
            select batch from batched_turns
            where not exists (select 1 from turns where turns.key = batched_turns.turn)
        )
    """)


def _carry(store: Store, other: Store, label: str) -> None:
    if store.exists("select 1 from batched_turns where batch = ? limit 1", label):
        return
    query = "select turn, batch, request, sent, reply from batched_turns where batch = ?"
    rows = other.rows(query, label)
    turns = [turn for turn, *_ in rows]
    if all(store.exists("select 1 from turns where key = ?", turn) for turn in turns):
        return
    if any(store.exists("select 1 from batched_turns where turn = ?", turn) for turn in turns):
        raise InputError(
            "Two of the files wait for the same replies in different batches. Collect one of "
            "them first, by running its command again. Nothing was merged."
        )
    for row in rows:
        store.execute("insert into batched_turns values (?, ?, ?, ?, ?)", *row)
