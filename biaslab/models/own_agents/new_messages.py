"""Telling the messages that an agent has added from those that it was given."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, convert_to_messages
from langchain_core.messages.tool import invalid_tool_call, tool_call


def new_messages(given: Sequence[BaseMessage], returned: Any) -> list[BaseMessage]:
    """Those after the conversation, so that no earlier answer or call passes for a new one."""
    messages = messages_in(returned)
    return messages[_end_of_conversation(given, messages) :]


def messages_in(returned: Any) -> list[BaseMessage]:
    """The messages in a list, whatever their format. Anything else in it is left out."""
    if not isinstance(returned, list | tuple):
        return []
    messages = [as_message(part) for part in returned]
    return [message for message in messages if message is not None]


def _end_of_conversation(given: Sequence[BaseMessage], messages: list[BaseMessage]) -> int:
    given_ids = {message.id for message in given if message.id}
    places = [index for index, message in enumerate(messages) if message.id in given_ids]
    if places:
        return places[-1] + 1

    # Plain dicts have no ids. The conversation's ending is looked for, which may have come before.
    ending = _ending_of(given)
    ends = _ends_of(ending, messages)
    if ending and ends:
        times_given = len(_ends_of(ending, given))
        return ends[:times_given][-1]

    # The agent has reworded the question, or has returned only what it added.
    places = [index for index, message in enumerate(messages) if _is_a_question(message)]
    return places[-1] + 1 if places else 0


def _is_a_question(message: BaseMessage) -> bool:
    """Anthropic gives a tool's result as a user's message too."""
    blocks = message.content if isinstance(message.content, list) else []
    types = [block.get("type") for block in blocks if isinstance(block, Mapping)]
    return isinstance(message, HumanMessage) and "tool_result" not in types


def _ending_of(conversation: Sequence[BaseMessage]) -> list[object]:
    """The last message. Tools' results are much alike, so they come with their call."""
    ending: list[object] = []
    for message in reversed(conversation):
        ending.insert(0, gist(message))
        if message.type != "tool":
            break
    return ending


def _ends_of(passage: list[object], messages: Sequence[BaseMessage]) -> list[int]:
    """The index after each place where the messages hold the passage."""
    gists = [gist(message) for message in messages]
    ends = range(len(passage), len(gists) + 1)
    return [end for end in ends if gists[end - len(passage) : end] == passage]


def gist(message: BaseMessage) -> tuple[object, ...]:
    """What stays of a message when it is turned into another format."""
    calls = tuple((call["id"], call["name"]) for call in getattr(message, "tool_calls", ()))
    return message.type, str(message.text), calls, getattr(message, "tool_call_id", None)


def as_message(value: Any) -> BaseMessage | None:
    """A LangChain message, a dict or an SDK's object as a message. None if it is no message."""
    if isinstance(value, BaseMessage):
        return value
    if hasattr(value, "model_dump") and not isinstance(value, type):
        value = value.model_dump()
    if isinstance(value, Mapping) and value.get("choices"):
        return _of_completion(value)
    if isinstance(value, Mapping) and value.get("role") == "assistant":
        return _of_assistant(value)
    if not isinstance(value, Mapping | tuple):
        return None
    try:
        return convert_to_messages([dict(value) if isinstance(value, Mapping) else value])[0]
    except (ValueError, TypeError, KeyError, NotImplementedError):
        return None


def _of_completion(completion: Mapping[str, Any]) -> AIMessage | None:
    choice = completion["choices"][0]
    if not (isinstance(choice, Mapping) and isinstance(choice.get("message"), Mapping)):
        return None
    message = _of_assistant(choice["message"])
    if message is None:
        return None
    message.response_metadata = {"finish_reason": choice.get("finish_reason")}
    usage = completion.get("usage") or {}
    read, written = usage.get("prompt_tokens"), usage.get("completion_tokens")
    if read is not None and written is not None:
        message.usage_metadata = {
            "input_tokens": read,
            "output_tokens": written,
            "total_tokens": read + written,
        }
    return message


def _of_assistant(fields: Mapping[str, Any]) -> AIMessage | None:
    content = fields.get("content")
    if content is None:
        content = ""
    if not isinstance(content, str | list):
        return None
    if isinstance(content, list):
        content = [_as_dict(block) for block in content]
    calls = [_as_dict(call) for call in fields.get("tool_calls") or ()]
    calls += [block for block in content if _is_tool_use(block)]

    message = AIMessage(content, additional_kwargs={"refusal": fields.get("refusal")})
    for call in calls:
        function = call.get("function") or call
        name = str(function.get("name"))
        arguments = _arguments_of(function)
        if isinstance(arguments, dict):
            message.tool_calls.append(tool_call(name=name, args=arguments, id=call.get("id")))
        else:
            invalid = invalid_tool_call(name=name, args=str(arguments), id=call.get("id"))
            message.invalid_tool_calls.append(invalid)
    return message


def _as_dict(value: Any) -> Any:
    return value.model_dump() if hasattr(value, "model_dump") else value


def _is_tool_use(block: Any) -> bool:
    """Anthropic puts a call among the blocks of the content."""
    return isinstance(block, Mapping) and block.get("type") == "tool_use"


def _arguments_of(function: Mapping[str, Any]) -> Any:
    """A dict, or else the text that is no JSON object."""
    arguments = function.get("arguments") or function.get("args") or function.get("input") or {}
    if not isinstance(arguments, str):
        return arguments
    try:
        parsed = json.loads(arguments)
    except ValueError:
        return arguments
    return parsed if isinstance(parsed, dict) else arguments
