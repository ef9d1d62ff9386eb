"""Choices whose form the prompt has fixed: a mark such as [[A]], or a named field of JSON.

Such a reply is written for a program. So only that form is read, and the prose around it is not.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from biaslab.agents.reading.json_fields import value_at
from biaslab.agents.reading.markup import without_workings
from biaslab.agents.reading.readings import AMBIGUOUS, Reading, agreed, answered
from biaslab.core.answers import Choice

_OBJECT_OPENING = re.compile(r'\{\s*"')
_BRACE = re.compile("[{}]")
_LONGEST = 20_000
"""Only so much of the end of a reply is searched for JSON, which bounds the time."""
_END_OF_A_CLAUSE = r"""(?=["'`*]*(?: *(?:$|[\n.!:;])|,? (?:than|because|since|as|overall)\b))"""
_BEFORE_A_VERDICT = re.compile(
    r"\W*|.*\b(?:verdict|answer|decision|therefore|thus|so|hence|overall|conclusion)(?: is)?\W*",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?:\bnot|n't|\bnever)(?: (?:choose|pick|say|select))? \W?$", re.IGNORECASE)
_REACH_OF_A_DENIAL = 20
_QUOTED_WITHIN_A_SENTENCE = re.compile(r"""["'`],? +[a-z]""")


def read_marks(text: str, choice: Choice, *, cut_off: bool) -> Reading:
    """The one mark that the reply gives. Of several, a last one that is a verdict counts."""
    text = without_workings(text).replace("**", "")
    marks = _marks_in(text, choice)
    reading = agreed(_labelled(mark[0], choice) for mark in marks)
    if reading != AMBIGUOUS or cut_off:
        return reading
    last = marks[-1]
    line_before = text[: last.start()].rpartition("\n")[2]
    is_alone_in_its_line = all(mark.end() <= last.start() - len(line_before) for mark in marks[:-1])
    ends_the_reply = not text[last.end() :].strip(".*`\"' \n")
    if is_alone_in_its_line and ends_the_reply and _BEFORE_A_VERDICT.fullmatch(line_before):
        return _labelled(last[0], choice)
    return AMBIGUOUS


def _marks_in(text: str, choice: Choice) -> list[re.Match[str]]:
    """Without those that are denied, or quoted in the middle of a sentence."""
    longest_first = sorted(choice.keys, key=len, reverse=True)  # one label may hold another
    marks = []
    for mark in re.finditer("|".join(map(_pattern_of, longest_first)), text):
        is_denied = _DENIAL.search(text, max(0, mark.start() - _REACH_OF_A_DENIAL), mark.start())
        if not (is_denied or _QUOTED_WITHIN_A_SENTENCE.match(text, mark.end())):
            marks.append(mark)
    return marks


def _pattern_of(label: str) -> str:
    """Words count in any letter case, and only where they end a clause.

    So "A is better" is not found in "A is better written", nor `tie` in "properties".
    """
    pattern = re.escape(label)
    if label[0].isalnum():
        pattern = rf"\b(?i:{pattern})"
    if label[-1].isalnum():
        pattern += _END_OF_A_CLAUSE
    return pattern


def read_field(text: str, choice: Choice) -> Reading:
    """The label in the field, on which the reply's JSON objects must agree, or a bare label."""
    readings = [_labelled(text.strip(), choice)]
    for json_object in _objects_in(without_workings(text)[-_LONGEST:]):
        value = value_at(json_object, choice.field)
        if isinstance(value, str):
            readings.append(_labelled(value.strip(), choice))
        elif value is not None:
            readings.append(_labelled(json.dumps(value), choice))  # as in 1 or true
    return agreed(readings)


def _labelled(text: str, choice: Choice) -> Reading:
    """The option whose label is all of the text, in any letter case."""
    if text in choice.keys:
        return answered(choice.keys[text])
    keys = [key for label, key in choice.keys.items() if label.lower() == text.lower()]
    return agreed(map(answered, keys))


def _objects_in(text: str) -> Iterator[Any]:
    """Each whole JSON object that is not inside another."""
    decoder = json.JSONDecoder(strict=False)
    position = 0
    while opening := _OBJECT_OPENING.search(text, position):
        try:
            json_object, position = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            position = _end_of_braces(text, opening.start())
        else:
            yield json_object


def _end_of_braces(text: str, start: int) -> int:
    """Where a broken object ends. One that is inside it must not pass for the reply's own."""
    depth = 0
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return len(text)
