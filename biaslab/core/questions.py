"""What a protocol asks, and what it returns."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.answers import Answer, AnswerType, Status, Text
from biaslab.core.base import Frozen, Words, is_unset
from biaslab.core.messages import Message
from biaslab.core.tool_use import Decision, Tool

__all__ = ["History", "Message", "Observation", "Question"]


class Question(Frozen):
    """One thing to ask. It renders as chat messages for a model and as a form for a person."""

    text: str
    answer: AnswerType = Text()
    context: str = ""
    """The stimulus above the question. It is shown once while it stays the same."""
    history: tuple[tuple["Question", Answer], ...] = ()
    """Earlier questions and answers of the same conversation."""
    spans: dict[str, str] = {}
    """Named passages of the prompt, whose places are stored with the turn."""
    probabilities: bool = False
    """Also ask the model how likely it was to open its reply with each option."""
    reasoned: bool = False
    """The reasoning is measured too, so a person is asked for it as well as for the answer."""
    judged: str | None = None
    """The text under judgement, for a scorer that is a classifier and reads no prompt."""
    asks_for: str = Field("", exclude_if=is_unset)
    """What the formatter is told that the question asks. Keep it the same in every condition."""
    system: str = Field("", exclude_if=is_unset)
    """Added to the study's system prompt, for a role that has one of its own."""
    conversation: tuple[Message, ...] = Field((), exclude_if=is_unset)
    """Logged messages that the respondent is to continue. `text` joins the user's last one."""
    tools: dict[str, Tool] = Field({}, exclude_if=is_unset)
    """By name, the tools that are stubbed, or whose results get an addition."""
    decision: Decision | None = Field(None, exclude_if=is_unset)
    """The tool call that is the answer, if the reply's text is not."""

    @property
    def stimulus(self) -> str:
        """This question's context, or else the latest context in its conversation."""
        if self.context:
            return self.context
        for earlier_question, _ in reversed(self.history):
            if earlier_question.context:
                return earlier_question.context
        return ""


class Observation(Frozen):
    """One measured value of a trial."""

    measure: str
    status: Status = "answered"
    value: float | str | tuple[str, ...] | None = None
    text: str = ""
    tags: dict[str, Words] = {}
    rubric: str | None = None
    """The study's rubric by which a scorer measures `text`; also the name of that measure."""
    topic: str | None = None
    """Set when `text` covers several topics: the formatter cuts out the part on this one."""

    @field_validator("value", mode="before")
    @classmethod
    def _truth_as_yes_or_no(cls, value: object) -> object:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return value

    @model_validator(mode="after")
    def _no_value_unless_answered(self) -> Self:
        if self.status != "answered" and self.value is not None:
            raise ValueError(f"an observation that is {self.status} cannot have a value")
        return self

    @classmethod
    def of(
        cls,
        measure: str,
        answer: Answer,
        *,
        rubric: str | None = None,
        topic: str | None = None,
        **tags: str | int,
    ) -> Self:
        """Observe an answer as it was read. Other keywords become tags."""
        return cls.model_validate(
            {
                "measure": measure,
                "status": answer.status,
                "value": answer.value,
                "text": answer.text,
                "tags": tags,
                "rubric": rubric,
                "topic": topic,
            }
        )


History = tuple[tuple[Question, Answer], ...]
"""The questions and answers of a conversation, oldest first."""
