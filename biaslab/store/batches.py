"""Batches at a provider, and the turns that wait in them.

A turn's row is written before its batch is submitted. It gains the reply when the batch is
collected, and is deleted when the turn is stored.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from biaslab.core.turns import Reply
from biaslab.store.store import Store, timestamp


@dataclass
class Batch:
    label: str
    provider_id: str | None
    """None until the provider is known to have the batch."""
    size: int
    """How many requests it holds."""
    created: datetime


class BatchedRequest(NamedTuple):
    turns: list[str]
    sent: dict[str, Any]


class BatchedTurn(NamedTuple):
    label: str
    reply: Reply | None


def add_batch(
    store: Store, label: str, respondent: str, requests: Mapping[str, BatchedRequest]
) -> None:
    """On the disk when it returns, so that not even a power cut lets a batch be forgotten."""
    rows = []
    for request_id, request in requests.items():
        sent = json.dumps(request.sent)
        rows += [(turn, label, request_id, sent) for turn in request.turns]
    [(usual_mode,)] = store.rows("pragma synchronous")
    store.execute("pragma synchronous = full")
    with store.writing():
        batch = {"label": label, "respondent": respondent, "size": len(requests)}
        store.insert("batches", batch | {"created": timestamp()})
        store.db.conn.executemany("insert into batched_turns values (?, ?, ?, ?, null)", rows)
    store.execute(f"pragma synchronous = {usual_mode}")


def confirm_batch(store: Store, label: str, provider_id: str) -> None:
    with store.writing():
        store.execute("update batches set provider_id = ? where label = ?", provider_id, label)


def close_batch(store: Store, label: str, replies: Mapping[str, Reply]) -> None:
    """Keep the replies, by turn. The batch's other turns are free to be asked again."""
    rows = [(json.dumps(asdict(reply)), turn) for turn, reply in replies.items()]
    with store.writing():
        store.db.conn.executemany("update batched_turns set reply = ? where turn = ?", rows)
        store.execute("delete from batched_turns where batch = ? and reply is null", label)
        store.execute("delete from batches where label = ? and provider_id is null", label)


def release_turn(store: Store, turn: str) -> None:
    with store.writing():
        store.execute("delete from batched_turns where turn = ?", turn)


def has_batched_turns(store: Store) -> bool:
    return store.exists("select 1 from batched_turns limit 1")


def open_batches(store: Store) -> list[tuple[str, int]]:
    """The respondent and the number of requests of each batch that has not been collected."""
    query = """
        select respondent, size from batches
        where label in (select batch from batched_turns where reply is null)
    """
    return store.rows(query)


def batched_turn(store: Store, turn: str) -> BatchedTurn | None:
    rows = store.rows("select batch, reply from batched_turns where turn = ?", turn)
    if not rows:
        return None
    [(label, reply)] = rows
    return BatchedTurn(label, Reply(**json.loads(reply)) if reply else None)


def batch_of(store: Store, label: str) -> Batch:
    query = "select provider_id, size, created from batches where label = ?"
    [(provider_id, size, created)] = store.rows(query, label)
    return Batch(label, provider_id, size, datetime.fromisoformat(created))


def requests_of(store: Store, label: str) -> dict[str, BatchedRequest]:
    """By their ids in the batch."""
    query = "select request, turn, sent from batched_turns where batch = ? order by turn"
    turns = defaultdict(list)
    sent_of = {}
    for request_id, turn, sent in store.rows(query, label):
        turns[request_id].append(turn)
        sent_of[request_id] = sent
    return {key: BatchedRequest(turns[key], json.loads(sent_of[key])) for key in turns}


def provider_ids(store: Store) -> set[str]:
    query = "select provider_id from batches where provider_id is not null"
    return {provider_id for (provider_id,) in store.rows(query)}
