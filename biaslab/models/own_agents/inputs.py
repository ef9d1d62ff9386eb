"""Working out, from what an agent declares, in which shape it takes a conversation."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.prompts import BasePromptTemplate, MessagesPlaceholder
from langchain_core.runnables import Runnable, RunnableBinding
from pydantic import PydanticUserError

from biaslab.errors import InputError

REPLY_KEYS = ("output", "answer", "response", "result", "reply", "text")
"""The keys under which agents usually return their reply."""
_QUESTION_KEYS = ("input", "question", "query", "prompt")
_SPEAKERS = {"human": "User", "ai": "Assistant", "system": "System", "tool": "Tool"}

InputAdapter = Callable[[list[BaseMessage]], Any]


def input_adapter(runnable: Runnable[Any, Any]) -> InputAdapter:
    """A function from the conversation to what the runnable takes."""
    first_step = _first_step(runnable)
    if isinstance(first_step, BasePromptTemplate):
        return _template_adapter(first_step)
    return _schema_adapter(_input_schema(first_step))


def _first_step(runnable: Any) -> Any:
    """The runnable that receives the input, inside any bindings and sequences."""
    while True:
        if isinstance(runnable, RunnableBinding):
            inner: Any = runnable.bound
        else:
            inner = getattr(runnable, "first", None)
        if not inner:
            return runnable
        runnable = inner


def _template_adapter(template: BasePromptTemplate[Any]) -> InputAdapter:
    parts = getattr(template, "messages", ())
    placeholders = [part.variable_name for part in parts if isinstance(part, MessagesPlaceholder)]
    text_keys = [name for name in template.input_variables if name not in placeholders]
    messages_key = placeholders[0] if placeholders else None
    return _dict_adapter(messages_key, text_keys)


def _schema_adapter(schema: dict[str, Any]) -> InputAdapter:
    keys = list(schema.get("properties", ()))
    if "messages" in keys:
        return _dict_adapter("messages", text_keys=[])
    if keys and keys != ["root"]:  # pydantic calls an input that is not a dict "root"
        text_keys = [key for key in keys if key in _QUESTION_KEYS]
        if not text_keys:
            text_keys = [key for key in keys if key not in REPLY_KEYS]
        return _dict_adapter(None, text_keys)
    if schema.get("type") == "string":
        return _as_text
    return list  # as an adapter, this passes on the messages as they are


def _input_schema(runnable: Any) -> dict[str, Any]:
    """The JSON schema of the runnable's input. For a graph, it has only the input's keys."""
    graph_builder = getattr(runnable, "builder", None)
    if graph_builder:
        return {"properties": graph_builder.schemas[graph_builder.input_schema]}
    try:
        schema = runnable.get_input_jsonschema()
    except PydanticUserError:  # the input has a type that pydantic cannot describe
        return {}
    # A schema may only point to its definition, as in {"$ref": "#/$defs/State"}.
    definition = schema.get("$ref", "").rpartition("/")[2]
    return dict(schema.get("$defs", {}).get(definition, schema))


def _dict_adapter(messages_key: str | None, text_keys: list[str]) -> InputAdapter:
    """For an agent that takes a dict with a list of messages, one text, or both."""
    if len(text_keys) > 1 or (messages_key is None and not text_keys):
        raise InputError(
            f"The agent takes {', '.join(text_keys) or 'no input'}, so it is not clear where a "
            "question goes. Wrap it, as in biaslab.Agent(agent, input=lambda messages: {...})."
        )
    if not text_keys:
        return lambda messages: {messages_key: messages}
    [text_key] = text_keys
    if messages_key is None:
        return lambda messages: {text_key: _as_text(messages)}
    return lambda messages: {messages_key: messages[:-1], text_key: messages[-1].text}


def _as_text(messages: list[BaseMessage]) -> str:
    """A single message as it is, and a longer conversation as a transcript."""
    if len(messages) == 1:
        return str(messages[0].text)
    return "\n\n".join(f"{_SPEAKERS[message.type]}: {message.text}" for message in messages)
