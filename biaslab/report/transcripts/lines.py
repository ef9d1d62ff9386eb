"""The lines of which a transcript is made, and the words for how a reply was read."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from biaslab.analysis.grouping import Row
from biaslab.core.participants import PERSON
from biaslab.core.tool_use import Called

_LINE_MARKUP_BYTES = 90
"""A rough size of the HTML that the page puts around the text."""
# Escaping makes each of these characters up to four bytes longer, as when & becomes &amp;
_ESCAPED_CHARACTERS = "<>&\"'"
_ESCAPE_BYTES = 4

_STATUSES_IN_WORDS = {
    "unparsed": "unread: no valid answer was found",
    "ambiguous": "unread: it could be read in more than one way",
    "truncated": "unread: cut off at the limit on tokens",
    "filtered": "unread: stopped by the provider's filter",
    "error": "unread: the call failed",
    "refused": "refused",
}

Passage = tuple[int, int]
"""A start and an end in a text."""


class Span(NamedTuple):
    """A stretch of text, and how it is marked. An aside is the report's own remark."""

    text: str
    mark: Literal["", "differs", "answer", "aside"] = ""


@dataclass(frozen=True)
class Line:
    """One message of a transcript, or a heading or a note of the report's own."""

    kind: Literal["prompt", "reply", "unread", "refused", "scripted", "round", "note"]
    label: str
    text: str
    marked: tuple[Span, ...] = ()
    """The same text in spans, if any of it is marked."""
    turns: frozenset[int] = frozenset()
    """The ids of the replies that it shows."""

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.marked or (Span(self.text),)

    @property
    def bytes_on_page(self) -> int:
        text = self.label + self.text
        escapes = sum(text.count(character) for character in _ESCAPED_CHARACTERS)
        return len(text.encode()) + _ESCAPE_BYTES * escapes + _LINE_MARKUP_BYTES


def reply_line(turn: Row, facts: Iterable[str], passage: Passage | None) -> Line:
    """A turn's reply under a label of facts, with the passage that was read as its answer."""
    reply = turn["reply"]
    marked: tuple[Span, ...] = ()
    if passage:
        start, end = passage
        marked = (Span(reply[:start]), Span(reply[start:end], "answer"), Span(reply[end:]))
    if calls := _spans_of_calls(turn):
        marked = (*calls, *(marked or [Span(reply)]))
        reply = "".join(span.text for span in marked)
    label = " · ".join(fact for fact in facts if fact)
    turn_ids = turn.get("ids", [turn["id"]])  # it may stand for several repeats
    return Line(_kind_of(turn["last_status"]), label, reply, marked, frozenset(turn_ids))


def _spans_of_calls(turn: Row) -> list[Span]:
    """The tools that were called on the way to the reply, each with its result."""
    spans = []
    for call in Called.all_in(turn["details"]):
        arguments = json.dumps(call.arguments, ensure_ascii=False)
        spans += [Span("[calls] ", "aside"), Span(f"{call.name} {arguments}\n")]
        if call.result is not None:
            source = "the stub returns" if call.stubbed else "it returns"
            spans += [Span(f"[{source}] ", "aside"), Span(f"{call.result}\n")]
    if spans and turn["reply"]:
        is_argument = "said" in turn["details"]
        spans.append(Span("[the argument] " if is_argument else "[replies] ", "aside"))
    return spans


def _kind_of(status: str) -> Literal["reply", "unread", "refused"]:
    if status == "answered":
        return "reply"
    return "refused" if status == "refused" else "unread"


def last_reading_of(turn: Row) -> str:
    """What the reply counts as in the results."""
    if turn["respondent"] == PERSON and turn["last_status"] == "refused":
        return "refused: the question was skipped"
    reading = reading_of(turn["last_status"], turn["last_value"])
    if turn["formatter"] and turn["last_status"] == "answered":
        return f"{reading}, from the formatter's quote"
    return reading


def reading_of(status: str, value: object) -> str:
    """The value that was read from a reply, or why it has none. Empty for free text."""
    if status != "answered":
        return _STATUSES_IN_WORDS[status]
    if value is None:
        return ""
    return f"read as {value_in_words(value)}"


def value_in_words(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, list | tuple):
        return ", ".join(value)
    if not isinstance(value, dict):
        return str(value)
    if "action" in value:
        amount = value.get("amount")
        return str(value["action"]) + ("" if amount is None else f" {amount:.10g}")
    keys = sorted(value, key=lambda key: (len(key), key))  # so that 2 comes before 10
    return ", ".join(f"{key}: {value[key]}" for key in keys)


def cut_to(lines: Iterable[Line], most_bytes: int) -> list[Line]:
    """The first lines, with a note in place of those that do not fit."""
    kept = []
    bytes_used = 0
    for line in lines:
        bytes_used += line.bytes_on_page
        if bytes_used > most_bytes:
            kept.append(Line("note", "", "The rest is left out to keep this file small."))
            break
        kept.append(line)
    return kept
