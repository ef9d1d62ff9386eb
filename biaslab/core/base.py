"""The base class of all stored data, and the kinds of text that it holds."""

import re
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Frozen(BaseModel):
    """Immutable, and strict about misspelt keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def is_unset(value: object) -> bool:
    """For `exclude_if`: a key is stored only where it is set, so that no older hash changes."""
    return not value


def _as_text(value: object) -> object:
    """In a study file, `id: 7` or `A: true` is meant as text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    return value


Words = Annotated[str, BeforeValidator(_as_text)]
"""Any text."""
Name = Annotated[str, StringConstraints(min_length=1), BeforeValidator(_as_text)]
"""Text that is not empty."""


def names_in(given: str | T) -> list[str] | T:
    """`a, b` as it is typed on a command line stands for a list."""
    if isinstance(given, str):
        return [name.strip() for name in given.split(",")]
    return given


def paragraphs(*parts: str) -> str:
    """The parts that are not empty, with a blank line between them."""
    return "\n\n".join(part for part in parts if part)


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which SQLite, tokenizers and CSV readers mishandle."""
    return _UNSTORABLE.sub("\ufffd", text)
