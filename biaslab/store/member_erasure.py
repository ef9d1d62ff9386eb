"""Erasing one member of a live group, whose trials belong to the others too."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from biaslab.core.hashing import canonical, digest
from biaslab.core.live_filing import measures_of_the_talk
from biaslab.core.live_groups import ERASED, PERSON_TAG
from biaslab.core.study import Study
from biaslab.core.validation import validated
from biaslab.store.live_turns import MISSED, SHARED_AS
from biaslab.store.store import Store
from biaslab.store.turns import delete_unused_requests

_SHORTEST_IN_A_PROMPT = 4
_SHORTEST_IN_A_REPLY = 20
"""Another member may well have said something shorter of their own accord."""
_QUOTING = re.compile(r'(?:\\[nrt]|[\\"\s])+')
"""What changes when a text is quoted, or is quoted again: spaces, quotation marks and escapes."""
_TURNS_OF_GROUP = """
    select distinct turns.id, turns.participant, request, reply, reasoning, value, details, role
    from trials
    join trial_turns on trial_turns.trial = trials.id
    join turns on turns.id = trial_turns.turn
    where trials.participant = ?
    order by turns.id
"""
_TRIALS_OF_GROUP = "select id from trials where participant = ?1"


@dataclass(frozen=True)
class _Turn:
    id: int
    participant: str | None
    request: int
    reply: str
    reasoning: str
    value: str
    details: str
    role: str


@dataclass
class _Words:
    """What the person has said so far, as the turns of their group are gone through in order."""

    role: str
    wording: str
    """All of the study's own, in lower case."""
    lines: list[str] = field(default_factory=list)
    """As the others heard each of their turns."""
    texts: list[str] = field(default_factory=list)
    """What they wrote themselves."""
    replies: list[str] = field(default_factory=list)
    """All their answers, which a stand-in's prompts hold as its own earlier replies."""

    def taken_from_message(self, message: dict[str, str], role: str) -> dict[str, str]:
        is_own_reply = role == self.role and message["role"] == "assistant"
        if is_own_reply and message["content"] in self.replies:
            return message | {"content": ERASED}
        return message | {"content": self.taken_from_prompt(message["content"])}

    def taken_from_prompt(self, text: str) -> str:
        for line in self.lines:
            text = re.sub(rf"(?m)^{re.escape(line)}$", ERASED, text)
        return self._taken_from(text, _SHORTEST_IN_A_PROMPT)

    def taken_from_reply(self, text: str) -> str:
        return self._taken_from(text, _SHORTEST_IN_A_REPLY)

    def _taken_from(self, text: str, shortest: int) -> str:
        for words in sorted(self.texts, key=len, reverse=True):
            pieces = [re.escape(piece) for piece in _QUOTING.split(words) if piece]
            if len(words) < shortest or not pieces:
                continue
            # Chinese has no spaces, so only a Latin letter or a digit continues a word.
            pattern = rf"(?:(?<![a-z0-9])|(?<=\\n)){_QUOTING.pattern.join(pieces)}(?![a-z0-9])"
            text = re.sub(pattern, ERASED, text, flags=re.IGNORECASE)
        return text


def erase_member(store: Store, participant: str) -> None:
    """Take a person out of the lobby and out of their group. Call it within a transaction.

    Their turns stay, empty, since a group that is still at play must find them there.
    """
    store.execute("delete from lobby where participant = ?", participant)
    leave = """
        update members
        set participant = null, has_left = 1
        where participant = ?
        returning live_group, role
    """
    for group, role in store.rows(leave, participant):
        store.execute(
            f"delete from payments where trial in ({_TRIALS_OF_GROUP}) and role = ?2", group, role
        )
        store.execute("update live_groups set erasures = erasures + 1 where id = ?", group)
        store.execute("update members set last_heard = '[]' where live_group = ?", group)
        study = _study_of_group(store, group)
        words = _Words(role, wording=study.model_dump_json().casefold())
        _erase_from_turns(store, group, participant, words)
        _erase_from_observations(store, group, participant, words)
        _empty_measures(store, group, measures_of_the_talk(study))


def _study_of_group(store: Store, group: str) -> Study:
    query = """
        select definition
        from questionnaires
        where id = (select questionnaire from live_groups where id = ?)
    """
    [(definition,)] = store.rows(query, group)
    return validated(Study, json.loads(definition), str(store.path))


def _empty_measures(store: Store, group: str, measures: Collection[str]) -> None:
    statement = f"""
        update observations
        set status = 'refused', value = 'null'
        where trial in ({_TRIALS_OF_GROUP}) and measure in (select value from json_each(?2))
    """
    store.execute(statement, group, json.dumps(sorted(measures)))


