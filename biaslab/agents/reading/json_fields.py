"""The field that holds the answer, in a reply that is JSON."""

import ast
import json
import re
from decimal import Decimal
from typing import Any

_LONGEST = 20_000
_JSON_OPENING = re.compile(r"\{\s*[\"']|\[\s*[\"']")
_FENCED = re.compile(r"```(?:json)?\s*([\[{].*?[\]}])\s*```\s*$", re.DOTALL)
_ANSWER_FIELDS = ("final_answer", "answer", "answers", "verdict", "winner")
"""The first of these that an object has holds its answer."""
_NO_ANSWER_FIELDS = ("error", "loser", "worse", "rejected")
_REMARK_FIELD = re.compile(
    r"confiden|certain|reason|expla|rational|justif|thought|comment|note|unit"
    r"|lower|upper|^min|^max"
)


def json_in(reply: str) -> str | None:
    """The reply if it is JSON, or the fenced JSON with which it ends."""
    if _JSON_OPENING.match(reply):
        return reply
    fenced = _FENCED.search(reply[-_LONGEST:])
    return fenced[1] if fenced else None


def answer_passage(text: str, decimal_mark: str) -> str:
    """The answer in a JSON text, as a plain reply would have it. Empty if there is none.

    It is the field that is named as the answer, or else the only one that is no remark on it.
    """
    data = _parsed(text)
    if not isinstance(data, dict):
        return _as_passage(data, decimal_mark)
    fields = {str(name).lower().replace(" ", "_"): value for name, value in data.items()}
    names = [name for name in _ANSWER_FIELDS if name in fields][:1]
    if not names:
        names = [name for name in fields if not _REMARK_FIELD.search(name)]
    if len(names) != 1 or names[0] in _NO_ANSWER_FIELDS:
        return ""
    unit = fields.get("unit") or fields.get("units") or ""
    return f"{_as_passage(fields[names[0]], decimal_mark)} {unit}".strip()


def value_at(json_object: Any, field: str) -> Any:
    """None if there is no such field. Dots lead into inner objects."""
    value = json_object
    for name in field.split("."):
        if not isinstance(value, dict):
            return None
        value = value.get(name)
    return value


def _as_passage(value: Any, decimal_mark: str) -> str:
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
