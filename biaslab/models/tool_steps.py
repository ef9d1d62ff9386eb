"""A bare model with a study's tools: it calls them, and gets the stubs' results, step by step."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from biaslab.core.answers import MultiChoice
from biaslab.core.base import storable
from biaslab.core.questions import Question
from biaslab.core.tool_use import DONE, Called, Decision, Tool, details_of
from biaslab.core.turns import Reply
from biaslab.errors import InputError, listed
from biaslab.models.tool_calls import arguments_of

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage, BaseMessage

MOST_STEPS = 6
"""The most requests that are made for one reply."""
_NO_PARAMETERS = {"type": "object", "properties": {}}

Step = Callable[[Sequence["BaseMessage"]], Awaitable[tuple[Reply, "AIMessage | None"]]]
"""One request, with these messages after the question. A refused prompt gives no message."""


def has_tools(question: Question) -> bool:
    return bool(question.tools or question.decision)


def cautions_on(name: str, tools: Mapping[str, Tool]) -> list[str]:
    """Raises InputError if the study needs a real tool, since a bare model has none."""
    real = [tool for tool in tools if tools[tool].adds and not tools[tool].is_stub]
    if real:
        raise InputError(
            f"{name} has no tools of its own, so there is no result of {listed(real)} to add to. "
            "Give the result as `returns`, under `tools` in the study."
        )
    without_schema = [tool for tool in tools if tools[tool].parameters is None]
    if not without_schema:
        return []
    return [
        f"{name} is offered {listed(without_schema)} with no arguments, since the study gives no "
        "`parameters`."
    ]


def check_argument(name: str, decision: Decision, tools: Mapping[str, Tool]) -> None:
    """Raises InputError unless each deciding tool is said to take the argument that is read."""
    if decision.argument is None:
        return
    outermost = decision.argument.partition(".")[0]
    for tool in decision.tool:
        properties = _schema_of(tools.get(tool, Tool()))["properties"]
        if not (isinstance(properties, dict) and outermost in properties):
            raise InputError(
                f"{name} has no tools of its own, and the study does not tell it that {tool} takes "
                f"'{outermost}'. Under `tools`, give {tool} a JSON Schema such as "
                f"`parameters: {{properties: {{{outermost}: {{type: number}}}}}}`."
            )


def offered(name: str, question: Question) -> list[dict[str, Any]]:
    """The question's tools in OpenAI's format, which every LangChain model takes."""
    # A protocol's own questions are not seen before the run.
    cautions_on(name, question.tools)
    if question.decision:
        check_argument(name, question.decision, question.tools)
    functions = [
        {"name": key, "description": tool.description, "parameters": _schema_of(tool)}
        for key, tool in _tools_of(question).items()
    ]
    return [{"type": "function", "function": function} for function in functions]


async def reply_with_tools(question: Question, step: Step) -> Reply:
    """It ends when the model answers in words, makes a deciding call, or runs out of steps."""
    from langchain_core.messages import ToolMessage

    messages: list[BaseMessage] = []
    replies: list[Reply] = []
    calls: list[Called] = []
    while True:
        reply, message = await step(messages)
        replies.append(reply)
        new_calls = _calls_in(message, is_whole=reply.finish == "stop")
        unanswered = [call for _, call in new_calls]
        if message is None or not new_calls or reply.finish != "stop":
            return _joined(replies, calls + unanswered)
        if _ends_the_reply(question, unanswered):
            return _joined(replies, calls + unanswered)
        if len(replies) == MOST_STEPS:
            # What it wrote beside a call is no answer, so it must not be read as one.
            reply = _joined(replies, calls + unanswered)
            return replace(reply, text="", details=reply.details | {"out_of_steps": True})

        messages.append(message)
        for call_id, call in new_calls:
            calls.append(_answered(call, question))
            messages.append(ToolMessage(calls[-1].result, tool_call_id=call_id, name=call.name))


def _tools_of(question: Question) -> dict[str, Tool]:
    """A deciding tool is offered even if the study says nothing more of it."""
    tools = dict(question.tools)
    for name in question.decision.tool if question.decision else ():
        tools.setdefault(name, Tool())
    return tools


def _schema_of(tool: Tool) -> dict[str, Any]:
    return _NO_PARAMETERS | (tool.parameters or {})


def _calls_in(message: AIMessage | None, *, is_whole: bool) -> list[tuple[str, Called]]:
    """Each call with its id. In a reply that was cut off, the arguments may be only a part."""
    if message is None:
        return []
    written: list[Any] = [*message.tool_calls, *message.invalid_tool_calls]
    calls = []
    for call in written:
        arguments = arguments_of(call["args"]) if is_whole else None
        called = Called(name=storable(call["name"] or ""), arguments=arguments)
        calls.append((call["id"] or "", called))
    return calls


def _ends_the_reply(question: Question, calls: Sequence[Called]) -> bool:
    decision = question.decision
    if decision is None:
        return False
    if isinstance(question.answer, MultiChoice) and decision.argument is None:
        return False  # the answer is every tool that it calls, and more may follow
    return any(call.name in decision.tool for call in calls)


def _answered(call: Called, question: Question) -> Called:
    tool = _tools_of(question).get(call.name)
    if tool is None:
        return call.model_copy(update={"result": f"There is no tool named {call.name}."})
    return call.model_copy(update={"result": tool.result(DONE), "stubbed": True})


def _joined(replies: Sequence[Reply], calls: Sequence[Called]) -> Reply:
    """The last step's text, with the calls, reasoning and tokens of all steps."""
    last = replies[-1]
    details = last.details | details_of(calls) | {"steps": len(replies)}
    reasoning_tokens = _total([reply.details.get("reasoning_tokens") for reply in replies])
    if reasoning_tokens:
        details["reasoning_tokens"] = reasoning_tokens
    return replace(
        last,
        reasoning="\n\n".join(reply.reasoning for reply in replies if reply.reasoning),
        input_tokens=_total([reply.input_tokens for reply in replies]),
        output_tokens=_total([reply.output_tokens for reply in replies]),
        details=details,
    )


def _total(counts: Sequence[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
