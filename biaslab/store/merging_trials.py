"""Adding the trials of the file `other` to the file `store`, with all that belongs to them."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from biaslab.core.hashing import digest
from biaslab.core.trials import Cast, TrialId
from biaslab.store.definitions import add_cast, casts_by_id
from biaslab.store.store import Store
from biaslab.store.trials import add_trial

_Outcome = Literal["added", "there already", "conflicting"]

_OBSERVATION_COLUMNS = (
    "measure",
    "status",
    "value",
    "text",
    "tags",
    "rubric",
    "topic",
    "formatter",
)
_OBSERVATIONS = f"""
    select {", ".join(_OBSERVATION_COLUMNS)}
    from observations
    where trial = ? and scoring is ?
    order by id
"""


class _IncomingTrial(NamedTuple):
    trial: TrialId
    """The trial as the store names it."""
    other_id: int
    """The id of its row in the other file."""
    finished: str | None


def merge_trials(store: Store, other: Store, version_ids: Mapping[int, int]) -> Counter[str]:
    """Returns how many trials had each outcome.

    `version_ids` has, for the id of each study version in `other`, its id in `store`.
    """
    scoring_ids = _merge_scorings(store, other)
    counts: Counter[str] = Counter()
    for other_cast_id, other_cast in casts_by_id(other).items():
        # Keys differ between files: a cast's key holds the id of its version's row, and a
        # trial's key holds the cast's.
        version = version_ids[other_cast.version]
        cast = Cast.model_validate(other_cast.model_dump() | {"version": version})
        add_cast(store, cast)
        for incoming in _incoming_trials(other, other_cast_id, cast):
            outcome = _merge_trial(store, other, incoming, scoring_ids)
            counts[outcome] += 1
    return counts


def _merge_scorings(store: Store, other: Store) -> dict[int, int]:
    """Returns, for the id of each scoring in the other file, its id in the store."""
    scoring_ids = {}
    for row in list(other.db.query("select * from scorings")):
        other_id = row.pop("id")
        key = row.pop("key")
        scoring_ids[other_id] = store.find_or_insert("scorings", key, row)
    return scoring_ids


def _incoming_trials(other: Store, other_cast_id: int, cast: Cast) -> Iterator[_IncomingTrial]:
    query = """
        select id, finished, seed, item, condition, factors, repeat, participant
        from trials
        where cast_id = ?
        order by id
    """
    rows = other.rows(query, other_cast_id)
    for other_id, finished, seed, item, condition, factors, repeat, participant in rows:
        trial = TrialId(cast.key, seed, item, condition, json.loads(factors), repeat, participant)
        yield _IncomingTrial(trial, other_id, finished)


def _merge_trial(
    store: Store, other: Store, incoming: _IncomingTrial, scoring_ids: Mapping[int, int]
) -> _Outcome:
    trial, other_id, finished_there = incoming
    matches = store.rows("select id, finished from trials where key = ?", trial.key)
    if matches:
        [(trial_id, finished_here)] = matches
    else:
        trial_id = add_trial(store, trial)
        finished_here = None

    both_finished = finished_here and finished_there
    if both_finished and _as_observed(store, trial_id) != _as_observed(other, other_id):
        if _replies(store, trial_id) != _replies(other, other_id):
            return "conflicting"
        # The replies are the same, and one of the files has read them again.
        if _has_readings(store, trial_id) == _has_readings(other, other_id):
            return "conflicting"
        if _has_readings(store, trial_id):
            return "there already"
        _take_later_readings(store, other, trial_id, other_id)

    # The turns of an unfinished attempt do not belong in the transcript of a finished trial.
    if finished_there or not finished_here:
        _merge_turns(store, other, trial_id, other_id)
    if not finished_here:
        _merge_readings(store, other, trial_id, other_id)
    _merge_observations(store, other, trial_id, other_id, scoring_ids)
    mark_finished = "update trials set finished = ? where id = ? and finished is null"
    store.execute(mark_finished, finished_there, trial_id)
    _merge_attention(store, other, trial_id, other_id)

    newly_finished = finished_there and not finished_here
    if not matches or newly_finished:
        return "added"
    return "there already"


def _observations(store: Store, trial_id: int, scoring_id: int | None = None) -> list[Any]:
    """A trial's observations by one scoring. With none, those that its protocol returned."""
    return store.rows(_OBSERVATIONS, trial_id, scoring_id)


