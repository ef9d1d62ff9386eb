"""Writing rows as CSV or JSON Lines. Each writer returns the number of rows that it wrote."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from biaslab.store.reads import JSON_TEXT, Row

SPREADSHEET_PRECISION = 1e15
"""A spreadsheet keeps 15 digits, so it holds whole numbers exactly only below this."""

# A text that looks guarded already is guarded again, so that a reader can always undo the guard.
_FORMULA_START = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_SIGNED_NUMBER = re.compile(r"[+-](\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_as_json = json.JSONEncoder(ensure_ascii=False).encode  # `dumps` would make one for each cell


def write_jsonl(rows: Iterable[Row], columns: Sequence[str], out: TextIO) -> int:
    count = 0
    for row in rows:
        record = {column: row[column] for column in columns}
        for column in JSON_TEXT:
            if record.get(column):
                record[column] = json.loads(record[column])
        # Escaped to ASCII, since some readers also end a line at U+2028.
        out.write(json.dumps(record) + "\n")
        count += 1
    return count


def write_csv(rows: Iterable[Row], columns: Sequence[str], out: TextIO) -> int:
    writer = csv.writer(out)
    writer.writerow([_csv_cell(column) for column in columns])
    count = 0
    for row in rows:
        writer.writerow([_csv_cell(row[column]) for column in columns])
        count += 1
    return count


def _csv_cell(value: object) -> object:
    # Most cells are text or empty, so those come first.
    if isinstance(value, str):
        if _FORMULA_START.match(value) and not _SIGNED_NUMBER.fullmatch(value):
            return "'" + value  # or a spreadsheet would run it
        return value
    if value is None:
        return None
    if isinstance(value, dict | list):
        return _as_json(value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"  # R would load True as text
    if isinstance(value, float):
        return without_decimal_zero(value)
    return value


def without_decimal_zero(number: float) -> float:
    """3 for 3.0. Fractions and very large numbers stay as they are."""
    if number.is_integer() and abs(number) < SPREADSHEET_PRECISION:
        return int(number)
    return number


WRITERS: dict[str, Callable[[Iterable[Row], Sequence[str], TextIO], int]] = {
    "csv": write_csv,
    "jsonl": write_jsonl,
}
