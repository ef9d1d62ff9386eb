"""Noticing that a number is given in another unit than the question asks for."""

import re
from functools import lru_cache

_FAMILIES = (
    ("milligram|mg", "gram|g", "kilogram|kilo|kg", "tonne|ton|metric ton", "pound|lb", "ounce|oz"),
    (
        *("millimet(?:re|er)|mm", "centimet(?:re|er)|cm", "met(?:re|er)|m", "kilomet(?:re|er)|km"),
        *("inch|inche", "foot|feet|ft", "yard", "mile|mph"),
    ),
    ("second", "minute|min", "hour|hr", "day", "week", "month", "year"),
    ("millilit(?:re|er)|ml", "lit(?:re|er)", "gallon"),
    ("watt", "kilowatt|kw"),
    ("dollar", "cent", "euro"),
)


def other_unit(after_number: str, prompt: str) -> bool:
    """True for "tonnes" if the prompt speaks of kilograms, and not of tonnes."""
    pattern = _foreign(prompt)
    return bool(pattern and pattern.match(after_number))


@lru_cache(maxsize=256)
def _foreign(prompt: str) -> re.Pattern[str] | None:
    foreign: list[str] = []
    prompt = prompt.replace("$", " dollar ").replace("€", " euro ")
    for family in _FAMILIES:
        absent = [u for u in family if not re.search(rf"(?i)(?<![a-z'])(?:{u})s?\b", prompt)]
        foreign += absent if len(absent) < len(family) else []
    return re.compile(rf" ?(?:{'|'.join(foreign)})s?\b", re.IGNORECASE) if foreign else None
