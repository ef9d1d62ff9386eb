"""What an xlsx sheet shows that its values do not: number formats, errors and bare formulas.

calamine gives the values alone. It reads a cell that shows 15% as 0.15, and both #DIV/0! and a
formula with no saved result as empty.
"""

import io
import re
import warnings
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

import openpyxl

from biaslab.errors import InputError
from biaslab.loading.tables.grid import Grid
from biaslab.loading.tables.stored_numbers import StoredNumber, plain_text

# openpyxl's `data_type` of a cell.
_FORMULA = "f"
_ERROR = "e"
_TEXT_RESULT = "str"

# The parts of a format that stand for no digit, as "kg", \x, _) and [Red] do.
_DECORATION = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
# A format's digits, as in #,##0.00. Fractions, exponents and thousands cut off do not match.
_DIGIT_PLACES = re.compile(r"[^#0?/.,]*[#0,]*[#0](?:\.(?P<decimals>[0#]{1,12}))?[^#0?/.,]*")
_ZERO_PADDED = re.compile("00+")  # the format 000 shows 7 as 007
_CURRENCY = re.compile(r"[$€£¥₹](?!-)")  # [$-407] names a language and no currency


def as_displayed(path: Path, data: bytes, sheet_name: str, values: Grid) -> Grid:
    """The sheet's values, with each number and each error as its cell shows it."""
    # One row more, since a last row of nothing but formulas may lie outside the values.
    grid = [list(line) for line in values] + [[""] * len(values[0])]
    empty_formulas = set()
    for cell in _cells(data, sheet_name, grid, results=False):
        line = grid[cell.row - 1]
        value = line[cell.column - 1]
        if isinstance(value, StoredNumber):
            line[cell.column - 1] = _formatted(value, cell.number_format)
        elif cell.data_type == _ERROR:
            line[cell.column - 1] = str(cell.value)
        elif cell.data_type == _FORMULA and not value:
            empty_formulas.add(cell.coordinate)
    if not empty_formulas:
        return grid

    for cell in _cells(data, sheet_name, grid, results=True):
        if cell.coordinate not in empty_formulas:
            continue
        if cell.data_type == _ERROR:
            grid[cell.row - 1][cell.column - 1] = str(cell.value)
        elif cell.value is None and cell.data_type != _TEXT_RESULT:
            raise InputError(
                f"{path}, cell {cell.coordinate}: the formula has no saved result. "
                "Open the file in a spreadsheet program and save it, or type the value."
            )
    return grid


def _cells(data: bytes, sheet_name: str, grid: Grid, *, results: bool) -> Iterator[Any]:
    """The cells that the file holds within the grid, with their formulas or with the results."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they are about parts that it could not write back
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
        for line in workbook[sheet_name].iter_rows(max_row=len(grid), max_col=len(grid[0])):
            for cell in line:
                if hasattr(cell, "row"):  # a gap has no place of its own
                    yield cell


def _formatted(number: StoredNumber, number_format: str) -> StoredNumber:
    """With the cell's rounding, percent sign and leading zeros.

    Currency signs and thousands separators are left out, since a template adds its own.
    """
    places = _DECORATION.sub("", number_format).split(";")[0]
    if _ZERO_PADDED.fullmatch(places):
        return StoredNumber(f"{number.value:0{len(places)}.0f}", number.value)

    value = number.value
    percent_sign = ""
    if "%" in places:
        value = float(Decimal(number) * 100)
        percent_sign = "%"
    shown = plain_text(value)
    digit_places = _DIGIT_PLACES.fullmatch(places)
    if digit_places and not value.is_integer():
        last_place = Decimal(10) ** -len(digit_places["decimals"] or "")
        if Decimal(shown) % last_place:
            shown = f"{Decimal(shown).quantize(last_place, ROUND_HALF_UP):zf}"
        elif _CURRENCY.search(number_format):  # a price of 9.5 is written 9.50
            shown = f"{Decimal(shown).quantize(last_place):f}"
    return StoredNumber(shown + percent_sign, value)
