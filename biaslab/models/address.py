"""A server's address, kept apart from its credentials."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from biaslab.errors import InputError

_VARIABLE_NAME = re.compile(r"[A-Z_][A-Z0-9_]*")


@dataclass(frozen=True)
class Address:
    public: str
    """The URL with no user, password or query, which the results file may hold."""
    base: str = field(repr=False)
    """The URL that is called, with any user and password but with no query."""
    query: dict[str, str] = field(repr=False)
    key: str | None = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    """The texts to hide if a server's message echoes them."""

    @classmethod
    def parse(cls, url: str) -> Self:
        """Read URL or URL#VARIABLE, where the environment variable holds the server's key."""
        parts = _split_http_url(url)
        if parts is None:
            raise InputError("After @ comes a URL, such as http://localhost:8000/v1.")
        key = None
        if parts.fragment:
            if not _VARIABLE_NAME.fullmatch(parts.fragment):
                raise InputError("After # comes the name of a variable that holds the key.")
            key = required_key(parts.fragment)
        host_and_port = parts.netloc.rpartition("@")[2]
        path = parts.path.rstrip("/")
        query = dict(parse_qsl(parts.query))
        # With no password, the user name itself may be a token.
        login = unquote(parts.password or parts.username or "")
        return cls(
            public=f"{parts.scheme}://{host_and_port}{path}",
            base=f"{parts.scheme}://{parts.netloc}{path}",
            query=query,
            key=key,
            secrets=(key or "", login, *query.values()),
        )


def _split_http_url(url: str) -> SplitResult | None:
    """The URL's parts, or None if no HTTP server could be at such a URL."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:  # the host or the port is malformed
        pass
    return None


def required_key(variable: str) -> str:
    """The key that an environment variable holds."""
    key = os.environ.get(variable, "").strip()
    if not key:
        raise missing_key(variable)
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a character that no key has. Paste the key again.")
    return key


def missing_key(variable: str) -> InputError:
    return InputError(f"{variable} is not set. Put the key in it: export {variable}=...")
