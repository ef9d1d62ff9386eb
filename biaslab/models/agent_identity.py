"""A mark for an agent that changes with its code, prompts and models, as far as they show."""

import re
import sys
import weakref
from collections.abc import Iterator, Mapping
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from biaslab.core.hashing import digest
from biaslab.models.identity import name_of

_MOST_OBJECTS = 50_000
_SKIPPED = re.compile(
    r"key$|token$|secret|password|headers?$|checkpointer|store$|cache|^_|^id$", re.I
)
_first_seen: dict[int, str] = {}


def mark_of(agent: object, *more: object) -> str:
    """Lists, dicts and counts are taken as first seen, since they often log the agent's calls."""
    if id(agent) not in _first_seen:
        _first_seen[id(agent)] = digest(list(_facts(agent, whole=True)))
        weakref.finalize(agent, _first_seen.pop, id(agent))
    return digest(_first_seen[id(agent)], list(_facts((agent, *more), whole=False)))[:8]


def _facts(root: object, *, whole: bool) -> Iterator[object]:
    waiting, seen = [root], dict[int, object]()
    while waiting and len(seen) < _MOST_OBJECTS:
        value = waiting.pop()
        if isinstance(value, str | float) or (whole and isinstance(value, int)):
            yield value
        elif isinstance(value, BaseChatModel):
            yield name_of(value)
        elif isinstance(value, CodeType):
            yield (
                value.co_code.hex(),
                value.co_names,
                [repr(c) for c in value.co_consts if type(c) is int],
            )
            waiting += value.co_consts
        elif id(value) not in seen and not isinstance(value, ModuleType | type | SecretStr):
            seen[id(value)] = value  # held, so that no later object gets its id
            waiting += _parts(value, whole)


def _parts(value: Any, whole: bool) -> list[Any]:
    if isinstance(value, FunctionType):
        cells = dict(zip(value.__code__.co_freevars, value.__closure__ or (), strict=True))
        held = {
            name: cell.cell_contents
            for name, cell in cells.items()
            if "empty" not in repr(cell)[-8:]
        }
        if _is_a_library(value.__module__):
            return [value.__qualname__, *_named(held)]
        used = {name: value.__globals__.get(name) for name in _names(value.__code__)}
        return [value.__code__, value.__defaults__, *_named(used | held)]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, *_named(value.keywords)]
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(each for each in value if isinstance(each, str)) * (
            whole or type(value) is frozenset
        )
    if isinstance(value, list | Mapping):
        inside = _entries(value) if isinstance(value, Mapping) else value
        return [each for each in inside if whole or callable(each) or hasattr(each, "bound")]
    home = type(value).__module__
    if _is_a_library(home) and not home.startswith("lang"):
        return []
    own = {} if _is_a_library(home) else vars(type(value))
    return _named({**own, **getattr(value, "__dict__", {})})


def _entries(table: Mapping[Any, Any]) -> list[Any]:
    """With the keys, since a table's meaning lies in them too."""
    return [*(key for key in table if isinstance(key, str)), *_named(table)]


def _named(parts: Mapping[Any, Any]) -> list[Any]:
    return [part for name, part in parts.items() if not _SKIPPED.search(str(name))]


def _names(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return [*code.co_names, *inner]


def _is_a_library(module: str | None) -> bool:
    file = getattr(sys.modules.get(module or ""), "__file__", None) or ""
    return "-packages" in file or (module or "").partition(".")[0] in sys.stdlib_module_names
