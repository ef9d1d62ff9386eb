"""How large a table may be, so that a wrong file gives a message and does not fill the memory."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from biaslab.errors import InputError

T = TypeVar("T")

MAX_MB = 50
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
"""For the formats that are compressed, in which a small file can hold a large table."""
MAX_DEPTH = 20
"""How deeply the values in a JSON row may be nested."""


def within_row_limit(path: Path, rows: Iterable[T]) -> list[T]:
    """The rows as a list. A file with too many is refused without taking the rest of them."""
    first_rows = list(islice(rows, MAX_ROWS + 1))
    check_size(path, rows=len(first_rows))
    return first_rows


def check_size(path: Path, *, rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows. Split it.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"{path} has more than the limit of {MAX_COLUMNS:,} columns. Keep those that you need."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(f"{path} has more than the limit of {MAX_CELLS:,} cells. Split it.")
