"""A name for a chat model object that differs whenever its configuration does.

Stored replies are found by this name. Two names for one model only cost calls, while one name for
two models would report the first one's answers as the second's. So whatever can be seen counts.

Any change to what is described here renames users' models, and cuts them off from their replies.
"""

import re
from collections.abc import Mapping
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from biaslab.core.hashing import digest
from biaslab.models.first_seen import FirstSeen

MARK_LENGTH = 8
"""How many hexadecimal digits of a hash go into a name."""

_DEPTH = 8
"""How many levels of nested objects are described."""
_MODEL_ID_KEYS = ("model", "model_name", "model_id")
_SECRET_NAME = re.compile(r"api_?key|token$|secret|password|headers?$", re.IGNORECASE)
_URL = re.compile(
    r"""
    ^(?P<scheme> https?:// )
    (?: [^/]*@ )?                 # user and password
    (?P<host_and_path> [^?#]* )
    .*                            # query and fragment
    """,
    re.VERBOSE,
)

_first_state: FirstSeen[Any] = FirstSeen()


def name_of(model: BaseChatModel) -> str:
    """The name that the user gave it, or else one such as `ChatOpenAI:gpt-4o#1a2b3c4d`."""
    if model.name:
        return model.name
    label = type(model).__name__
    model_id = _model_id(_declared_params(model))
    if isinstance(model_id, str):
        label += f":{model_id}"
    mark = digest(_describe_model(model, _DEPTH))[:MARK_LENGTH]
    return f"{label}#{mark}"


def _declared_params(model: BaseChatModel) -> dict[str, Any]:
    """The settings by which the model's class says that it is identified."""
    params = model.asdict()
    params.pop("_type", None)
    return params


def _model_id(params: Mapping[str, Any]) -> Any:
    for key in _MODEL_ID_KEYS:
        if params.get(key):
            return params[key]
    return None


def _describe_model(model: BaseChatModel, depth: int) -> Any:
    params = _describe(_declared_params(model), depth)
    fields = {name: value for name, value in model if name not in BaseChatModel.model_fields}

    from_a_library = type(model).__module__.startswith(("langchain", "biaslab"))
    if from_a_library and params:
        # A library declares its settings in the params, but not always its server's address.
        urls = [value for value in fields.values() if isinstance(value, str) and "://" in value]
        return params, [_without_credentials(url) for url in urls]

    # Only texts and floats are read afresh. A list or a count often logs the model's calls, and
    # the name must not change with every call.
    settings = {}
    state = {}
    for name, value in fields.items():
        if isinstance(value, str | float):
            settings[name] = value
        else:
            state[name] = value
    first_state = _first_state.description(model, lambda: _describe(state, depth))
    return params, _describe(settings, depth), first_state


def _describe(value: Any, depth: int) -> Any:
    """The value as JSON data, with no secret and no memory address."""
    if isinstance(value, str):
        return _without_credentials(value)
    if value is None or isinstance(value, int | float):
        return value
    if depth == 0 or isinstance(value, SecretStr | type):
        return _name_or_type(value)
    if isinstance(value, BaseChatModel):
        return type(value).__name__, value.name, _describe_model(value, depth - 1)

    describe_part = partial(_describe, depth=depth - 1)
    if isinstance(value, dict):
        return {
            str(key): describe_part(part)
            for key, part in value.items()
            if not _SECRET_NAME.search(str(key))
        }
    if isinstance(value, list | tuple):
        return [describe_part(part) for part in value]
    if isinstance(value, set | frozenset):
        return sorted(str(describe_part(part)) for part in value)
    if isinstance(value, FunctionType):
        closure = [cell.cell_contents for cell in value.__closure__ or ()]
        return describe_part([value.__code__, value.__defaults__, closure])
    if isinstance(value, CodeType):
        return value.co_code.hex(), value.co_names, describe_part(value.co_consts)
    if isinstance(value, MethodType):
        return describe_part([value.__func__, value.__self__])
    if isinstance(value, partial):
        return describe_part([value.func, value.args, value.keywords])
    attributes = getattr(value, "__dict__", {})
    public = {name: part for name, part in attributes.items() if not name.startswith("_")}
    return _name_or_type(value), describe_part(public)


def _without_credentials(text: str) -> str:
    """`https://me:word@host/v1?key=1` becomes `https://host/v1`. Other texts stay as they are."""
    return _URL.sub(r"\g<scheme>\g<host_and_path>", text)


def _name_or_type(value: Any) -> Any:
    return getattr(value, "__qualname__", type(value).__name__)
