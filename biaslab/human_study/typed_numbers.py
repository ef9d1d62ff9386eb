"""Reading a number that a participant has typed."""

import re
import unicodedata

# Unicode's general categories.
_CURRENCY_SIGN = "Sc"
_SUPERSCRIPT_OR_FRACTION = "No"


def read_number(text: str, decimal_mark: str) -> float | None:
    """The value of a text such as "$1,200.50" or "12 %". The decimal mark is "." or ",".

    None if it is no number, or could be read in two ways, so that the person is asked again.
    """
    # These are refused first, since the normalizing below would turn 10⁶ into 106.
    if any(unicodedata.category(character) == _SUPERSCRIPT_OR_FRACTION for character in text):
        return None
    text = _without_unit(text)
    text = unicodedata.normalize("NFKC", text).strip()  # full-width digits, no-break spaces
    text = text.replace("\N{MINUS SIGN}", "-")

    thousands_mark = "[ '’,]" if decimal_mark == "." else "[ '’.]"
    number = rf"""
        [-+]?
        (?=.*\d)                                                # a digit on one side of the mark
        (?: \d{{1,18}}                                          # 1200
          | (?!0) \d{{1,3}} (?:{thousands_mark}\d{{3}}){{1,5}}  # 1,200 but not 1,2 or 0,200
        )?
        (?: [{decimal_mark}] \d{{0,18}} )?
    """
    if not re.fullmatch(number, text, re.VERBOSE):
        return None
    digits = re.sub(thousands_mark, "", text)
    return float(digits.replace(decimal_mark, "."))


def _without_unit(text: str) -> str:
    """Strip currency signs, percent signs and spaces from both ends."""
    signs = [character for character in text if unicodedata.category(character) == _CURRENCY_SIGN]
    return text.strip("".join(signs) + "% ")
