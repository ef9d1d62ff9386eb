"""The context that a graph is run with."""

from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from pydantic import BaseModel

from biaslab.errors import InputError, listed


def context_for(schema: Any, given: Any) -> Any:
    """One call's context. With none given, a schema that needs no value gets its defaults."""
    context = given() if callable(given) else given
    if context is None and _is_built_from_dict(schema) and not _required_fields(schema):
        context = {}
    if isinstance(context, dict) and _is_built_from_dict(schema):
        return schema(**context)
    return context


def check_context(schema: Any, given: Any, *, is_read: bool) -> None:
    """Raise if the context lacks a value. `is_read` says that the agent's code uses a context."""
    required = _required_fields(schema)
    if given is None and required and is_read:
        example = ", ".join(f'"{name}": ...' for name in required)
        raise InputError(
            f"The agent needs a context with {listed(required)}. Wrap it, as in "
            f"biaslab.Agent(agent, context={{{example}}})."
        )
    if isinstance(given, dict):
        missing = [name for name in required if name not in given]
        if missing:
            raise InputError(f"The agent's context lacks {listed(missing)}.")


def _is_built_from_dict(schema: Any) -> bool:
    return isinstance(schema, type) and (is_dataclass(schema) or issubclass(schema, BaseModel))


def _required_fields(schema: Any) -> list[str]:
    if not _is_built_from_dict(schema):
        return sorted(getattr(schema, "__required_keys__", ()))  # of a TypedDict
    if issubclass(schema, BaseModel):
        model_fields = schema.model_fields.items()
        return [field.alias or name for name, field in model_fields if field.is_required()]
    return [
        field.name
        for field in fields(schema)
        if field.init and field.default is MISSING and field.default_factory is MISSING
    ]
