"""One ask under a mitigation, which may take further turns."""

from collections.abc import Awaitable, Callable, Sequence

from biaslab.agents import chat
from biaslab.core.answers import Answer, Text
from biaslab.core.mitigations import Mitigation
from biaslab.core.questions import Question

Put = Callable[[Sequence[Question], str], Awaitable[list[Answer]]]
"""Asks questions, under a name for that part of the step."""
THINKING, _FIRST = PREPARATORY = ("/think", "/first")


async def mitigated(
    put: Put, questions: Sequence[Question], how: Mitigation, prompts: chat.Prompts, *, person: bool
) -> list[Answer]:
    """The final answers. The protocol sees nothing of the turns that led to them."""
    if how.turn == "before":
        return await put([_with(q, text=chat.paragraphs(how.text, q.text)) for q in questions], "")
    if how.turn == "think":
        thinking = [_open(q, _whole(q, prompts), how.text) for q in questions]
    else:
        firsts = await put(questions, _FIRST)
        thinking = [
            # A person's page shows no earlier one, so it repeats the question.
            _with(_open(q, _whole(q, prompts) * person, how.text), history=(*q.history, (q, first)))
            for q, first in zip(questions, firsts, strict=True)
        ]
    thoughts = await put(thinking, THINKING)
    final = chat.prompt(prompts, "final-answer")
    closing = [
        _with(q, text=chat.paragraphs(final, q.text * person), history=(*t.history, (t, thought)))
        for q, t, thought in zip(questions, thinking, thoughts, strict=True)
    ]
    return [
        # Where the reasoning is measured, the thinking is part of it.
        answer.model_copy(update={"text": chat.paragraphs(thought.text * q.reasoned, answer.text)})
        for q, thought, answer in zip(questions, thoughts, await put(closing, ""), strict=True)
    ]


def _with(question: Question, **changes: object) -> Question:
    return question.model_copy(update=changes)


def _whole(question: Question, prompts: chat.Prompts) -> str:
    return chat.paragraphs(question.text, chat.options(question.answer, prompts))


def _open(question: Question, *parts: str) -> Question:
    text = chat.paragraphs(*parts)
    return _with(question, text=text, answer=Text(), probabilities=False, reasoned=False)
