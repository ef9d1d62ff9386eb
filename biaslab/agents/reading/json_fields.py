"""The field that holds the answer, in a reply that is JSON."""

import ast
import json
import re
from decimal import Decimal
from typing import Any

_LONGEST = 20_000
_JSON_OPENING = re.compile(r"\{\s*[\"']|\[\s*[\"']")
_FENCED = re.compile(r"```(?:json)?\s*([\[{].*?[\]}])\s*```\s*$", re.DOTALL)
# The names of a field that holds the answer. A name of one group sets aside all later groups.
_NAMES = (
    {"final_answer"},
    {"answer", "answers", "verdict"},
    {"choice", "choices", "decision", "winner", "selection", "option", "pick", "ranking"}
    | {"rating", "score", "estimate", "guess", "offer", "amount", "value", "number", "response"},
)


def json_in(reply: str) -> str | None:
    """The reply if it is JSON, or the fenced JSON with which it ends."""
    if _JSON_OPENING.match(reply):
        return reply
    fenced = _FENCED.search(reply[-_LONGEST:])
    return fenced[1] if fenced else None


def answer_field(text: str) -> Any:
    """The value of the one top-level field that is named as an answer. None if there is none."""
    data = _parsed(text)
    if not isinstance(data, dict):
        return data
    fields = {str(name).lower().replace(" ", "_"): value for name, value in data.items()}
    for names in _NAMES:
        values = [value for name, value in fields.items() if name in names]
        if values:
            return values[0] if len(values) == 1 else None
    return None


def as_passage(value: Any, decimal_mark: str) -> str:
    """A field's value as a reply would have it. It is empty if the value can be no answer."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        # JSON's own decimal point is beyond doubt, and with an exponent no locale can mistake it.
        return format(Decimal(str(value)), ".16e").replace(".", decimal_mark)
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, list) and all(isinstance(entry, str | int) for entry in value):
        return ", ".join(map(str, value))
    return ""


def _parsed(text: str) -> Any:
    if len(text) > _LONGEST:
        return None
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        pass
    try:
        return ast.literal_eval(text)  # some models write Python's single quotes
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
