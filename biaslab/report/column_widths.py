"""Fitting a table into a terminal without breaking a word or a number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rich.cells import cell_len

from biaslab.errors import escape_controls
from biaslab.report.sheets import Sheet

_GAP = 2
"""The spaces between two columns."""
_EASY_WIDTH = 24
"""Once a table must be split, its columns may as well be this wide, so that few cells wrap."""


@dataclass(frozen=True)
class Column:
    header: str
    cells: Sequence[str]
    holds_words: bool
    least_width: int
    """That of its longest word."""
    full_width: int
    """That of its longest line."""
    fixed_width: int | None = None
    """If it is None, the column shares the room that the fixed ones leave."""


def parts_that_fit(sheet: Sheet, width: int) -> list[list[Column]]:
    """The sheet's columns as one table, or as several if their words do not fit side by side."""
    columns = [_column(sheet, place, width) for place in range(len(sheet.headers))]
    if _table_width(columns, cap=0) <= width:
        return [_with_whole_words(columns, width)]
    return [_with_whole_words(part, width) for part in _split(columns, width)]


def _column(sheet: Sheet, place: int, width: int) -> Column:
    header = sheet.headers[place]
    cells = [row[place] for row in sheet.body]
    text = escape_controls("\n".join([header, *cells]))
    longest_word = max(map(cell_len, text.split()), default=0)
    return Column(
        header,
        cells,
        holds_words=sheet.left_aligned[place],
        # A word that would leave no room for the rest, such as a long address, is broken after all.
        least_width=min(longest_word, width // 2 - _GAP),
        full_width=max(map(cell_len, text.split("\n"))),
    )


def _table_width(columns: Sequence[Column], cap: int) -> int:
    """The width if lines are wrapped at `cap`, but no word is broken."""
    widths = [max(column.least_width, min(column.full_width, cap)) for column in columns]
    return sum(widths) + _GAP * (len(columns) - 1)


def _with_whole_words(columns: list[Column], width: int) -> list[Column]:
    """Rich narrows all wide columns to one width. Those that have a longer word are kept out."""
    if _table_width(columns, cap=width) <= width:
        return columns
    cap = width
    while cap > 0 and _table_width(columns, cap) > width:
        cap -= 1
    return [
        replace(column, fixed_width=column.least_width) if column.least_width >= cap else column
        for column in columns
    ]


def _split(columns: list[Column], width: int) -> list[list[Column]]:
    """Each part begins with the columns that say what a row is about."""
    labels = list(takewhile(lambda column: column.holds_words, columns[:-1])) or columns[:1]
    while len(labels) > 1 and _table_width(labels, cap=0) > width // 2:
        labels.pop()

    parts = [list(labels)]
    for column in columns[len(labels) :]:
        has_only_labels = len(parts[-1]) == len(labels)
        if not has_only_labels and _table_width([*parts[-1], column], _EASY_WIDTH) > width:
            parts.append(list(labels))
        parts[-1].append(column)
    return parts
