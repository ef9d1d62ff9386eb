"""What a user says of an HTTP service, in Python or in a file."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import JsonValue
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from biaslab.core.base import Frozen, Name, Words
from biaslab.core.validation import validated
from biaslab.errors import InputError
from biaslab.loading import yaml
from biaslab.loading.files import read_text

EXAMPLE = """\
url: http://localhost:8000/chat
request: {messages: "{{ messages }}", session: "{{ id }}"}
answer: reply.text"""


@dataclass(frozen=True, eq=False)
class Service:
    """An HTTP service that is sent JSON by POST. docs/services.md has the details.

    `${NAME}` in the URL, the request or a header stands for that environment variable.
    """

    # These three are left out when it is printed, since a key may be written into them.
    url: str = field(repr=False)
    _: KW_ONLY
    request: Any = field(default=None, repr=False)
    """The body, with slots such as "{{ message }}". By default {"messages": "{{ messages }}"}."""
    headers: Mapping[str, str] | None = field(default=None, repr=False)
    answer: str | None = None
    """The JMESPath of the reply's text in the response. Without it, the response is plain text."""
    tool_calls: str | None = None
    """The JMESPath of the tool calls that the service made."""
    name: str | None = None
    """Stored replies are found by this name, so change it whenever the service changes."""


class Definition(Frozen):
    """The keys of a `Service`, checked."""

    url: str
    request: JsonValue = {"messages": "{{ messages }}"}
    headers: dict[str, Words] = {}
    answer: Name | None = None
    tool_calls: Name | None = None
    name: Name | None = None


def definition_of(service: Service) -> Definition:
    return _checked(vars(service), "biaslab.Service")


def definition_in(path: Path) -> Definition:
    text = read_text(path, max_mb=yaml.MAX_MB)
    keys = yaml.parse(text, str(path))
    if not isinstance(keys, dict):
        raise InputError(f"{path} does not describe a service. Write keys such as:\n{EXAMPLE}")
    try:
        as_standard = YAML(typ="safe", pure=True).load(text)
    except (YAMLError, ValueError):
        raise InputError(f"{path} has a tag or an impossible date. Put it in quotes.") from None
    keys["request"] = _with_standard_types(keys.get("request"), as_standard.get("request"))
    return _checked(keys, str(path))


def _with_standard_types(value: Any, standard: Any) -> Any:
    """In a study file `False` and `0.70` stay texts, but a service expects them typed."""
    if isinstance(value, dict) and isinstance(standard, dict):
        return {key: _with_standard_types(part, standard.get(key)) for key, part in value.items()}
    if isinstance(value, list) and isinstance(standard, list):
        return [_with_standard_types(*pair) for pair in zip(value, standard, strict=True)]
    if isinstance(standard, bool | int | float):
        return standard
    return value


def _checked(keys: Mapping[str, Any], source: str) -> Definition:
    given = {key: value for key, value in keys.items() if value is not None}
    # The general message would quote the value, which may hold a key.
    if not isinstance(given.get("headers", {}), Mapping):
        raise InputError(f"{source}: `headers` takes a mapping of names to values.")
    if not isinstance(given.get("request", {}), dict | list):
        raise InputError(
            f"{source}: `request` takes a mapping or a list, and not JSON in a text. "
            'Write, for example, {"message": "{{ message }}"}.'
        )
    definition = validated(Definition, given, source)
    if definition.tool_calls and not definition.answer:
        raise InputError(f"{source}: beside `tool_calls`, give the path of the text as `answer`.")
    _check_path(definition.answer, f"{source}: `answer`")
    _check_path(definition.tool_calls, f"{source}: `tool_calls`")
    return definition


def _check_path(path: str | None, place: str) -> None:
    if path is None:
        return
    try:
        jmespath.compile(path)
    except JMESPathError:
        raise InputError(
            f"{place} is no JMESPath: {path}. Write one such as choices[0].message.content, with "
            "double quotes around a key that holds more than letters, digits and _."
        ) from None
