"""Finding how much of a stimulus the last page of its trial showed, to put what is new above that.

Nothing is hidden, since the arms of a study may differ in which page shows a stimulus first.
"""

from collections.abc import Sequence
from dataclasses import replace

from flask import session

from biaslab.core.hashing import digest
from biaslab.human_study.screens import Screen
from biaslab.human_study.texts import Block, block_rows
from biaslab.human_study.visit import Visit

_SESSION_KEY = "read"
_MARK_LENGTH = 8
_MOST_MARKS = 40  # they are kept in the cookie, which must stay small
_FEWEST_CHARACTERS = 200
"""A shorter passage leaves room on a phone's first screen for what follows it."""


def remember_read(visit: Visit, screen: Screen) -> None:
    """Note in the browser's cookie what the page that it has just sent began with."""
    rows = _opening_rows(screen)
    marks = []
    if _characters(rows) >= _FEWEST_CHARACTERS:
        marks = [_mark(visit, screen, row) for row in rows[:_MOST_MARKS]]
    if marks != session.get(_SESSION_KEY, []):
        session[_SESSION_KEY] = marks


def with_rows_read(visit: Visit, screen: Screen) -> Screen:
    """The screen, with the count of the rows at its top that the last page had to the letter."""
    read_marks = session.get(_SESSION_KEY)
    if not read_marks or not screen.fields:
        return screen
    first_field, *other_fields = screen.fields
    rows_read = []
    for row in _opening_rows(screen):
        is_notice = any(block.overlaps(first_field.notice) for block in row)
        if is_notice or _mark(visit, screen, row) not in read_marks:
            break
        rows_read.append(row)
    if _characters(rows_read) < _FEWEST_CHARACTERS:
        return screen
    return replace(screen, fields=[replace(first_field, rows_read=len(rows_read)), *other_fields])


def _opening_rows(screen: Screen) -> list[list[Block]]:
    return block_rows(screen.fields[0].stimulus) if screen.fields else []


def _mark(visit: Visit, screen: Screen, row: Sequence[Block]) -> str:
    return digest(visit.id, screen.part, _text_of(row))[:_MARK_LENGTH]


def _characters(rows: Sequence[Sequence[Block]]) -> int:
    return sum(len(_text_of(row)) for row in rows)


def _text_of(row: Sequence[Block]) -> str:
    return "\n".join(line for block in row for line in (block.text, *block.points))
