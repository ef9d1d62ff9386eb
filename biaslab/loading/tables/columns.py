"""The names that a table's columns get, however its header spells them."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from biaslab.errors import InputError

Row = dict[str, Any]
"""The filled cells of one row, by column name."""

_WORD_BREAKS = re.compile(r"[\s_-]+")
# Q1_1 and Q11 are different questions, so a break between two digits counts.
_BREAK_THAT_DOES_NOT_COUNT = re.compile(r"(?<!\d)_|_(?!\d)")


class NumberedRow(Row):
    """A row that knows its number in the file, which counts the header and any blank lines."""

    def __init__(self, cells: Row, number: int) -> None:
        super().__init__(cells)
        self.number = number


def row_number(row: Row, place: int) -> int:
    """For messages. A JSON, SPSS or Stata file has no header, so there it is the row's `place`."""
    return row.number if isinstance(row, NumberedRow) else place


@lru_cache(maxsize=4096)
def match_key(header: str) -> str:
    """The form in which headers are compared: `Test Case ID` and `TestCaseID` give `testcaseid`."""
    return _BREAK_THAT_DOES_NOT_COUNT.sub("", _snake_case(header))


def _snake_case(header: str) -> str:
    return _WORD_BREAKS.sub("_", header.strip().casefold())


def column_names(where: str, headers: list[str], wanted: Collection[str]) -> list[str]:
    """A name for each header: the `wanted` name that it matches, or else its snake_case form.

    `where` names the file or the row in an error.
    """
    wanted_by_key = {match_key(name): name for name in wanted}
    snake_case_headers = {_snake_case(header) for header in headers}
    names = []
    for header in headers:
        own_name = _snake_case(header)
        name = header if header in wanted else wanted_by_key.get(match_key(header), own_name)
        # If both `id` and `_id` are there, the closer of them gets the wanted name.
        if _snake_case(name) != own_name and _snake_case(name) in snake_case_headers:
            name = own_name
        names.append(name)
    for name, count in Counter(names).items():
        if name and count > 1:
            raise InputError(f"{where}: {count} columns are named '{name}'. Rename or remove one.")
    return names
