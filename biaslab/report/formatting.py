"""How single numbers and phrases are written in the report."""

import math

_ROUNDING_ERROR = 1e-12
"""Arithmetic leaves such a number where the true one is 0."""


def number(value: float | None, *, signed: bool = False, places: int = 2) -> str:
    """The value as text, with `places` decimal places unless it is tiny or 1,000 or more.

    A tiny number keeps one significant digit, so that it is not taken for 0.
    """
    if value is None or math.isnan(value):
        return "n/a"
    if abs(value) < _ROUNDING_ERROR:
        value = 0
    size = abs(value)
    if 0 < size < 10**-places:
        form = ".1g"
    elif size >= 1e12:
        form = ".3g"
    elif size >= 1000:
        form = ",.0f"
    else:
        form = f".{places}f"
    if signed and value != 0:
        form = "+" + form
    return format(value + 0.0, form)  # adding 0.0 turns -0.0 into 0.0


def p_value(value: float | None) -> str:
    """The p-value to three places, or "<.001" if it is smaller. A missing one is "n/a"."""
    if value is not None and value < 0.001:
        return "<.001"
    return number(value, places=3)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
