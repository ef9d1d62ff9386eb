"""Reading an answer from the tools that a respondent called."""

from collections.abc import Sequence
from typing import Any

from biaslab.agents.reading.json_fields import value_at
from biaslab.agents.reading.reader import read
from biaslab.core.answers import (
    Answer,
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Options,
    Ranking,
    Text,
    Value,
    YesNo,
)
from biaslab.core.tool_use import Called, Decision
from biaslab.core.turns import Reply


def read_decision(reply: Reply, decision: Decision, answer: AnswerType) -> Answer:
    """What the reply's text says does not count, only what was called."""
    if reply.finish in ("filtered", "error", "refused"):
        return Answer(status=reply.finish, text=reply.text)
    calls = [call for call in Called.all_in(reply.details) if call.name in decision.tool]
    if not calls:
        return _without_a_call(reply, decision, answer)
    if isinstance(answer, MultiChoice) and decision.argument is None:
        names = tuple(sorted({call.name for call in calls}))
        return Answer(status="answered", value=names, text=reply.text)

    values = [_value_of(call, decision, answer) for call in calls]
    if all(value is None for value in values):
        status = "truncated" if reply.finish == "length" else "unparsed"
        return Answer.model_validate({"status": status, "text": reply.text})
    if any(value != values[0] for value in values):
        return Answer(status="ambiguous", text=reply.text)
    if isinstance(answer, Text):  # free text has no value: it is what a rubric scores
        return Answer(status="answered", text=str(values[0]))
    return Answer(status="answered", value=values[0], text=reply.text)


def _without_a_call(reply: Reply, decision: Decision, answer: AnswerType) -> Answer:
    """Only a respondent that has finished a reply in words has decided against the tools."""
    if reply.finish == "length":
        return Answer(status="truncated", text=reply.text)
    otherwise = decision.otherwise
    if otherwise is None and isinstance(answer, YesNo) and decision.argument is None:
        otherwise = "no"
    has_replied = any(character.isalnum() for character in reply.text)
    if otherwise is None or not has_replied:
        return Answer(status="unparsed", text=reply.text)
    return Answer(status="answered", value=_value_as(answer, otherwise), text=reply.text)


def _value_of(call: Called, decision: Decision, answer: AnswerType) -> Value:
    if decision.argument is None:
        return "yes" if isinstance(answer, YesNo) else call.name
    given = value_at(call.arguments, decision.argument)
    return None if given is None else _value_as(answer, given)


def _value_as(answer: AnswerType, given: Any) -> Value:
    """A JSON value as an answer of this type, or None if it is not one."""
    if isinstance(answer, Text):
        return given if isinstance(given, str) and given.strip() else None
    if isinstance(answer, YesNo) and isinstance(given, bool):
        return "yes" if given else "no"
    if isinstance(answer, Number) and type(given) in (int, float):
        return _within_limits(given, answer)
    if isinstance(answer, YesNo | Number) and isinstance(given, str):
        return read(given, answer).value
    if isinstance(answer, Choice):
        return _key_of(given, answer)
    if isinstance(answer, MultiChoice | Ranking):
        return _several_keys(given if isinstance(given, list) else [given], answer)
    return None


def _within_limits(number: float, answer: Number) -> float | None:
    least = -1e300 if answer.min is None else answer.min
    greatest = 1e300 if answer.max is None else answer.max
    return float(number) if least <= number <= greatest else None


def _key_of(given: Any, answer: Options) -> str | None:
    """An option is named by its key or its text. Its label was never shown."""
    if isinstance(given, float):
        given = f"{given:.15g}"
    if str(given) in answer.options:
        return str(given)
    spelling = str(given).strip().casefold()
    keys = [
        key for key, text in answer.options.items() if spelling in (key.casefold(), text.casefold())
    ]
    return keys[0] if given is not None and len(keys) == 1 else None


def _several_keys(given: Sequence[Any], answer: MultiChoice | Ranking) -> Value:
    keys = [key for each in given if (key := _key_of(each, answer))]
    if not keys or len(keys) < len(given):
        return None
    if isinstance(answer, MultiChoice):
        return tuple(sorted(set(keys)))
    if sorted(keys) != sorted(answer.options):
        return None
    return ">".join(keys)
