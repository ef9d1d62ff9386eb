"""One ask under a mitigation, which may take further turns."""

from collections.abc import Awaitable, Callable, Sequence

from biaslab.agents import chat
from biaslab.core.answers import Answer, Text
from biaslab.core.base import paragraphs
from biaslab.core.mitigations import Mitigation
from biaslab.core.questions import History, Question

Put = Callable[[Sequence[Question], str], Awaitable[list[Answer]]]
"""Asks questions. Its second argument is one of the suffixes below, for the name of the step."""

WHOLE_STEP = ""
"""No suffix: the turn whose answer counts has the step's own name."""
THINKING = "/think"
_FIRST_ANSWER = "/first"


def is_thinking(step: str) -> bool:
    return f"{THINKING}/" in f"{step}/"


def is_preparatory(step: str) -> bool:
    """Whether a turn only leads up to the answer. That of a role such as `first-mover` does not."""
    return is_thinking(step) or f"{_FIRST_ANSWER}/" in f"{step}/"


async def mitigated(
    put: Put,
    questions: Sequence[Question],
    mitigation: Mitigation,
    prompts: chat.Prompts,
    *,
    person: bool,
) -> list[Answer]:
    """The final answers. The protocol sees nothing of the turns that led to them.

    The mitigation's `turn` says how its text is used:

    - before: it stands before the question, in a single turn.
    - think: it follows the question and asks for thoughts. The answer comes in a second turn.
    - after: it asks for thoughts on a first answer. The final answer comes in a third turn.
    """
    if mitigation.turn == "before":
        prefaced = [_prefaced(question, mitigation.text) for question in questions]
        return await put(prefaced, WHOLE_STEP)

    if mitigation.turn == "think":
        invitations = [_think_first(question, mitigation, prompts) for question in questions]
    else:
        first_answers = await put(questions, _FIRST_ANSWER)
        invitations = [
            _think_again(question, first_answer, mitigation, prompts, person=person)
            for question, first_answer in zip(questions, first_answers, strict=True)
        ]
    thoughts = await put(invitations, THINKING)

    request = chat.prompt(prompts, "final-answer")
    final_questions = [
        _final_question(question, request, _history_after(invitation, thought), person=person)
        for question, invitation, thought in zip(questions, invitations, thoughts, strict=True)
    ]
    answers = await put(final_questions, WHOLE_STEP)
    return [
        _with_reasoning(question, thought, answer)
        for question, thought, answer in zip(questions, thoughts, answers, strict=True)
    ]


def _prefaced(question: Question, preface: str) -> Question:
    return question.model_copy(update={"text": paragraphs(preface, question.text)})


def _think_first(question: Question, mitigation: Mitigation, prompts: chat.Prompts) -> Question:
    text = paragraphs(_text_and_options(question, prompts), mitigation.text)
    return _open_question(question, text, question.history)


def _think_again(
    question: Question,
    first_answer: Answer,
    mitigation: Mitigation,
    prompts: chat.Prompts,
    *,
    person: bool,
) -> Question:
    text = mitigation.text
    if person:  # a person's page shows no earlier one, so it repeats the question
        text = paragraphs(_text_and_options(question, prompts), text)
    return _open_question(question, text, _history_after(question, first_answer))


def _final_question(
    question: Question, request: str, history: History, *, person: bool
) -> Question:
    """The request for a final answer. A person's page repeats the question below it."""
    text = paragraphs(request, question.text) if person else request
    return question.model_copy(update={"text": text, "history": history})


def _with_reasoning(question: Question, thought: Answer, answer: Answer) -> Answer:
    """Where the reasoning is measured, the thinking is part of it."""
    if not question.reasoned:
        return answer
    return answer.model_copy(update={"text": paragraphs(thought.text, answer.text)})


def _history_after(question: Question, answer: Answer) -> History:
    return (*question.history, (question, answer))


def _text_and_options(question: Question, prompts: chat.Prompts) -> str:
    return paragraphs(question.text, chat.listed_options(question.answer, prompts))


def _open_question(question: Question, text: str, history: History) -> Question:
    """A question on the same stimulus that takes free text, which is not itself measured."""
    return question.model_copy(
        update={
            "text": text,
            "history": history,
            "answer": Text(),
            "probabilities": False,
            "reasoned": False,
        }
    )
