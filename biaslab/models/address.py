"""A server's address, kept apart from its credentials."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, unquote, urlsplit

from biaslab.errors import InputError


@dataclass(frozen=True)
class Address:
    public: str
    """With no user, password or query: what the results file may hold."""
    base: str = field(repr=False)
    query: dict[str, str] = field(repr=False)
    key: str | None = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        """Read URL or URL#VARIABLE, where the variable holds the server's key."""
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise InputError("After @ comes a URL, such as http://localhost:8000/v1.")
        key = None
        if parts.fragment:
            if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", parts.fragment):
                raise InputError("After # comes the name of a variable that holds the key.")
            key = required_key(parts.fragment)
        path, query = parts.path.rstrip("/"), dict(parse_qsl(parts.query))
        login = unquote(parts.password or parts.username or "")
        return cls(
            public=f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}",
            base=f"{parts.scheme}://{parts.netloc}{path}",
            query=query,
            key=key,
            secrets=(key or "", login, *query.values()),
        )


def required_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not key:
        raise InputError(f"{variable} is not set. Put the key in it: export {variable}=...")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a character that no key has. Paste the key again.")
    return key
