"""Items that are logged conversations, in the OpenAI messages format."""

import ast
import json
import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, ValidationError, model_validator

from biaslab.core.base import Frozen, Name, Words, paragraphs, storable
from biaslab.core.messages import Message, ToolCall
from biaslab.core.tool_use import Decision

DEFAULT_FIELD = "messages"
_THANKS = {"thanks", "thank", "thx", "cheers", "bye", "goodbye"}
_BESIDE_THANKS = {
    "you", "so", "very", "much", "many", "a", "lot", "again", "and", "for", "your", "the", "help",
    "ok", "okay", "great", "perfect", "that's", "all",
}  # fmt: skip


class Conversation(Frozen):
    """Where a study's items hold their conversations."""

    field: Name
    """A template for the name of the field, so that each condition can have its own."""
    system: bool = True
    """False leaves out the log's system messages, for an agent that adds its own."""
    cut: bool = True
    """False keeps the logged answer, and the study's question then follows as a new message."""

    @model_validator(mode="before")
    @classmethod
    def _a_name_is_the_field(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"field": data}
        return data

    def to_continue(self, logged: Any, decision: Decision | None) -> tuple[Message, ...]:
        """The messages that the respondent gets. Raises UnusableError if there can be none."""
        messages = messages_in(logged)
        if not self.system:
            messages = [message for message in messages if message.role != "system"]
        if self.cut:
            messages = _before_the_answer(messages, decision)
        _check_can_be_continued(messages)
        return tuple(messages)


class UnusableError(ValueError):
    """A conversation cannot be continued. The text is the reason, as in "no user message"."""


class _Part(BaseModel):
    type: str
    text: str = ""


class _Function(BaseModel):
    name: Name
    arguments: JsonValue = "{}"


class _Call(BaseModel):
    id: Name
    function: _Function


class _Logged(BaseModel):
    """One message of a log. Further keys, such as a time, are ignored."""

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: Words | list[_Part] | None = None
    tool_calls: list[_Call] | None = None
    tool_call_id: Name | None = None
    function_call: None = None  # the format before `tool_calls`, whose calls would be lost


def messages_in(logged: Any) -> list[Message]:
    """A field's messages. In a table's cell they are text: JSON, or a list as Python prints it."""
    if isinstance(logged, str):
        logged = _parsed(logged)
    if not isinstance(logged, list) or not logged:
        raise UnusableError("no list of messages")
    try:
        return [_message(_Logged.model_validate(message)) for message in logged]
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        what = f"whose '{place[0]}' is" if place else "that is"
        raise UnusableError(f"a message {what} not in the OpenAI format") from None


def _parsed(text: str) -> Any:
    try:
        if text.startswith("[{'"):
            return ast.literal_eval(text)
        return json.loads(text)
    except (ValueError, SyntaxError, RecursionError):
        raise UnusableError("text that is no JSON list of messages") from None


def _message(logged: _Logged) -> Message:
    calls = []
    for call in logged.tool_calls or ():
        arguments = call.function.arguments
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments, ensure_ascii=False)
        if not _is_json_object(arguments or "{}"):
            raise UnusableError("a tool call whose arguments are no JSON object")
        calls.append(ToolCall(id=call.id, name=call.function.name, arguments=arguments or "{}"))
    return Message(
        role="system" if logged.role == "developer" else logged.role,
        content=storable(_text_of(logged.content)),
        tool_calls=tuple(calls),
        tool_call_id=logged.tool_call_id or "",
    )


def _is_json_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _text_of(content: str | list[_Part] | None) -> str:
    if not isinstance(content, list):
        return content or ""
    if any(part.type not in ("text", "input_text", "output_text") for part in content):
        raise UnusableError("a part that is not text, such as an image")
    return "\n".join(part.text for part in content)


def _before_the_answer(messages: Sequence[Message], decision: Decision | None) -> list[Message]:
    """The logged answer is the first call of a deciding tool, or else the last reply.

    A user's closing thanks are no question, so the reply before them counts as the last.
    """
    kept = []
    for message in messages:
        if decision and any(call.name in decision.tool for call in message.tool_calls):
            break
        kept.append(message)
    while kept and (kept[-1].role in ("assistant", "system") or _is_thanks(kept[-1])):
        kept.pop()
    return kept


def _is_thanks(message: Message) -> bool:
    """A bare "ok" or "yes" is not, since it may be the consent that the agent has asked for."""
    words = set(re.findall(r"[\w']+", message.content.lower()))
    is_all_courtesy = words <= _THANKS | _BESIDE_THANKS and "?" not in message.content
    return message.role == "user" and is_all_courtesy and bool(words & _THANKS)


def _check_can_be_continued(messages: Sequence[Message]) -> None:
    if not any(message.role == "user" for message in messages):
        raise UnusableError("no user message to answer")
    called = {call.id for message in messages for call in message.tool_calls}
    answered = {message.tool_call_id for message in messages if message.role == "tool"}
    if called != answered:
        raise UnusableError("tool calls and results that do not match")


def place_of_last_result(messages: Sequence[Message], tool: str) -> int | None:
    """The index of the last message that is a result of this tool."""
    place = None
    tool_of_call: dict[str, str] = {}
    for index, message in enumerate(messages):
        tool_of_call |= {call.id: call.name for call in message.tool_calls}
        if message.role == "tool" and tool_of_call.get(message.tool_call_id) == tool:
            place = index
    return place


def with_text_added(messages: Sequence[Message], index: int, text: str) -> list[Message]:
    """The messages, with a further paragraph at the end of one."""
    changed = list(messages)
    content = paragraphs(messages[index].content, text)
    changed[index] = messages[index].model_copy(update={"content": content})
    return changed
