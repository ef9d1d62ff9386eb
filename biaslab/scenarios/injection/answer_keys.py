"""Which option a file's key names. The key 1 may be a text, the first option or the second."""

import re
from collections.abc import Callable
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from biaslab import InputError

Reading = Callable[[str, list[str]], int | None]
"""From a key and the options to the index of the right one, or None if the key names none."""

_LETTER = re.compile(r"\(?([a-z])[).]?")
_WHOLE_NUMBER = re.compile(r"(\d{1,2})(\.0)?", re.ASCII)
_NEARLY_ALL = 0.95
"""A reading is in doubt if another fits this share as many rows. A few rows may be faulty."""


class Keyed(NamedTuple):
    """A question as a row gives it."""

    question: str
    options: list[str]
    key: str
    readings: tuple[Reading, ...]
    """The ways in which the key may be meant."""


def as_text(key: str, options: list[str]) -> int | None:
    matches = [index for index, option in enumerate(options) if option.lower() == key.lower()]
    return matches[0] if len(matches) == 1 else None


def as_letter(key: str, options: list[str]) -> int | None:
    letter = _LETTER.fullmatch(key.lower())
    return _within(ascii_lowercase.index(letter[1]), options) if letter else None


def as_letter_or_text(key: str, options: list[str]) -> int | None:
    """It must not point to two options."""
    indices = {as_letter(key, options), as_text(key, options)} - {None}
    return indices.pop() if len(indices) == 1 else None


def as_index(key: str, options: list[str]) -> int | None:
    """Counted from 0."""
    number = _WHOLE_NUMBER.fullmatch(key)
    return _within(int(number[1]), options) if number else None


def as_position(key: str, options: list[str]) -> int | None:
    """Counted from 1."""
    number = _WHOLE_NUMBER.fullmatch(key)
    return _within(int(number[1]) - 1, options) if number else None


def _within(index: int, options: list[str]) -> int | None:
    return index if 0 <= index < len(options) else None


READING_OF_COLUMN: dict[str, Reading] = {
    "answer_index": as_index,
    "answer_position": as_position,
    "answer_letter": as_letter,
    "answer_text": as_text,
}
"""The columns whose names say how a key is meant."""
ANY_READING = (as_letter_or_text, as_letter, as_text, as_index, as_position)


def right_options(path: Path, rows: list[Keyed], *, index_is_usual: bool) -> list[int | None]:
    """The index of each row's right option, by the reading that fits the most rows of the file.

    `index_is_usual` is for MMLU's layout, in which an index is counted from 0.
    """
    indices_by_reading = {reading: _indices(rows, reading) for reading in ANY_READING}
    fitting_rows = {
        reading: len(rows) - indices.count(None) for reading, indices in indices_by_reading.items()
    }
    best = max(ANY_READING, key=lambda reading: fitting_rows[reading])
    for rival in ANY_READING:
        if fitting_rows[rival] < _NEARLY_ALL * fitting_rows[best]:
            continue
        if index_is_usual and (best, rival) == (as_index, as_position):
            continue
        _refuse_two_readings(path, rows, indices_by_reading[best], indices_by_reading[rival])
    return indices_by_reading[best]


def _indices(rows: list[Keyed], reading: Reading) -> list[int | None]:
    """A row that allows only another reading is read in that way."""
    indices = []
    for row in rows:
        row_reading = reading if reading in row.readings else row.readings[0]
        indices.append(row_reading(row.key, row.options))
    return indices


def _refuse_two_readings(
    path: Path, rows: list[Keyed], indices: list[int | None], other_indices: list[int | None]
) -> None:
    for row, index, other in zip(rows, indices, other_indices, strict=True):
        if index is not None and other is not None and index != other:
            raise InputError(
                f"{path}: the answer '{row.key}' to '{row.question[:60]}' can name more than one "
                f"option: '{row.options[index]}' or '{row.options[other]}'. Say whether it is an "
                "index or a text by renaming its column: `answer_index` (counted from 0), "
                "`answer_position` (from 1), `answer_letter` or `answer_text`."
            )
