"""A question as chat messages."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from biaslab.core.answers import Action, Answer, AnswerType, Move, Number, Options, Sorting
from biaslab.core.base import paragraphs
from biaslab.core.conversations import with_text_added
from biaslab.core.questions import Message, Question
from biaslab.core.study_keys import group_prompts
from biaslab.core.templates import render
from biaslab.errors import InputError

Prompts = Mapping[str, str]
"""A study's templates, by name."""

_EMPTY_REPLY = "..."
"""Stands for a reply with no text, since servers refuse an empty message."""


def prompt(prompts: Prompts, name: str, /, **fields: object) -> str:
    """Fill one of a study's prompts."""
    if name not in prompts:
        raise InputError(f"The protocol needs the prompt '{name}'. Add it under `prompts`.")
    return render(prompts[name], fields, what=f"the prompt '{name}'")


def messages(question: Question, prompts: Prompts, system: str = "") -> tuple[Message, ...]:
    """The conversation so far, ending with the question."""
    conversation = _with_system(question.conversation, system)
    joins_the_log = bool(question.conversation) and conversation[-1].role != "assistant"
    last_context = ""
    for asked, answer in (*question.history, (question, None)):
        # A context is shown once, for as long as it stays the same.
        new_context = "" if asked.context == last_context else asked.context
        if asked.context:
            last_context = asked.context
        content = paragraphs(new_context, asked.text, *_how_to_answer(asked, prompts))
        if joins_the_log:
            conversation = with_text_added(conversation, _last_of_user(conversation), content)
            joins_the_log = False
        else:
            conversation.append(Message(role="user", content=content))
        if answer is not None:
            conversation.append(_reply_message(answer))
    return tuple(conversation)


def _with_system(logged: Sequence[Message], system: str) -> list[Message]:
    """A log's own system prompt stays first, and the study's follows it in the same message."""
    if not system:
        return list(logged)
    if logged and logged[0].role == "system":
        return with_text_added(logged, 0, system)
    return [Message(role="system", content=system), *logged]


def _last_of_user(conversation: Sequence[Message]) -> int:
    return max(index for index, message in enumerate(conversation) if message.role == "user")


def _how_to_answer(question: Question, prompts: Prompts) -> tuple[str, str]:
    """The options and the instruction. An agent that decides by a tool is told neither."""
    if question.decision:
        return "", ""
    return listed_options(question.answer, prompts), _instruction(question.answer, prompts)


def as_seen(question: Question) -> tuple[Message]:
    """What a person was shown: no earlier answer, and no instruction that is meant for models."""
    options = ""
    if isinstance(question.answer, Options):
        options = "\n".join(question.answer.options.values())
    content = paragraphs(question.stimulus, question.text, options)
    return (Message(role="user", content=content),)


def reminder_after(
    question: Question, unreadable: Answer, prompts: Prompts
) -> tuple[Message, Message]:
    """An unreadable reply, and a reminder of how to answer.

    Asking again without them would, at temperature 0, only repeat the reply.
    """
    name = "again-shorter" if unreadable.status == "truncated" else "again"
    _, instruction = _how_to_answer(question, prompts)
    reminder = prompt(prompts, name, instruction=instruction)
    return _reply_message(unreadable), Message(role="user", content=reminder)


def listed_options(answer_type: AnswerType, prompts: Prompts) -> str:
    """The options under their labels, or the numbered things to sort, one to a line."""
    if isinstance(answer_type, Sorting):
        lines = [f"{number}. {thing}" for number, thing in enumerate(answer_type.things, 1)]
        return "\n".join(lines)
    if isinstance(answer_type, Options):
        lines = [
            prompt(prompts, "option", label=label, text=answer_type.options[key])
            for label, key in answer_type.keys.items()
        ]
        return "\n".join(lines).strip()
    return ""


def _reply_message(answer: Answer) -> Message:
    return Message(role="assistant", content=answer.text or _EMPTY_REPLY)


def _instruction(answer_type: AnswerType, prompts: Prompts) -> str:
    """The sentence that tells a model in which form to answer."""
    name = f"answer-{answer_type.type}"
    if isinstance(answer_type, Action):
        actions = [_described(name, move) for name, move in answer_type.actions.items()]
        return prompt(group_prompts() | dict(prompts), name, actions=actions)
    template = prompts[name]
    if isinstance(answer_type, Options):
        return _filled_instruction(name, template, labels=tuple(answer_type.keys))
    if isinstance(answer_type, Sorting):
        return _filled_instruction(name, template, labels=answer_type.labels)
    if isinstance(answer_type, Number):
        return _filled_instruction(name, template, low=answer_type.min, high=answer_type.max)
    return _filled_instruction(name, template)


def _described(name: str, move: Move) -> dict[str, object]:
    amount = ""
    if move.min is not None and move.min == move.max:
        amount = f"{move.min:.15g}"
    elif move.min is not None and move.max is not None:
        amount = f"<a number from {move.min:.15g} to {move.max:.15g}>"
    elif move.min is not None:
        amount = f"<a number, at least {move.min:.15g}>"
    elif move.max is not None:
        amount = f"<a number, at most {move.max:.15g}>"
    elif move.amount:
        amount = "<a number>"
    return {"name": name, "amount": amount, "message": move.message, "means": move.means}


@lru_cache(maxsize=256, typed=True)  # typed, since 1 and 1.0 are equal but may print differently
def _filled_instruction(
    name: str,
    template: str,
    *,
    labels: tuple[str, ...] = (),
    low: float | None = None,
    high: float | None = None,
) -> str:
    return prompt({name: template}, name, labels=labels, min=low, max=high)
