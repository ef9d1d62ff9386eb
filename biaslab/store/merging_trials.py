"""Adding the trials of the file `other` to the file `store`, with all that belongs to them.

The trials go in batches, so that each table is read once for many of them.
"""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from biaslab.core.trials import Cast, TrialId
from biaslab.store.connection import explaining_failures
from biaslab.store.definitions import add_cast, casts_by_id
from biaslab.store.merging_turns import merge_attention, merge_readings, merge_turns
from biaslab.store.store import Store
from biaslab.store.trials import ADD_OBSERVATION, add_trial

_BATCH_TRIALS = 500

_Outcome = Literal["added", "there already", "conflicting"]
_ByScoring = dict[int | None, list[Any]]
"""A trial's observations by the id of their scoring. Under None is what its protocol returned."""


class _IncomingTrial(NamedTuple):
    trial: TrialId
    """The trial as the store names it."""
    other_id: int
    """The id of its row in the other file."""
    finished: str | None


class _Pair(NamedTuple):
    """One trial, with its row in each of the two files."""

    id: int
    other_id: int
    finished_here: str | None
    finished_there: str | None
    is_new: bool
    """Whether the store had no row for it."""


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
        for batch in _incoming_batches(other, other_cast_id, cast):
            with explaining_failures(store.path):  # or a full disk would be blamed on `other`
                pairs = _find_or_add_trials(store, batch)
                counts.update(_merge_batch(store, other, pairs, scoring_ids))
    return counts


def _merge_scorings(store: Store, other: Store) -> dict[int, int]:
    """Returns, for the id of each scoring in the other file, its id in the store."""
    scoring_ids = {}
    for row in list(other.db.query("select * from scorings")):
        other_id = row.pop("id")
        key = row.pop("key")
        scoring_ids[other_id] = store.find_or_insert("scorings", key, row)
    return scoring_ids


def _incoming_batches(
    other: Store, other_cast_id: int, cast: Cast
) -> Iterator[list[_IncomingTrial]]:
    query = """
        select id, finished, seed, item, condition, factors, repeat, participant
        from trials
        where cast_id = ? and id > ?
        order by id
        limit ?
    """
    last_id = 0
    while rows := other.rows(query, other_cast_id, last_id, _BATCH_TRIALS):
        batch = []
        for other_id, finished, seed, item, condition, factors, repeat, participant in rows:
            levels = json.loads(factors)
            trial = TrialId(cast.key, seed, item, condition, levels, repeat, participant)
            batch.append(_IncomingTrial(trial, other_id, finished))
        yield batch
        last_id = batch[-1].other_id


def _find_or_add_trials(store: Store, batch: Sequence[_IncomingTrial]) -> list[_Pair]:
    query = "select key, id, finished from trials where key in (select value from json_each(?))"
    keys = json.dumps([incoming.trial.key for incoming in batch])
    stored = {key: (trial_id, finished) for key, trial_id, finished in store.rows(query, keys)}
    pairs = []
    for trial, other_id, finished_there in batch:
        is_new = trial.key not in stored
        if is_new:
            trial_id, finished_here = add_trial(store, trial), None
        else:
            trial_id, finished_here = stored[trial.key]
        pairs.append(_Pair(trial_id, other_id, finished_here, finished_there, is_new))
    return pairs


def _merge_batch(
    store: Store, other: Store, pairs: Sequence[_Pair], scoring_ids: Mapping[int, int]
) -> list[_Outcome]:
    observed_here = _observations(store, [pair.id for pair in pairs])
    observed_there = _observations(other, [pair.other_id for pair in pairs])
    outcomes: list[_Outcome] = []
    taken = []
    for pair in pairs:
        both_finished = pair.finished_here and pair.finished_there
        here, there = observed_here[pair.id], observed_there[pair.other_id]
        if both_finished and _as_observed(here) != _as_observed(there):
            if outcome := _outcome_if_not_taken(store, other, pair):
                outcomes.append(outcome)
                continue
            _take_later_readings(store, other, pair)
            here.clear()  # they are deleted, so all of the other file's are added below
        taken.append(pair)
        newly_finished = pair.finished_there and not pair.finished_here
        outcomes.append("added" if pair.is_new or newly_finished else "there already")

    # The turns of an unfinished attempt do not belong in the transcript of a finished trial.
    with_turns = [pair for pair in taken if pair.finished_there or not pair.finished_here]
    unfinished_here = [pair for pair in taken if not pair.finished_here]
    merge_turns(store, other, _ids_here(with_turns))
    merge_readings(store, other, _ids_here(unfinished_here))
    for pair in taken:
        here, there = observed_here[pair.id], observed_there[pair.other_id]
        _add_observations(store, pair.id, here, there, scoring_ids)
    _mark_finished(store, unfinished_here)
    merge_attention(store, other, _ids_here(taken))
    return outcomes


def _ids_here(pairs: Sequence[_Pair]) -> dict[int, int]:
    return {pair.other_id: pair.id for pair in pairs}


def _observations(store: Store, trial_ids: Sequence[int]) -> dict[int, _ByScoring]:
    """By trial. A row has the values for `ADD_OBSERVATION` that follow the trial and scoring."""
    query = """
        select trial, scoring, measure, status, value, text, tags, rubric, topic, formatter
        from observations
        where trial in (select value from json_each(?))
        order by trial, scoring, id
    """
    by_trial: dict[int, _ByScoring] = {trial_id: {} for trial_id in trial_ids}
    for trial_id, scoring_id, *values in store.rows(query, json.dumps(trial_ids)):
        by_trial[trial_id].setdefault(scoring_id, []).append(values)
    return by_trial


def _as_observed(observations: _ByScoring) -> list[Any]:
    """What the protocol returned, without the last column: who read it makes no conflict."""
    return [row[:-1] for row in observations.get(None, [])]


def _outcome_if_not_taken(store: Store, other: Store, pair: _Pair) -> _Outcome | None:
    """For observations that differ between the files. None if the other file's are to be taken."""
    if _replies(store, pair.id) != _replies(other, pair.other_id):
        return "conflicting"
    # The replies are the same, and one of the files has read them again.
    if _has_readings(store, pair.id) == _has_readings(other, pair.other_id):
        return "conflicting"
    if _has_readings(store, pair.id):
        return "there already"
    return None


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


def _take_later_readings(store: Store, other: Store, pair: _Pair) -> None:
    """The observations here, scores included, give way to the other file's."""
    store.execute("delete from observations where trial = ?", pair.id)
    merge_readings(store, other, _ids_here([pair]))


def _add_observations(
    store: Store, trial_id: int, here: _ByScoring, there: _ByScoring, scoring_ids: Mapping[int, int]
) -> None:
    """Add the trial's observations by each scoring from which it has none here."""
    for other_scoring_id, observations in there.items():
        scoring_id = None if other_scoring_id is None else scoring_ids[other_scoring_id]
        if scoring_id not in here:
            rows = [(trial_id, scoring_id, *values) for values in observations]
            store.db.conn.executemany(ADD_OBSERVATION, rows)


def _mark_finished(store: Store, pairs: Sequence[_Pair]) -> None:
    times = [(pair.finished_there, pair.id) for pair in pairs if pair.finished_there]
    store.db.conn.executemany("update trials set finished = ? where id = ?", times)
