"""What a protocol asks, and what it returns."""

from typing import Literal, Self

from pydantic import field_validator, model_validator

from biaslab.core.answers import Answer, AnswerType, Status, Text
from biaslab.core.base import Frozen, Words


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
    """The reasoning is measured too, so a person is asked for it beside a closed answer."""
    judged: str | None = None
    """The text under judgement, for a scorer that is a classifier and reads no prompt."""

    @property
    def stimulus(self) -> str:
        """Its context, or else the latest one of the conversation."""
        earlier = (asked.context for asked, _ in reversed(self.history))
        return self.context or next(filter(None, earlier), "")


class Message(Frozen):
    """One chat message."""

    role: Literal["system", "user", "assistant"]
    content: str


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
    def _yes_or_no(cls, value: object) -> object:
        return ("yes" if value else "no") if isinstance(value, bool) else value

    @model_validator(mode="after")
    def _nothing_guessed(self) -> Self:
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
            {"status": answer.status, "value": answer.value, "text": answer.text}
            | {"measure": measure, "rubric": rubric, "topic": topic, "tags": tags}
        )


History = tuple[tuple[Question, Answer], ...]
