"""Keeping an agent's credentials out of its errors and its stored tool calls."""

import os
import re
from collections.abc import Collection, Sequence
from typing import Any

from pydantic import SecretStr

from biaslab.models.own_agents.reach import reach
from biaslab.models.secrets import without_secrets

_SHORTEST_SECRET = 8
"""A shorter value is more likely a setting, which could be in an ordinary answer too."""
_SECRET_NAME = re.compile(
    r"(api|access|private).?key|token$|secret|password|passwd|authoriz|credential", re.IGNORECASE
)
_USUAL_FORMS = re.compile(
    r"""
    (?<= Bearer[ ] ) [\w.~+/=-]{8,}
    | (?<= :// ) [^/\s@]+ (?= @ )                       # a URL's user and password
    | (?: (?<= key= ) | (?<= token= ) | (?<= secret= ) | (?<= password= ) ) [^&\s'"]+
    | \b sk- [\w-]{8,}
    """,
    re.VERBOSE | re.IGNORECASE,
)


def credentials_of(roots: Sequence[object]) -> list[str]:
    """The values of those variables, the environment's and the agent's, that are named as such."""
    values = {
        value
        for name, value in os.environ.items()
        if _SECRET_NAME.search(name) or name.upper().endswith("_KEY")
    }
    for name, value, _ in reach(*roots):
        if isinstance(value, SecretStr):
            values.add(value.get_secret_value())
        elif isinstance(value, str) and _SECRET_NAME.search(name):
            values.add(value)
    long_enough = [value for value in values if len(value) >= _SHORTEST_SECRET]
    return sorted(long_enough, key=len, reverse=True)  # one may be a part of another


def error_without(credentials: Collection[str], text: str) -> str:
    return _USUAL_FORMS.sub("[hidden]", without_secrets(text, credentials))


def data_without(credentials: Collection[str], value: Any) -> Any:
    if isinstance(value, str):
        return without_secrets(value, credentials)
    if isinstance(value, list):
        return [data_without(credentials, part) for part in value]
    if isinstance(value, dict):
        return {key: _part_without(credentials, key, part) for key, part in value.items()}
    return value


def _part_without(credentials: Collection[str], name: str, value: Any) -> Any:
    """An argument that is named as a credential is one, wherever its value has come from."""
    if isinstance(value, str) and len(value) >= _SHORTEST_SECRET and _SECRET_NAME.search(name):
        return "[hidden]"
    return data_without(credentials, value)
