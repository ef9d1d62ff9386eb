"""What a run of digits and separators stands for. "1.500" is 1500 in Berlin and 1.5 in London."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

_MOST_CHARACTERS = 60


def checked_locale(name: str) -> str:
    """The locale's usual spelling, as de_DE for de-de. Raises ValueError if there is none such."""
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (UnknownLocaleError, ValueError) as error:
        raise ValueError(f"'{name}' is no locale. Write one such as en, de or fr_CH") from error


@lru_cache(maxsize=64)
def decimal_mark_of(locale: str) -> str:
    """A point or a comma."""
    return get_decimal_symbol(locale)


def possible_values(digits: str, locale: str | None) -> set[Decimal]:
    """Each value that unsigned digits such as "1,200.5" can stand for.

    With a locale there is one at most. With none there are two if both a point and a comma make
    sense as the decimal mark, as in "1.500".
    """
    marks = [decimal_mark_of(locale)] if locale else [".", ","]
    values = [value_with_mark(digits, mark) for mark in marks]
    return {value for value in values if value is not None}


def value_with_mark(digits: str, decimal_mark: str) -> Decimal | None:
    """The value of unsigned digits, or None if they are no number with this decimal mark."""
    if len(digits) > _MOST_CHARACTERS:
        return None
    # Arabic has separators of its own, which leave no doubt.
    digits = digits.replace("\N{ARABIC DECIMAL SEPARATOR}", decimal_mark)
    digits = digits.replace("\N{ARABIC THOUSANDS SEPARATOR}", " ")
    number = _number_pattern(decimal_mark).fullmatch(digits)
    if not number:
        return None
    whole = _ascii_digits(number["whole"] or "0")
    fraction = _ascii_digits(number["fraction"] or "0")
    return Decimal(f"{whole}.{fraction}")


@lru_cache(maxsize=2)
def _number_pattern(decimal_mark: str) -> re.Pattern[str]:
    other_mark = "," if decimal_mark == "." else "."
    return re.compile(
        rf"""
        (?=.*\d)                                    # a digit on one side of the mark
        (?P<whole>
            \d+                                     # 1200
          | (?!0) \d{{1,3}}                         # 1,200 and 1 200, but not 1,2 or 0,200
            (?P<group>[{other_mark}'’\ \u00a0\u2009\u202f]) \d{{3}} (?:(?P=group) \d{{3}})*
          | (?!0) \d{{1,2}} (?:,\d\d)+ ,\d{{3}}     # 1,20,000, as in India
        )?
        (?: [{decimal_mark}] (?P<fraction>\d*) )?
        """,
        re.VERBOSE,
    )


def _ascii_digits(text: str) -> str:
    """The digits alone, from any script."""
    return "".join(str(unicodedata.decimal(each)) for each in text if each.isdecimal())
