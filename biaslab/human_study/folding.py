"""Folding away what the last page of a trial has shown, so that a phone shows what is new.

Only passages that are the same to the letter are folded, and never across trials.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from flask import session

from biaslab.core.hashing import digest
from biaslab.human_study.forms import Field
from biaslab.human_study.screens import Screen
from biaslab.human_study.texts import Block, block_rows
from biaslab.human_study.visit import Visit

_SESSION_KEY = "read"
_MARK_LENGTH = 8
_MOST_MARKS = 60  # they are kept in the cookie, which must stay small
_FEWEST_CHARACTERS = 200
"""A shorter passage takes little more room than the line that would stand for it."""


def remember_read(visit: Visit, screen: Screen) -> None:
    """Note in the browser's cookie which passages the page that it has just sent showed."""
    marks = []
    for field in screen.fields:
        marks.extend(_mark(visit, screen, row) for row in block_rows(field.stimulus))
    marks = list(dict.fromkeys(marks))[:_MOST_MARKS]
    if marks != session.get(_SESSION_KEY, []):
        session[_SESSION_KEY] = marks


def with_read_folded(visit: Visit, screen: Screen) -> Screen:
    read_marks = set(session.get(_SESSION_KEY, []))
    if not read_marks or screen.page is None:
        return screen
    fields = [
        replace(field, folded_rows=_rows_to_fold(visit, screen, field, read_marks))
        for field in screen.fields
    ]
    return replace(screen, fields=fields)


def _rows_to_fold(visit: Visit, screen: Screen, field: Field, read_marks: set[str]) -> list[int]:
    rows = block_rows(field.stimulus)

    def can_be_folded(index: int) -> bool:
        row = rows[index]
        is_notice = any(block.overlaps(field.notice) for block in row)
        return not is_notice and _mark(visit, screen, row) in read_marks

    folded = []
    for is_foldable, run in groupby(range(len(rows)), can_be_folded):
        indices = list(run)
        characters = sum(len(_text_of(rows[index])) for index in indices)
        if is_foldable and characters >= _FEWEST_CHARACTERS:
            folded.extend(indices)
    return folded


def _mark(visit: Visit, screen: Screen, row: Sequence[Block]) -> str:
    return digest(visit.id, screen.part, _text_of(row))[:_MARK_LENGTH]


def _text_of(row: Sequence[Block]) -> str:
    return "\n".join(line for block in row for line in (block.text, *block.points))
