"""Roughly how much room a text takes in LaTeX's standard font. Widths are in ems."""

import unicodedata
from functools import lru_cache

from biaslab.report.latex.text import breakable_parts

_MARGIN_OF_ERROR = 1.1
_NARROW = set(" ijlft.,:;'!|[]()-I·")
_WIDE = set("mw%+=−±×≥≤<>@&#")


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    return sum(map(_width_of_character, text))


def _width_of_character(character: str) -> float:
    if character in _NARROW:
        return 0.33
    if character in "MW▲▼○" or unicodedata.east_asian_width(character) == "W":
        return 1.0
    if character in _WIDE or character.isupper():
        return 0.78
    return 0.5


def widest_word(text: str) -> float:
    """The least width to which the text can be wrapped."""
    parts = [part for word in text.split() for part in breakable_parts(word)]
    return max(map(width_of, parts), default=0) * _MARGIN_OF_ERROR


def wrapped(text: str, width: float) -> list[str]:
    """The lines of the text. Joined, they give it back."""
    if width_of(text) <= width:
        return [text]
    lines = [""]
    for word in text.split(" "):
        for part in breakable_parts(word):
            if lines[-1] and width_of(lines[-1]) + width_of(part) > width:
                lines.append("")
            lines[-1] += part
        lines[-1] += " "
    lines[-1] = lines[-1].removesuffix(" ")
    return lines
