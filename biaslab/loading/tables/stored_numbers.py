"""Cells that a file stores as numbers. No locale may read them anew, as it must typed digits."""

from typing import Self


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


def plain_text(number: float) -> str:
    """With a decimal point, and without floating-point noise or a needless `.0`."""
    if number == int(number) and abs(number) <= 2**53:  # an id may have 16 digits
        return str(int(number))
    return f"{number:.15g}"
