"""`random`: answers by chance, for a dry run and as a null baseline."""

import json
import random
from typing import Any

from biaslab.core.answers import (
    Action,
    AnswerType,
    Choice,
    Move,
    MultiChoice,
    Number,
    Options,
    Pieces,
    Ranking,
    Scale,
    Sorting,
    YesNo,
)
from biaslab.core.tool_use import Called, Decision, details_of
from biaslab.core.turns import Reply, Request
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

NAME = "random"
_OPEN_RANGE = 100
"""The width of the range from which a number is drawn, if the study leaves an end open."""


class Chance(Respondent):
    """It sees the kind of answer that is wanted, and nothing of the question."""

    name = NAME
    kind = "random"
    remote = False
    takes_tools = True
    most_at_once = MOST_AT_ONCE

    async def reply(self, request: Request) -> Reply:
        rng = random.Random(request.seed)
        question = request.question
        calls = [
            Called(name=name, arguments={}, result=tool.result(), stubbed=True)
            for name, tool in question.tools.items()
            if not (question.decision and name in question.decision.tool)
        ]
        if question.decision is None:
            text = _draw(question.answer, rng)
        else:
            text = _placeholder(rng)
            calls += _draw_calls(question.decision, question.answer, rng)
        sent = {}
        if question.tools:  # a preview shows them from here
            sent = question.model_dump(mode="json", include={"tools"})
        return Reply(text, sent=sent, details=details_of(calls))


def _draw_calls(decision: Decision, answer: AnswerType, rng: random.Random) -> list[Called]:
    """The calls that stand for a valid answer. No tool runs."""
    if decision.argument is None:
        return [Called(name=name, arguments={}) for name in _draw_tools(decision, answer, rng)]
    arguments: Any = _draw(answer, rng)
    if isinstance(answer, Options):  # by their keys, since a tool knows no labels
        keys = [answer.keys[label] for label in arguments.split(", ")]
        arguments = keys[0] if isinstance(answer, Choice) else keys
    for name in reversed(decision.argument.split(".")):
        arguments = {name: arguments}
    return [Called(name=rng.choice(decision.tool), arguments=arguments)]


def _draw_tools(decision: Decision, answer: AnswerType, rng: random.Random) -> list[str]:
    if isinstance(answer, YesNo):
        return rng.choice([[], [rng.choice(decision.tool)]])
    if isinstance(answer, MultiChoice):
        return rng.sample(decision.tool, rng.randint(1, len(decision.tool)))
    assert isinstance(answer, Choice)  # no other type can do without an argument
    key = rng.choice(list(answer.options))
    return [key] if key in decision.tool else []


def _draw(answer: AnswerType, rng: random.Random) -> str:
    """The text of a valid answer of this type."""
    if isinstance(answer, Choice):
        return rng.choice(list(answer.keys))
    if isinstance(answer, MultiChoice):
        count = rng.randint(1, len(answer.keys))
        return ", ".join(rng.sample(list(answer.keys), count))
    if isinstance(answer, Ranking):
        return ", ".join(rng.sample(list(answer.keys), len(answer.keys)))
    if isinstance(answer, YesNo):
        return rng.choice(("yes", "no"))
    if isinstance(answer, Scale):
        return str(rng.randint(answer.min, answer.max))
    if isinstance(answer, Number):
        low, high = range_of(answer)
        return f"{rng.uniform(low, high):.6f}"
    if isinstance(answer, Sorting):
        numbers = range(1, len(answer.things) + 1)
        return json.dumps({number: rng.choice(answer.labels) for number in numbers})
    if isinstance(answer, Pieces):
        return json.dumps(dict.fromkeys(answer.keys, answer.source))
    if isinstance(answer, Action):
        name = rng.choice(list(answer.actions))
        return json.dumps(action_at(name, answer.actions[name], rng.random(), _placeholder(rng)))
    return _placeholder(rng)  # what is left is free text


def action_at(name: str, move: Move, place: float, message: str) -> dict[str, str | float]:
    """A valid action. `place` runs from 0, for the lowest amount, to 1, for the highest."""
    action: dict[str, str | float] = {"action": name}
    if move.amount:
        low, high = range_of(move)
        action["amount"] = min(max(round(low + place * (high - low), 2), low), high)
    if move.message:
        action["message"] = message
    return action


def _placeholder(rng: random.Random) -> str:
    return f"[placeholder text {rng.randrange(10**6)}]"


def range_of(answer: Number | Move) -> tuple[float, float]:
    """With no minimum the range starts at 1, or lower if the maximum leaves too little room."""
    if answer.min is not None:
        low = answer.min
    elif answer.max is not None:
        low = min(1, answer.max - _OPEN_RANGE)
    else:
        low = 1
    if answer.max is None:
        return low, low + _OPEN_RANGE
    return low, answer.max
