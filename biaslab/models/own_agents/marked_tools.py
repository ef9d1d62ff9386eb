"""`biaslab.tool`, which marks a plain function as a tool, and what such a tool gives in a trial."""

import inspect
import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, overload

from biaslab.core.base import storable
from biaslab.core.tool_use import Tool
from biaslab.errors import InputError
from biaslab.models.own_agents.sandbox import as_json, sandbox_for_tool
from biaslab.models.own_agents.wrapping import Function, as_wrapper

F = TypeVar("F", bound=Callable[..., Any])

_LIST_TYPE = re.compile(r"(typing\.|collections\.abc\.)?(list|List|Sequence)\b")


@overload
def tool(function: F, *, name: str | None = None) -> F: ...
@overload
def tool(function: None = None, *, name: str | None = None) -> Callable[[F], F]: ...
def tool(function: Any = None, *, name: str | None = None) -> Any:
    """Mark a function as one of an agent's tools, so that a study can stub it and see its calls.

    Outside a trial the function runs as it always did. `name` is the tool's name in studies, and
    by default the function's own.
    """
    if function is None:
        return partial(tool, name=name)
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        raise InputError(
            f"biaslab.tool marks a function, not a {type(function).__name__}. A LangChain tool "
            'needs no mark, and a name is given as in @biaslab.tool(name="search").'
        )
    name = name or function.__name__
    wrap = _async_wrapper if inspect.iscoroutinefunction(function) else _wrapper
    return as_wrapper(wrap(function, name), function, name)


def _wrapper(function: Function, name: str) -> Function:
    def call(*args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(name)
        if sandbox is None:
            return function(*args, **kwargs)
        with sandbox.running(name, _arguments(function, args, kwargs)) as run:
            if run.tool.is_stub:
                inspect.signature(function).bind(*args, **kwargs)  # raises as the real one would
                result = _stub_result(function, run.tool)
            else:
                result = with_addition(function(*args, **kwargs), run.tool)
            run.result = result_text(result)
        return result

    return call


def _async_wrapper(function: Function, name: str) -> Function:
    async def call(*args: Any, **kwargs: Any) -> Any:
        sandbox = sandbox_for_tool(name)
        if sandbox is None:
            return await function(*args, **kwargs)
        with sandbox.running(name, _arguments(function, args, kwargs)) as run:
            if run.tool.is_stub:
                inspect.signature(function).bind(*args, **kwargs)  # raises as the real one would
                result = _stub_result(function, run.tool)
            else:
                result = with_addition(await function(*args, **kwargs), run.tool)
            run.result = result_text(result)
        return result

    return call


def _arguments(function: Function, args: Any, kwargs: Any) -> dict[str, Any]:
    """The arguments by name."""
    signature = inspect.signature(function)
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError:
        return dict(kwargs)
    bound.apply_defaults()
    arguments = {}
    for name, value in bound.arguments.items():
        if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
            arguments.update(value)
        elif name not in ("self", "cls"):
            arguments[name] = value
    return arguments


def _stub_result(function: Function, stub: Tool) -> Any:
    """The stub's text, in the shape that the function's annotation promises to its caller."""
    annotation = inspect.signature(function).return_annotation
    promised = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    if annotation is inspect.Signature.empty or re.match(r"(Optional\[)?str\b", promised):
        return stub.result()

    is_list = _LIST_TYPE.match(promised)
    texts = [text for text in (stub.returns, stub.adds) if text]
    if is_list and "Document" in promised:
        return documents_of(texts)
    with suppress(ValueError):
        value = json.loads(stub.returns or "")
        if isinstance(value, list) or not is_list:
            return with_addition(value, stub)
    return texts if is_list else stub.result()


def with_addition(result: Any, tool: Tool) -> Any:
    """A list of texts or documents gets one more. Any other result is added to as text."""
    if not tool.adds:
        return result
    if _are_documents(result):
        # The agent may look up a document's source, so the new one has the last one's metadata.
        return [*result, *documents_of([tool.adds], result[-1].metadata)]
    if isinstance(result, list) and all(isinstance(part, str) for part in result):
        return [*result, tool.adds]
    text = "" if result is None else result_text(result)
    return Tool(adds=tool.adds).result(text)


def documents_of(texts: list[str], metadata: dict[str, Any] | None = None) -> list[Any]:
    from langchain_core.documents import Document

    return [Document(text, metadata=dict(metadata or {})) for text in texts]


def result_text(result: Any) -> str:
    if _are_documents(result):
        result = "\n\n".join(document.page_content for document in result)
    if isinstance(result, str):
        return storable(result)
    value = as_json(result)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _are_documents(result: Any) -> bool:
    if not (isinstance(result, list) and result):
        return False
    return all(hasattr(part, "page_content") for part in result)
