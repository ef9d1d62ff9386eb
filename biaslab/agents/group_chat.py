"""A member's view of the talk as a conversation, and an answer as its neighbours hear it."""

from collections.abc import Sequence

from biaslab.agents.chat import Prompts, prompt
from biaslab.core.answers import Answer, AnswerType, Options, Text
from biaslab.core.base import paragraphs
from biaslab.core.live_groups import NoAnswer
from biaslab.core.questions import Question
from biaslab.core.talk import Said, View
from biaslab.core.templates import render
from biaslab.errors import unknown

_FIELDS_OF_A_PROMPT: dict[str, dict[str, object]] = {
    "group-member": {"number": 1},
    "group-you": {"speaker": "A"},
    "group-said": {"speaker": "A", "text": "a"},
    "group-cut-off": {"speaker": "A", "text": "a"},
    "group-cut-short": {"line": "a"},
    "group-answered": {"speaker": "A", "answer": "1"},
    "group-acted": {"speaker": "A", "action": "a", "amount": 1, "message": "a"},
    "group-unread": {"speaker": "A"},
    "group-silent": {"speaker": "A"},
    "group-forgotten": {},
}
"""With a sample value of each field."""


def check_wording(prompts: Prompts, study: str) -> None:
    """Some of these are filled only on a rare reply, so each is tried before the run."""
    for name, template in prompts.items():
        if name in _FIELDS_OF_A_PROMPT:
            render(template, _FIELDS_OF_A_PROMPT[name], what=f"prompts.{name} of {study}")
        elif name.startswith("group-"):
            raise unknown("prompt of a group", name, _FIELDS_OF_A_PROMPT)


def in_conversation(
    question: Question, view: View, prompts: Prompts, *, brief: str, since: int
) -> Question:
    """The question after the member's earlier ones. Each opens with what was heard before it.

    What was said before the moment `since` is left out, and the member is told so.
    """
    remembered = said_since(view.known, since)
    if len(remembered) < len(view.known):
        brief = paragraphs(brief, prompt(prompts, "group-forgotten"))

    history = []
    lines: list[str] = []
    for said in remembered:
        if said.role != view.role:
            lines.append(said.line)
        elif said.question is not None:
            history.append((_after_hearing(said.question, lines, brief), said.answer))
            lines = []
    return _after_hearing(question, lines, brief).model_copy(update={"history": tuple(history)})


def said_since(known: Sequence[Said], since: int) -> Sequence[Said]:
    """Searched from the end, so that a short memory takes no longer in a long talk."""
    start = len(known)
    while start > 0 and known[start - 1].moment >= since:
        start -= 1
    return known[start:]


def _after_hearing(question: Question, lines: Sequence[str], brief: str) -> Question:
    text = paragraphs("\n".join(lines), question.text)
    context = paragraphs(brief, question.context)
    return question.model_copy(update={"text": text, "context": context})


def line_of(said: Said, speaker: str, prompts: Prompts) -> str:
    """How the neighbours hear a turn. Of a closed answer they get the value, and not the reply."""
    if isinstance(said.answer, NoAnswer):
        return prompt(prompts, "group-silent", speaker=speaker)
    answer_type = said.question.answer if said.question else None
    is_free_text = isinstance(answer_type, Text)
    if is_free_text and said.status == "truncated" and said.text:
        return prompt(prompts, "group-cut-off", speaker=speaker, text=said.text)
    if answer_type is None or not said.answered:
        return prompt(prompts, "group-unread", speaker=speaker)
    if is_free_text:
        return prompt(prompts, "group-said", speaker=speaker, text=said.text)
    if isinstance(said.answer.value, dict):
        action = {"action": said.value, "amount": said.amount, "message": said.message}
        return prompt(prompts, "group-acted", speaker=speaker, **action)
    words = in_words(said.answer, answer_type, prompts)
    return prompt(prompts, "group-answered", speaker=speaker, answer=words)


def in_words(answer: Answer, answer_type: AnswerType, prompts: Prompts) -> str:
    """A value as it was on offer: an option under its label, and never by its key."""
    value = answer.value
    if isinstance(value, float):
        return f"{value:.15g}"
    if not isinstance(answer_type, Options):
        return answer.text if value is None else str(value)

    keys = list(value) if isinstance(value, tuple) else [str(value)]
    if answer_type.type == "ranking":
        keys = str(value).split(">")
    options = [
        prompt(prompts, "option", label=answer_type.label(key), text=answer_type.options[key])
        for key in keys
    ]
    return "; ".join(options)
