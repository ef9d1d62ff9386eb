"""Rows as CSV or JSON Lines."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from biaslab.store.reads import JSON_TEXT, Row

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def write_jsonl(rows: Iterable[Row], columns: Sequence[str], out: TextIO) -> int:
    count = 0
    for row in rows:
        nested = {name: json.loads(row[name]) for name in JSON_TEXT if row.get(name)}
        # Escaped to ASCII, since some readers also end a line at U+2028.
        out.write(json.dumps({name: nested.get(name, row[name]) for name in columns}) + "\n")
        count += 1
    return count


def write_csv(rows: Iterable[Row], columns: Sequence[str], out: TextIO) -> int:
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    count = 0
    for row in rows:
        writer.writerow([_cell(row[name]) for name in columns])
        count += 1
    return count


def _cell(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return "'" + value  # or a spreadsheet would run it
    return value


WRITERS: dict[str, Callable[[Iterable[Row], Sequence[str], TextIO], int]] = {
    "csv": write_csv,
    "jsonl": write_jsonl,
}
