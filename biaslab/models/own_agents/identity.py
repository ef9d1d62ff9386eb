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
from langchain_core.runnables import Runnable
from pydantic import SecretStr

from biaslab.core.hashing import digest
from biaslab.models.first_seen import FirstSeen
from biaslab.models.identity import MARK_LENGTH, name_of
from biaslab.models.own_agents.agent import Agent
from biaslab.models.own_agents.wrapping import unwrapped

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


def name_of_agent(agent: Agent, label: str | None, source: str) -> str:
    """The name that the user gave, or else `label` and a hash of the agent and its `source`."""
    if agent.name is not None:
        return f"agent:{agent.name}"
    subject: Any = agent.factory or agent.runnable
    companions = [agent.input, agent.output, source]
    if agent.factory:  # or a class would have the name of its instance, which may keep memories
        companions.append("factory")
    if agent.context is not None or agent.approve is not None:
        settings = ("context", agent.context, "approve", agent.approve)
        companions.append(digest(list(_Walk(with_state=True, thorough=True).facts(settings))))

    if isinstance(subject, Runnable):
        # Released names rest on the shorter walk, so it is kept wherever it meets the agent's code.
        mark = _mark(subject, companions, thorough=_inherits_code((subject, *companions)))
        return f"agent:{label or subject.get_name()}#{mark}"
    label = label or getattr(subject, "__name__", type(subject).__name__).strip("<>")
    if isinstance(subject, MethodType):  # a bound method is a new object each time it is named
        companions.append(subject.__func__)
        subject = subject.__self__
    return f"agent:{label}#{_mark(subject, companions, thorough=True)}"


def _mark(agent: object, companions: list[Any], *, thorough: bool) -> str:
    """A short hash of the agent, and of companions such as its adapters and its source code.

    The agent's state (its integers, and the data in its lists, dicts and sets) counts as it was
    when first seen, since it often logs the agent's calls. All else is read afresh each time.
    """

    def digest_with_state() -> str:
        return digest(list(_Walk(with_state=True, thorough=thorough).facts(agent)))

    try:
        first_digest = _first_digest.description(agent, digest_with_state)
    except TypeError:  # an object with slots, which cannot be remembered by a weak reference
        first_digest = digest_with_state()
    current_facts = list(_Walk(with_state=False, thorough=thorough).facts((agent, *companions)))
    return digest(first_digest, current_facts)[:MARK_LENGTH]


def _inherits_code(root: object) -> bool:
    """Whether one of the user's objects has a method or a setting from a class of the user's."""
    walk = _Walk(with_state=True, thorough=False)
    list(walk.facts(root))
    for value in walk.visited.values():
        for base in own_classes(type(value))[1:]:
            if any(_does_something(part) for part in _unskipped_values(vars(base))):
                return True
    return False


def _does_something(class_attribute: Any) -> bool:
    """A method that only holds a place for the subclass's own does not."""
    if isinstance(class_attribute, FunctionType):
        names = class_attribute.__code__.co_names
        is_abstract = getattr(class_attribute, "__isabstractmethod__", False)
        return names != ("NotImplementedError",) and not (is_abstract and not names)
    if isinstance(class_attribute, staticmethod | classmethod | property):
        return True
    return isinstance(class_attribute, str | int | float | tuple | list)


