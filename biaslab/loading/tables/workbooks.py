"""Tables in Excel workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading.files import BYTES_PER_MB, read_bytes
from biaslab.loading.tables.columns import Row
from biaslab.loading.tables.grid import Grid, find_header, grid_rows
from biaslab.loading.tables.limits import MAX_MB, within_row_limit
from biaslab.loading.tables.stored_numbers import StoredNumber

_MAX_UNPACKED_MB = 4 * MAX_MB
_ZERO_PADDED_FORMAT = re.compile("00+")  # the format 000 shows 7 as 007


def read_xlsx(path: Path, wanted: Collection[str]) -> list[Row]:
    """The rows of the first visible sheet among those that name the most wanted columns."""
    filled_grids = [grid for grid in _visible_grids(path) if any(any(line) for line in grid)]
    if not filled_grids:
        return []
    best_grid = max(filled_grids, key=lambda grid: find_header(grid, wanted).wanted_columns)
    return grid_rows(path, best_grid, wanted)


def _visible_grids(path: Path) -> list[Grid]:
    import openpyxl

    file = io.BytesIO(read_bytes(path, max_mb=MAX_MB))
    grids = []
    try:
        unpacked_bytes = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        if unpacked_bytes > _MAX_UNPACKED_MB * BYTES_PER_MB:
            raise InputError(f"{path} unpacks to more than the limit of {_MAX_UNPACKED_MB} MB.")
        # `data_only` gives a formula's last result in place of the formula.
        workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                grids.append(within_row_limit(path, _lines(sheet)))
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class of its own for a damaged file
        raise InputError(f"{path} is not a readable xlsx file ({error}). Save it again.") from None
    return grids


def _lines(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the size that a sheet states for itself can be wrong
    for cells in sheet.iter_rows():
        yield [_cell_text(cell) for cell in cells]


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        shown = _number_text(value, cell.number_format)
        return StoredNumber(shown, float(shown.removesuffix("%")))
    # Excel stores a plain date as midnight of that day.
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        return value.date().isoformat()
    return storable(str(value))


def _number_text(number: float, number_format: str) -> str:
    """With the cell's percent sign or leading zeros, and without floating-point noise."""
    if number_format.endswith("%"):
        return f"{number * 100:.13g}%"
    if _ZERO_PADDED_FORMAT.fullmatch(number_format):
        width = len(number_format)
        return f"{number:0{width}.0f}"
    return f"{number:.15g}"
