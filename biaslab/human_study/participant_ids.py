"""The ids of imported people. One program writes an id as 101, and the next as 101.0."""

import re

from biaslab.human_study import cells
from biaslab.loading.tables.stored_numbers import LabelledCode, StoredNumber

_WITH_ZEROS = re.compile(r"(?P<whole>\d+)[.,]0+")
_MAY_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]000")  # 1.000 need not be participant 1


def plain_id(name: str) -> str:
    """The form that all spellings of an id share. Leading zeros and case count."""
    with_zeros = _WITH_ZEROS.fullmatch(name)
    if with_zeros and not _MAY_BE_THOUSANDS.fullmatch(name):
        return with_zeros["whole"]
    return name


def id_in(cell: object) -> str:
    """The id in a cell, which is empty if the cell is blank."""
    text = cells.text_of(cell)
    if cells.is_blank(text):
        return ""
    if isinstance(text, LabelledCode):
        return text.code
    # A format such as 1,234 is no part of an id, but the zeros of 007 are.
    if isinstance(text, StoredNumber) and not (text.isdecimal() and float(text) == text.value):
        return cells.spellings(text)[-1]
    return plain_id(str(text))
