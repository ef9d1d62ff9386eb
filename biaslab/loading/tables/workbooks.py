"""Tables in workbooks: choosing the sheet, and turning its cells into text."""

import io
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from biaslab.errors import InputError, listed, unknown
from biaslab.loading.files import BYTES_PER_MB, read_bytes
from biaslab.loading.tables.grid import HEADER_WITHIN, Grid, find_header
from biaslab.loading.tables.limits import MAX_MB, check_size
from biaslab.loading.tables.stored_numbers import cell_of
from biaslab.loading.tables.xlsx_display import as_displayed

_MAX_UNPACKED_MB = 4 * MAX_MB
_PART_OF_EVERY_XLSX = "xl/workbook.xml"


def read_workbook(path: Path, wanted: Collection[str], sheet_name: str | None) -> Grid:
    """The cells of the named sheet, or else of the one that has the most wanted columns."""
    data = read_bytes(path, max_mb=MAX_MB)
    try:
        parts = _parts_within_limit(path, data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if sheet_name is None:
            sheet = _best_sheet(path, workbook, wanted)
        else:
            sheet = _named_sheet(path, workbook, sheet_name)
        grid = _grid_of(path, sheet)
        if grid and _PART_OF_EVERY_XLSX in parts:
            return as_displayed(path, data, sheet.name, grid)
        return grid
    except InputError:
        raise
    except Exception as error:  # a damaged file can raise nearly anything in zipfile or openpyxl
        kind = path.suffix.lower().removeprefix(".")
        raise InputError(
            f"{path} is not a readable {kind} file ({error}). Save it again, with no password."
        ) from None


def _parts_within_limit(path: Path, data: bytes) -> list[str]:
    """The names of the files that the workbook packs. The old format .xls packs none."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return []
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > _MAX_UNPACKED_MB * BYTES_PER_MB:
        raise InputError(f"{path} unpacks to more than the limit of {_MAX_UNPACKED_MB} MB.")
    return [part.filename for part in parts]


def _named_sheet(path: Path, workbook: CalamineWorkbook, sheet_name: str) -> CalamineSheet:
    for name in workbook.sheet_names:
        if name.casefold() == sheet_name.casefold():  # as in Excel itself
            return workbook.get_sheet_by_name(name)
    raise unknown(f"sheet of {path}", sheet_name, workbook.sheet_names)


def _best_sheet(path: Path, workbook: CalamineWorkbook, wanted: Collection[str]) -> CalamineSheet:
    """Sheets that fit equally well are refused, since one of them would be dropped unseen."""
    best_sheets: list[CalamineSheet] = []
    most_wanted_columns = 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.height < 2:  # too few rows for a header and data
            continue
        top = _as_grid(sheet.to_python(nrows=HEADER_WITHIN))
        wanted_columns = find_header(top, wanted).wanted_columns
        if wanted_columns > most_wanted_columns:
            best_sheets = []
            most_wanted_columns = wanted_columns
        if wanted_columns == most_wanted_columns:
            best_sheets.append(sheet)
    if not best_sheets:
        raise InputError(f"{path} has no rows of data.")
    if len(best_sheets) > 1:
        names = [sheet.name for sheet in best_sheets]
        raise InputError(
            f"{path} has {len(names)} sheets that fit equally well: {listed(names)}. "
            f'Name one, as in "{path}#{names[0]}", or put all the rows on one sheet.'
        )
    return best_sheets[0]


def _grid_of(path: Path, sheet: CalamineSheet) -> Grid:
    """From the cell A1, so that errors give the sheet's own row numbers."""
    if sheet.end is None:
        return []
    last_row, last_column = sheet.end
    check_size(path, rows=last_row + 1, columns=last_column + 1)
    return _as_grid(sheet.to_python(skip_empty_area=False))


def _as_grid(lines: list[list[Any]]) -> Grid:
    return [[cell_of(value) for value in line] for line in lines]
