"""Keeping a service's credentials out of its name, its replies and its errors.

A credential is any variable's value, and whatever is written out under a name such as `api_key`.
"""

import base64
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, quote, quote_plus

import httpx2

from biaslab.core.hashing import digest
from biaslab.models.identity import MARK_LENGTH
from biaslab.models.secrets import CREDENTIAL_NAME
from biaslab.models.service.definition import Definition
from biaslab.models.service.template import GAP, Template, names_in

_IN_HEADER_OR_QUERY = re.compile(r"key|token|secret|passw|auth|cookie|^sig|^code$", re.IGNORECASE)
"""The names of credentials there. In a body, such short words may well name something else."""
_SHORTEST_KEY = 8
_LOGIN = re.compile(r"(?<=://)[^/]*@")
_SCHEME = re.compile(r"^(bearer|basic|token|api-?key) +", re.IGNORECASE)
_SMALL_NUMBER = re.compile(r"\d{1,5}")
"""Such as a port. To hide it would turn a reply with that number into one that cannot be read."""


def mark_of(definition: Definition) -> str:
    """A hash of the definition. It covers the names of variables, and never a credential."""
    address, _, query = definition.url.strip().partition("?")
    parameters = [{name: value} for name, value in parse_qsl(query, keep_blank_values=True)]
    described = [
        _LOGIN.sub("", address),
        _without_credentials([parameters, definition.headers], _IN_HEADER_OR_QUERY),
        _without_credentials(definition.request, CREDENTIAL_NAME),
        sorted(names_in(definition.url, "variable")),
        definition.answer,
        definition.tool_calls,
    ]
    return digest(described)[:MARK_LENGTH]


def secrets_of(definition: Definition, template: Template) -> list[str]:
    """Each credential in each spelling that a server may echo, the longest first."""
    url = httpx2.URL(template.url({"id": "id"}))
    parameters = [{name: value} for name, value in url.params.multi_items()]
    named = [
        *_credentials_in([parameters, definition.headers], _IN_HEADER_OR_QUERY),
        *_credentials_in(definition.request, CREDENTIAL_NAME),
    ]
    secrets = [*template.variables.values(), *(text for text in named if not GAP.search(text))]
    secrets += [_SCHEME.sub("", secret) for secret in secrets]
    if url.userinfo:
        login = f"{url.username}:{url.password}"
        secrets += [url.password or url.username, base64.b64encode(login.encode()).decode()]

    spellings = set()
    for secret in secrets:
        if not _SMALL_NUMBER.fullmatch(secret):
            in_json = json.dumps(secret)[1:-1]
            in_nested_json = json.dumps(in_json)[1:-1]
            spellings |= {secret, in_json, in_nested_json, in_json.replace("/", r"\/")}
            spellings |= {quote(secret), quote(secret, safe=""), quote_plus(secret)}
    return sorted(spellings, key=lambda spelling: (-len(spelling), spelling))


def _without_credentials(data: Any, names: re.Pattern[str], key: str = "") -> Any:
    if isinstance(data, dict):
        return {name: _without_credentials(part, names, name) for name, part in data.items()}
    if isinstance(data, list):
        return [_without_credentials(part, names, key) for part in data]
    if isinstance(data, str) and _is_credential(key, data, names):
        return [gap[0] for gap in GAP.finditer(data)]
    return data


def _credentials_in(data: Any, names: re.Pattern[str], key: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for name, part in data.items():
            yield from _credentials_in(part, names, name)
    elif isinstance(data, list):
        for part in data:
            yield from _credentials_in(part, names, key)
    elif isinstance(data, str) and _is_credential(key, data, names):
        yield data.strip()


def _is_credential(name: str, value: str, names: re.Pattern[str]) -> bool:
    """A short value under a name such as `prompt_key` is a setting."""
    is_plainly_named = CREDENTIAL_NAME.search(name) or name.lower().rpartition("-")[2] == "key"
    return bool(names.search(name) and (is_plainly_named or len(value) >= _SHORTEST_KEY))


def variables_that_may_be_settings(definition: Definition) -> list[str]:
    """No variable's value is in the name, so another value of these gets the same replies."""
    names = names_in([definition.url, definition.request, definition.headers], "variable")
    return sorted(name for name in names if not _IN_HEADER_OR_QUERY.search(name))