def _as_observed(store: Store, trial_id: int) -> list[Any]:
    """What the protocol returned, without the last column: who read it makes no conflict."""
    return [row[:-1] for row in _observations(store, trial_id)]


def _replies(store: Store, trial_id: int) -> list[Any]:
    query = """
        select turns.key, turns.reply
        from trial_turns
        join turns on turns.id = trial_turns.turn
        where trial_turns.trial = ? and role not in ('formatter', 'scorer', 'coder')
        order by turns.key
    """
    return store.rows(query, trial_id)


def _has_readings(store: Store, trial_id: int) -> bool:
    return store.exists("select 1 from readings where trial = ?", trial_id)


def _take_later_readings(store: Store, other: Store, trial_id: int, other_id: int) -> None:
    """The observations here, scores included, give way to the other file's."""
    store.execute("delete from observations where trial = ?", trial_id)
    _merge_readings(store, other, trial_id, other_id)


def _merge_readings(store: Store, other: Store, trial_id: int, other_id: int) -> None:
    query = """
        select readings.status, readings.value, formatter, quote, turns.key, turns.reply
        from readings
        join turns on turns.id = readings.turn
        where readings.trial = ?
    """
    add = "insert into readings select ?, id, ?, ?, ?, ? from turns where key = ? and reply = ?"
    for reading in other.rows(query, other_id):
        store.execute(add, trial_id, *reading)


def _merge_turns(store: Store, other: Store, trial_id: int, other_id: int) -> None:
    query = """
        select turns.key, requests.key, messages, sent, spans
        from trial_turns
        join turns on turns.id = trial_turns.turn
        join requests on requests.id = turns.request
        where trial_turns.trial = ?
        order by turns.id
    """
    for turn_key, request_key, messages, sent, spans in other.rows(query, other_id):
        request = {"messages": messages, "sent": sent, "spans": spans}
        request_id = store.find_or_insert("requests", request_key, request)
        turn_id = _find_or_add_turn(store, other, turn_key, request_id)
        store.execute("insert or ignore into trial_turns values (?, ?)", trial_id, turn_id)


def _find_or_add_turn(store: Store, other: Store, key: str, request_id: int) -> int:
    query = """
        select role, step, attempt, respondent, participant, reply, reasoning, finish, status,
            value, probabilities, input_tokens, output_tokens, seconds, details, created
        from turns
        where key = ?
    """
    [turn] = other.db.query(query, [key])
    if store.exists("select 1 from turns where key = ? and reply != ?", key, turn["reply"]):
        # The two files got different replies to one question. The incoming trial rests on the
        # reply that it got, so that reply is kept as well, under another key.
        key = digest(key, turn["reply"])
    return store.find_or_insert("turns", key, turn | {"request": request_id})


def _merge_observations(
    store: Store, other: Store, trial_id: int, other_id: int, scoring_ids: Mapping[int, int]
) -> None:
    """Add the trial's observations by each scoring from which it has none here."""
    query = "select distinct scoring from observations where trial = ?"
    for (other_scoring_id,) in other.rows(query, other_id):
        scoring_id = None if other_scoring_id is None else scoring_ids[other_scoring_id]
        if _observations(store, trial_id, scoring_id):
            continue
        for values in _observations(other, other_id, other_scoring_id):
            observation = dict(zip(_OBSERVATION_COLUMNS, values, strict=True))
            store.insert("observations", observation | {"trial": trial_id, "scoring": scoring_id})


def _merge_attention(store: Store, other: Store, trial_id: int, other_id: int) -> None:
    query = """
        select turns.key, attended.analysis
        from attended
        join turns on turns.id = attended.turn
        where attended.trial = ?
    """
    link_to_turn = "insert or ignore into attended select ?, id, ? from turns where key = ?"
    for turn_key, analysis_key in other.rows(query, other_id):
        [analysis] = other.rows("select * from attention where key = ?", analysis_key)
        store.execute("insert or ignore into attention values (?, ?, ?)", *analysis)
        store.execute(link_to_turn, trial_id, analysis_key, turn_key)
