"""Filling a service's URL, headers and body, value by value.

Each text is filled in one pass, so a `${NAME}` or a `{{ slot }}` in a study's text stays text.
"""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

import httpx2

from biaslab.errors import InputError, listed
from biaslab.models.address import missing_key
from biaslab.models.service.definition import Definition
from biaslab.models.service.slots import SLOTS, WITH_THE_QUESTION, as_text

GAP = re.compile(r"\{\{\s*(?P<slot>[^{}]*?)\s*\}\}|\$\{(?P<variable>[^{}]*)\}")
"""A `{{ slot }}` or a `${VARIABLE}`."""
_VARIABLE_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_PORTS = range(1, 2**16)


class Template:
    """Making one reads the environment, and raises InputError if no request could be made."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        url_and_headers = [definition.url, definition.headers]
        everything = [*url_and_headers, definition.request]
        self.slots = names_in(everything, "slot")
        _check_slots(self.slots, outside_the_body=names_in(url_and_headers, "slot"))
        variables = sorted(names_in(everything, "variable"))
        self.variables = {name: _from_environment(name) for name in variables}
        self._check_url()
        self._check_headers()

    def url(self, slots: Mapping[str, Any]) -> str:
        """A variable before the query may hold a whole address, so it is put in as it is."""
        address, mark, query = self._definition.url.strip().partition("?")
        address = self._text(address, slots)
        query = self._text(query, slots, escape=lambda text: quote(text, safe=""))
        return address + mark + query

    def headers(self, slots: Mapping[str, Any]) -> dict[str, str]:
        headers = self._definition.headers
        return {name: self._text(value, slots).strip() for name, value in headers.items()}

    def body(self, slots: Mapping[str, Any]) -> Any:
        return with_texts_changed(self._definition.request, lambda text: self._value(text, slots))

    def _value(self, text: str, slots: Mapping[str, Any]) -> Any:
        """A slot that stands alone keeps its type, so `messages` arrives as a list."""
        gap = GAP.fullmatch(text.strip())
        if gap and gap["slot"]:
            return slots[gap["slot"]]
        return self._text(text, slots)

    def _text(self, text: str, slots: Mapping[str, Any], escape: Callable[[str], str] = str) -> str:
        def fill(gap: re.Match[str]) -> str:
            if gap["slot"]:
                return escape(as_text(slots[gap["slot"]]))
            return escape(self.variables[gap["variable"]])

        return GAP.sub(fill, text)

    def _check_url(self) -> None:
        """The message does not show the URL, which may hold a credential."""
        problem = InputError("A service's `url` is one such as http://localhost:8000/chat.")
        try:
            url = httpx2.URL(self.url({"id": "id"}))
        except (httpx2.InvalidURL, ValueError):
            raise problem from None
        has_valid_port = url.port is None or url.port in _PORTS
        if not (url.scheme in ("http", "https") and url.host and has_valid_port):
            raise problem

    def _check_headers(self) -> None:
        for name, value in self.headers({"id": "id"}).items():
            if not _HEADER_NAME.fullmatch(name):
                raise InputError("A header's name holds a space, a colon or the like. Remove it.")
            if not (value.isascii() and value.isprintable()):
                raise InputError(f"The header {name} holds a character that no header can have.")


def names_in(data: Any, kind: str) -> set[str]:
    """The names of the slots, or of the variables, anywhere in the data."""
    gaps = [gap for text in _texts_in(data) for gap in GAP.finditer(text)]
    return {gap[kind] for gap in gaps if gap[kind] is not None}


def with_texts_changed(data: Any, change: Callable[[str], Any]) -> Any:
    """JSON data with each text changed. Its keys stay as they are."""
    if isinstance(data, dict):
        return {key: with_texts_changed(part, change) for key, part in data.items()}
    if isinstance(data, list):
        return [with_texts_changed(part, change) for part in data]
    if isinstance(data, str):
        return change(data)
    return data


def _texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from _texts_in(part)
    elif isinstance(data, str):
        yield data


def _check_slots(slots: set[str], outside_the_body: set[str]) -> None:
    unknown = sorted(slots.difference(SLOTS))
    if unknown:
        raise InputError(
            f"A service's request has no slot '{unknown[0]}'. Choose from: {listed(SLOTS)}."
        )
    if outside_the_body - {"id"}:
        raise InputError(
            "Only {{ id }} can stand in a service's `url` or `headers`. Move the rest to `request`."
        )
    if slots.isdisjoint(WITH_THE_QUESTION):
        raise InputError(
            'The service\'s `request` does not hold the question. Put "{{ messages }}", '
            '"{{ transcript }}" or "{{ message }}" in one of its values.'
        )


def _from_environment(variable: str) -> str:
    if not _VARIABLE_NAME.fullmatch(variable):
        raise InputError("Within ${ } comes only the name of an environment variable.")
    value = os.environ.get(variable, "").strip()
    if not value:
        raise missing_key(variable)
    return value
