"""Reading the cells of one column as numbers. Nothing is guessed."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from biaslab.agents.reading import read
from biaslab.core.answers import Answer, Number, Scale
from biaslab.core.locales import checked_locale, decimal_mark_of
from biaslab.errors import InputError
from biaslab.human_study import cells, typed_numbers
from biaslab.human_study.typed_numbers import DECIMAL_MARKS
from biaslab.loading.tables.stored_numbers import StoredNumber

# Such as 9e+05 or 1,5E-03. Programs write these, and put no thousands mark in them.
_SCIENTIFIC = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)e[-+]?\d+", re.IGNORECASE | re.ASCII)
# Digits with a point or a comma. The point of "ca.500" belongs to the word.
_DIGITS_WITH_A_MARK = re.compile(r"(?<![\w.,])[.,]\d+|(?<!\d)\d+(?:['’\s]\d{3})*(?:[.,]\d+)+")
# In a reply these are layout, such as a heading, a quotation or a list. In a cell they change
# the number: ">100", "- 5", an accountant's negative "(3)" or "3-", and the 0 of "#DIV/0!".
_NOT_LAYOUT_IN_A_CELL = re.compile(r"\A\D*[#(<>]\D*\d|\A[-−–+*][-\s]|[-−–+*'\"]\Z|\n")
_SECOND_NUMBER = re.compile(r"\d\D{2,}\d")
_LONGEST_PHRASE = 200


class TwoReadingsError(InputError):
    """A number depends on its decimal mark, which nothing settles. The caller adds its place."""


def stated_locale(option: str | None, of_study: str | None) -> str | None:
    """The locale that was given as --locale, or else the study's."""
    if option is None:
        return of_study
    try:
        return checked_locale(option)
    except ValueError as error:
        raise InputError(f"--locale: {error}.") from None


def decimal_mark(column: Iterable[str], locale: str | None) -> str | None:
    """The locale's decimal mark, or else the one that the cells show, if they show only one."""
    if locale:
        return decimal_mark_of(locale)
    marks = {mark_shown_by(cell) for cell in column} - {None}
    return marks.pop() if len(marks) == 1 else None


def mark_shown_by(cell: str) -> str | None:
    """The only decimal mark with which a typed cell is a number: a comma for 2,5 or 1.200.000."""
    if isinstance(cell, StoredNumber) or cell.endswith(DECIMAL_MARKS):  # "5." is a sentence
        return None
    marks = list(_readings(typed_numbers.without_unit(cell)))
    return marks[0] if len(marks) == 1 else None


def is_number(cell: str) -> bool:
    """Whether a cell is a number and nothing else, with either decimal mark."""
    return isinstance(cell, StoredNumber) or bool(_readings(cell))


def answer(cell: str, answer_type: Number, mark: str | None, prompt: str = "") -> Answer:
    """A blank cell is a refusal, and whatever is no number within the limits is `unparsed`.

    Args:
        mark: The column's decimal mark. With none, a cell such as 1.500 raises TwoReadingsError.
        prompt: The question. A unit that it names may stand beside the number.
    """
    if cells.is_blank(cell):
        return Answer(status="refused")
    marks = [mark] if mark else DECIMAL_MARKS
    values = {_value(cell, each, answer_type, prompt) for each in marks}
    numbers = [value for value in values if value is not None]
    if numbers and mark is None:
        _check_one_reading(cell)
    if len(numbers) == 1 and _is_within_limits(numbers[0], answer_type):
        return Answer(status="answered", value=numbers[0], text=str(cell))
    return Answer(status="unparsed", text=str(cell))


def _check_one_reading(cell: str) -> None:
    """The answer's limits play no part, or a value would decide whether it is read."""
    if isinstance(cell, StoredNumber) or _SCIENTIFIC.fullmatch(cell):
        return
    for digits in _DIGITS_WITH_A_MARK.findall(unicodedata.normalize("NFKC", cell)):
        values = typed_numbers.values(digits, None)
        if len(values) > 1:
            small, large = (float(value) for value in values)
            raise TwoReadingsError(
                f"'{cell}' can be read in two ways, with {digits} as {small:g} or as {large:g}. "
                "Add --locale en if the decimal mark is a point, or --locale de if it is a comma."
            )


def _is_within_limits(value: float, answer_type: Number) -> bool:
    too_low = answer_type.min is not None and value < answer_type.min
    too_high = answer_type.max is not None and value > answer_type.max
    return math.isfinite(value) and not too_low and not too_high


def _value(cell: str, mark: str, answer_type: Number, prompt: str) -> float | None:
    # If the question has a currency sign, a cell's sign must fit it, which the rules check.
    bare = cell if typed_numbers.currency_signs(prompt) else typed_numbers.without_unit(cell)
    value: float | None
    if isinstance(cell, StoredNumber):
        value = cell.value
    elif _readings(bare):
        value = _readings(bare).get(mark)
    else:
        return _value_in_phrase(cell, mark, answer_type, prompt)
    is_share_as_percentage = answer_type.max == 1 and cell.endswith("%")
    if value is not None and is_share_as_percentage:
        return value / 100
    return value


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, float]:
    """The value of a bare number, under each decimal mark with which it is one."""
    if _SCIENTIFIC.fullmatch(text):
        value = float(text.replace(",", "."))
        marks_in_text = [mark for mark in DECIMAL_MARKS if mark in text]
        return dict.fromkeys(marks_in_text or DECIMAL_MARKS, value)
    return {mark: float(value) for mark, value in typed_numbers.readings(text).items()}


def _value_in_phrase(cell: str, mark: str, answer_type: Number, prompt: str) -> float | None:
    """The value of a text such as "$1,200" or "about 12 miles", by the rules for replies."""
    if len(cell) > _LONGEST_PHRASE or _NOT_LAYOUT_IN_A_CELL.search(cell):
        return None
    phrase = _with_plain_numbers(cell, mark)
    if phrase is None:
        return None
    # Only a rating may hold a second number, as in "7 out of 9".
    if not isinstance(answer_type, Scale) and _SECOND_NUMBER.search(phrase):
        return None
    value = read(phrase, answer_type, prompt=prompt).value
    return value if isinstance(value, float) else None


def _with_plain_numbers(text: str, mark: str) -> str | None:
    """The text with each number spelt so that it has one reading. None if one has no reading."""
    plain = ""
    position = 0
    for digits in _DIGITS_WITH_A_MARK.finditer(text):
        values = typed_numbers.values(digits[0], mark)
        if not values:
            return None
        plain += text[position : digits.start()] + typed_numbers.spelling(values[0])
        position = digits.end()
    return plain + text[position:]
