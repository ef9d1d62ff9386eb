"""Sorting the arms' turns by step, and within a step by the prompt that they answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from biaslab.analysis.grouping import Row
from biaslab.core.messages import Message

Messages = tuple[tuple[str, str], ...]
"""The role and the content of each."""


class Prompt(NamedTuple):
    """What a turn adds to its trial."""

    continues: str
    """The step with which the messages before these ended. Empty if there are none."""
    messages: Messages


class Lane(NamedTuple):
    """The turns in which one arm got one prompt."""

    name: str
    prompt: Prompt
    turns: list[Row]


def lanes_by_step(turns_by_arm: Mapping[str, Sequence[Row]]) -> dict[str, list[Lane]]:
    """By the name of the step, in the order in which the steps were taken."""
    order = merged_order([_step_of(turn) for turn in turns] for turns in turns_by_arm.values())
    places = {step: place for place, step in enumerate(order)}
    lanes: dict[str, list[Lane]] = {step: [] for step in order}
    for arm, turns in turns_by_arm.items():
        by_step: dict[str, dict[Prompt, list[Row]]] = {}
        for turn, prompt in _with_prompts(turns):
            step = _step_of(turn)
            if prompt.continues and places[prompt.continues] > places[step]:
                step += f", after {prompt.continues}"  # this arm took it later than the others did
            by_step.setdefault(step, {}).setdefault(prompt, []).append(turn)
        for step, by_prompt in by_step.items():
            for number, (prompt, own_turns) in enumerate(by_prompt.items(), 1):
                name = arm if len(by_prompt) == 1 else f"{arm} (prompt {number})"
                lanes.setdefault(step, []).append(Lane(name, prompt, own_turns))
    return {step: own_lanes for step, own_lanes in lanes.items() if own_lanes}


def _step_of(turn: Row) -> str:
    if turn["attempt"] > 1:
        return f"{turn['step']}, attempt {turn['attempt']}"
    return str(turn["step"])


def merged_order(steps_of_each_arm: Iterable[Sequence[str]]) -> list[str]:
    """A step that only a later arm has goes before the next step of that arm."""
    order: list[str] = []
    for steps in steps_of_each_arm:
        place = len(order)
        for step in reversed(dict.fromkeys(steps)):
            if step in order:
                place = order.index(step)
            else:
                order.insert(place, step)
    return order


def _role_and_words(message: Row) -> tuple[str, str]:
    if "tool_calls" in message:
        return message["role"], Message.from_openai(message).in_words
    return message["role"], message["content"]


def _with_prompts(turns: Sequence[Row]) -> Iterator[tuple[Row, Prompt]]:
    """Each turn, with the messages that follow the last reply of its conversation."""
    step_by_conversation: dict[tuple[int, Messages], str] = {}
    for turn in turns:
        messages = tuple(_role_and_words(message) for message in turn["messages"])
        prompt = Prompt("", messages)
        for length in range(len(messages) - 1, 0, -1):
            if step := step_by_conversation.get((turn["trial"], messages[:length])):
                prompt = Prompt(step, messages[length:])
                break
        reply = ("assistant", turn["reply"] or "...")  # as an empty reply is sent back
        step_by_conversation[turn["trial"], (*messages, reply)] = _step_of(turn)
        yield turn, prompt
