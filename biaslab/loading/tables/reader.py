"""Reading a table in whichever format its file has."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from biaslab.errors import InputError, listed
from biaslab.loading.files import typed
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.csv_files import read_csv
from biaslab.loading.tables.grid import find_header, grid_rows, numbered_rows
from biaslab.loading.tables.json_files import read_json
from biaslab.loading.tables.stored_numbers import StoredNumber

_TEXT = (".csv", ".tsv", ".tab", ".txt")
_JSON = (".json", ".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_STATISTICS = (".sav", ".zsav", ".dta")
_FILE_AND_SHEET = re.compile(rf"(.+?(?:{'|'.join(map(re.escape, _WORKBOOKS))}))#(.+)", re.I)
_WANTED_IN_AN_OPTIONAL_HEADER = 2
"""A row of data may hold one word that is also the name of a column."""


def read_table(
    path: str | Path,
    wanted: Collection[str],
    *,
    header_optional: bool = False,
    skipped: Counter[str] | None = None,
) -> list[Row]:
    """Read a CSV, TSV, JSON, JSONL, SPSS or Stata file, or a workbook, as one dict for each row.

    Column names are put in lower case with underscores, so `Ticket Price` becomes `ticket_price`.
    An empty cell is left out of its row. A cell becomes a number only if it prints back the same,
    so `007`, `9.50` and `9,5` stay text. `true` and `false`, in lower case, become truth values.

    Args:
        path: The file. Its ending says which format it has. `FILE.xlsx#SHEET` names a sheet.
        wanted: The columns that you expect. A column that differs from one of them only in case,
            spaces, hyphens or underscores gets your spelling. They are how the separator, the
            header below a title and the right sheet of a workbook are found. Other columns are
            returned too, and a missing one is no error.
        header_optional: If no line names two wanted columns, every line is a row, and the columns
            are named "1", "2" and so on.
        skipped: With this, a row with too many cells or a broken line of JSON is not refused. It
            is left out, and counted here under its reason.

    Raises:
        InputError: The file cannot be read, is too large or has no rows.
    """
    rows = read_cells(path, wanted, header_optional=header_optional, skipped=skipped)
    return [typed_row(row) for row in rows]


def read_cells(
    path: str | Path,
    wanted: Collection[str],
    *,
    sheet: str | None = None,
    header_optional: bool = False,
    skipped: Counter[str] | None = None,
) -> list[Row]:
    """Like `read_table`, but a cell is its text as typed, or a `StoredNumber`.

    A JSON file can also give truth values, lists and dicts.
    """
    path, sheet_in_path = file_and_sheet(Path(path))
    suffix = path.suffix.lower()
    if suffix in _JSON:
        rows = read_json(path, wanted, skipped)
    elif suffix in _STATISTICS:
        # Imported only when it is needed, as the libraries for workbooks are: they load slowly.
        from biaslab.loading.tables.statistics_files import read_statistics_file

        rows = read_statistics_file(path, wanted)
    elif suffix in (*_TEXT, *_WORKBOOKS):
        rows = _rows_of_grid(path, wanted, sheet or sheet_in_path, header_optional, skipped)
    else:
        formats = ".csv, .tsv, .xlsx, .xls, .ods, .json, .jsonl, .sav or .dta"
        raise InputError(f"Cannot read {path}: save it as {formats}.")
    if not rows and skipped:
        raise InputError(f"{path} has no row that can be read: {listed(skipped)}.")
    if not rows:
        raise InputError(f"{path} has no rows of data.")
    return rows


def file_and_sheet(path: Path) -> tuple[Path, str | None]:
    """Take `FILE.xlsx#SHEET` apart, unless a file has that very name."""
    parts = _FILE_AND_SHEET.fullmatch(path.name)
    if not parts or path.exists():
        return path, None
    return path.with_name(parts[1]), parts[2]


def _rows_of_grid(
    path: Path,
    wanted: Collection[str],
    sheet: str | None,
    header_optional: bool,
    skipped: Counter[str] | None,
) -> list[Row]:
    fewest_wanted = _WANTED_IN_AN_OPTIONAL_HEADER if header_optional else 1
    if path.suffix.lower() in _WORKBOOKS:
        from biaslab.loading.tables.workbooks import read_workbook

        grid = read_workbook(path, wanted, sheet)
    else:
        grid = read_csv(path, wanted, fewest_wanted=fewest_wanted)
    if header_optional and find_header(grid, wanted).wanted_columns < fewest_wanted:
        return numbered_rows(path, grid)
    return grid_rows(path, grid, wanted, skipped)


def typed_row(row: Row) -> Row:
    """With each cell as a number or a truth value, if that prints back the same."""
    return {name: _typed_cell(cell) for name, cell in row.items()}


def _typed_cell(cell: Any) -> Any:
    if isinstance(cell, str):
        return typed(str(cell))
    return _with_typed_numbers(cell)


def _with_typed_numbers(value: Any) -> Any:
    """Within a JSON list or object, text stays text."""
    if isinstance(value, StoredNumber):
        return typed(str(value))
    if isinstance(value, list):
        return [_with_typed_numbers(inner) for inner in value]
    if isinstance(value, dict):
        return {key: _with_typed_numbers(inner) for key, inner in value.items()}
    return value
