"""Rows as Parquet or as a workbook."""

import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from biaslab.errors import InputError
from biaslab.store.reads import Table

_SHEET_ROWS, _CELL_CHARACTERS = 1_048_575, 32_767
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_parquet(table: Table, out: BinaryIO) -> int:
    """A column that mixes numbers and words is text, and has a twin with its numbers alone."""
    import pyarrow
    import pyarrow.parquet

    columns: dict[str, list[Any]] = {name: [] for name in table[0]}
    texts: dict[str, str] = {}
    for row in table[1]:
        for name, values in columns.items():
            value = _flat(row[name])
            values.append(texts.setdefault(value, value) if isinstance(value, str) else value)
    arrays = {}
    for name, values in columns.items():
        kinds = set(map(type, values)) - {type(None)}
        if (len(kinds) == 1 and str not in kinds) or kinds == {int, float}:
            arrays[name] = pyarrow.array(values)
            continue
        arrays[name] = pyarrow.array(
            [v if v is None else _text(v) for v in values], pyarrow.string()
        )
        if kinds & {int, float}:
            numbers = [v if type(v) in (int, float) else None for v in values]
            arrays[f"{name}.number"] = pyarrow.array(numbers, pyarrow.float64())
    pyarrow.parquet.write_table(pyarrow.table(arrays), out)
    return len(next(iter(columns.values())))


def write_xlsx(tables: Mapping[str, Table], out: BinaryIO) -> int:
    """A sheet for each table. Returns the rows of the first."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        value = _flat(value)
        if isinstance(value, int) and abs(value) >= 1e15:
            value = str(value)  # Excel keeps 15 digits
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if len(text) > _CELL_CHARACTERS:
            raise InputError("A text is longer than a cell of Excel can hold. Use csv or parquet.")
        if text[0] not in "=#":
            return text
        own = WriteOnlyCell(sheet, text)
        own.data_type = "s"  # or it would be a formula, or an error value
        return own

    # In memory first: openpyxl leaves its archive open when a write fails.
    book, counts, packed = Workbook(write_only=True), [], io.BytesIO()
    try:
        for name, (columns, rows) in tables.items():
            sheet, count = book.create_sheet(name), 0
            sheet.freeze_panes = "A2"
            sheet.append([cell(column) for column in columns])
            for count, row in enumerate(rows, 1):
                if count > _SHEET_ROWS:
                    raise InputError("There are more rows than Excel can hold. Use csv or parquet.")
                sheet.append([cell(row[column]) for column in columns])
            counts.append(count)
        book.save(packed)
    finally:
        for sheet in book.worksheets:
            _abandon(sheet)
    out.write(packed.getbuffer())
    return counts[0]


def _abandon(sheet: Any) -> None:
    """End an unsaved sheet's temporary file, or openpyxl prints a traceback when it is freed."""
    if writer := sheet._writer:
        for end in (sheet.close, writer.close, writer.cleanup):
            with suppress(Exception):
                end()


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _text(value: object) -> str:
    return (
        str(int(value))
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        else str(value)
    )