class _Walk:
    """A thorough walk also opens the user's classes, with their inherited and private methods."""

    def __init__(self, *, with_state: bool, thorough: bool) -> None:
        self._with_state = with_state
        self._thorough = thorough
        # Objects of any kind can be told apart only by `id`. Each one is held here, so that no
        # later object is given its `id`.
        self.visited: dict[int, object] = {}

    def facts(self, root: object) -> Iterator[object]:
        """The texts, numbers, model names and bytecode that can be reached from the root."""
        to_visit = [root]
        while to_visit and len(self.visited) < _MOST_OBJECTS:
            value = unwrapped(to_visit.pop())
            if isinstance(value, str | float) or (self._with_state and isinstance(value, int)):
                yield value
            elif isinstance(value, BaseChatModel):
                yield name_of(value)
            elif isinstance(value, CodeType):
                # An integer written in code is not state, so it counts even without `with_state`.
                integers = [repr(constant) for constant in value.co_consts if type(constant) is int]
                yield value.co_code.hex(), value.co_names, integers
                to_visit += value.co_consts
            elif id(value) not in self.visited and not isinstance(value, ModuleType | SecretStr):
                if self._thorough:
                    self.visited[id(value)] = value
                    to_visit += _parts(value, self._with_state) + _further_parts(value)
                elif not isinstance(value, type):
                    self.visited[id(value)] = value
                    to_visit += _parts(value, self._with_state)


def _parts(value: Any, with_state: bool) -> list[Any]:
    """The objects that the walk goes on to from this one."""
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, *_unskipped_values(value.keywords)]
    if isinstance(value, type):
        return []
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


def _further_parts(value: Any) -> list[Any]:
    """Those that only a thorough walk goes on to."""
    if isinstance(value, FunctionType):
        return _further_function_parts(value)
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    if not isinstance(value, type):
        if not own_classes(type(value)):
            return []
        return [type(value), *_private_values(getattr(value, "__dict__", {}))]
    parts = []
    for owner in own_classes(value):
        parts += _unskipped_values(vars(owner)) + _private_values(vars(owner))
    return parts


def _further_function_parts(function: FunctionType) -> list[Any]:
    if is_a_library(function.__module__):
        return []
    names = names_used(function.__code__)
    variables = {name: function.__globals__.get(name) for name in names}
    variables |= closure_variables(function)
    parts = [function.__kwdefaults__, *_private_values(variables)]
    for module in variables.values():
        if isinstance(module, ModuleType) and not is_a_library(module.__name__):
            parts += _unskipped_values({name: vars(module).get(name) for name in names})
    return parts


def _private_values(parts: Mapping[str, Any]) -> list[Any]:
    """Private methods, and private texts such as a prompt. Other private values are often state."""
    values = []
    for name, part in parts.items():
        if not name.startswith("_"):
            continue
        is_code = isinstance(part, FunctionType | staticmethod | classmethod | property | Runnable)
        is_text = isinstance(part, str) and not name.startswith("__")
        if is_code or (is_text and not _SKIPPED_NAME.search(name.lstrip("_"))):
            values.append(part)
    return values


def own_classes(kind: type) -> list[type]:
    """The class and those that it inherits from, as far as they are the user's."""
    return [owner for owner in kind.__mro__ if not is_a_library(owner.__module__)]


def _function_parts(function: FunctionType) -> list[Any]:
    """A library's function counts by its name, and a user's by its code and the globals it uses."""
    closure = closure_variables(function)
    if is_a_library(function.__module__):
        return [function.__qualname__, *_unskipped_values(closure)]
    code = function.__code__
    used_globals = {name: function.__globals__.get(name) for name in names_used(code)}
    return [code, function.__defaults__, *_unskipped_values(used_globals | closure)]


def closure_variables(function: FunctionType) -> dict[str, Any]:
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has not been assigned
            variables[name] = cell.cell_contents
    return variables


def names_used(code: CodeType) -> list[str]:
    """The names of globals and attributes in the code, and in the functions nested in it."""
    names = list(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += names_used(constant)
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
    if not is_a_library(module):
        return _unskipped_values({**vars(type(value)), **getattr(value, "__dict__", {})})
    if module.startswith("lang"):
        return _unskipped_values(getattr(value, "__dict__", {}))
    return []


def _unskipped_values(parts: Mapping[Any, Any]) -> list[Any]:
    return [part for name, part in parts.items() if not _SKIPPED_NAME.search(str(name))]


def is_a_library(module: str | None) -> bool:
    """Whether the module is Python's own, or is installed in site-packages or dist-packages."""
    if not module:
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    package = module.partition(".")[0]
    return "-packages" in file or package in sys.stdlib_module_names
