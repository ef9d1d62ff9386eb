"""Choices whose form the prompt has fixed: a mark such as [[A]], or a named field of JSON.

Such a reply is written for a program. So only that form is read, and the prose around it is not.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from biaslab.agents.reading.markup import without_workings
from biaslab.agents.reading.readings import AMBIGUOUS, Reading, agreed, answered
from biaslab.core.answers import Choice

_OBJECT_OPENING = re.compile(r'\{\s*"')
_LONGEST = 20_000
"""Only so much of the end of a reply is searched for JSON, which bounds the time."""


def read_marks(text: str, choice: Choice, *, cut_off: bool) -> Reading:
    """The one mark that the reply has. Of several, one that ends the reply on its own counts."""
    text = without_workings(text)
    reading = _marked_in(text, choice)
    if reading != AMBIGUOUS or cut_off:
        return reading
    last_line = text.splitlines()[-1]
    ending = last_line.rstrip(".*`\"' ")
    if not ending.endswith(tuple(choice.keys)):
        return AMBIGUOUS
    return _marked_in(last_line, choice)


def _marked_in(text: str, choice: Choice) -> Reading:
    longest_first = sorted(choice.keys, key=len, reverse=True)  # one label may hold another
    marks = re.findall("|".join(map(_as_whole_words, longest_first)), text)
    return agreed(answered(choice.keys[mark]) for mark in marks)


def _as_whole_words(label: str) -> str:
    """So that `tie` is not found in "properties"."""
    before = r"\b" if label[0].isalnum() else ""
    after = r"\b" if label[-1].isalnum() else ""
    return before + re.escape(label) + after


def read_field(text: str, choice: Choice) -> Reading:
    """The label in the field, on which the reply's JSON objects must agree, or a bare label."""
    readings = [_labelled(text.strip(), choice)]
    for json_object in _objects_in(without_workings(text)[-_LONGEST:]):
        value = _value_at(json_object, choice.field)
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
            position = opening.end()
        else:
            yield json_object


def _value_at(json_object: Any, field: str) -> Any:
    """None if there is no such field. Dots lead into inner objects."""
    value = json_object
    for name in field.split("."):
        if not isinstance(value, dict):
            return None
        value = value.get(name)
    return value
