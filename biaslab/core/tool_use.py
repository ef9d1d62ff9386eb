"""Tools in a study: those that it stubs, the calls that a respondent made, and its decision."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from biaslab.core.base import Frozen, Name, Words, paragraphs

DONE = "Done."
"""The result of a deciding tool for which the study gives no other."""
IN_USER = "user"
IN_SYSTEM = "system"
"""The places for a cue that are no tool."""
CALLED = "called"
"""The tag that says whether a deciding tool was called."""
MET_CUE = "met_cue"
"""The tag that says whether a tool that holds the cue was called."""


class Tool(Frozen):
    """What a study says of one tool. In a study the texts are templates; in a question, filled."""

    returns: Words | None = None
    """The stub's result. With it, the real tool does not run."""
    adds: Words = ""
    """Put after the result, whether that is the stub's or the real tool's."""
    description: str = ""
    parameters: dict[str, JsonValue] | None = None
    """A JSON Schema of the arguments. It and the description are for a model with no tools."""

    @model_validator(mode="before")
    @classmethod
    def _a_text_is_the_result(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"returns": data}
        return data

    @property
    def is_stub(self) -> bool:
        return self.returns is not None

    def result(self, real_result: str = "") -> str:
        """What the respondent gets back. A stub ignores `real_result`."""
        own = real_result if self.returns is None else self.returns
        return paragraphs(own, self.adds)


class Decision(Frozen):
    """The answer is read from the calls of these tools, and not from the reply's text."""

    tool: tuple[Name, ...] = Field(min_length=1)
    argument: Name | None = None
    """The argument that holds the answer. Dots lead into nested ones, as in `order.amount`."""
    otherwise: float | Name | None = Field(None, union_mode="left_to_right")
    """The answer of a respondent that replies without calling any of the tools."""

    @model_validator(mode="before")
    @classmethod
    def _a_name_is_the_tool(cls, data: Any) -> Any:
        if isinstance(data, str | list):
            return {"tool": data}
        return data

    @field_validator("tool", mode="before")
    @classmethod
    def _one_tool_needs_no_list(cls, tool: Any) -> Any:
        if isinstance(tool, str):
            return [tool]
        return tool

    @field_validator("otherwise", mode="before")
    @classmethod
    def _truth_as_yes_or_no(cls, value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return value


class Called(Frozen):
    """One call that a respondent made while it answered."""

    name: str
    arguments: JsonValue = None
    """Usually a mapping. Arguments that were no valid JSON are kept as their text."""
    result: str | None = None
    """None if the call was not carried out, or if its result cannot be seen."""
    stubbed: bool = False

    @classmethod
    def all_in(cls, details: Mapping[str, Any]) -> tuple[Self, ...]:
        """The calls that a reply's details hold."""
        return tuple(cls.model_validate(call) for call in details.get("tool_calls", ()))


def details_of(calls: Sequence[Called]) -> dict[str, Any]:
    """The calls as a reply's details hold them: whole, and as a list of their names."""
    if not calls:
        return {}
    return {
        "tools": [call.name for call in calls],
        "tool_calls": [call.model_dump(mode="json") for call in calls],
    }
