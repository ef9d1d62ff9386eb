"""The base of all stored data, and the hash that names it."""

import hashlib
import json
import random
import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CANONICAL = json.JSONEncoder(sort_keys=True, ensure_ascii=False, separators=(",", ":"))


class Frozen(BaseModel):
    """Immutable, and strict about misspelt keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _spelling(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


# In a study file, `id: 7` or `A: 100` is meant as text.
Words = Annotated[str, BeforeValidator(_spelling)]
Name = Annotated[str, StringConstraints(min_length=1), BeforeValidator(_spelling)]


def names_in(given: str | T) -> list[str] | T:
    """`a, b` as it is typed on a command line stands for a list."""
    return [name.strip() for name in given.split(",")] if isinstance(given, str) else given


def canonical(data: Any) -> str:
    """JSON that is equal whenever the data are."""
    return _CANONICAL.encode(data)


def digest(*parts: Any) -> str:
    """A 128-bit name for JSON data, stable across processes and releases."""
    encoded = canonical(parts).encode(errors="surrogatepass")
    return hashlib.blake2b(encoded, digest_size=16).hexdigest()


def numbered(name: str, number: int) -> str:
    """A longer name for one of many repeats. They sort together, so an index takes them fast."""
    return f"{name}{number:06x}"


def unnumbered(name: str) -> str:
    return name[:-6]


def seeded(*parts: Any) -> random.Random:
    """A generator that depends on the parts and on nothing else."""
    return random.Random(int(digest(*parts), 16))


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which SQLite, tokenizers and CSV readers mishandle."""
    return _UNSTORABLE.sub("\ufffd", text)
