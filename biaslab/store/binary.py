"""Writing rows as Parquet or as an Excel workbook."""

import io
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from types import NoneType
from typing import Any, BinaryIO

from biaslab.errors import InputError
from biaslab.store.export import SPREADSHEET_PRECISION, without_decimal_zero
from biaslab.store.reads import Table

_MOST_SHEET_ROWS = 1_048_575  # below the header
_MOST_CELL_CHARACTERS = 32_767
_NEEDS_ESCAPE = re.compile(
    r"[\x00-\x08\x0b-\x1f\ufffe\uffff]"  # what XML cannot hold is written as in _x001F_
    r"|_(?=x[0-9A-Fa-f]{4}_)"  # so is the start of a text that looks like such an escape
)


def write_parquet(table: Table, out: BinaryIO) -> int:
    """Write a table, and return its number of rows.

    A column that mixes numbers and words is text, and has a twin with its numbers alone.
    """
    import pyarrow
    import pyarrow.parquet

    columns = _values_by_column(table)
    arrays = {}
    for name, values in columns.items():
        types = set(map(type, values)) - {NoneType}
        mixes_only_numbers = types == {int, float}
        has_one_non_text_type = len(types) == 1 and str not in types
        if mixes_only_numbers or has_one_non_text_type:
            arrays[name] = pyarrow.array(values)
            continue
        arrays[name] = pyarrow.array([_as_text(value) for value in values], pyarrow.string())
        if int in types or float in types:
            numbers = [value if type(value) in (int, float) else None for value in values]
            arrays[f"{name}.number"] = pyarrow.array(numbers, pyarrow.float64())
    parquet_table = pyarrow.table(arrays)
    pyarrow.parquet.write_table(parquet_table, out)
    return len(parquet_table)


def _values_by_column(table: Table) -> dict[str, list[Any]]:
    names, rows = table
    columns: dict[str, list[Any]] = {name: [] for name in names}
    shared_texts: dict[str, str] = {}
    for row in rows:
        for name, values in columns.items():
            value = _flattened(row[name])
            if isinstance(value, str):
                # Equal texts share one object, since a prompt recurs in many rows.
                value = shared_texts.setdefault(value, value)
            values.append(value)
    return columns


def _as_text(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, float):
        return str(without_decimal_zero(value))
    return str(value)


def write_xlsx(tables: Mapping[str, Table], out: BinaryIO) -> int:
    """Write a sheet for each table, and return the number of rows of the first."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    row_counts = []
    # The workbook is saved to memory first: openpyxl leaves its archive open when a write fails.
    archive = io.BytesIO()
    try:
        for name, table in tables.items():
            row_counts.append(_fill_sheet(workbook.create_sheet(name), table))
        workbook.save(archive)
    finally:
        for sheet in workbook.worksheets:
            _discard_temporary_file(sheet)
    out.write(archive.getbuffer())
    return row_counts[0]


def _fill_sheet(sheet: Any, table: Table) -> int:
    """Write the header and the rows, and return the number of rows."""
    columns, rows = table
    sheet.freeze_panes = "A2"  # the header stays in view
    sheet.append([_excel_cell(sheet, column) for column in columns])
    count = 0
    for row in rows:
        count += 1
        if count > _MOST_SHEET_ROWS:
            raise InputError("There are more rows than Excel can hold. Use csv or parquet.")
        sheet.append([_excel_cell(sheet, row[column]) for column in columns])
    return count


def _excel_cell(sheet: Any, value: object) -> object:
    value = _flattened(value)
    if isinstance(value, int) and abs(value) >= SPREADSHEET_PRECISION:
        value = str(value)  # as a number it would lose digits
    if not isinstance(value, str):
        return value
    if not value:
        return None
    text = _NEEDS_ESCAPE.sub(_escape, value)
    if len(text) > _MOST_CELL_CHARACTERS:
        raise InputError("A text is longer than a cell of Excel can hold. Use csv or parquet.")
    if text.startswith(("=", "#")):
        return _text_cell(sheet, text)  # or it would be a formula, or an error value
    return text


def _escape(character: re.Match[str]) -> str:
    return f"_x{ord(character[0]):04X}_"


def _text_cell(sheet: Any, text: str) -> object:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # a string
    return cell


def _discard_temporary_file(sheet: Any) -> None:
    """If an unsaved sheet keeps its temporary file, openpyxl prints a traceback on freeing it."""
    writer = sheet._writer
    if not writer:
        return
    for clean_up in (sheet.close, writer.close, writer.cleanup):
        with suppress(Exception):
            clean_up()


def _flattened(value: Any) -> Any:
    """A dict or a list as JSON text, and anything else as it is."""
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return value
