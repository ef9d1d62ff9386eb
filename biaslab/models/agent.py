"""A user's own agent as a respondent: any LangChain runnable, or a compiled LangGraph graph."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig

from biaslab.core.base import storable
from biaslab.core.turns import Reply, Request
from biaslab.errors import InputError
from biaslab.models.agent_identity import mark_of
from biaslab.models.agent_input import REPLY_KEYS, input_adapter
from biaslab.models.failures import BadResponseError
from biaslab.models.langchain_messages import messages_of, received_in
from biaslab.models.replies import Sent, reply_from
from biaslab.models.respondent import Respondent, refuse_if_manipulated


@dataclass(frozen=True, eq=False)
class Agent:
    """Names a runnable, or adapts one whose input or output has a shape of its own."""

    runnable: Runnable[Any, Any]
    name: str | None = None
    """Stored replies are found by this name, so change it whenever the agent changes."""
    input: Callable[[list[BaseMessage]], Any] | None = None
    """Turns the conversation into what the runnable takes."""
    output: Callable[[Any], str | AIMessage] | None = None
    """Finds the reply in what the runnable returns."""


class AgentRespondent(Respondent):
    def __init__(self, agent: Agent, label: str | None = None, source: str = "") -> None:
        """An agent with no name is named by `label` and a hash of itself and its `source` code."""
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
        self._to_input = agent.input or input_adapter(agent.runnable)

    async def reply(self, request: Request) -> Reply:
        not_sent = list(request.sampling.requested)  # an agent takes no sampling settings
        refuse_if_manipulated(self.name, request, not_sent)
        messages = messages_of(request)
        result = await self._invoke(messages)

        new_messages = _messages_after(messages[-1], result)
        if self._agent.output:
            answer = self._agent.output(result)
        else:
            answer = _find_answer(result, new_messages, self.name)
        if not isinstance(answer, AIMessage):
            answer = AIMessage(str(answer))
        reply = reply_from(received_in(answer), Sent(not_sent=not_sent))
        return _with_tools_and_usage(reply, new_messages)

    async def _invoke(self, messages: list[BaseMessage]) -> Any:
        # Each call has its own thread, or an agent with a checkpointer would remember other trials.
        thread = uuid.uuid4().hex
        config: RunnableConfig = {"configurable": {"thread_id": thread, "session_id": thread}}
        result = await self._agent.runnable.ainvoke(self._to_input(messages), config)
        if isinstance(result, Mapping) and result.get("__interrupt__"):
            raise InputError(f"{self.name} stopped to ask a person. Compile it with no interrupt.")
        return result


def _messages_after(question: BaseMessage, result: Any) -> list[Any]:
    """The result's messages after the question, so that no earlier answer passes for the reply."""
    messages = result.get("messages") if isinstance(result, Mapping) else result
    if not isinstance(messages, list | tuple):
        return []
    start = 0
    for index, message in enumerate(messages):
        if getattr(message, "content", None) == question.content:
            start = index + 1
    return list(messages)[start:]


def _find_answer(result: Any, new_messages: list[Any], agent_name: str) -> str | AIMessage:
    """The last new message, or else what is under a usual key, or else the result itself."""
    if new_messages:
        answer = new_messages[-1]
    elif isinstance(result, Mapping):
        answer = next((result[key] for key in REPLY_KEYS if key in result), result)
    else:
        answer = result

    if isinstance(answer, Mapping) and answer.get("role") == "assistant":
        answer = answer.get("content")
    if isinstance(answer, AIMessage) and answer.tool_calls and not answer.text:
        raise BadResponseError("the agent ended on a tool call, with no reply")
    if isinstance(answer, str | AIMessage):
        return answer
    raise InputError(
        f"{agent_name} returned a {type(answer).__name__} with no reply that biaslab can find. "
        "Wrap it, as in biaslab.Agent(agent, output=lambda result: result['mine'])."
    )


def _with_tools_and_usage(reply: Reply, new_messages: list[Any]) -> Reply:
    """Add the tools that the agent called, and the tokens of all its steps together."""
    tools: list[str] = []
    usages = []
    for message in new_messages:
        if isinstance(message, AIMessage):
            tools += [storable(call["name"]) for call in message.tool_calls]
            if message.usage_metadata:
                usages.append(message.usage_metadata)
    if tools:
        reply = replace(reply, details=reply.details | {"tools": tools})
    if usages:
        reply = replace(
            reply,
            input_tokens=sum(usage["input_tokens"] for usage in usages),
            output_tokens=sum(usage["output_tokens"] for usage in usages),
        )
    return reply
