"""Turns: each request as it was sent, and each reply with its reading."""

import json
from collections.abc import Sequence

from biaslab.core.answers import Answer
from biaslab.core.hashing import canonical, digest
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.store.store import Coder, Store, now
from biaslab.store.trials import add_peoples_trials

_ADD_TURN = f"""insert into turns (key, request, role, step, attempt, respondent, participant,
        reply, reasoning, finish, status, value, probabilities, input_tokens, output_tokens,
        seconds, details, created) values ({", ".join("?" * 18)}) on conflict do nothing"""
_LINK_TURN = """insert or ignore into trial_turns select trials.id, turns.id from trials, turns
    where trials.key = ? and turns.key = ?"""


def stored_answer(store: Store, turn: str) -> Answer | None:
    """The reading of a stored turn."""
    rows = store.rows("select status, value, reply, probabilities from turns where key = ?", turn)
    if not rows:
        return None
    status, value, text, chances = rows[0]
    return Answer(
        status=status, value=json.loads(value), text=text, probabilities=json.loads(chances)
    )


def has_turns(store: Store, opening: str) -> bool:
    """Whether any turn's key starts so, as those of a prompt's repeats do."""
    query = "select 1 from turns where key between ? and ? limit 1"
    return bool(store.rows(query, opening, f"{opening}~"))


def steps_asked(store: Store, trial: TrialId) -> set[tuple[str, str, int]]:
    """The role, step and attempt of each turn that is stored for a trial."""
    query = """select role, step, attempt from trials join trial_turns on trial = trials.id
        join turns on turns.id = turn where trials.key = ?"""
    return set(store.rows(query, trial.key))


def first_revision(store: Store, respondent: str) -> str | None:
    query = """select json_extract(details, '$.revision') as revision from turns
        where respondent = ? and revision is not null limit 1"""
    return next((revision for (revision,) in store.rows(query, respondent)), None)


def add_turns(store: Store, turns: Sequence[tuple[TrialId, Turn]]) -> None:
    """Store all of the turns or none. A turn that is already there stays as it is."""
    stamp, coded, requests = now(), Coder(), dict[tuple[int, str], int]()
    with store.writing():
        add_peoples_trials(store, [trial for trial, _ in turns])
        rows = []
        for _, turn in turns:
            reply, answer = turn.reply, turn.answer
            if (asked := (id(turn.messages), coded(reply.sent))) not in requests:
                requests[asked] = _request(store, turn)
            who = (turn.role, turn.step, turn.attempt, turn.respondent, turn.participant)
            said = (answer.text, reply.reasoning, reply.finish, answer.status)
            read = (coded(answer.value), coded(answer.probabilities))
            used = (reply.input_tokens, reply.output_tokens, turn.seconds, coded(reply.details))
            rows.append((turn.key, requests[asked], *who, *said, *read, *used, stamp))
        store.db.conn.executemany(_ADD_TURN, rows)
        store.db.conn.executemany(_LINK_TURN, [(trial.key, turn.key) for trial, turn in turns])


def _request(store: Store, turn: Turn) -> int:
    messages = [{"role": message.role, "content": message.content} for message in turn.messages]
    request = {
        "messages": canonical(messages),
        "sent": canonical(turn.reply.sent),
        "spans": canonical(turn.spans),
    }
    return store.id_of("requests", digest(request), request)


def add_warning(store: Store, respondent: str, text: str) -> None:
    """Keep a doubt about a model's replies with them, for every later report."""
    with store.writing():
        store.rows("insert or ignore into warnings values (?, ?)", respondent, text)
