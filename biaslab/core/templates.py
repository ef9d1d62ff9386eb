"""Sandboxed Jinja. Fields are data: what they hold is never run as a template."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NoReturn, Self

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, meta
from jinja2.filters import FILTERS
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from biaslab.core.answers import holds
from biaslab.errors import InputError

MAX_CHARACTERS = 1_000_000
_NUMERAL = re.compile(r"[-+]?(\d{1,18}(\.\d{1,18})?|\.\d{1,18})", re.ASCII)
_AMOUNT = re.compile(r"\W*\d[\W\d]*")


class _Numeral(float):
    """`9.50` from a file: it prints as typed, and computes as a number."""

    spelling: str

    def __new__(cls, spelling: str) -> Self:
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number

    def __str__(self) -> str:
        return self.spelling

    def __eq__(self, other: object) -> bool:
        return other == self.spelling if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "+"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        # "1,200" * 2 would silently put "1,2001,200" into a prompt, and so would a sum.
        if operator == "+":
            wrong = all(isinstance(x, str) and _AMOUNT.fullmatch(x) for x in (left, right))
        else:
            wrong = not (isinstance(left, int | float) and isinstance(right, int | float))
        if wrong:
            raise TypeError(f"{left!r} {operator} {right!r} needs two plain numbers")
        if operator == "**" and abs(right) > 100:
            raise OverflowError("the exponent is above 100")
        return super().call_binop(context, operator, left, right)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A field named `items` or `values` must not print as a method of dict.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def mentions(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has any of the phrases as whole words, in any letter case."""
    pattern = "|".join(map(re.escape, phrases))
    text = str(text).replace("’", "'")  # in a template, a reply of digits alone is a number
    return bool(pattern and re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE))


def _no_chance(*_: object) -> NoReturn:
    raise ValueError("a template cannot draw at random, since it must render the same on replay")


def _strict(name: str) -> Callable[..., Any]:
    """Jinja's `int` and `float` make 0 of whatever they cannot read, such as `1,200`."""

    def convert(value: Any, default: Any = None, **more: Any) -> Any:
        if (number := FILTERS[name](value, default, **more)) is None:
            raise ValueError(f"{value!r} is not a plain number")
        return number

    return convert


_SANDBOX = _Sandbox(undefined=StrictUndefined)
_SANDBOX.filters.update(int=_strict("int"), float=_strict("float"))
_SANDBOX.filters["quoted"] = lambda text: json.dumps(str(text), ensure_ascii=False)
_SANDBOX.filters["mentions"] = mentions
_SANDBOX.filters["holds_any"] = lambda value, outcomes: any(holds(value, each) for each in outcomes)
_SANDBOX.filters["random"] = _SANDBOX.globals["lipsum"] = _no_chance


@lru_cache(maxsize=1024)
def _compiled(template: str) -> Template:
    return _SANDBOX.from_string(template)


def variables(template: str) -> set[str]:
    """The fields that a template uses. One that cannot be parsed is reported by `render`."""
    try:
        return meta.find_undeclared_variables(_SANDBOX.parse(template))
    except (TemplateSyntaxError, RecursionError):
        return set()


def render(template: str, fields: Mapping[str, Any], *, what: str) -> str:
    """Fill a template. `what` names it in an error. An empty field counts as missing."""
    values = {
        name: _Numeral(value) if isinstance(value, str) and _NUMERAL.fullmatch(value) else value
        for name, value in fields.items()
        if value is not None
    }
    pieces, length = [], 0
    try:
        for piece in _compiled(template).generate(values):
            pieces.append(piece)
            length += len(piece)
            if length > MAX_CHARACTERS:
                raise OverflowError(f"it is longer than {MAX_CHARACTERS:,} characters")
    except UndefinedError as error:
        known = ", ".join(values) or "none"
        raise InputError(f"Cannot fill {what}: {error}. Fields with a value: {known}.") from None
    except Exception as error:  # a template's expression can raise anything
        raise InputError(f"Cannot fill {what}: {error}. Correct the template.") from None
    return "".join(pieces).strip()
