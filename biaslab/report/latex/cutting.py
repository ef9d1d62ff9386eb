"""Cutting a sheet that is too wide or too long for a page into several tables."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from biaslab.report.latex.measuring import widest_word, width_of, wrapped
from biaslab.report.latex.text import one_line
from biaslab.report.sheets import Sheet

# In ems of the tables' font. A line has 41 in a plain article, and 53 with margins of an inch.
_WIDEST_TABLE = 50
_LINE_WIDTH = 40
_CAPTION_WIDTH = 33  # its font is larger
_GAP_BETWEEN_COLUMNS = 1
_TEXT_WRAPS_FROM = 9
_EVERY_CELL_WRAPS_FROM = 20

# In lines of that font.
_LINES_ON_A_PAGE = 48
_MOST_LINES_IN_A_ROW = 20
_SPACE_BETWEEN_ROWS = 0.4


@dataclass(frozen=True)
class Column:
    place: int
    """Its position in the sheet."""
    header: str
    is_text: bool
    full_width: float
    """The width at which nothing in it is wrapped."""
    width: float


@dataclass
class Piece:
    """One table on one page."""

    columns: list[Column]
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    n_lines: float = 0
    has_wrapped_rows: bool = False
    """If so, a space parts its rows."""


def pieces_of(sheet: Sheet) -> list[Piece]:
    """Each has the columns that name a row. The notes come last."""
    body = [[one_line(cell) for cell in row] for row in sheet.body]
    caption_lines = len(wrapped(one_line(sheet.caption), _CAPTION_WIDTH))
    room = max(_MOST_LINES_IN_A_ROW, _LINES_ON_A_PAGE - caption_lines)
    pieces = []
    if body:
        pieces += _pieces_with_rows(_columns_of(sheet, body), body, room)
    else:
        pieces.append(Piece(columns=[]))

    for note in sheet.notes:
        for lines in _in_batches(wrapped(one_line(note), _LINE_WIDTH)):
            if pieces[-1].n_lines + len(lines) > room:
                pieces.append(Piece(columns=[]))
            pieces[-1].notes.append("".join(lines))
            pieces[-1].n_lines += len(lines)
    return pieces


def _columns_of(sheet: Sheet, body: Sequence[Sequence[str]]) -> list[Column]:
    """Each as narrow as it can be while it is still easy to read."""
    columns = []
    for place, is_text in enumerate(sheet.left_aligned):
        header = one_line(sheet.headers[place])
        cells = {row[place] for row in body}
        widest_cell = max(map(width_of, cells))
        wrap_at: float = _EVERY_CELL_WRAPS_FROM
        if is_text:
            # A longer text gets both a wider column and more lines.
            wrap_at = min(wrap_at, max(_TEXT_WRAPS_FROM, math.sqrt(4 * widest_cell)))
        least_widths = [min(widest_cell, wrap_at), *map(widest_word, [header, *cells])]
        # A long header takes about three lines at most.
        least_widths.append(min(width_of(header) / 3, _EVERY_CELL_WRAPS_FROM))
        full_width = max(widest_cell, width_of(header))
        width = min(full_width, max(least_widths))
        columns.append(Column(place, header, is_text, full_width, width))
    return columns


def _table_width(columns: Sequence[Column]) -> float:
    return sum(column.width for column in columns) + _GAP_BETWEEN_COLUMNS * (len(columns) - 1)


def _pieces_with_rows(columns: list[Column], body: list[list[str]], room: int) -> list[Piece]:
    if _table_width(columns) <= _WIDEST_TABLE:
        return _pages(_widened(columns), body, room)
    labels = _label_columns(columns, body)
    others = columns[len(labels) :]
    pieces = []
    for column_set in _even_sets(labels, others):
        # A row is left out of a part in which it has nothing, unless it has nothing in any.
        rows = [row for row in body if _is_filled(row, column_set) or not _is_filled(row, others)]
        pieces += _pages(_widened([*labels, *column_set]), rows or body, room)
    return pieces


def _is_filled(row: Sequence[str], columns: Sequence[Column]) -> bool:
    return any(row[column.place] for column in columns)


def _even_sets(labels: list[Column], others: list[Column]) -> list[list[Column]]:
    """As few sets as fit beside the labels, and of those the narrowest."""
    sets = _sets_within(_WIDEST_TABLE, labels, others)
    for width in reversed(range(_WIDEST_TABLE)):
        narrower_sets = _sets_within(width, labels, others)
        if len(narrower_sets) > len(sets):
            break
        sets = narrower_sets
    return sets


def _sets_within(width: float, labels: list[Column], others: list[Column]) -> list[list[Column]]:
    sets: list[list[Column]] = [[]]
    for column in others:
        if sets[-1] and _table_width([*labels, *sets[-1], column]) > width:
            sets.append([])
        sets[-1].append(column)
    return sets


def _label_columns(columns: list[Column], body: Sequence[Sequence[str]]) -> list[Column]:
    """The first columns, until they tell the rows apart or would leave too little room."""
    count = 1
    while len({tuple(row[:count]) for row in body}) < len(body) and count < len(columns):
        if _table_width(columns[: count + 1]) > 0.6 * _WIDEST_TABLE:
            break
        count += 1
    return columns[:count]


def _widened(columns: list[Column]) -> list[Column]:
    """The rest of the line goes to wrapped columns, and first to those that need the least."""
    spare = max(0.0, _LINE_WIDTH - _table_width(columns))
    in_need = [column for column in columns if column.width < column.full_width]
    in_need.sort(key=lambda column: column.full_width - column.width)
    widths = {}
    for n_served, column in enumerate(in_need):
        fair_share = spare / (len(in_need) - n_served)
        widths[column.place] = min(column.full_width, column.width + fair_share)
        spare -= widths[column.place] - column.width
    return [replace(column, width=widths.get(column.place, column.width)) for column in columns]


def _pages(columns: list[Column], body: Sequence[Sequence[str]], room: int) -> list[Piece]:
    header_lines = max(len(wrapped(column.header, column.width)) for column in columns)
    rows = [short_row for row in body for short_row in _short_rows(row, columns)]
    has_wrapped_rows = any(n_lines > 1 for _, n_lines in rows)
    space = _SPACE_BETWEEN_ROWS if has_wrapped_rows else 0
    # Pages of like length, so that the last is not left with a row or two.
    all_lines = sum(n_lines + space for _, n_lines in rows)
    n_pages = math.ceil(all_lines / max(1, room - header_lines))
    even_length = header_lines + all_lines / n_pages

    pieces: list[Piece] = []
    for cells, n_lines in rows:
        if not pieces or pieces[-1].n_lines >= min(even_length, room - n_lines + 1):
            pieces.append(Piece(columns, n_lines=header_lines, has_wrapped_rows=has_wrapped_rows))
        pieces[-1].rows.append(cells)
        pieces[-1].n_lines += n_lines + space
    return pieces


def _short_rows(row: Sequence[str], columns: list[Column]) -> Iterator[tuple[list[str], int]]:
    """The row's cells and its number of lines. A very long text goes on in further rows."""
    batches = [_in_batches(wrapped(row[column.place], column.width)) for column in columns]
    for lines_by_cell in zip_longest(*batches, fillvalue=()):
        yield ["".join(lines) for lines in lines_by_cell], max(map(len, lines_by_cell))


def _in_batches(lines: Sequence[str]) -> list[Sequence[str]]:
    starts = range(0, len(lines), _MOST_LINES_IN_A_ROW)
    return [lines[start : start + _MOST_LINES_IN_A_ROW] for start in starts]
