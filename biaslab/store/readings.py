"""Later readings of stored replies. A turn itself keeps the reading that its graph acted on."""

import json
from collections.abc import Mapping, Sequence

from biaslab.core.answers import Answer
from biaslab.core.hashing import canonical
from biaslab.core.questions import Observation
from biaslab.core.trials import Cast, TrialId
from biaslab.core.turns import Finish, LaterReading
from biaslab.store.encoding import batch_encoder
from biaslab.store.store import Store
from biaslab.store.trials import ADD_OBSERVATION, LINK_TURN, observation_row

_UNREAD = "('unparsed', 'ambiguous')"


def trials_to_read(store: Store, cast: Cast, *, only_unread: bool) -> list[TrialId]:
    """The cast's finished trials with a reply that has, or lacks, a value. None is a person's."""
    has_a_reading = f"""
        select 1
        from trial_turns
        join turns on turns.id = trial_turns.turn
        where trial_turns.trial = trials.id
            and role not in ('formatter', 'scorer', 'coder')
            and (turns.value != 'null' or turns.status in {_UNREAD})
    """
    is_unread = f"""
        select 1
        from observations
        where trial = trials.id and scoring is null and status in {_UNREAD}
    """
    query = f"""
        select seed, item, condition, factors, repeat
        from trials
        join casts on casts.id = trials.cast_id
        where casts.key = ?
            and finished is not null
            and participant is null
            and exists ({is_unread if only_unread else has_a_reading})
        order by seed, item, condition, factors, repeat
    """
    return [
        TrialId(cast.key, seed, item, condition, json.loads(factors), repeat)
        for seed, item, condition, factors, repeat in store.rows(query, cast.key)
    ]


def finish_of(store: Store, turn: str) -> Finish:
    """Why the reply of the turn with this key ended."""
    rows: list[tuple[Finish]] = store.rows("select finish from turns where key = ?", turn)
    [(finish,)] = rows
    return finish


def later_readings(store: Store, trial: TrialId) -> dict[str, LaterReading]:
    """By the key of the turn."""
    query = """
        select turns.key, readings.status, readings.value, formatter, quote
        from readings
        join turns on turns.id = readings.turn
        where readings.trial = (select id from trials where key = ?)
    """
    readings = {}
    for key, status, value, formatter, quote in store.rows(query, trial.key):
        answer = Answer(status=status, value=json.loads(value))
        readings[key] = LaterReading(answer.status, answer.value, formatter, quote)
    return readings


def replace_readings(
    store: Store,
    trial: TrialId,
    readings: Mapping[str, LaterReading],
    observations: Sequence[tuple[Observation, str | None]],
    *,
    formatter_turns: Sequence[str],
    drop_scores: bool,
) -> None:
    """Store a trial's later readings, and its observations, each with its formatter's name."""
    add_reading = "insert into readings select ?, id, ?, ?, ?, ? from turns where key = ?"
    encode = batch_encoder()
    with store.writing():
        [(trial_id,)] = store.rows("select id from trials where key = ?", trial.key)
        store.execute("delete from readings where trial = ?", trial_id)
        for key, (status, value, formatter, quote) in readings.items():
            store.execute(add_reading, trial_id, status, canonical(value), formatter, quote, key)
        for key in formatter_turns:
            store.execute(LINK_TURN, trial_id, key)

        delete = "delete from observations where trial = ? and (scoring is null or ?)"
        store.execute(delete, trial_id, drop_scores)
        for observation, formatter in observations:
            row = observation_row(observation, trial_id, None, encode, formatter)
            store.execute(ADD_OBSERVATION, *row)
