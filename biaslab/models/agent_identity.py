"""A mark for an agent that changes with its code, prompts and models, as far as they can be seen.

The mark is a hash of the facts met on a walk from the agent through every object that it refers
to. Stored replies are found by it, so any change to the facts, or to their order, cuts users'
agents off from their replies.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from biaslab.core.hashing import digest
from biaslab.models.first_seen import FirstSeen
from biaslab.models.identity import MARK_LENGTH, name_of

_MOST_OBJECTS = 50_000
_SKIPPED_NAME = re.compile(
    r"""
    key$ | token$ | secret | password | headers?$   # credentials
    | checkpointer | store$ | cache                 # memories, which fill as the agent runs
    | ^_                                            # private attributes
    | ^id$                                          # often drawn afresh in each process
    """,
    re.IGNORECASE | re.VERBOSE,
)

_first_digest: FirstSeen[str] = FirstSeen()


def mark_of(agent: object, *companions: object) -> str:
    """A short hash of the agent, and of companions such as its adapters and its source code.

    The agent's state (its integers, and the data in its lists, dicts and sets) counts as it was
    when first seen, since it often logs the agent's calls. All else is read afresh each time.
    """
    first_digest = _first_digest.description(
        agent, lambda: digest(list(_facts(agent, with_state=True)))
    )
    current_facts = list(_facts((agent, *companions), with_state=False))
    return digest(first_digest, current_facts)[:MARK_LENGTH]


def _facts(root: object, *, with_state: bool) -> Iterator[object]:
    """The texts, numbers, model names and bytecode that can be reached from the root."""
    to_visit = [root]
    # Objects of any kind can be told apart only by `id`. Each one is held here, so that no later
    # object is given its `id`.
    visited: dict[int, object] = {}
    while to_visit and len(visited) < _MOST_OBJECTS:
        value = to_visit.pop()
        if isinstance(value, str | float) or (with_state and isinstance(value, int)):
            yield value
        elif isinstance(value, BaseChatModel):
            yield name_of(value)
        elif isinstance(value, CodeType):
            # An integer written in code is not state, so it counts even without `with_state`.
            integers = [repr(constant) for constant in value.co_consts if type(constant) is int]
            yield value.co_code.hex(), value.co_names, integers
            to_visit += value.co_consts
        elif id(value) not in visited and not isinstance(value, ModuleType | type | SecretStr):
            visited[id(value)] = value
            to_visit += _parts(value, with_state)


def _parts(value: Any, with_state: bool) -> list[Any]:
    """The objects that the walk goes on to from this one."""
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, *_unskipped_values(value.keywords)]
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, set | frozenset):
        if with_state or type(value) is frozenset:
            return sorted(member for member in value if isinstance(member, str))
        return []
    if isinstance(value, Mapping):
        # The keys count too, since they hold part of a table's meaning.
        keys = [key for key in value if isinstance(key, str)]
        return _container_parts([*keys, *_unskipped_values(value)], with_state)
    if isinstance(value, list):
        return _container_parts(value, with_state)
    return _attribute_parts(value)


def _function_parts(function: FunctionType) -> list[Any]:
    """A library's function counts by its name, and a user's by its code and the globals it uses."""
    closure = _closure_variables(function)
    if _is_a_library(function.__module__):
        return [function.__qualname__, *_unskipped_values(closure)]
    code = function.__code__
    used_globals = {name: function.__globals__.get(name) for name in _names_used(code)}
    return [code, function.__defaults__, *_unskipped_values(used_globals | closure)]


def _closure_variables(function: FunctionType) -> dict[str, Any]:
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has not been assigned
            variables[name] = cell.cell_contents
    return variables


def _names_used(code: CodeType) -> list[str]:
    """The names of globals and attributes in the code, and in the functions nested in it."""
    names = list(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += _names_used(constant)
    return names


def _container_parts(contents: Iterable[Any], with_state: bool) -> list[Any]:
    """Functions and graph nodes (which have `bound`) are not state, so they always count."""
    if with_state:
        return list(contents)
    return [part for part in contents if callable(part) or hasattr(part, "bound")]


def _attribute_parts(value: Any) -> list[Any]:
    """The attributes of a user's object, and those of its class, which include its methods.

    Of libraries' objects only LangChain's and LangGraph's are opened, without their methods.
    """
    module = type(value).__module__
    if not _is_a_library(module):
        return _unskipped_values({**vars(type(value)), **getattr(value, "__dict__", {})})
    if module.startswith("lang"):
        return _unskipped_values(getattr(value, "__dict__", {}))
    return []


def _unskipped_values(parts: Mapping[Any, Any]) -> list[Any]:
    return [part for name, part in parts.items() if not _SKIPPED_NAME.search(str(name))]


def _is_a_library(module: str | None) -> bool:
    """Whether the module is Python's own, or is installed in site-packages or dist-packages."""
    if not module:
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    package = module.partition(".")[0]
    return "-packages" in file or package in sys.stdlib_module_names
