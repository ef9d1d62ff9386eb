"""Reading a table in whichever format its file has."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from biaslab.errors import InputError
from biaslab.loading.files import typed
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.csv_files import read_csv
from biaslab.loading.tables.json_files import read_json
from biaslab.loading.tables.stored_numbers import StoredNumber
from biaslab.loading.tables.workbooks import read_xlsx


def read_table(path: str | Path, wanted: Collection[str]) -> list[Row]:
    """Read a .csv, .tsv, .xlsx, .json or .jsonl file as one dict for each row.

    Column names are put in lower case with underscores, so `Ticket Price` becomes `ticket_price`.
    An empty cell is left out of its row. A cell becomes a number only if it prints back the same,
    so `007` and `9.50` stay text. `true` and `false`, in lower case, become truth values.

    Args:
        path: The file. Its ending says which format it has.
        wanted: The columns that you expect. A column that differs from one of them only in case,
            spaces, hyphens or underscores gets your spelling. They are how the separator, the
            header below a title and the right sheet of a workbook are found. Other columns are
            returned too, and a missing one is no error.

    Raises:
        InputError: The file cannot be read, is too large or has no rows.
    """
    rows = read_cells(path, wanted)
    return [{name: _typed_cell(cell) for name, cell in row.items()} for row in rows]


def read_cells(path: str | Path, wanted: Collection[str], *, sheet: str | None = None) -> list[Row]:
    """Like `read_table`, but a cell is its text as typed, or a `StoredNumber`.

    A JSON file can also give truth values, lists and dicts.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl", ".ndjson"):
        rows = read_json(path, wanted)
    elif suffix in (".xlsx", ".xlsm"):
        rows = read_xlsx(path, wanted)
    elif suffix in (".csv", ".tsv", ".tab", ".txt"):
        rows = read_csv(path, wanted)
    else:
        raise InputError(f"Cannot read {path}: save it as .csv, .tsv, .xlsx, .json or .jsonl.")
    if not rows:
        raise InputError(f"{path} has no rows of data.")
    return rows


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
