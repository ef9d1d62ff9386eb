"""The text of a cell in a spreadsheet or an imported file, and the names that it can stand for."""

import math
import re
import unicodedata
from collections.abc import Iterable

from biaslab.loading.tables.stored_numbers import StoredNumber, plain_text

# The ways in which spreadsheets and statistics programs write a missing value.
_BLANKS = {"", "na", "n/a", "#n/a", "#null!", "nan", "null", ".", ",", "<na>"}
# Such as 1.0, -3.00 or 2,00. But 1,0 may be a list of two options.
_WHOLE_NUMBER_WITH_ZEROS = re.compile(r"^(?P<whole>-?\d+)(\.0+|,00)$")


def text_of(cell: object) -> str:
    """A `StoredNumber` stays one, so that it keeps its value."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, list):
        if len(cell) == 1:
            return text_of(cell[0])
        # With no space, [1, 500] would look like one number.
        return ", ".join(text_of(part) for part in cell)
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return str(cell)


def spellings(text: str) -> list[str]:
    """What a cell shows, such as a value label, and then any number that is stored behind it."""
    if isinstance(text, StoredNumber) and math.isfinite(text.value):
        return [str(text), plain_text(text.value)]
    return [text]


def normalized(text: str) -> str:
    """The form in which texts are compared: case and spacing do not count, and 1.0 is 1."""
    text = unicodedata.normalize("NFC", text)  # a Mac may save é as e and an accent
    text = " ".join(text.casefold().split())
    return _WHOLE_NUMBER_WITH_ZEROS.sub(r"\g<whole>", text)


def is_blank(text: str) -> bool:
    return not isinstance(text, StoredNumber) and normalized(text) in _BLANKS


def match_name(text: str, names: Iterable[str]) -> str | None:
    """The name that is spelt exactly so, or else the only one that is equal once normalized."""
    names = list(names)
    for spelling in spellings(text):
        if spelling in names:
            return spelling
        wanted = normalized(spelling)
        similar_names = [name for name in names if normalized(name) == wanted]
        if len(similar_names) == 1:
            return similar_names[0]
    return None
