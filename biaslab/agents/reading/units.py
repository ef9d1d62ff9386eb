"""Noticing that a number is given in another unit than the question asks for."""

import re
from functools import lru_cache

# Each unit is a pattern for its spellings, without the "s" of the plural.
_MASS = (
    "milligram|mg",
    "gram|g",
    "kilogram|kilo|kg",
    "tonne|ton|metric ton",
    "pound|lb",
    "ounce|oz",
)
_LENGTH = (
    "millimet(?:re|er)|mm",
    "centimet(?:re|er)|cm",
    "met(?:re|er)|m",
    "kilomet(?:re|er)|km",
    "inch|inche",
    "foot|feet|ft",
    "yard",
    "mile|mph",
)
_TIME = ("second", "minute|min", "hour|hr", "day", "week", "month", "year")
_VOLUME = ("millilit(?:re|er)|ml", "lit(?:re|er)", "gallon")
_POWER = ("watt", "kilowatt|kw")
_MONEY = ("dollar", "cent", "euro")
_QUANTITIES = (_MASS, _LENGTH, _TIME, _VOLUME, _POWER, _MONEY)


def starts_with_other_unit(after_number: str, prompt: str) -> bool:
    """True for "tonnes" if the prompt speaks of kilograms, and not of tonnes."""
    pattern = _other_units(prompt)
    return bool(pattern and pattern.match(after_number))


@lru_cache(maxsize=256)
def _other_units(prompt: str) -> re.Pattern[str] | None:
    """A pattern for the units that the prompt does not use, of the quantities that it speaks of."""
    prompt = prompt.replace("$", " dollar ").replace("€", " euro ")
    other_units: list[str] = []
    for units in _QUANTITIES:
        used = [unit for unit in units if _mentions(prompt, unit)]
        if used:
            other_units += [unit for unit in units if unit not in used]
    if not other_units:
        return None
    spellings = "|".join(other_units)
    return re.compile(rf" ?(?:{spellings})s?\b", re.IGNORECASE)


def _mentions(prompt: str, unit: str) -> bool:
    return bool(re.search(rf"(?<![a-z'])(?:{unit})s?\b", prompt, re.IGNORECASE))
