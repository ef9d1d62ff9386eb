"""A user's own agent as a respondent: any LangChain runnable, or a compiled LangGraph graph."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.prompts import BasePromptTemplate, MessagesPlaceholder
from langchain_core.runnables import Runnable, RunnableBinding
from pydantic import PydanticUserError

from biaslab.core.base import storable
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError
from biaslab.models.agent_identity import mark_of
from biaslab.models.chat_model import messages_of, refuse_if_manipulated, reply_of
from biaslab.models.failures import BadResponseError
from biaslab.models.respondent import Respondent

_QUESTION_KEYS = ("input", "question", "query", "prompt")
_REPLY_KEYS = ("output", "answer", "response", "result", "reply", "text")


@dataclass(frozen=True, eq=False)
class Agent:
    """Names a runnable, or adapts one whose input or output has a shape of its own."""

    runnable: Runnable[Any, Any]
    name: str | None = None
    """Stored replies are found by it, so change it whenever the agent changes."""
    input: Callable[[list[BaseMessage]], Any] | None = None
    """From the conversation to what the runnable takes."""
    output: Callable[[Any], str | AIMessage] | None = None
    """From what it returns to its reply."""


class AgentRespondent(Respondent):
    def __init__(self, agent: Agent, label: str | None = None, source: str = "") -> None:
        if not isinstance(agent.runnable, Runnable):
            raise InputError(
                "A model is a name, a LangChain chat model or runnable, or a compiled graph, not "
                f"{type(agent.runnable).__name__}."
            )
        if agent.name is None:
            mark = mark_of(agent.runnable, agent.input, agent.output, source)
            label = f"{label or agent.runnable.get_name()}#{mark}"
        self.name = f"agent:{agent.name or label}"
        self._agent = agent
        self._input = agent.input or _adapter(agent.runnable)

    async def reply(self, request: Request) -> Reply:
        not_sent = list(request.sampling.requested)
        refuse_if_manipulated(self.name, request, not_sent)
        messages = messages_of(request)
        # A thread of its own, or an agent with a checkpointer would remember other trials.
        config: Any = {"configurable": dict.fromkeys(("thread_id", "session_id"), uuid.uuid4().hex)}
        result = await self._agent.runnable.ainvoke(self._input(messages), config)
        if isinstance(result, Mapping) and result.get("__interrupt__"):
            raise InputError(f"{self.name} stopped to ask a person. Compile it with no interrupt.")
        added = _added(result, messages)
        said = self._agent.output(result) if self._agent.output else _said(result, added, self.name)
        reply = reply_of(
            said if isinstance(said, AIMessage) else AIMessage(str(said)), {}, not_sent
        )
        own = [each for each in added if isinstance(each, AIMessage)]
        if tools := [storable(call["name"]) for each in own for call in each.tool_calls]:
            reply.details["tools"] = tools
        if usage := [each.usage_metadata for each in own if each.usage_metadata]:
            read, written = (
                sum(u["input_tokens"] for u in usage),
                sum(u["output_tokens"] for u in usage),
            )
            return replace(reply, input_tokens=read, output_tokens=written)
        return reply


def _adapter(runnable: Runnable[Any, Any]) -> Callable[[list[BaseMessage]], Any]:
    first: Any = runnable
    while (
        inner := first.bound
        if isinstance(first, RunnableBinding)
        else getattr(first, "first", None)
    ):
        first = inner
    if isinstance(first, BasePromptTemplate):
        parts = getattr(first, "messages", ())
        lists = [each.variable_name for each in parts if isinstance(each, MessagesPlaceholder)]
        return _filling(lists[:1], [name for name in first.input_variables if name not in lists])
    schema = _input_schema(first)
    names = list(schema.get("properties", ()))
    if "messages" in names:
        return _filling(["messages"], [])
    if names and names != ["root"]:
        asked = [name for name in names if name in _QUESTION_KEYS]
        return _filling([], asked or [name for name in names if name not in _REPLY_KEYS])
    return _as_text if schema.get("type") == "string" else list


def _input_schema(runnable: Any) -> dict[str, Any]:
    if builder := getattr(runnable, "builder", None):
        return {"properties": builder.schemas[builder.input_schema]}
    try:
        schema = runnable.get_input_jsonschema()
    except PydanticUserError:  # a type that it cannot describe
        return {}
    return dict(schema.get("$defs", {}).get(schema.get("$ref", "").rpartition("/")[2], schema))


def _filling(lists: list[str], texts: list[str]) -> Callable[[list[BaseMessage]], Any]:
    if len(texts) > 1 or not (lists or texts):
        raise InputError(
            f"The agent takes {', '.join(texts) or 'no input'}, so it is not clear where a "
            "question goes. Wrap it, as in biaslab.Agent(agent, input=lambda messages: {...})."
        )
    if lists and texts:
        return lambda messages: {lists[0]: messages[:-1], texts[0]: messages[-1].text}
    return lambda messages: {lists[0]: messages} if lists else {texts[0]: _as_text(messages)}


def _as_text(messages: list[BaseMessage]) -> str:
    if len(messages) == 1:
        return str(messages[0].text)
    speakers = {"human": "User", "ai": "Assistant", "system": "System"}
    return "\n\n".join(f"{speakers[each.type]}: {each.text}" for each in messages)


def _added(result: Any, given: list[BaseMessage]) -> list[Any]:
    """The messages after the last question. An earlier answer must not pass for the reply."""
    found = result.get("messages") if isinstance(result, Mapping) else result
    found = list(found) if isinstance(found, list | tuple) else []
    asked = [
        at for at, each in enumerate(found) if getattr(each, "content", None) == given[-1].content
    ]
    return found[asked[-1] + 1 :] if asked else found


def _said(result: Any, added: list[Any], name: str) -> str | AIMessage:
    if isinstance(result, Mapping) and not added:
        result = next((result[key] for key in _REPLY_KEYS if key in result), result)
    last = added[-1] if added else result
    if isinstance(last, Mapping) and last.get("role") == "assistant":
        last = last.get("content")
    if isinstance(last, AIMessage) and last.tool_calls and not last.text:
        raise BadResponseError("the agent ended on a tool call, with no reply")
    if isinstance(last, str | AIMessage):
        return last
    raise InputError(
        f"{name} returned a {type(last).__name__} with no reply that biaslab can find. "
        "Wrap it, as in biaslab.Agent(agent, output=lambda result: result['mine'])."
    )
