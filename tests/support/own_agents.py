"""A scripted model that calls tools, and one call of an agent with no study around it."""

import asyncio
from collections.abc import Callable

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.graph import START, MessagesState, StateGraph

from biaslab.core.messages import Message
from biaslab.core.questions import Question
from biaslab.core.sampling import Sampling
from biaslab.core.tool_use import Called
from biaslab.core.turns import Request
from biaslab.models import names


class ToolCaller(BaseChatModel):
    """`script` maps the messages to a text or an AIMessage."""

    script: Callable

    @property
    def _llm_type(self):
        return "tool-caller"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        reply = self.script(messages)
        message = AIMessage(reply) if isinstance(reply, str) else reply
        return ChatResult(generations=[ChatGeneration(message=message)])


def calling(name, call_id="1", **arguments):
    return AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": call_id}])


def calls_then_echoes(name, **arguments):
    """A model that calls one tool, and replies with its result."""

    def script(messages):
        if messages[-1].type == "tool":
            return f"Got: {messages[-1].text}"
        return calling(name, **arguments)

    return ToolCaller(script=script)


def one_node(node, state=MessagesState, **options):
    return StateGraph(state, **options).add_node("node", node).add_edge(START, "node")


def says(text):
    return {"messages": [AIMessage(text)]}


def request(tools=None, messages=None, decision=None):
    question = Question(text="Go?", tools=tools or {}, decision=decision)
    conversation = messages or [Message(role="user", content="Go?")]
    return Request(question, tuple(conversation), Sampling(), seed=0)


def ask(agent, tools=None, messages=None, decision=None):
    """The text of one reply, and each call as its name, arguments, result and `stubbed`."""
    reply = asyncio.run(names.respondent(agent).reply(request(tools, messages, decision)))
    calls = Called.all_in(reply.details)
    return reply.text, [(call.name, call.arguments, call.result, call.stubbed) for call in calls]
