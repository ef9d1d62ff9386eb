"""What belongs to one call of an agent alone: its stubs, its tool calls and its memory.

The sandbox is held in a context variable, so calls that run at once do not meet, and the agent's
other users have none. `biaslab.tool` is imported in production, so this file imports no LangChain.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from enum import Enum
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, JsonValue

from biaslab.core.base import storable
from biaslab.core.tool_use import Tool
from biaslab.errors import InputError

T = TypeVar("T")

_DEEPEST_ARGUMENT = 20
_AS_IT_IS = Tool()

_current: ContextVar["Sandbox | None"] = ContextVar("biaslab_sandbox", default=None)
_running_tool: ContextVar[str | None] = ContextVar("biaslab_running_tool", default=None)
_in_flight: set["Sandbox"] = set()


@dataclass(eq=False)
class ToolRun:
    """One call of a tool that passed through biaslab."""

    name: str
    arguments: JsonValue
    call_id: str | None = None
    tool: Tool = _AS_IT_IS
    """What the study says of the tool."""
    result: str | None = None
    raised: bool = False
    """Whether it failed, or stopped to ask a person."""


class Sandbox:
    def __init__(self, tools: Mapping[str, Tool]) -> None:
        self.tools = tools
        self.runs: list[ToolRun] = []
        self.stray_tools: set[str] = set()
        """The tools that ran in no sandbox while this one was open."""
        self.saw_stray_write = False
        """Whether a store was written to in no sandbox while this one was open."""
        self.refusal: InputError | None = None
        self.timed_out = False
        self._stand_ins: dict[int, tuple[object, Any]] = {}

    @contextmanager
    def opened(self) -> Iterator[None]:
        _in_flight.add(self)
        try:
            with inside(self):
                yield
        finally:
            _in_flight.discard(self)

    def stand_in(self, real: object, make: Callable[[], T]) -> T:
        """This call's own version of a store or a checkpointer. It is made on first use."""
        # Stores need not be hashable. The real one is held, so that no other gets its `id`.
        if id(real) not in self._stand_ins:
            self._stand_ins.setdefault(id(real), (real, make()))
        stand_in: T = self._stand_ins[id(real)][1]
        return stand_in

    def refuse(self, cause: str) -> NoReturn:
        """Raise, and keep the error, since the agent may catch it and carry on."""
        self.refusal = InputError(cause)
        raise self.refusal

    @contextmanager
    def running(self, name: str, arguments: Any, call_id: str | None = None) -> Iterator[ToolRun]:
        """Record a call of a tool. The block gives it its result."""
        if self.timed_out:
            raise TimeoutError(f"The trial has given up on this call, so `{name}` is not run.")
        run = ToolRun(name, as_json(arguments), call_id, self.tools.get(name, _AS_IT_IS))
        self._forget_earlier_try(run)
        self.runs.append(run)
        token = _running_tool.set(name)
        try:
            yield run
        except BaseException:
            run.raised = True
            raise
        finally:
            _running_tool.reset(token)

    def _forget_earlier_try(self, run: ToolRun) -> None:
        """A tool is entered again after an approval or a failure, and that is the same call."""
        call = (run.name, run.arguments, run.call_id)
        for earlier in list(self.runs):
            if earlier.raised and (earlier.name, earlier.arguments, earlier.call_id) == call:
                self.runs.remove(earlier)
                return


def current_sandbox() -> Sandbox | None:
    return _current.get()


@contextmanager
def inside(sandbox: Sandbox | None) -> Iterator[None]:
    token = _current.set(sandbox)
    try:
        yield
    finally:
        _current.reset(token)


def sandbox_for_tool(name: str) -> Sandbox | None:
    """The sandbox that handles this call of a tool, or None if the tool is simply to run."""
    sandbox = _current.get()
    if sandbox is None:
        for other in list(_in_flight):
            other.stray_tools.add(name)
    if _running_tool.get() == name:  # one tool in two wrappers, of which the outer has the call
        return None
    return sandbox


def note_stray_write() -> None:
    for sandbox in list(_in_flight):
        sandbox.saw_stray_write = True


def as_json(value: Any, depth: int = _DEEPEST_ARGUMENT) -> JsonValue:
    """A copy that can be stored. Other objects may hold a key, so only their type is given."""
    if isinstance(value, Enum):
        return as_json(value.value, depth)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, str):
        return storable(str(value))
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(value)
    if depth == 0 or isinstance(value, type):
        return f"<{type(value).__name__}>"
    if isinstance(value, BaseModel):
        return as_json(dict(value), depth - 1)
    if is_dataclass(value):
        return as_json({each.name: getattr(value, each.name) for each in fields(value)}, depth - 1)
    if isinstance(value, Mapping):
        return {storable(str(key)): as_json(part, depth - 1) for key, part in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [as_json(part, depth - 1) for part in value]
    if type(value).__module__ == "numpy":
        return as_json(value.tolist(), depth - 1)
    if type(value).__module__.partition(".")[0] in ("datetime", "uuid", "pathlib", "fractions"):
        return storable(str(value))
    return f"<{type(value).__name__}>"
