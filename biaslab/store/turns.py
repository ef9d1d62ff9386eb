"""Turns: each request as it was sent, and each reply with its reading."""

import json
from collections.abc import Callable, Sequence

from biaslab.core.answers import Answer
from biaslab.core.hashing import canonical, digest
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.store.encoding import batch_encoder
from biaslab.store.store import Store, timestamp
from biaslab.store.trials import add_peoples_trials

_ADD_TURN = """
    insert into turns (
        key, request, role, step, attempt, respondent, participant, reply, reasoning, finish,
        status, value, probabilities, input_tokens, output_tokens, seconds, details, created
    )
    values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    on conflict do nothing
"""
_ANSWER = """
    select status, value, reply, probabilities, json_extract(details, '$.tools')
    from turns
    where key = ?
"""
_LINK_TURN = """
    insert or ignore into trial_turns
    select trials.id, turns.id
    from trials, turns
    where trials.key = ? and turns.key = ?
"""


def add_turns(store: Store, turns: Sequence[tuple[TrialId, Turn]]) -> None:
    """Store all of the turns or none. A turn that is already there stays as it is."""
    created = timestamp()
    encode = batch_encoder()
    with store.writing():
        add_peoples_trials(store, [trial for trial, _ in turns])
        request_ids = _add_requests(store, [turn for _, turn in turns], encode)
        rows = [
            _turn_row(turn, request_id, created, encode)
            for (_, turn), request_id in zip(turns, request_ids, strict=True)
        ]
        store.db.conn.executemany(_ADD_TURN, rows)
        store.db.conn.executemany(_LINK_TURN, [(trial.key, turn.key) for trial, turn in turns])


def _add_requests(store: Store, turns: list[Turn], encode: Callable[[object], str]) -> list[int]:
    """Store each distinct request once, and return the id of every turn's request.

    The repeats of a prompt share one tuple of messages. Telling by its identity that a request
    was just stored is much faster than hashing its messages again for every repeat.
    """
    id_by_request: dict[tuple[int, str], int] = {}
    request_ids = []
    for turn in turns:
        request = (id(turn.messages), encode(turn.reply.sent))
        if request not in id_by_request:
            id_by_request[request] = _find_or_add_request(store, turn)
        request_ids.append(id_by_request[request])
    return request_ids


def _find_or_add_request(store: Store, turn: Turn) -> int:
    messages = [message.as_openai() for message in turn.messages]
    request = {
        "messages": canonical(messages),
        "sent": canonical(turn.reply.sent),
        "spans": canonical(turn.spans),
    }
    return store.find_or_insert("requests", digest(request), request)


def _turn_row(
    turn: Turn, request_id: int, created: str, encode: Callable[[object], str]
) -> tuple[object, ...]:
    return (
        turn.key,
        request_id,
        turn.role,
        turn.step,
        turn.attempt,
        turn.respondent,
        turn.participant,
        turn.answer.text,
        turn.reply.reasoning,
        turn.reply.finish,
        turn.answer.status,
        encode(turn.answer.value),
        encode(turn.answer.probabilities),
        turn.reply.input_tokens,
        turn.reply.output_tokens,
        turn.seconds,
        encode(turn.reply.details),
        created,
    )


def add_warning(store: Store, respondent: str, text: str) -> None:
    """Store a doubt about a model's replies, so that every later report shows it."""
    with store.writing():
        store.execute("insert or ignore into warnings values (?, ?)", respondent, text)


def stored_answer(store: Store, turn: str) -> Answer | None:
    """The reading of the turn with this key, if that turn is stored."""
    rows = store.rows(_ANSWER, turn)
    if not rows:
        return None
    [(status, value, reply, probabilities, called)] = rows
    return Answer(
        status=status,
        value=json.loads(value),
        text=reply,
        probabilities=json.loads(probabilities),
        called=json.loads(called) if called else (),
    )


def has_turns(store: Store, prefix: str) -> bool:
    """Whether any turn's key starts with `prefix`, as those of one prompt's repeats do."""
    # "~" sorts after every character of a key.
    query = "select 1 from turns where key between ? and ? limit 1"
    return store.exists(query, prefix, f"{prefix}~")


def steps_asked(store: Store, trial: TrialId) -> set[tuple[str, str, int]]:
    """The role, step and attempt of each turn that is stored for a trial."""
    query = """
        select role, step, attempt
        from trials
        join trial_turns on trial_turns.trial = trials.id
        join turns on turns.id = trial_turns.turn
        where trials.key = ?
    """
    return set(store.rows(query, trial.key))


def first_revision(store: Store, respondent: str) -> str | None:
    """The revision of a model in the first of its stored turns that names one."""
    query = """
        select json_extract(details, '$.revision') as revision
        from turns
        where respondent = ? and revision is not null
        limit 1
    """
    revisions = [revision for (revision,) in store.rows(query, respondent)]
    return revisions[0] if revisions else None


def delete_unused_requests(store: Store, request_ids: Sequence[int]) -> None:
    """Those of these requests that no turn has any longer."""
    statement = """
        delete from requests
        where id in (select value from json_each(?))
            and not exists (select 1 from turns where request = requests.id)
    """
    store.execute(statement, json.dumps(list(request_ids)))
