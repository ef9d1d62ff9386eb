"""Keeping credentials out of the messages that are shown and stored."""

from collections.abc import Collection

from pydantic import BaseModel, SecretStr

_SHORTEST_SECRET = 4
"""A shorter text, such as the 1 of `?version=1`, would be hidden in ordinary words too."""


def secrets_of(model: BaseModel) -> list[str]:
    return [value.get_secret_value() for _, value in model if isinstance(value, SecretStr)]


def without_secrets(text: str, secrets: Collection[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[hidden]")
    return text
