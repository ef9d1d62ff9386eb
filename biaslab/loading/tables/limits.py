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
MAX_DEPTH = 20
"""How deeply the values in a JSON row may be nested."""


def within_row_limit(path: Path, rows: Iterable[T]) -> list[T]:
    """The rows as a list. A file with too many is refused without taking the rest of them."""
    first_rows = list(islice(rows, MAX_ROWS + 1))
    if len(first_rows) > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows. Split it.")
    return first_rows
