"""From the cells of a CSV file or a spreadsheet to rows: finding the header, and what is below."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from biaslab.errors import InputError
from biaslab.loading.tables import qualtrics
from biaslab.loading.tables.columns import NumberedRow, Row, column_names, match_key
from biaslab.loading.tables.limits import check_size
from biaslab.loading.tables.stored_numbers import StoredNumber

Grid = list[list[str]]
"""The text of every cell, line by line."""

HEADER_WITHIN = 30
"""The header is looked for among this many lines at the top."""


class Header(NamedTuple):
    """A line that may be the header, and how much it looks like one."""

    line_index: int
    wanted_columns: int
    filled_cells: int


def find_header(grid: Grid, wanted: Collection[str]) -> Header:
    """The line that names the most wanted columns, or the widest if no line names any."""
    wanted_keys = {match_key(name) for name in wanted}
    candidates = []
    for index, line in enumerate(grid[:HEADER_WITHIN]):
        keys = {match_key(cell) for cell in line}
        filled = [cell for cell in line if cell.strip()]
        candidates.append(
            Header(index, wanted_columns=len(wanted_keys & keys), filled_cells=len(filled))
        )
    return max(candidates, key=_rank, default=Header(0, wanted_columns=0, filled_cells=0))


def _rank(candidate: Header) -> tuple[int, int]:
    if candidate.wanted_columns == 0:
        return 0, candidate.filled_cells
    # Among lines that name equally many wanted columns, a title of one cell loses. Otherwise the
    # first wins, since a later and wider one is a row of data with too many cells.
    return candidate.wanted_columns, min(candidate.filled_cells, 2)


def numbered_rows(path: Path, grid: Grid) -> list[Row]:
    """The rows of a table with no header, whose columns are named 1, 2 and so on."""
    rows = []
    for line in grid:
        check_size(path, columns=len(line))
        cells = enumerate(map(_stripped, line), 1)
        row = {str(number): cell for number, cell in cells if cell}
        if row:
            rows.append(row)
    return rows


def grid_rows(
    path: Path, grid: Grid, wanted: Collection[str], skipped: Counter[str] | None
) -> list[Row]:
    """The rows below the header, without blank lines and repeats of the header.

    A row with too many cells is counted in `skipped`, or refused if that is None.
    """
    if not grid:
        return []
    grid = qualtrics.with_one_header(grid, wanted)
    header_index = find_header(grid, wanted).line_index
    header = grid[header_index]
    check_size(path, columns=len(header))
    names = column_names(str(path), header, wanted)
    # Empty header cells at the end are no columns, so that data below them is refused.
    while names and not names[-1]:
        names.pop()
    rows: list[Row] = []
    for index in range(header_index + 1, len(grid)):
        line = grid[index]
        cells = [_stripped(cell) for cell in line]
        if not any(cells) or line == header:
            continue
        has_extra_cells = any(cells[len(names) :])
        if has_extra_cells and skipped is not None:
            skipped["more cells than the header has columns"] += 1
            continue
        if has_extra_cells:
            raise InputError(
                f"{path}, row {index + 1}: more cells than the header has columns. "
                "Name the column, or put quotes around text that holds the separator."
            )
        named_cells = zip(names, cells, strict=False)
        filled_cells = {name: cell for name, cell in named_cells if name and cell}
        rows.append(NumberedRow(filled_cells, index + 1))
    return rows


def _stripped(cell: str) -> str:
    return cell if isinstance(cell, StoredNumber) else cell.strip()
