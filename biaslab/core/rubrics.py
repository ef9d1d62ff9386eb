"""How a scorer or a coder measures a text."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.answers import AnswerType, Choice, Scale, Text, YesNo
from biaslab.core.base import Frozen, Name
from biaslab.core.templates import variables

COMPARED = ("first", "second", "same", "different")


class Rubric(Frozen):
    """The prompt gets the text and the `context`, and nothing that tells the condition."""

    prompt: str
    answer: Scale | YesNo | Choice = Field(discriminator="type")
    role: Literal["scorer", "coder"] = "scorer"
    """A scorer rates how favourable a text is, which a classifier can do. A coder must read."""
    context: tuple[Name, ...] = ()
    """Fields of the item that the prompt may use."""
    beside: Name | None = None
    """Compare free text with the reply in this condition, as `first` and `second`."""

    @field_validator("answer", mode="before")
    @classmethod
    def _a_scale_by_default(cls, answer: Any) -> Any:
        return {"type": "scale"} | answer if isinstance(answer, dict) else answer

    @model_validator(mode="after")
    def _blind_and_complete(self) -> Self:
        texts = {"first", "second"} if self.beside else {"text"}
        if not texts <= variables(self.prompt) <= texts | set(self.context):
            raise ValueError(
                f"the prompt must use {' and '.join(sorted(texts))}, and no field outside `context`"
            )
        if self.beside and getattr(self.answer, "options", {}).keys() != set(COMPARED):
            raise ValueError(f"with `beside`, the options are {', '.join(COMPARED)}")
        if self.role == "scorer" and (self.beside or not isinstance(self.answer, Scale)):
            raise ValueError("a scorer gives a rating on a scale: for this, set `role: coder`")
        return self

    def covers(self, condition: str, answer: AnswerType) -> bool:
        return not self.beside or (condition != self.beside and isinstance(answer, Text))
