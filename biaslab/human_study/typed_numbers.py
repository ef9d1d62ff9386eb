"""Reading a number that a person has typed, in a form or in a cell."""

import unicodedata
from decimal import Decimal

from biaslab.core.locales import value_with_mark

DECIMAL_MARKS = (".", ",")

# Unicode's general categories.
_CURRENCY_SIGN = "Sc"
_SUPERSCRIPT_OR_FRACTION = "No"
# These stay, since 50¢ is not 50 to someone who asked for dollars.
_CENT_SIGNS = "\N{CENT SIGN}\N{FULLWIDTH CENT SIGN}"
_PERCENT_SIGNS = "%\N{FULLWIDTH PERCENT SIGN}\N{ARABIC PERCENT SIGN}"


def readings(text: str) -> dict[str, Decimal]:
    """The value of a text such as "-1,200.50" under each decimal mark with which it is a number.

    "2,5" has one reading, "25" has the same one twice, and "1.500" has two that differ.
    """
    # These are refused first, since the normalizing below would turn 10⁶ into 106.
    if any(unicodedata.category(character) == _SUPERSCRIPT_OR_FRACTION for character in text):
        return {}
    text = unicodedata.normalize("NFKC", text).strip()  # full-width digits, no-break spaces
    text = text.replace("\N{MINUS SIGN}", "-")
    is_negative = text.startswith("-")
    digits = text[1:] if text.startswith(("-", "+")) else text

    value_by_mark = {}
    for mark in DECIMAL_MARKS:
        value = value_with_mark(digits, mark)
        if value is not None:
            value_by_mark[mark] = -value if is_negative else value
    return value_by_mark


def values(text: str, decimal_mark: str | None) -> list[Decimal]:
    """What a text can stand for, smallest first. There can be two only if no mark is given."""
    value_by_mark = readings(text)
    if decimal_mark is None:
        return sorted(set(value_by_mark.values()), key=abs)
    if decimal_mark in value_by_mark:
        return [value_by_mark[decimal_mark]]
    return []


def without_unit(text: str) -> str:
    """Strip currency signs, percent signs and spaces from both ends."""
    spaces = {character for character in text if character.isspace()}
    signs = currency_signs(text) - set(_CENT_SIGNS)
    return text.strip("".join({*_PERCENT_SIGNS, *signs, *spaces}))


def has_percent_sign(text: str) -> bool:
    return any(sign in text for sign in _PERCENT_SIGNS)


def currency_signs(text: str) -> set[str]:
    return {each for each in set(text) if unicodedata.category(each) == _CURRENCY_SIGN}


def spelling(value: Decimal, decimal_mark: str = ".") -> str:
    """A way to type the value that has no second reading. For 1.125 that is 1.1250."""
    text = f"{value:f}"
    if "." in text:
        text = text.rstrip("0").removesuffix(".")
    if len(values(text, None)) > 1:
        text += "0"
    return text.replace(".", decimal_mark)
