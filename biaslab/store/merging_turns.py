"""Adding some trials' turns from the file `other` to the file `store`, and what refers to them.

`trial_ids` has, for the id of each of those trials in `other`, its id in `store`.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from biaslab.core.hashing import digest
from biaslab.store.connection import explaining_failures
from biaslab.store.store import Store, placeholders

# These are copied as they are. The reply must come first.
_COPIED_COLUMNS = (
    "reply", "role", "step", "attempt", "respondent", "participant", "reasoning", "finish",
    "status", "value", "probabilities", "input_tokens", "output_tokens", "seconds", "details",
    "created",
)  # fmt: skip
_TURNS = f"""
    select trial_turns.trial, key, request, {", ".join(_COPIED_COLUMNS)}
    from trial_turns
    join turns on turns.id = trial_turns.turn
    where trial_turns.trial in (select value from json_each(?))
    order by trial_turns.trial, trial_turns.turn
"""
_ADD_TURN = f"""
    insert into turns (key, request, {", ".join(_COPIED_COLUMNS)})
    values (?, ?, {placeholders(len(_COPIED_COLUMNS))})
"""
_BATCH_TURNS = 1_000
"""One trial of a large group can have far more, which need not be in memory together."""


def merge_turns(store: Store, other: Store, trial_ids: Mapping[int, int]) -> None:
    with explaining_failures(other.path):
        cursor = other.db.conn.execute(_TURNS, [json.dumps(list(trial_ids))])
    while True:
        with explaining_failures(other.path):
            turns = cursor.fetchmany(_BATCH_TURNS)
        if not turns:
            return
        _add_turns(store, other, turns, trial_ids)


def _add_turns(
    store: Store, other: Store, turns: Sequence[Any], trial_ids: Mapping[int, int]
) -> None:
    request_ids: dict[int, int] = {}
    links = []
    for other_trial_id, key, other_request_id, *values in turns:
        if other_request_id not in request_ids:
            request_ids[other_request_id] = _find_or_add_request(store, other, other_request_id)
        turn_id = _find_or_add_turn(store, key, request_ids[other_request_id], values)
        links.append((trial_ids[other_trial_id], turn_id))
    store.db.conn.executemany("insert or ignore into trial_turns values (?, ?)", links)


def _find_or_add_request(store: Store, other: Store, other_id: int) -> int:
    query = "select key, messages, sent, spans from requests where id = ?"
    [(key, messages, sent, spans)] = other.rows(query, other_id)
    request = {"messages": messages, "sent": sent, "spans": spans}
    return store.find_or_insert("requests", key, request)


def _find_or_add_turn(store: Store, key: str, request_id: int, values: Sequence[Any]) -> int:
    """`values` are those of the copied columns."""
    connection = store.db.conn
    reply = values[0]
    query = "select id, reply from turns where key = ?"
    stored = connection.execute(query, [key]).fetchone()
    if stored is not None and stored[1] != reply:
        # The two files got different replies to one question. The incoming trial rests on the
        # reply that it got, so that reply is kept as well, under another key.
        key = digest(key, reply)
        stored = connection.execute(query, [key]).fetchone()
    if stored is not None:
        return int(stored[0])
    cursor = connection.execute(_ADD_TURN, (key, request_id, *values))
    return cursor.lastrowid or 0  # never None after an insert, though its type allows that


def merge_readings(store: Store, other: Store, trial_ids: Mapping[int, int]) -> None:
    query = """
        select readings.trial, readings.status, readings.value, formatter, quote, turns.key,
            turns.reply
        from readings
        join turns on turns.id = readings.turn
        where readings.trial in (select value from json_each(?))
    """
    add = "insert into readings select ?, id, ?, ?, ?, ? from turns where key = ? and reply = ?"
    for other_trial_id, *reading in other.rows(query, json.dumps(list(trial_ids))):
        store.execute(add, trial_ids[other_trial_id], *reading)


def merge_attention(store: Store, other: Store, trial_ids: Mapping[int, int]) -> None:
    query = """
        select attended.trial, turns.key, attended.analysis
        from attended
        join turns on turns.id = attended.turn
        where attended.trial in (select value from json_each(?))
    """
    link_to_turn = "insert or ignore into attended select ?, id, ? from turns where key = ?"
    for other_trial_id, turn_key, analysis_key in other.rows(query, json.dumps(list(trial_ids))):
        [analysis] = other.rows("select * from attention where key = ?", analysis_key)
        store.execute("insert or ignore into attention values (?, ?, ?)", *analysis)
        store.execute(link_to_turn, trial_ids[other_trial_id], analysis_key, turn_key)
