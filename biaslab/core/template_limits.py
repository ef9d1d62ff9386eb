"""Limits that stop a runaway template before it hangs the program or fills the memory."""

import re
from collections.abc import Callable, Iterable, Sized
from functools import wraps
from typing import Any, TypeVar

from jinja2 import Environment, nodes, pass_context
from jinja2.runtime import Context
from jinja2.visitor import NodeTransformer

T = TypeVar("T")

MAX_CHARACTERS = 1_000_000
MAX_STEPS = 1_000_000
"""A step is one round of a loop, or one number of a range."""
STEPS_OF_A_CALL = 50
"""A call, as of a macro, takes about as long as so many rounds."""
STEPS = "(steps)"
"""The name under which a template's values hold its `Steps`. No template can write it."""

_MAX_EXPONENT = 100
_MAX_BITS = 10_000  # about 3,000 digits
_MAX_GROWTH = 100 * MAX_CHARACTERS
# The filters and the methods of a text that can make a huge value out of small ones.
_PADDING = ("batch", "center", "expandtabs", "indent", "ljust", "rjust", "slice", "zfill")
_REPEATING = ("join", "replace")
_FORMATTING = ("format", "format_map")
_HUGE_WIDTH = re.compile(r"%[-+ #.]{0,5}\d{8}|\{\w{0,40}:[^{}\d]{0,6}\d{8}")  # as in %99999999d
_TOO_LONG = f"it is longer than {MAX_CHARACTERS:,} characters"


class Steps:
    """Counts the work of filling one template."""

    def __init__(self) -> None:
        self.taken = 0

    def take(self, count: int) -> None:
        self.taken += count
        if self.taken > MAX_STEPS:
            raise OverflowError(f"its loops take more than {MAX_STEPS:,} steps")


def install(environment: Environment) -> None:
    """Add the filters that `with_checks` uses, and guard those that can make a huge value."""
    filters: dict[str, Any] = environment.filters
    filters["(counted)"] = _counted
    filters["(short)"] = short
    for name in filters.keys() & {*_PADDING, *_REPEATING, *_FORMATTING}:
        filters[name] = _guarded(name, filters[name])


def with_checks(template: nodes.Template) -> nodes.Template:
    _AddChecks().visit(template)
    return template


class _AddChecks(NodeTransformer):
    """Jinja's sandbox has no hook for a loop or for `~`, so each is sent through a filter."""

    def visit_For(self, loop: nodes.For) -> nodes.Node:
        self.generic_visit(loop)
        loop.iter = _filtered(loop.iter, "(counted)")
        return loop

    def visit_Concat(self, joined: nodes.Concat) -> nodes.Node:
        self.generic_visit(joined)
        return _filtered(joined, "(short)")


def _filtered(node: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


@pass_context
def _counted(context: Context, things: Iterable[T]) -> list[T]:
    rounds = list(things)
    context[STEPS].take(len(rounds))
    return rounds


def short(value: T) -> T:
    """The value itself, unless it is a text or a list that is too long."""
    if isinstance(value, str | list | tuple) and len(value) > MAX_CHARACTERS:
        raise OverflowError(_TOO_LONG)
    return value


def joined_within_limit(pieces: Iterable[str]) -> str:
    """Takes a template's text piece by piece, and stops as soon as it is too long."""
    taken = []
    length = 0
    for piece in pieces:
        taken.append(piece)
        length += len(piece)
        if length > MAX_CHARACTERS:
            raise OverflowError(_TOO_LONG)
    return "".join(taken)


def check_operation(operator: str, left: Any, right: Any) -> None:
    if operator == "%":
        _check_format(left)
    if operator == "**" and abs(right) > _MAX_EXPONENT:
        raise OverflowError(f"the exponent is above {_MAX_EXPONENT}")
    # Whole numbers have no upper end, as floats have.
    if not (isinstance(left, int) and isinstance(right, int)):
        return
    bits = 0
    if operator == "**":
        bits = left.bit_length() * right
    elif operator == "*":
        bits = left.bit_length() + right.bit_length()
    if bits > _MAX_BITS:
        raise OverflowError("a number in it has thousands of digits")


def check_call(function: Any, arguments: Iterable[Any]) -> None:
    """For a method of a text, as in `name.ljust(20)`."""
    function = getattr(function, "__wrapped__", function)  # the sandbox wraps `format`
    text = getattr(function, "__self__", None)
    if isinstance(text, str):
        _check_arguments(function.__name__, [text, *arguments])


def _guarded(name: str, function: Callable[..., T]) -> Callable[..., T]:
    @wraps(function)
    def checked(*arguments: Any, **options: Any) -> T:
        _check_arguments(name, [*arguments, *options.values()])
        return short(function(*arguments, **options))

    return checked


def _check_arguments(name: str, arguments: list[Any]) -> None:
    if name in _FORMATTING:
        _check_format(arguments[0])
    elif name in (*_PADDING, *_REPEATING):
        _check_growth(arguments, takes_width=name in _PADDING)


def _check_growth(arguments: list[Any], *, takes_width: bool) -> None:
    """The result is at most about as long as the product of the two largest arguments."""
    sizes = [1, 1]
    sizes += [len(argument) for argument in arguments if isinstance(argument, Sized)]
    if takes_width:
        sizes += [argument for argument in arguments[1:] if isinstance(argument, int)]
    *_, second_largest, largest = sorted(sizes)
    if largest * second_largest > _MAX_GROWTH:
        raise OverflowError(_TOO_LONG)


def _check_format(text: Any) -> None:
    if isinstance(text, str) and _HUGE_WIDTH.search(text):
        raise OverflowError(_TOO_LONG)
