"""Noticing a code for a missing answer, such as -99, before it is averaged with real answers."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from biaslab.core.answers import Answer, AnswerType, Number, Text
from biaslab.errors import InputError
from biaslab.human_study import cells
from biaslab.human_study.importing.responses import Response
from biaslab.loading.tables.stored_numbers import LabelledCode, plain_text

# Such as 99, 998, 9999, 888, -9, -77 and -999.
_USUAL_CODE = re.compile(r"-?(9+[6-9]|88+|77+)|-(9|66+)")
# These are codes in some panel surveys, but are as often real answers.
_SMALL_CODE = re.compile(r"-[1-8]")
_TIMES_FURTHER = 10
"""A code stands apart if it is this many times further from zero than any answer on its side."""


class Entry(NamedTuple):
    response: Response
    answer_type: AnswerType
    answer: Answer


def check(column: Sequence[Entry]) -> list[str]:
    """Raise for a value that is very likely a code, and return a note on each that may be one.

    Whatever the user has recoded is passed over, so `--recode=-99=-99` keeps it as an answer.
    """
    entries_by_item: dict[str, list[Entry]] = {}
    for entry in column:
        if entry.answer.answered and not entry.response.is_recoded:
            entries_by_item.setdefault(entry.response.item, []).append(entry)
    notes = []
    for entries in entries_by_item.values():
        for entry in entries:
            _check_text_or_label(entry)
        notes += _check_numbers(entries)
    return list(dict.fromkeys(notes))


def _check_text_or_label(entry: Entry) -> None:
    text = entry.response.text
    code = cells.normalized(cells.spellings(text)[-1])
    if isinstance(entry.answer_type, Text):
        if code.startswith("-") and _USUAL_CODE.fullmatch(code):
            raise _error(entry, code)
    elif isinstance(text, LabelledCode):
        # The points of a scale have labels too, but an amount with a label is no amount.
        is_amount = entry.answer_type.type == "number"
        if is_amount and _is_code(code):
            raise _error(entry, code)


def _check_numbers(entries: Sequence[Entry]) -> list[str]:
    entry_by_value: dict[float, Entry] = {}
    for entry in entries:
        if isinstance(entry.answer.value, float):
            entry_by_value.setdefault(entry.answer.value, entry)
    codes = [value for value in entry_by_value if _USUAL_CODE.fullmatch(plain_text(value))]
    others = [value for value in entry_by_value if value not in codes]

    notes = []
    for value, entry in entry_by_value.items():
        code = plain_text(value)
        if not _is_code(code):
            continue
        same_side = [abs(other) for other in others if other != value and other * value > 0]
        furthest = max(same_side, default=0)
        if value not in codes:
            is_doubtful = not same_side and not _has_limit_beyond(value, entry.answer_type)
        elif _has_limit_beyond(value, entry.answer_type):
            is_doubtful = value < 0 and _stands_apart(value, furthest)
        elif _stands_apart(value, furthest):
            raise _error(entry, code)
        else:
            is_doubtful = abs(value) > furthest
        if is_doubtful:
            notes.append(
                f"{entry.response.column}: {code} was imported as an answer. If it is a code for "
                f"a missing one, import again with {_rule(entry, code, '')} and --replace."
            )
    return notes


def _is_code(code: str) -> bool:
    return bool(_USUAL_CODE.fullmatch(code) or _SMALL_CODE.fullmatch(code))


def _stands_apart(code: float, furthest_answer: float) -> bool:
    if not furthest_answer:
        return code < 0  # a positive number with no others beside it shows nothing
    return abs(code) > _TIMES_FURTHER * furthest_answer


def _has_limit_beyond(value: float, answer_type: AnswerType) -> bool:
    """Whether the study's own limit on this side of zero allows the value."""
    if not isinstance(answer_type, Number):
        return False
    limit = answer_type.min if value < 0 else answer_type.max
    return limit is not None


def _error(entry: Entry, code: str) -> InputError:
    text = entry.response.text
    shown = f"{code} ('{text}')" if isinstance(text, LabelledCode) else code
    return InputError(
        f"{entry.response.place}: {shown} looks like a code for a missing answer. If it is, add "
        f"{_rule(entry, code, '')} and if it is a real answer, {_rule(entry, code, code)}"
    )


def _rule(entry: Entry, code: str, new: str) -> str:
    """The option that recodes this cell, which may spell its code otherwise, as in 9,999."""
    spellings = [cells.normalized(each) for each in cells.spellings(entry.response.text)]
    old = code if code in spellings else entry.response.text
    return "--recode=" + shlex.quote(f"{old}={new}")
