"""How a study is worded for people, where that differs from what models get.

It works on the finished question, so it suits any protocol, and no model's prompt passes through
it. It is not told the condition, so the same rules hold in every arm.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import Field, field_validator

from biaslab.core.answers import Action, AnswerType, Number, Options, Scale
from biaslab.core.base import Frozen, Name, Words, paragraphs
from biaslab.core.messages import as_transcript
from biaslab.core.questions import Question
from biaslab.core.template_values import printed_value
from biaslab.core.templates import render
from biaslab.errors import InputError

Shown = TypeVar("Shown", bound=Options)

_GAP = "..."
"""In a phrase, this stands for any words within one sentence."""
_WITHIN_A_SENTENCE = r"[^\n.!?。]{1,200}?"


class PeopleWording(Frozen):
    """The keys under `questionnaire.wording`. docs/people-wording.md describes each."""

    replace: dict[Name, Words] = {}
    """For each phrase that models get, what people get in its place."""
    min: Words = ""
    """This and `max` are templates for the limits of a number that a person types."""
    max: Words = ""
    per_page: int | None = Field(None, ge=1)
    """The most questions on one page, of those that a protocol asks together."""
    labels: bool = True
    """Whether A), B) and so on stand before the options."""

    @field_validator("replace")
    @classmethod
    def _gaps_lie_between_words(cls, replace: dict[str, str]) -> dict[str, str]:
        for phrase in replace:
            if not all(part.strip() for part in phrase.split(_GAP)):
                raise ValueError(f"'{phrase}' needs words, on both sides of any {_GAP}")
        return replace

    def reworded(self, text: str) -> str:
        """The text as a person reads it."""
        reworded = text
        for phrase, replacement in self.replace.items():
            reworded = replacement.join(pattern_of(phrase).split(reworded))
        return text if reworded == text else reworded.strip()

    def for_person(self, question: Question, fields: Mapping[str, Any]) -> Question:
        """The question as a person gets it. `fields` are for the templates of the limits."""
        if question.conversation:
            question = _with_transcript(question)
        if not (self.replace or self.min or self.max):
            return question
        changes = {
            "text": self.reworded(question.text),
            # A person's page also shows a context that an earlier question brought.
            "context": self.reworded(question.stimulus),
            "spans": {name: self.reworded(text) for name, text in question.spans.items()},
            "answer": self._answer_type(question.answer, fields),
        }
        return question.model_copy(update=changes)

    def _answer_type(self, answer: AnswerType, fields: Mapping[str, Any]) -> AnswerType:
        if isinstance(answer, Options):
            return self._options(answer)
        if isinstance(answer, Action):
            moves = {
                name: move.model_copy(update={"means": self.reworded(move.means)})
                for name, move in answer.actions.items()
            }
            return Action(actions=moves)
        if isinstance(answer, Number) and not isinstance(answer, Scale):
            return self._narrowed(answer, fields)
        return answer

    def _options(self, answer: Shown) -> Shown:
        options = {key: self.reworded(text) for key, text in answer.options.items()}
        if options == answer.options:
            return answer
        # Labels can follow from the texts, and must stay those that the protocol records.
        changes = {"options": options, "labels": tuple(answer.keys)}
        return answer.model_copy(update=changes)

    def _narrowed(self, answer: Number, fields: Mapping[str, Any]) -> Number:
        """A person can give no number that would be unreadable from a model."""
        lows = [answer.min, _limit("min", self.min, fields)]
        highs = [answer.max, _limit("max", self.max, fields)]
        low = max((limit for limit in lows if limit is not None), default=None)
        high = min((limit for limit in highs if limit is not None), default=None)
        if low is not None and high is not None and low >= high:
            raise InputError(
                f"questionnaire.wording leaves no number for item '{fields['id']}': "
                f"the least is {low:g}, and the greatest {high:g}."
            )
        return Number(min=low, max=high)


def _with_transcript(question: Question) -> Question:
    """A person reads a logged conversation above the question, and gets no system prompt."""
    transcript = as_transcript(each for each in question.conversation if each.role != "system")
    context = paragraphs(transcript, question.context)
    return question.model_copy(update={"context": context, "conversation": ()})


def is_no_rewording(wording: PeopleWording) -> bool:
    return wording == PeopleWording()


@lru_cache(maxsize=256)
def pattern_of(phrase: str) -> re.Pattern[str]:
    """Finds a phrase of `replace`."""
    return re.compile(_WITHIN_A_SENTENCE.join(map(re.escape, phrase.split(_GAP))))


def _limit(name: str, template: str, fields: Mapping[str, Any]) -> float | None:
    """A template that gives no text sets no limit."""
    what = f"questionnaire.wording.{name} for item '{fields['id']}'"
    text = render(template, fields, what=what)
    if not text:
        return None
    value = printed_value(text)
    if not isinstance(value, float):
        raise InputError(f"{what} gives '{text[:40]}', and must give a number or nothing.")
    return value
