"""How a scorer or a coder measures a text."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.answers import AnswerType, Choice, Scale, Text, YesNo
from biaslab.core.base import Frozen, Name, is_unset
from biaslab.core.templates import variables

MASKED = "masked"
"""The tag of a score that says whether anything was taken out of its text: yes or no."""
COMPARED = ("first", "second", "same", "different")
"""The keys of the options that a rubric must offer when it compares two replies."""

Task = Literal["favour", "content", "soundness", "comparison"]
"""The kinds of judgement for which judges have been measured against people: how favourable a text
is, what it says, whether its reasoning is sound, and how two replies differ."""


class Rubric(Frozen):
    """The question by which a scorer or a coder measures a text.

    To keep them blind, the prompt gets the text and the `context`, and nothing that reveals the
    condition.
    """

    prompt: str
    answer: Scale | YesNo | Choice = Field(discriminator="type")
    role: Literal["scorer", "coder"] = "scorer"
    """A scorer rates how favourable a text is, which even a classifier can do. A coder answers any
    other question about it, and so must read the prompt."""
    context: tuple[Name, ...] = ()
    """Fields of the item that the prompt may use."""
    beside: Name | None = None
    """Compare free text with the reply in this condition, as `first` and `second`."""
    mask: tuple[Name, ...] = Field((), exclude_if=is_unset)
    """Phrases that would give the condition away. The judge sees no clause that has one."""
    reveals: tuple[Name, ...] = Field((), exclude_if=is_unset)
    """Such phrases that stay in the text. If some cells have them more, a verdict is doubtful."""
    task: Task | None = Field(None, exclude_if=is_unset)
    """The kind of judgement, where `role` and `beside` do not tell it."""
    unblinded: dict[Name, str] = Field({}, exclude_if=is_unset)
    """Other prompts for a scorer, by the name that a study's `score_by` selects. Such a prompt gets
    the text unmasked, and the observation's tags as `tags`."""

    @field_validator("answer", mode="before")
    @classmethod
    def _a_scale_by_default(cls, answer: Any) -> Any:
        if isinstance(answer, dict):
            return {"type": "scale"} | answer
        return answer

    @model_validator(mode="after")
    def _prompt_is_blind_and_complete(self) -> Self:
        required = {"first", "second"} if self.beside else {"text"}
        allowed = required | set(self.context)
        used = variables(self.prompt)
        if not required.issubset(used) or not used.issubset(allowed):
            names = " and ".join(sorted(required))
            raise ValueError(f"the prompt must use {names}, and no field outside `context`")
        return self

    @model_validator(mode="after")
    def _answer_fits_the_task(self) -> Self:
        option_keys = set(self.answer.options) if isinstance(self.answer, Choice) else set()
        if self.beside and option_keys != set(COMPARED):
            raise ValueError(f"with `beside`, the options are {', '.join(COMPARED)}")
        if self.beside and self.mask:
            raise ValueError("`mask` is for a rubric on one text, and not for one with `beside`")
        if self.role == "scorer" and (self.beside or not isinstance(self.answer, Scale)):
            raise ValueError("a scorer gives a rating on a scale: for this, set `role: coder`")
        return self

    @model_validator(mode="after")
    def _unblinded_prompts_are_complete(self) -> Self:
        if self.unblinded and self.role != "scorer":
            raise ValueError("`unblinded` is for a scorer's rubric, and not for a coder's")
        for name, prompt in self.unblinded.items():
            used = variables(prompt)
            if "text" not in used or not used.issubset({"text", "tags", *self.context}):
                raise ValueError(
                    f"the unblinded prompt '{name}' must use text, and besides only tags and "
                    "the fields in `context`"
                )
        return self

    @property
    def kind_of_task(self) -> Task | None:
        """None for a coder's question of which nothing is known."""
        if self.task:
            return self.task
        if self.beside:
            return "comparison"
        return "favour" if self.role == "scorer" else None

    def covers(self, condition: str, answer: AnswerType) -> bool:
        """Whether this rubric measures a reply of this type in this condition."""
        if not self.beside:
            return True
        return condition != self.beside and isinstance(answer, Text)
