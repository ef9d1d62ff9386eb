"""The names that a table's columns get, however its header spells them."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from biaslab.errors import InputError

Row = dict[str, Any]
"""The filled cells of one row, by column name."""

_WORD_BREAKS = re.compile(r"[\s_-]+")


def match_key(header: str) -> str:
    """The form in which headers are compared: `Test Case ID` and `TestCaseID` give `testcaseid`."""
    return _snake_case(header).replace("_", "")


def _snake_case(header: str) -> str:
    return _WORD_BREAKS.sub("_", header.strip().casefold())


def column_names(where: str, headers: list[str], wanted: Collection[str]) -> list[str]:
    """A name for each header: the `wanted` name that it matches, or else its snake_case form.

    `where` names the file or the row in an error.
    """
    wanted_by_key = {match_key(name): name for name in wanted}
    names = []
    for header in headers:
        if header in wanted:
            names.append(header)
        else:
            names.append(wanted_by_key.get(match_key(header), _snake_case(header)))
    for name, count in Counter(names).items():
        if name and count > 1:
            raise InputError(f"{where}: {count} columns are named '{name}'. Rename or remove one.")
    return names
