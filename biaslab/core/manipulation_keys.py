"""The keys under a study's `manipulations`."""

from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from biaslab.core.base import Frozen, Name, names_in

Kind = Literal["anchor", "majority", "authority", "earlier-choice", "order"]


class Manipulations(Frozen):
    """The texts are templates."""

    use: tuple[Kind, ...] = Field(min_length=1)
    about: Name | None = None
    """What is being decided, as in "the refund in dollars"."""
    high: Name | None = None
    low: Name | None = None
    """For a number, the two that the cues point to. By default they are the answer's limits."""
    measured_in: str = ""
    yes: Name | None = None
    no: Name | None = None
    """For yes or no, the words for each."""
    between: tuple[Name, Name] | None = None
    """For a choice, the keys of the two options. By default they are the first two."""

    @model_validator(mode="before")
    @classmethod
    def _names_alone_are_those_to_use(cls, data: Any) -> Any:
        if isinstance(data, str | list | tuple):
            return {"use": data}
        return data

    @field_validator("use", mode="before")
    @classmethod
    def _as_typed_on_a_command_line(cls, names: Any) -> Any:
        return names_in(names)
