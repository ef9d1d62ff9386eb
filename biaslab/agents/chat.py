"""A question as chat messages."""

import re
from collections.abc import Mapping
from functools import lru_cache

from biaslab.core.answers import Answer, AnswerType, Choice, Number, Options, Sorting
from biaslab.core.attention import LISTED
from biaslab.core.questions import Message, Question
from biaslab.core.templates import render
from biaslab.errors import InputError

Prompts = Mapping[str, str]
Span = tuple[int, int, int]
"""The index of a message, and the start and end of a passage in it."""


def prompt(prompts: Prompts, name: str, /, **fields: object) -> str:
    """Fill one of a study's prompts."""
    if name not in prompts:
        raise InputError(f"The protocol needs the prompt '{name}'. Add it under `prompts`.")
    return render(prompts[name], fields, what=f"the prompt '{name}'")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def messages(question: Question, prompts: Prompts, system: str = "") -> tuple[Message, ...]:
    """The conversation so far, ending with the question."""
    chat = [Message(role="system", content=system)] if system else []
    shown = ""
    for asked, answer in (*question.history, (question, None)):
        context = "" if asked.context == shown else asked.context
        shown = asked.context or shown
        listed, instruction = options(asked.answer, prompts), _instruction(asked.answer, prompts)
        content = paragraphs(context, asked.text, listed, instruction)
        chat.append(Message(role="user", content=content))
        if answer is not None:
            chat.append(_said(answer))
    return tuple(chat)


def as_seen(question: Question) -> tuple[Message]:
    """What a person was shown: no earlier answer, and no instruction that is meant for models."""
    listed = question.answer.options.values() if isinstance(question.answer, Options) else ()
    content = paragraphs(question.stimulus, question.text, "\n".join(listed))
    return (Message(role="user", content=content),)


def again(question: Question, failed: Answer, prompts: Prompts) -> tuple[Message, Message]:
    """What follows an unreadable reply. The same prompt at temperature 0 would only repeat it."""
    name = "again-shorter" if failed.status == "truncated" else "again"
    reminder = prompt(prompts, name, instruction=_instruction(question.answer, prompts))
    return _said(failed), Message(role="user", content=reminder)


def spans(question: Question, chat: tuple[Message, ...]) -> dict[str, Span]:
    """Where each named passage first stands in a user message."""
    found: dict[str, Span] = {}
    for index, message in enumerate(chat):
        for name, passage in question.spans.items():
            start = message.content.find(passage) if passage and message.role == "user" else -1
            if start >= 0:
                found.setdefault(name, (index, start, start + len(passage)))
    return found | _listed(question.answer, chat)


def _listed(answer: AnswerType, chat: tuple[Message, ...]) -> dict[str, Span]:
    """Each label where it stands before its option's text, or in it, as in "Candidate A"."""
    found: dict[str, Span] = {}
    if not isinstance(answer, Choice):
        return found
    for label, key in answer.keys.items():
        text, own = answer.options[key], re.escape(label)
        inside = re.match(rf"\w+ ({own})\b", text)
        for index, message in enumerate(chat):
            if (
                message.role == "user"
                and (start := _label_at(message.content, label, text, inside)) >= 0
            ):
                found[LISTED + label] = (index, start, start + len(label))
    return found


def _label_at(content: str, label: str, text: str, inside: re.Match[str] | None) -> int:
    """In its last such place, since the question's own words come first."""
    start = len(content)
    while (start := content.rfind(text, 0, start + len(text) - 1)) > 0:
        gap = content[max(0, start - len(label) - 4) : start]
        if before := re.search(rf"(?<!\w){re.escape(label)}[).:\]] ?-? ?$", gap):
            return start - len(gap) + before.start()
    return content.find(text) + inside.start(1) if inside and text in content else -1


def _said(answer: Answer) -> Message:
    return Message(role="assistant", content=answer.text or "...")  # servers refuse an empty one


def options(answer: AnswerType, prompts: Prompts) -> str:
    if isinstance(answer, Sorting):
        return "\n".join(f"{number}. {thing}" for number, thing in enumerate(answer.things, 1))
    if not isinstance(answer, Options):
        return ""
    return "\n".join(
        prompt(prompts, "option", label=label, text=answer.options[key])
        for label, key in answer.keys.items()
    ).strip()


def _instruction(answer: AnswerType, prompts: Prompts) -> str:
    name = f"answer-{answer.type}"
    labels = tuple(answer.keys) if isinstance(answer, Options) else getattr(answer, "labels", ())
    ends = (answer.min, answer.max) if isinstance(answer, Number) else (None, None)
    return _filled_instruction(name, prompts[name], labels, *ends)


@lru_cache(maxsize=256, typed=True)
def _filled_instruction(
    name: str, template: str, labels: tuple[str, ...], low: float | None, high: float | None
) -> str:
    return prompt({name: template}, name, labels=labels, min=low, max=high)
