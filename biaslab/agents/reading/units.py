"""Whether a number is given in the unit that the question asks for. Nothing is converted."""

import re
from functools import lru_cache

PERCENT = "%|percent(?:age)?|per cent"

# Each unit is a pattern for its spellings, without the "s" of the plural.
_MASS = (
    "milligram|mg",
    "gram|g",
    "kilogram|kilo|kg",
    "metric ton|tonne|ton",
    "pound|lb",
    "ounce|oz",
)
_LENGTH = (
    "millimet(?:re|er)|mm",
    "centimet(?:re|er)|cm",
    "met(?:re|er)|m",
    "kilomet(?:re|er)|km",
    "inche|inch",
    "foot|feet|ft",
    "yard",
    "mile|mph",
)
_TIME = ("second", "minute|min", "hour|hr", "day", "week", "month", "year")
_VOLUME = ("millilit(?:re|er)|ml", "lit(?:re|er)", "gallon")
_POWER = ("watt", "kilowatt|kw")
_MONEY = (r"(?:US ?)?\$|(?:US )?dollar|USD", "cent", "€|euro|EUR", "£|GBP", "¥|yen", "₹|rupee")
_QUANTITIES = (_MASS, _LENGTH, _TIME, _VOLUME, _POWER, _MONEY, (PERCENT,))
_ALL_UNITS = [unit for units in _QUANTITIES for unit in units]

UNIT = re.compile(rf" ?((?:{'|'.join(_ALL_UNITS)})s?)(?![\w²³])", re.IGNORECASE)
"""A known unit, straight after a number."""


@lru_cache(maxsize=1024)
def is_asked_for(spelling: str, question: str) -> bool:
    """True for "kilos" if the question asks for kg, or names no unit at all."""
    for units in _QUANTITIES:
        for unit in units:
            if re.fullmatch(rf"(?:{unit})s?", spelling.strip(), re.IGNORECASE):
                return _is_the_unit_of(question, unit, units, spelling)
    return False


def _is_the_unit_of(question: str, unit: str, rivals: tuple[str, ...], spelling: str) -> bool:
    named = [rival for rival in rivals if _names(question, rival)]
    if len(named) > 1:  # as in "The trip takes a day. How many hours is that?"
        named = [rival for rival in named if _names(question, rival, after="(?:many|in|of) ")]
    if named:
        return named == [unit]
    # Alone, "m" may stand for million.
    if spelling.isalpha() and len(spelling) == 1:
        return False
    asks_for_money = re.search(r"\b(?:how much|price|cost|pay|worth)\b", question, re.IGNORECASE)
    if rivals is _MONEY and asks_for_money:
        return True
    return not any(_names(question, other) for other in _ALL_UNITS)


def _names(question: str, unit: str, after: str = "") -> bool:
    pattern = rf"(?<![a-z']){after}(?:{unit})s?(?![a-z])"
    return bool(re.search(pattern, question, re.IGNORECASE))
