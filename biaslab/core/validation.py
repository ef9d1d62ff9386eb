"""Turning pydantic's findings into one message."""

from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from biaslab.errors import InputError

Model = TypeVar("Model", bound=BaseModel)
_MOST_PROBLEMS_SHOWN = 5
_MOST_CHARACTERS_QUOTED = 40


def validated(model: type[Model], data: Any, source: str) -> Model:
    """The data as that pydantic model, or an InputError that starts with `source`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise as_input_error(error, source, model) from None


def as_input_error(
    error: ValidationError, source: str, model: type[BaseModel] | None = None
) -> InputError:
    """With the `model`, the message can suggest a key in place of a misspelt one."""
    problems = _without_union_names(error.errors())
    # A list whose only entry is wrong is also reported as too short, which adds nothing.
    other_problems = [problem for problem in problems if problem["type"] != "too_short"]
    if other_problems:
        problems = other_problems
    descriptions = [_describe(problem, model) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        descriptions.append(f"and {len(problems) - _MOST_PROBLEMS_SHOWN} more")
    return InputError(f"{source}: {'; '.join(descriptions)}.")


def _without_union_names(problems: list[ErrorDetails]) -> list[ErrorDetails]:
    """A key that takes a typed mapping or a word fails as both, under pydantic's names for them.

    Only the mapping's problems are kept, under the key's own name.
    """
    places = set()
    for problem in problems:
        for position, part in enumerate(problem["loc"]):
            if _names_typed_mapping(part):
                places.add(problem["loc"][:position])
    kept = []
    for problem in problems:
        location = tuple(part for part in problem["loc"] if not _names_typed_mapping(part))
        is_about_the_word = location == problem["loc"] and location[:-1] in places
        if not is_about_the_word:
            plain = problem.copy()
            plain["loc"] = location
            kept.append(plain)
    return kept


def _names_typed_mapping(part: int | str) -> bool:
    return str(part).startswith("tagged-union[")


def _describe(problem: ErrorDetails, model: type[BaseModel] | None) -> str:
    place = _dotted(problem["loc"])
    if problem["type"] == "extra_forbidden":
        return f"unknown key '{place}'{_hint_for_unknown_key(problem['loc'], model)}"
    if problem["type"] == "missing":
        return f"'{place}' is missing"
    if problem["type"] == "union_tag_not_found":
        return f"'{place}' needs a `type`, such as `type: choice` or `type: scale`"
    if problem["type"] == "union_tag_invalid":
        tags = problem["ctx"]
        return f"{place}: unknown type '{tags['tag']}' (known: {tags['expected_tags']})"
    message = problem["msg"].removeprefix("Value error, ")
    if isinstance(problem["input"], str | int | float):
        message += f", not {str(problem['input'])[:_MOST_CHARACTERS_QUOTED]!r}"
    if place:
        return f"{place}: {message}"
    return message


def _dotted(location: tuple[int | str, ...]) -> str:
    """As in `contrasts.1.name`. People count a list's entries from 1."""
    parts = []
    for part in location:
        if isinstance(part, int):
            part += 1
        parts.append(str(part))
    return ".".join(parts)


def _hint_for_unknown_key(location: tuple[int | str, ...], model: type[BaseModel] | None) -> str:
    # Walk down to the model that lacks the key. Among several models we lose track of it.
    owner: Any = model
    for part in location[:-1]:
        if isinstance(part, str):
            field = getattr(owner, "model_fields", {}).get(part)
            owner = _only_model_in(field.annotation) if field else None
    keys = list(getattr(owner, "model_fields", ()))
    if not keys:
        return ""
    close_keys = get_close_matches(str(location[-1]), keys, n=1)
    if close_keys:
        return f" (did you mean '{close_keys[0]}'?)"
    return f" (known: {', '.join(keys)})"


def _only_model_in(annotation: Any) -> Any:
    """`Step` for `Step`, `Step | None` and `tuple[Step, ...]`."""
    inner = [each for each in get_args(annotation) if each not in (type(None), ...)]
    return inner[0] if len(inner) == 1 else annotation
