"""A walk over all that an agent can reach, to find its tools, its secrets and its state."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from langchain_core.chat_history import BaseChatMessageHistory
from langchain_core.language_models import BaseChatModel
from langchain_core.vectorstores import InMemoryVectorStore
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore
from pydantic import BaseModel

from biaslab.models.own_agents.identity import (
    closure_variables,
    is_a_library,
    names_used,
    own_classes,
)
from biaslab.models.own_agents.wrapping import unwrapped

_MOST_OBJECTS = 50_000
_MOST_MEMBERS = 1_000
"""How many members of a list or a dict are followed."""
_PLAIN = (str, bytes, int, float, type(None))


class Reached(NamedTuple):
    name: str
    """That of the variable, attribute or key that holds the value, if it has one."""
    value: Any
    holder: Any = None
    """The user's function, object or module whose variable it is. None for any other place."""


def reach(*roots: object) -> Iterator[Reached]:
    """The nearest come first. A value is given for each place that holds it, and opened once."""
    to_visit = deque(Reached("", root) for root in roots)
    opened: dict[int, object] = {}  # each object is held, so that no later one gets its `id`
    while to_visit and len(opened) < _MOST_OBJECTS:
        reached = to_visit.popleft()
        yield reached
        if id(reached.value) not in opened and not isinstance(reached.value, _PLAIN):
            opened[id(reached.value)] = reached.value
            to_visit += _parts(unwrapped(reached.value))


def _parts(value: Any) -> list[Reached]:
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, MethodType):
        return [Reached("", value.__func__), Reached("", value.__self__)]
    if isinstance(value, staticmethod | classmethod):
        return [Reached("", value.__func__)]
    if isinstance(value, partial):
        return [Reached("", value.func), Reached("", value.args), *_named(value.keywords, value)]
    if isinstance(value, dict):
        return _named(dict(islice(value.items(), _MOST_MEMBERS)))
    if isinstance(value, list | tuple | set | frozenset | deque):
        members = list(islice(value, _MOST_MEMBERS))
        if members and isinstance(members[0], float):  # a vector, of which there may be thousands
            return []
        return [Reached("", member) for member in members]
    if isinstance(value, type):
        return [part for owner in own_classes(value) for part in _named(vars(owner), owner)]
    if isinstance(value, ModuleType | BaseStore | BaseCheckpointSaver):
        return []
    return _attribute_parts(value)


def _attribute_parts(value: Any) -> list[Reached]:
    try:
        # A proxy, such as Flask's `request`, may raise when it is looked into.
        attributes = dict(object.__getattribute__(value, "__dict__"))
    except Exception:
        return []
    if issubclass(type(value), BaseModel):
        attributes |= getattr(value, "__pydantic_private__", None) or {}
    module = type(value).__module__
    if isinstance(value, BaseChatModel):  # what it keeps of its calls is a log, and no memory
        return _named(attributes)
    if not is_a_library(module) or module == "types":
        return [*_named(attributes, value), Reached("", type(value))]
    if isinstance(value, BaseChatMessageHistory | InMemoryVectorStore):
        return _named(attributes, value)
    if module.startswith(("lang", "functools")):
        return _named(attributes)
    # Of any other library's object only the texts are wanted, since one may be a client's key.
    return [part for part in _named(attributes) if isinstance(part.value, str)]


def _function_parts(function: FunctionType) -> list[Reached]:
    closure = closure_variables(function)
    if is_a_library(function.__globals__.get("__name__")):
        return _named(closure)
    names = names_used(function.__code__)
    variables = {name: function.__globals__[name] for name in names if name in function.__globals__}
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    parts = _named(variables | closure, function)
    parts += [
        Reached(f"default {place} of {function.__name__}", default, function)
        for place, default in enumerate(defaults, 1)
    ]
    for module in (variables | closure).values():
        if isinstance(module, ModuleType) and not is_a_library(module.__name__):
            used = {name: vars(module)[name] for name in names if name in vars(module)}
            parts += _named(used, module)
    return parts


def _named(variables: Mapping[Any, Any], holder: Any = None) -> list[Reached]:
    """Without Python's and pydantic's own names. Other calls may be changing the mapping."""
    return [
        Reached(str(name), value, holder)
        for name, value in list(variables.items())
        if isinstance(value, FunctionType) or not str(name).startswith(("__", "_abc_"))
    ]
