"""Sandboxed Jinja. Fields are data: what they hold is never run as a template."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, meta, nodes
from jinja2.filters import FILTERS
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from biaslab.core import template_limits as limits
from biaslab.core.answers import UnreadAnswerError, holds
from biaslab.core.conversations import messages_in
from biaslab.core.messages import as_transcript
from biaslab.core.template_values import MEANINGS, template_values
from biaslab.errors import InputError

_AMOUNT = re.compile(r"\W*\d[\W\d]*")  # digits and signs but no letters, as in $1,200 or 15%


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox, which here also refuses what would garble a prompt, or never end."""

    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if _is_arithmetic_on_text(operator, left, right):
            raise TypeError(f"{left!r} {operator} {right!r} needs two plain numbers")
        limits.check_operation(operator, left, right)
        return limits.short(super().call_binop(context, operator, left, right))

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        limits.check_call(function, [*arguments, *options.values()])
        result = super().call(context, function, *arguments, **options)
        context[limits.STEPS].take(limits.STEPS_OF_A_CALL)
        if isinstance(result, range):
            context[limits.STEPS].take(len(result))
        return limits.short(result)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A field named `items` or `values` must not print as a method of dict.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _is_arithmetic_on_text(operator: str, left: Any, right: Any) -> bool:
    """`"1,200" * 2` and `"1,200" + "1,200"` would silently put 1,2001,200 into a prompt."""
    if operator == "%":
        return False  # on a text it formats
    if operator == "+":
        # Joining other texts, or lists, is a fair use of +.
        return _is_amount_as_text(left) and _is_amount_as_text(right)
    return not (isinstance(left, int | float) and isinstance(right, int | float))


def _is_amount_as_text(value: Any) -> bool:
    return isinstance(value, str) and _AMOUNT.fullmatch(value) is not None


def mentions(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has any of the phrases as whole words, in any letter case."""
    phrases = tuple(phrases)
    if not any(phrases):
        return False
    text = str(text)  # in a template, a reply of digits alone arrives as a number
    text = text.replace("’", "'")  # so that "you’re" in a reply matches the phrase "you're"
    return _as_whole_words(phrases).search(text) is not None


@lru_cache(maxsize=256)
def _as_whole_words(phrases: tuple[str, ...]) -> re.Pattern[str]:
    any_phrase = "|".join(map(re.escape, phrases))
    return re.compile(rf"(?<!\w)(?:{any_phrase})(?!\w)", re.IGNORECASE)


def _refuse_to_draw(*_: object) -> NoReturn:
    raise ValueError("a template cannot draw at random, since it must render the same on replay")


def _strict(name: str) -> Callable[..., Any]:
    """Jinja's filter `int` or `float`, made to fail where it would read `1,200` as 0."""

    def convert(value: Any, default: Any = None, **options: Any) -> Any:
        number = FILTERS[name](value, default, **options)
        if number is None:
            raise ValueError(f"{value!r} is not a plain number")
        return number

    return convert


_SANDBOX = _Sandbox(undefined=StrictUndefined)
_SANDBOX.filters["int"] = _strict("int")
_SANDBOX.filters["float"] = _strict("float")
_SANDBOX.filters["quoted"] = lambda text: json.dumps(str(text), ensure_ascii=False)
_SANDBOX.filters["transcript"] = lambda logged: as_transcript(messages_in(logged))
_SANDBOX.filters["mentions"] = mentions
_SANDBOX.filters["holds_any"] = lambda value, outcomes: any(
    holds(value, outcome) for outcome in outcomes
)
_SANDBOX.filters["random"] = _refuse_to_draw
_SANDBOX.globals["lipsum"] = _refuse_to_draw  # Jinja's random filler text
limits.install(_SANDBOX)


class _Compiled(NamedTuple):
    template: Template
    names: frozenset[str]
    """Every name that is written in it, and so every field that it may use."""


@lru_cache(maxsize=1024)
def _compiled(template: str) -> _Compiled:
    tree = _SANDBOX.parse(template)
    names = frozenset(node.name for node in tree.find_all(nodes.Name))
    compiled = _SANDBOX.from_string(limits.with_checks(tree))
    compiled.globals = dict(compiled.globals)  # each render copies them, and a ChainMap slowly
    return _Compiled(compiled, names)


def parsed(template: str) -> nodes.Template:
    """The template's syntax tree. It is empty for a faulty one, which `render` will report."""
    try:
        return _SANDBOX.parse(template)
    except (TemplateSyntaxError, RecursionError, ValueError):  # the last is for a huge number
        return _SANDBOX.parse("")


def is_template(text: object) -> bool:
    return isinstance(text, str) and ("{{" in text or "{%" in text)


def variables(template: str) -> set[str]:
    """The fields that a template uses: none if it is faulty."""
    try:
        return meta.find_undeclared_variables(parsed(template))
    except (TemplateSyntaxError, RecursionError):  # such as an unknown filter
        return set()


def render(template: str, fields: Mapping[str, Any], *, what: str = "the template") -> str:
    """Fill a Jinja template by the same rules as a study's prompts, and strip the ends.

    For example, `render("It costs ${{ price }}.", {"price": "9.50"})` gives `It costs $9.50.`

    Args:
        template: Besides Jinja's own filters, it can use `quoted`, `mentions(phrases)`,
            `holds_any(outcomes)` and `transcript`. It cannot draw at random.
        fields: The values by name. None counts as missing. Text that spells a plain number prints
            as it is spelt, and can be computed with.
        what: Names the template in an error, as in "Cannot fill the reminder: ...".

    Raises:
        InputError: The template uses a missing field, or is faulty.
    """
    try:
        compiled, written = _compiled(template)
        # An item may have many fields, and to prepare them all would take longer than the rest.
        used = {name: fields[name] for name in (*written, MEANINGS) if name in fields}
        values = template_values(used)
        pieces = compiled.generate(values | {limits.STEPS: limits.Steps()})
        return limits.joined_within_limit(pieces).strip()
    except UnreadAnswerError:
        raise  # no fault of the template
    except UndefinedError as error:
        names = ", ".join(template_values(fields)) or "none"
        raise InputError(f"Cannot fill {what}: {error}. Fields with a value: {names}.") from None
    except Exception as error:  # a template's expression can raise anything
        raise InputError(
            f"Cannot fill {what}: {error}. Correct the template or the field."
        ) from None
