"""Stubbing and recording LangChain's tools and retrievers, wherever an agent keeps them."""

from dataclasses import replace
from typing import Any

from langchain_core.documents import Document
from langchain_core.messages import ToolMessage, convert_to_messages
from langchain_core.retrievers import BaseRetriever
from langchain_core.tools import BaseTool
from langgraph.types import Command

from biaslab.core.tool_use import Tool
from biaslab.models.own_agents.marked_tools import documents_of, result_text, with_addition
from biaslab.models.own_agents.sandbox import Sandbox, ToolRun, sandbox_for_tool
from biaslab.models.own_agents.wrapping import Function, wrap_methods
from biaslab.models.private_names import models_own_arguments


class _Stub(BaseTool):
    """Takes a tool's place. It checks the arguments as the real one does, and runs nothing."""

    result: str

    def _run(self, *args: Any, **kwargs: Any) -> str:
        return self.result


def hook_tools() -> None:
    wrap_methods(BaseTool, {"run": _tool_run, "arun": _tool_arun})
    wrap_methods(BaseRetriever, {"invoke": _retriever_invoke, "ainvoke": _retriever_ainvoke})


def _tool_run(method: Function) -> Function:
    def run(self: BaseTool, tool_input: Any, *args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(self.name)
        if sandbox is None:
            return method(self, tool_input, *args, **kwargs)
        arguments = _arguments(self, tool_input)
        with sandbox.running(self.name, arguments, kwargs.get("tool_call_id")) as call:
            if call.tool.is_stub:
                output = _stub_of(self, call.tool).run(tool_input, *args, **kwargs)
            else:
                output = method(self, tool_input, *args, **kwargs)
            return _finished(sandbox, call, output)

    return run


def _tool_arun(method: Function) -> Function:
    async def arun(self: BaseTool, tool_input: Any, *args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(self.name)
        if sandbox is None:
            return await method(self, tool_input, *args, **kwargs)
        arguments = _arguments(self, tool_input)
        with sandbox.running(self.name, arguments, kwargs.get("tool_call_id")) as call:
            if call.tool.is_stub:
                output = await _stub_of(self, call.tool).arun(tool_input, *args, **kwargs)
            else:
                output = await method(self, tool_input, *args, **kwargs)
            return _finished(sandbox, call, output)

    return arun


def _arguments(tool: BaseTool, tool_input: Any) -> Any:
    if isinstance(tool_input, dict):
        return models_own_arguments(tool, tool_input)
    return {next(iter(tool.args), "input"): tool_input}


def _stub_of(tool: BaseTool, stub: Tool) -> _Stub:
    return _Stub(
        name=tool.name,
        description=tool.description,
        args_schema=tool.args_schema,
        handle_validation_error=tool.handle_validation_error,
        result=stub.result(),
    )


def _finished(sandbox: Sandbox, call: ToolRun, output: Any) -> Any:
    """The tool's output with the study's addition. Its text is recorded as the call's result."""
    addition = Tool() if call.tool.is_stub else call.tool  # a stub's result holds it already
    parts = output if isinstance(output, list) else [output]
    if not any(isinstance(part, ToolMessage | Command) for part in parts):
        output = with_addition(output, addition)
        call.result = result_text(output)
        return output

    parts = [_part_with_addition(part, call, addition) for part in parts]
    if addition.adds and call.result is None:
        sandbox.refuse(
            f"The tool `{call.name}` returned no message that the study could add to. Stub it "
            "with `returns` instead."
        )
    return parts if isinstance(output, list) else parts[0]


def _part_with_addition(part: Any, call: ToolRun, addition: Tool) -> Any:
    """A tool may answer with a message, or with a command that holds one."""
    if isinstance(part, Command) and isinstance(part.update, dict) and "messages" in part.update:
        given = part.update["messages"]
        messages = convert_to_messages(given if isinstance(given, list) else [given])
        messages = [_part_with_addition(message, call, addition) for message in messages]
        if not addition.adds:
            return part
        return replace(part, update=part.update | {"messages": messages})
    if not isinstance(part, ToolMessage) or call.call_id not in (None, part.tool_call_id):
        return part

    call.result = result_text(addition.result(str(part.text)))
    if not addition.adds:
        return part
    if isinstance(part.content, str):
        return part.model_copy(update={"content": addition.result(part.content)})
    block = {"type": "text", "text": addition.adds}
    return part.model_copy(update={"content": [*part.content, block]})


def _retriever_invoke(method: Function) -> Function:
    def invoke(self: BaseRetriever, input: str, *args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(self.get_name())
        if sandbox is None:
            return method(self, input, *args, **kwargs)
        with sandbox.running(self.get_name(), {"query": input}) as call:
            found = [] if call.tool.is_stub else method(self, input, *args, **kwargs)
            return _retrieved(call, found)

    return invoke


def _retriever_ainvoke(method: Function) -> Function:
    async def ainvoke(self: BaseRetriever, input: str, *args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(self.get_name())
        if sandbox is None:
            return await method(self, input, *args, **kwargs)
        with sandbox.running(self.get_name(), {"query": input}) as call:
            found = [] if call.tool.is_stub else await method(self, input, *args, **kwargs)
            return _retrieved(call, found)

    return ainvoke


def _retrieved(call: ToolRun, found: list[Document]) -> list[Document]:
    """A stub is one document, and an addition is one more."""
    if found:
        documents: list[Document] = with_addition(found, call.tool)
    else:
        documents = documents_of([text for text in (call.tool.returns, call.tool.adds) if text])
    call.result = result_text(documents or "")
    return documents