def _erase_from_turns(store: Store, group: str, participant: str, words: _Words) -> None:
    turns = [_Turn(*row) for row in store.rows(_TURNS_OF_GROUP, group)]
    own_prompts = ""
    for turn in turns:
        if turn.participant != participant:
            _take_words_from(store, turn, words)
            continue
        own_prompts += "\n".join(message["content"] for message in _messages(store, turn))
        line = json.loads(turn.details).get(SHARED_AS)
        if line:
            words.lines.append(line)
        words.replies.append(turn.reply)
        for text in _written_in(turn):
            # A fact that they copied, or the bare name of an option, is not their own text.
            if text not in own_prompts and text.casefold() not in words.wording:
                words.texts.append(text)
        _empty(store, turn)

    delete_unused_requests(store, [turn.request for turn in turns])


def _written_in(turn: _Turn) -> list[str]:
    """Free text, the message of an action, or the reasons in front of a closed answer."""
    value = json.loads(turn.value)
    if value is None:
        return [turn.reply] if turn.reply else []
    if isinstance(value, dict):
        return [value["message"]] if value.get("message") else []
    reasons, _, _ = turn.reply.rpartition("\n\n")
    return [reasons] if reasons else []


def _empty(store: Store, turn: _Turn) -> None:
    # A turn that they had left stays so, since a model may have taken it in their place.
    had_left = json.loads(turn.details).get(MISSED) == "left"
    details = canonical({MISSED: "left" if had_left else "erased"})
    statement = """
        update turns
        set participant = null, request = ?, reply = '', status = 'refused', value = 'null',
            seconds = null, details = ?
        where id = ?
    """
    store.execute(statement, _request_with(store, turn, _one_message(ERASED)), details, turn.id)


def _one_message(text: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": text}]


def _take_words_from(store: Store, turn: _Turn, words: _Words) -> None:
    """Out of another member's or a scorer's turn."""
    if not words.replies:
        return
    messages = _messages(store, turn)
    cleaned = [words.taken_from_message(message, turn.role) for message in messages]
    if cleaned != messages:
        request = _request_with(store, turn, cleaned)
        store.execute("update turns set request = ? where id = ?", request, turn.id)

    reply = words.taken_from_reply(turn.reply)
    reasoning = words.taken_from_reply(turn.reasoning)
    if (reply, reasoning) == (turn.reply, turn.reasoning):
        return
    details = json.loads(turn.details)
    details.pop("token_ids", None)  # they spell the reply
    statement = "update turns set reply = ?, reasoning = ?, value = ?, details = ? where id = ?"
    value = _without_words(json.loads(turn.value), words)
    details = _without_words(details, words)
    store.execute(statement, reply, reasoning, canonical(value), canonical(details), turn.id)


def _without_words(data: Any, words: _Words) -> Any:
    if isinstance(data, dict):
        return {key: _without_words(value, words) for key, value in data.items()}
    return words.taken_from_reply(data) if isinstance(data, str) else data


def _messages(store: Store, turn: _Turn) -> list[dict[str, str]]:
    [(messages,)] = store.rows("select messages from requests where id = ?", turn.request)
    return list(json.loads(messages))


def _request_with(store: Store, turn: _Turn, messages: Sequence[dict[str, str]]) -> int:
    """Another group may have been sent the very same request, so it is never changed in place."""
    [(sent,)] = store.rows("select sent from requests where id = ?", turn.request)
    request = {"messages": canonical(messages), "sent": sent, "spans": canonical({})}
    return store.find_or_insert("requests", digest(request), request)


def _erase_from_observations(store: Store, group: str, participant: str, words: _Words) -> None:
    """A value of the whole group goes too, since with the others' answers it gives theirs away."""
    delete = f"""
        delete from observations
        where trial in ({_TRIALS_OF_GROUP})
            and (json_extract(tags, '$.{PERSON_TAG}') = ?2 or json_extract(tags, '$.role') is null)
    """
    store.execute(delete, group, participant)
    query = f"select id, text, value from observations where trial in ({_TRIALS_OF_GROUP})"
    update = "update observations set text = ?, value = ? where id = ?"
    for row_id, text, value_as_json in store.rows(query, group):
        value = json.loads(value_as_json)
        cleaned_text, cleaned_value = words.taken_from_reply(text), _without_words(value, words)
        if (cleaned_text, cleaned_value) != (text, value):
            store.execute(update, cleaned_text, canonical(cleaned_value), row_id)
