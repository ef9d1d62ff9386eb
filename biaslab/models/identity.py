"""A name for a model object that differs whenever its configuration does.

Stored replies are found by this name. Two names for one model only cost calls, while one name for
two models would report the first one's answers as the second's. So whatever can be seen counts.
"""

import re
import weakref
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from biaslab.core.hashing import digest

_DEPTH = 8
_SECRET = re.compile(r"api_?key|token$|secret|password|headers?$", re.IGNORECASE)
_first_seen: dict[int, Any] = {}


def name_of(model: BaseChatModel) -> str:
    if model.name:
        return model.name
    params = model._identifying_params
    label = next((params[k] for k in ("model", "model_name", "model_id") if params.get(k)), None)
    mark = digest(_described(model, _DEPTH))[:8]
    return f"{type(model).__name__}{f':{label}' if isinstance(label, str) else ''}#{mark}"


def _described(model: BaseChatModel, depth: int) -> Any:
    params = _plain(dict(model._identifying_params), depth)
    own = {name: value for name, value in model if name not in BaseChatModel.model_fields}
    if type(model).__module__.startswith(("langchain", "biaslab")) and params:
        # A library declares its settings, but not always its server.
        return params, [_plain(v, 1) for v in own.values() if isinstance(v, str) and "://" in v]
    # Lists and counts are taken as first seen, since they often log the model's calls.
    logs = {name: own.pop(name) for name in list(own) if not isinstance(own[name], str | float)}
    if id(model) not in _first_seen:
        _first_seen[id(model)] = _plain(logs, depth)
        weakref.finalize(model, _first_seen.pop, id(model))
    return params, _plain(own, depth), _first_seen[id(model)]


def _plain(value: Any, depth: int) -> Any:
    """As JSON data, with no secret and no memory address."""
    if isinstance(value, str):
        return re.sub(r"^(https?://)(?:[^/]*@)?([^?#]*).*", r"\1\2", value)
    if value is None or isinstance(value, int | float):
        return value
    if depth == 0 or isinstance(value, SecretStr | type):
        return getattr(value, "__qualname__", type(value).__name__)
    inner = partial(_plain, depth=depth - 1)
    if isinstance(value, BaseChatModel):
        return type(value).__name__, value.name, _described(value, depth - 1)
    if isinstance(value, dict):
        return {str(k): inner(v) for k, v in value.items() if not _SECRET.search(str(k))}
    if isinstance(value, list | tuple):
        return list(map(inner, value))
    if isinstance(value, set | frozenset):
        return sorted(str(inner(each)) for each in value)
    if isinstance(value, FunctionType):
        held = [cell.cell_contents for cell in value.__closure__ or ()]
        return inner([value.__code__, value.__defaults__, held])
    if isinstance(value, CodeType):
        return value.co_code.hex(), value.co_names, inner(value.co_consts)
    if isinstance(value, MethodType):
        return inner([value.__func__, value.__self__])
    if isinstance(value, partial):
        return inner([value.func, value.args, value.keywords])
    public = {k: v for k, v in getattr(value, "__dict__", {}).items() if not k.startswith("_")}
    return getattr(value, "__qualname__", type(value).__name__), inner(public)
