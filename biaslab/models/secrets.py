"""Keeping credentials out of the messages that are shown and stored."""

import re
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel, SecretStr

_SHORTEST_SECRET = 4
"""A shorter text, such as the 1 of `?version=1`, would be hidden in ordinary words too."""
_HIDDEN = "[hidden]"
CREDENTIAL_NAME = re.compile(r"api.?key|access.?key|token$|secret|password|authoriz", re.IGNORECASE)


def secrets_of(model: BaseModel) -> list[str]:
    return [value.get_secret_value() for _, value in model if isinstance(value, SecretStr)]


def without_secrets(text: str, secrets: Collection[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, _HIDDEN)
    return text


def with_credentials_hidden(value: Any, name: str = "") -> Any:
    """Some proxies take a key in the body of a request, which is stored."""
    if isinstance(value, dict):
        return {key: with_credentials_hidden(part, str(key)) for key, part in value.items()}
    if isinstance(value, list):
        return [with_credentials_hidden(part, name) for part in value]
    if isinstance(value, str) and CREDENTIAL_NAME.search(name):
        return _HIDDEN
    return value
