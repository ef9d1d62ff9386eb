"""How the numbers in a paper's table are written.

The interval of the column `NAME` is in the columns `NAME_ci_low` and `NAME_ci_high`.
"""

from collections.abc import Callable
from math import isnan, nan

from biaslab.authoring import format_number

from .lines import Row

Write = Callable[[float], str]


def is_missing(value: float | None) -> bool:
    return value is None or isnan(value)


def signed(value: float, places: int = 2) -> str:
    """What rounds to 0 has no sign."""
    return format_number(round(value, places), signed=True, places=places)


def percent(share: float, places: int = 1) -> str:
    """It is never 0% or 100% by rounding alone."""
    if is_missing(share):
        return "n/a"
    share = round(share, 9)
    step = 0.01 / 10**places
    if 0 < share < round(step, 9):
        return f"<{step:.{places}%}"
    if round(1 - step, 9) < share < 1:
        return f">{1 - step:.{places}%}"
    return f"{share:z.{places}%}"


def percentage_points(difference: float, places: int = 1) -> str:
    """A difference of two shares."""
    if is_missing(difference):
        return "n/a"
    return f"{signed(100 * difference, places)} pp"


def count(n: float) -> str:
    return "" if is_missing(n) else f"{n:,.0f}"


def between(low: str, high: str) -> str:
    return f"[{low} to {high}]"


def interval(line: Row, name: str, write: Write) -> str:
    low, high = ends_of(line, name)
    return "n/a" if is_missing(low) else between(write(low), write(high))


def with_interval(line: Row, name: str, write: Write) -> str:
    if is_missing(line[name]):
        return "n/a"
    if not has_interval(line, name):
        return f"{write(line[name])} (no interval)"
    return f"{write(line[name])} {interval(line, name, write)}"


def ends_of(line: Row, name: str) -> tuple[float, float]:
    return line.get(f"{name}_ci_low", nan), line.get(f"{name}_ci_high", nan)


def has_interval(line: Row, name: str) -> bool:
    low, _ = ends_of(line, name)
    return not is_missing(low)


def estimate_columns(name: str, value: float = nan, low: float = nan, high: float = nan) -> Row:
    return {name: value, f"{name}_ci_low": low, f"{name}_ci_high": high}


def estimate_as(name: str, row: Row | None) -> Row:
    """The estimate and interval of an effect or a summary, if there is one, under that name."""
    if row is None:
        return estimate_columns(name)
    return estimate_columns(name, row["estimate"], row["ci_low"], row["ci_high"])
