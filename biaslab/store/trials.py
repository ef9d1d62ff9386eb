"""Trials, from when a run sets out to do them until their observations are scored."""

import json
from collections.abc import Iterable, Iterator, Sequence

from biaslab.core.hashing import digest
from biaslab.core.participants import ErasedError
from biaslab.core.questions import Observation
from biaslab.core.trials import Cast, Scoring, TrialId
from biaslab.store.definitions import roles_row
from biaslab.store.store import Coder, Store, now

Repeated = dict[tuple[str, str, str], dict[int, int]]
"""For each item, condition and factors, the id of each repeat's trial."""

_ADD_TRIAL = """insert into trials (key, cast_id, seed, item, condition, factors, repeat,
        participant)
    values (?, (select id from casts where key = ?), ?, ?, ?, ?, ?, ?) on conflict do nothing"""
_ADD_OBSERVATION = """insert into observations (trial, scoring, measure, status, value, text, tags,
    rubric, topic) values (?, ?, ?, ?, ?, ?, ?, ?, ?)"""


def expect_trials(store: Store, trials: Iterable[TrialId]) -> None:
    """Note the trials that a run sets out to do, so that a report can tell what is missing."""
    with store.writing():
        store.db.conn.executemany(_ADD_TRIAL, map(_trial_row, trials))


def add_trial(store: Store, trial: TrialId) -> int:
    return store.db.conn.execute(_ADD_TRIAL, _trial_row(trial)).lastrowid or 0


def add_peoples_trials(store: Store, trials: Sequence[TrialId]) -> None:
    """A model's were expected. A person's is added now, unless they have been erased."""
    for trial in (trial for trial in trials if trial.participant):
        if not store.rows("select 1 from trials where key = ?", trial.key):
            if not store.rows("select 1 from participants where id = ?", trial.participant):
                raise ErasedError
            add_trial(store, trial)


def finished_trials(store: Store, cast: Cast, seed: int) -> Repeated:
    """The cast's trials that need not be run again."""
    query = """select item, condition, factors, json_group_array(repeat),
            json_group_array(trials.id)
        from trials join casts on casts.id = cast_id
        where casts.key = ? and seed = ? and finished is not null and participant is null
        group by 1, 2, 3"""
    return {
        (item, condition, factors): dict(zip(json.loads(repeats), json.loads(ids), strict=True))
        for item, condition, factors, repeats, ids in store.rows(query, cast.key, seed)
    }


def finish_trials(
    store: Store,
    done: Sequence[tuple[TrialId, Iterable[str], Sequence[Observation]]],
    scoring: Scoring | None = None,
) -> None:
    """Store each trial's observations, and link it to the turns that it used."""
    stamp, coded = now(), Coder()
    links: list[tuple[int, str]] = []
    rows: list[tuple[object, ...]] = []
    mark = """update trials set finished = coalesce(finished, ?)
        where key in (select value from json_each(?)) and (? or finished is null)
        returning key, id"""
    link = "insert or ignore into trial_turns select ?, id from turns where key = ?"
    with store.writing():
        add_peoples_trials(store, [trial for trial, _, _ in done])
        scoring_id = scoring and store.id_of(
            "scorings", scoring.key, {"scorer": scoring.name} | roles_row(scoring)
        )
        keys = json.dumps([trial.key for trial, _, _ in done])
        ids = dict(store.rows(mark, stamp, keys, bool(scoring)))
        for trial, turns, observations in done:
            # A second replay of a person's last page finds it finished.
            if id_ := ids.pop(trial.key, None):
                links += ((id_, key) for key in turns)
                for seen in observations:
                    found = (seen.measure, seen.status, coded(seen.value), seen.text)
                    rows.append(
                        (id_, scoring_id, *found, coded(seen.tags), seen.rubric, seen.topic)
                    )
        store.db.conn.executemany(link, links)
        store.db.conn.executemany(_ADD_OBSERVATION, rows)


def needs_formatter(store: Store, cast: Cast) -> bool:
    query = """select 1 from casts join trials on casts.id = cast_id
        join observations on trial = trials.id where casts.key = ? and topic is not null"""
    return bool(store.rows(f"{query} limit 1", cast.key))


def unscored_trials(store: Store, cast: Cast, scoring: Scoring) -> list[TrialId]:
    """The cast's trials with text that this scoring has yet to measure."""
    query = """select seed, item, condition, factors, repeat, participant
        from trials join casts on casts.id = cast_id
        where casts.key = ?
        and exists (select 1 from observations where trial = trials.id and rubric is not null)
        and not exists (select 1 from observations where trial = trials.id
            and scoring = (select id from scorings where key = ?))
        order by trials.id"""
    return [
        TrialId(cast.key, seed, item, condition, json.loads(factors), *rest)
        for seed, item, condition, factors, *rest in store.rows(query, cast.key, scoring.key)
    ]


def observed_in(store: Store, trial: TrialId) -> list[Observation]:
    """What its protocol returned, without any score. Empty if it is not finished."""
    query = """select measure, status, value, text, tags, rubric, topic from observations
        where trial = (select id from trials where key = ?) and scoring is null order by id"""
    return [
        Observation(**row | {name: json.loads(row[name]) for name in ("value", "tags")})
        for row in store.db.query(query, [trial.key])
    ]


def replayable_trials(store: Store, cast: Cast, seed: int) -> Iterator[TrialId]:
    """Finished first repeats with no person in them: one of each arm, then a second, and so on."""
    # A merge gives a shorter key to a reply that clashes with another, and no replay finds it.
    query = """select item, condition, factors from trials join casts on casts.id = cast_id
        where casts.key = ? and seed = ? and repeat = 0 and participant is null
        and finished is not null and not exists (select 1 from trial_turns
            join turns on turns.id = turn where trial = trials.id and length(turns.key) = ?)
        order by row_number() over (partition by condition, factors order by trials.id)"""
    for item, condition, factors in store.rows(query, cast.key, seed, len(digest())):
        yield TrialId(cast.key, seed, item, condition, json.loads(factors), 0)


def _trial_row(trial: TrialId) -> tuple[object, ...]:
    return trial.key, trial.cast, trial.seed, *trial.prompt, trial.repeat, trial.participant
