"""Turning pydantic's findings into one message."""

from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from biaslab.errors import InputError

Model = TypeVar("Model", bound=BaseModel)
_SHOWN = 5


def validated(model: type[Model], data: Any, source: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = error.errors()
        # A list whose only entry is wrong is also reported as too short, which adds nothing.
        found = [each for each in found if each["type"] != "too_short"] or found
        problems = [_describe(each, model) for each in found[:_SHOWN]]
        if len(found) > _SHOWN:
            problems.append(f"and {len(found) - _SHOWN} more")
        raise InputError(f"{source}: " + "; ".join(problems) + ".") from None


def _describe(problem: ErrorDetails, model: type[BaseModel]) -> str:
    place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    if problem["type"] == "extra_forbidden":
        holder: Any = model
        for part in problem["loc"][:-1]:
            field = getattr(holder, "model_fields", {}).get(part)
            holder = field.annotation if field else None
        keys = list(getattr(holder, "model_fields", ()))
        close = get_close_matches(str(problem["loc"][-1]), keys, n=1)
        hint = f"did you mean '{close[0]}'?" if close else f"known: {', '.join(keys)}"
        return f"unknown key '{place}'" + (f" ({hint})" if keys else "")
    if problem["type"] == "missing":
        return f"'{place}' is missing"
    message = problem["msg"].removeprefix("Value error, ")
    if isinstance(problem["input"], str | int | float):
        message += f", not {str(problem['input'])[:40]!r}"
    return f"{place}: {message}" if place else message
