"""Chat messages, with the tool calls and results that a conversation may hold."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field

from biaslab.core.base import Frozen, is_unset

_SPEAKERS = {"system": "System", "user": "User", "assistant": "Assistant", "tool": "Tool result"}


class ToolCall(Frozen):
    """A call in an assistant's message."""

    id: str
    name: str
    arguments: str
    """A JSON object, as text, so that a message can be hashed."""


class Message(Frozen):
    """One chat message."""

    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = Field((), exclude_if=is_unset)
    tool_call_id: str = Field("", exclude_if=is_unset)
    """For a tool's result, the call that it answers."""

    @property
    def in_words(self) -> str:
        """Its content, and a line for each of its calls."""
        lines = [self.content] if self.content else []
        lines += [f"[calls {call.name} with {call.arguments}]" for call in self.tool_calls]
        return "\n".join(lines)

    @classmethod
    def from_openai(cls, message: dict[str, Any]) -> Self:
        """The reverse of `as_openai`."""
        calls = [{"id": call["id"], **call["function"]} for call in message.get("tool_calls", ())]
        return cls.model_validate(message | {"tool_calls": calls})

    def as_openai(self) -> dict[str, Any]:
        """The message in the OpenAI messages format."""
        message: dict[str, Any] = {"role": self.role, "content": self.content}
        if self.tool_calls:
            message["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name, "arguments": call.arguments},
                }
                for call in self.tool_calls
            ]
        if self.tool_call_id:
            message["tool_call_id"] = self.tool_call_id
        return message


def as_transcript(messages: Iterable[Message]) -> str:
    """One paragraph for each message, after the name of its speaker."""
    return "\n\n".join(f"{_SPEAKERS[message.role]}: {message.in_words}" for message in messages)
