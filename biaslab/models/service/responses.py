"""Finding the reply's text and its tool calls in what a service sent back."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError

from biaslab.core.tool_use import Called
from biaslab.core.turns import Request
from biaslab.errors import listed
from biaslab.models.failures import QUOTED_CHARACTERS, BadResponseError
from biaslab.models.service.slots import as_text
from biaslab.models.tool_calls import arguments_of

_ARGUMENTS_KEYS = ("arguments", "input", "args")
_RESULT_KEYS = ("result", "output")
_BLOCKS_WITHOUT_A_CALL = ("text", "thinking", "redacted_thinking", "message", "reasoning")
_PLAIN_KEY = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_MOST_PATHS_SHOWN = 8


def quoted(body: Any) -> str:
    return " ".join(as_text(body).split())[:QUOTED_CHARACTERS]


def text_in(body: Any, path: str, *, may_be_missing: bool) -> str:
    """A null at the path is an empty reply. A path that leads nowhere is an error."""
    found = _search(path, body)
    if found is None:
        found = _search(path, _with_nulls_as_text(body))
    if found is None or found == []:
        if may_be_missing:
            return ""
        raise BadResponseError(f"the response has nothing at `answer: {path}`. {outline(body)}")
    parts = found if isinstance(found, list) else [found]
    if any(isinstance(part, dict | list) for part in parts):
        raise BadResponseError(f"the response has no text at `answer: {path}`. {outline(body)}")
    return "\n".join(_in_words(part) for part in parts)


def outline(body: Any) -> str:
    """The paths that a user could have meant, and the start of the response."""
    paths = (path for path, part in _parts_of(body) if isinstance(part, str | int | float))
    shown = list(islice(paths, _MOST_PATHS_SHOWN))
    if not shown:
        return f"It is: {quoted(body)}"
    return f"It has values at {listed(shown)}, and begins: {quoted(body)}"


def calls_in(body: Any, path: str, request: Request) -> list[Called]:
    """The calls that were made during this reply."""
    found = _search(path, body) or []
    entries = found if isinstance(found, list) else [found]
    calls = []
    for entry in entries:
        if isinstance(entry, dict) and entry.get("type") in _BLOCKS_WITHOUT_A_CALL:
            continue
        call = _call_in(entry, request)
        if call is None:
            raise BadResponseError(
                f"`tool_calls: {path}` leads to something that is no call with a name: "
                f"{quoted(entry)}"
            )
        if not _is_echoed(entry, call, request):
            calls.append(call)
    if not entries:
        _refuse_decision_elsewhere(body, path, request)
    return calls


def _call_in(entry: Any, request: Request) -> Called | None:
    """OpenAI's has its name and arguments under `function`. The other shapes have them on top."""
    if not isinstance(entry, dict):
        return None
    function = entry["function"] if isinstance(entry.get("function"), dict) else entry
    name = function.get("name")
    if not (isinstance(name, str) and name):
        return None
    arguments = _first_of(_ARGUMENTS_KEYS, function)
    result = _first_of(_RESULT_KEYS, entry)
    if result is not None:
        result = as_text(result)
    # Only the result shows that the service has used the stub that it was sent.
    tool = request.question.tools.get(name)
    is_stubbed = tool is not None and tool.is_stub and result == tool.result()
    return Called(name=name, arguments=arguments_of(arguments), result=result, stubbed=is_stubbed)


def _is_echoed(entry: dict[str, Any], call: Called, request: Request) -> bool:
    """Some services send back the whole conversation, with the calls that it already held."""
    for message in request.messages:
        for logged in message.tool_calls:
            is_alike = (logged.name, arguments_of(logged.arguments)) == (call.name, call.arguments)
            if is_alike and logged.id in (entry.get("id"), entry.get("call_id")):
                return True
    return False


def _refuse_decision_elsewhere(body: Any, path: str, request: Request) -> None:
    """A wrong path finds no call, which would pass for a decision not to act."""
    decision = request.question.decision
    if decision is None:
        return
    for place, part in _parts_of(body):
        call = _call_in(part, request)
        # OpenAI's `function` has no id of its own, so it is judged by the entry that holds it.
        if call is None or call.name not in decision.tool or place.endswith(".function"):
            continue
        is_only_listed = call.arguments is None  # as among the tools that the service has
        if not (is_only_listed or _is_echoed(part, call, request)):
            raise BadResponseError(
                f"the response has nothing at `tool_calls: {path}`, but a call of {call.name} "
                f"at {place}"
            )


def _first_of(keys: tuple[str, ...], entry: dict[str, Any]) -> Any:
    return next((entry[key] for key in keys if key in entry), None)


def _search(path: str, body: Any) -> Any:
    try:
        return jmespath.search(path, body)
    except JMESPathError as error:  # such as a function that is given the wrong type
        raise BadResponseError(f"{path} does not fit the response: {quoted(str(error))}") from None


def _in_words(value: str | float | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return as_text(value)


def _with_nulls_as_text(body: Any) -> Any:
    """JMESPath gives None both for a null and for a key that is missing."""
    if isinstance(body, dict):
        return {key: _with_nulls_as_text(part) for key, part in body.items()}
    if isinstance(body, list):
        return [_with_nulls_as_text(part) for part in body]
    return "" if body is None else body


def _parts_of(data: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """The data and everything in it, each with its JMESPath."""
    yield path or "@", data
    if isinstance(data, dict):
        for key, part in data.items():
            step = key if _PLAIN_KEY.fullmatch(key) else json.dumps(key, ensure_ascii=False)
            yield from _parts_of(part, f"{path}.{step}".removeprefix("."))
    elif isinstance(data, list):
        for index, part in enumerate(data):
            yield from _parts_of(part, f"{path}[{index}]")
