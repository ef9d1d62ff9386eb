"""Cells that a file stores as numbers. No locale may read them anew, as it must typed digits."""

import datetime
import math
from typing import Self

from biaslab.core.base import storable


class StoredNumber(str):
    """A number in a workbook, or in a JSON, SPSS or Stata file, as the text that shows it.

    A method of `str`, such as `strip`, gives plain text, which no longer has the value.
    """

    value: float
    """The number itself. For a cell that shows `15%` it is 15."""

    def __new__(cls, shown: str, value: float) -> Self:
        cell = super().__new__(cls, shown)
        cell.value = value
        return cell

    def __getnewargs__(self) -> tuple[str, float]:  # type: ignore[override]
        return str(self), self.value


class LabelledCode(StoredNumber):
    """A number to which an SPSS or Stata file gives a label. The label is its text."""

    @property
    def code(self) -> str:
        """The number as text, as in `2`."""
        return plain_text(self.value)


def cell_of(value: object) -> str:
    """The cell for a value that a library has read from a workbook, or from SPSS or Stata."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return StoredNumber(plain_text(value), float(value)) if math.isfinite(value) else ""
    # A plain date is often stored as midnight of that day.
    if isinstance(value, datetime.datetime) and value.time() == datetime.time.min:
        return value.date().isoformat()
    return storable(str(value))


def plain_text(number: float) -> str:
    """With a decimal point, and without floating-point noise or a needless `.0`."""
    if number == int(number) and abs(number) <= 2**53:  # an id may have 16 digits
        return str(int(number))
    return f"{number:.15g}"
