"""What came of one call of an agent, and where its reply is in that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from biaslab.models.own_agents.inputs import REPLY_KEYS
from biaslab.models.own_agents.new_messages import as_message, messages_in, new_messages

INTERRUPT = "__interrupt__"
"""The key under which a graph says what it asks a person."""


@dataclass(frozen=True)
class Outcome:
    result: Any
    """What the agent returned."""
    messages: list[BaseMessage]
    """All that it added to the conversation, as far as can be seen."""
    paused: bool = False
    """Whether it stopped at an approval step."""
    declined: bool = False
    """Whether an approval step got an answer other than yes."""


def outcome_of(result: Any, given: Sequence[BaseMessage], argument: Any) -> Outcome:
    """For a function or a runnable, which was called with `argument`."""
    messages = _returned_messages(result, given)
    if not messages:
        # A tool loop usually appends to the list that it was given, and returns the last reply.
        messages = new_messages(given, argument)
        reply = as_message(result)
        if isinstance(reply, AIMessage) and not _ends_with(messages, reply):
            messages.append(reply)
    return Outcome(result, messages, paused=isinstance(result, Mapping) and INTERRUPT in result)


def _ends_with(messages: list[BaseMessage], reply: AIMessage) -> bool:
    if not (messages and isinstance(messages[-1], AIMessage)):
        return False
    return (messages[-1].text, messages[-1].tool_calls) == (reply.text, reply.tool_calls)


def _returned_messages(result: Any, given: Sequence[BaseMessage]) -> list[BaseMessage]:
    return new_messages(given, result.get("messages") if isinstance(result, Mapping) else result)


def find_reply(result: Any, given: Sequence[BaseMessage]) -> AIMessage | None:
    """The assistant's last new message, or else what is under a usual key, or else the result.

    A tool's result is never the reply, since it may hold the study's own cue.
    """
    returned = result.get("messages") if isinstance(result, Mapping) else result
    if isinstance(returned, list | tuple) and returned and isinstance(returned[-1], str):
        return AIMessage(returned[-1])
    for message in reversed(new_messages(given, returned)):
        if isinstance(message, AIMessage):
            return message

    reply = _as_reply(result)
    if reply is None and isinstance(result, Mapping):
        return _as_reply(next((result[key] for key in REPLY_KEYS if key in result), None))
    return reply


def adapted_reply(result: Any, output: Callable[[Any], Any]) -> AIMessage | None:
    """What the user's `output` function finds. It may be a number, say."""
    found = output(result)
    if found is None:
        return None
    replies = [message for message in messages_in(found) if isinstance(message, AIMessage)]
    if replies:
        return replies[-1]
    return _as_reply(found) or AIMessage(str(found))


def _as_reply(value: Any) -> AIMessage | None:
    if isinstance(value, str):
        return AIMessage(str(value))
    message = as_message(value)
    return message if isinstance(message, AIMessage) else None
