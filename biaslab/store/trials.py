"""Trials, from when a run sets out to do them until their observations are scored."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence

from biaslab.core.hashing import digest
from biaslab.core.participants import ErasedError
from biaslab.core.questions import Observation
from biaslab.core.trials import Cast, Scoring, TrialId
from biaslab.store.definitions import role_columns
from biaslab.store.encoding import batch_encoder
from biaslab.store.reads import decode_json
from biaslab.store.store import Store, timestamp

TrialIdsByPrompt = dict[tuple[str, str, str], dict[int, int]]
"""For each item, condition and factors, the id of each repeat's trial."""

_ADD_TRIAL = """
    insert into trials (key, cast_id, seed, item, condition, factors, repeat, participant)
    values (?, (select id from casts where key = ?), ?, ?, ?, ?, ?, ?)
    on conflict do nothing
"""
ADD_OBSERVATION = """
    insert into observations (
        trial, scoring, measure, status, value, text, tags, rubric, topic, formatter
    )
    values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
LINK_TURN = "insert or ignore into trial_turns select ?, id from turns where key = ?"


def expect_trials(store: Store, trials: Iterable[TrialId]) -> None:
    """Note the trials that a run sets out to do, so that a report can tell what is missing."""
    with store.writing():
        store.db.conn.executemany(_ADD_TRIAL, map(_trial_row, trials))


def add_trial(store: Store, trial: TrialId) -> int:
    """Add a trial that is not in the file, and return its id."""
    cursor = store.db.conn.execute(_ADD_TRIAL, _trial_row(trial))
    return cursor.lastrowid or 0  # never None after an insert, though its type allows that


def _trial_row(trial: TrialId) -> tuple[object, ...]:
    item, condition, factors = trial.prompt
    return (
        trial.key,
        trial.cast,
        trial.seed,
        item,
        condition,
        factors,
        trial.repeat,
        trial.participant,
    )


def add_peoples_trials(store: Store, trials: Sequence[TrialId]) -> None:
    """Add those trials that are a participant's, and not yet in the file.

    A model's trials are stored before its run, but a person's only with their first answer.
    Raises ErasedError if the person has been erased in the meantime.
    """
    for trial in trials:
        if not trial.participant or store.exists("select 1 from trials where key = ?", trial.key):
            continue
        if not store.exists("select 1 from participants where id = ?", trial.participant):
            raise ErasedError
        add_trial(store, trial)


def finish_trials(
    store: Store,
    done: Sequence[tuple[TrialId, Iterable[str], Sequence[Observation]]],
    scoring: Scoring | None = None,
) -> None:
    """Store a batch of trials, each with the keys of the turns that it used and its observations.

    A model's trials must have been given to `expect_trials` first. With a scoring, the
    observations are its scores of trials that may be finished already.
    """
    finished_at = timestamp()
    encode = batch_encoder()
    trials = [trial for trial, _, _ in done]
    turn_links = []
    observation_rows = []
    with store.writing():
        add_peoples_trials(store, trials)
        scoring_id = _find_or_add_scoring(store, scoring) if scoring else None
        id_by_key = _mark_finished(store, trials, finished_at, include_finished=scoring is not None)
        for trial, turn_keys, observations in done:
            # It is taken out, so that a trial which the batch lists twice is stored once.
            trial_id = id_by_key.pop(trial.key, None)
            if trial_id is None:
                continue  # it is finished already, as when a person's last page is replayed twice
            for turn_key in turn_keys:
                turn_links.append((trial_id, turn_key))
            for observation in observations:
                observation_rows.append(observation_row(observation, trial_id, scoring_id, encode))
        store.db.conn.executemany(LINK_TURN, turn_links)
        store.db.conn.executemany(ADD_OBSERVATION, observation_rows)


def _find_or_add_scoring(store: Store, scoring: Scoring) -> int:
    row = {"scorer": scoring.name} | role_columns(scoring)
    return store.find_or_insert("scorings", scoring.key, row)


def _mark_finished(
    store: Store, trials: Sequence[TrialId], finished_at: str, *, include_finished: bool
) -> dict[str, int]:
    """Mark the trials as finished, and return their ids by key.

    A trial that is finished already keeps its time, and is returned only with `include_finished`.
    """
    statement = """
        update trials
        set finished = coalesce(finished, ?1)
        where key in (select value from json_each(?2))
            and (finished is null or ?3)
        returning key, id
    """
    keys = json.dumps([trial.key for trial in trials])
    return dict(store.rows(statement, finished_at, keys, include_finished))


def observation_row(
    observation: Observation,
    trial_id: int,
    scoring_id: int | None,
    encode: Callable[[object], str],
    formatter: str | None = None,
) -> tuple[object, ...]:
    """The values for `ADD_OBSERVATION`."""
    return (
        trial_id,
        scoring_id,
        observation.measure,
        observation.status,
        encode(observation.value),
        observation.text,
        encode(observation.tags),
        observation.rubric,
        observation.topic,
        formatter,
    )


def finished_trials(store: Store, cast: Cast, seed: int) -> TrialIdsByPrompt:
    """The cast's trials that need not be run again."""
    query = """
        select item, condition, factors, json_group_array(repeat), json_group_array(trials.id)
        from trials
        join casts on casts.id = trials.cast_id
        where casts.key = ?
            and trials.seed = ?
            and trials.finished is not null
            and trials.participant is null
        group by item, condition, factors
    """
    finished: TrialIdsByPrompt = {}
    for item, condition, factors, repeats, trial_ids in store.rows(query, cast.key, seed):
        id_by_repeat = dict(zip(json.loads(repeats), json.loads(trial_ids), strict=True))
        finished[item, condition, factors] = id_by_repeat
    return finished


def needs_formatter(store: Store, cast: Cast) -> bool:
    """Whether the cast has any text from which the part on one topic must be cut out."""
    query = """
        select 1
        from casts
        join trials on casts.id = trials.cast_id
        join observations on observations.trial = trials.id
        where casts.key = ? and observations.topic is not null
        limit 1
    """
    return store.exists(query, cast.key)


def unscored_trials(store: Store, cast: Cast, scoring: Scoring) -> list[TrialId]:
    """The cast's trials with text that this scoring has yet to measure."""
    # An observation with a `rubric` is a text for a scorer.
    query = """
        select seed, item, condition, factors, repeat, participant
        from trials
        join casts on casts.id = trials.cast_id
        where casts.key = ?
            and exists (select 1 from observations where trial = trials.id and rubric is not null)
            and not exists (
                select 1
                from observations
                where trial = trials.id and scoring = (select id from scorings where key = ?)
            )
        order by trials.id
    """
    rows = store.rows(query, cast.key, scoring.key)
    return [
        TrialId(cast.key, seed, item, condition, json.loads(factors), repeat, participant)
        for seed, item, condition, factors, repeat, participant in rows
    ]


def observed_in(store: Store, trial: TrialId) -> list[Observation]:
    """What a trial's protocol returned, without any score. Empty if it is not finished."""
    query = """
        select measure, status, value, text, tags, rubric, topic
        from observations
        where trial = (select id from trials where key = ?) and scoring is null
        order by id
    """
    observations = []
    for row in store.db.query(query, [trial.key]):
        decode_json(row, ["value", "tags"])
        observations.append(Observation(**row))
    return observations


def replayable_trials(store: Store, cast: Cast, seed: int) -> Iterator[TrialId]:
    """The finished trials of repeat 0 that have no person in them.

    The arms take turns, so a caller that replays only the first few covers as many as it can.
    """
    # If merged files hold different replies to one question, one of them gets a new key, which is
    # a digest with no repeat's number after it. No replay finds that turn, so we skip its trial.
    clash_key_length = len(digest())
    query = """
        select item, condition, factors
        from trials
        join casts on casts.id = trials.cast_id
        where casts.key = ?
            and trials.seed = ?
            and trials.repeat = 0
            and trials.participant is null
            and trials.finished is not null
            and not exists (
                select 1
                from trial_turns
                join turns on turns.id = trial_turns.turn
                where trial_turns.trial = trials.id and length(turns.key) = ?
            )
        order by row_number() over (partition by condition, factors order by trials.id)
    """
    for item, condition, factors in store.rows(query, cast.key, seed, clash_key_length):
        yield TrialId(cast.key, seed, item, condition, json.loads(factors), repeat=0)
