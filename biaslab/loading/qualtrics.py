"""What Qualtrics adds to an export: rows of labels under the header, and trial responses."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

_OWN_COLUMNS = {"startdate", "enddate", "responseid", "finished", "progress", "recordeddate"}
_NOT_REAL = 1 | 2 | 8
"""The bits of `Status` for a preview, a generated test and spam."""


def plain(
    grid: list[list[str]], wanted: Collection[str], fold: Callable[[str], str]
) -> list[list[str]]:
    """The grid with one header row. Rows of labels become empty, so rows keep their numbers."""
    top = next((at for at, row in enumerate(grid[:3]) if any(row)), 0)
    if len(grid) < top + 2:
        return grid
    header, below = grid[top], grid[top + 1 : top + 3]
    coded = [bool(row) and row[0].startswith('{"ImportId"') for row in below]
    legacy = header[:1] == ["V1"] and [fold(cell) for cell in below[0][:1]] == ["responseid"]
    own = [at for at, name in enumerate(header) if fold(name) in _OWN_COLUMNS]
    labelled = len(own) >= 3 and not any(re.search(r"\d", "".join(below[0][at:][:1])) for at in own)
    if not (any(coded) or legacy or labelled):
        return grid
    asked, names = {fold(name) for name in wanted}, [fold(name) for name in header]
    header = list(header)
    for at, label in enumerate([] if coded[0] else below[0][: len(header)]):
        by_label = fold(label) in asked and fold(label) not in names
        if names[at] not in asked and (by_label or (legacy and re.fullmatch(r"V\d+", header[at]))):
            header[at] = label
    # Qualtrics lets questions share a name. That matters only for one that is wanted.
    names = [fold(name) for name in header]
    header = [
        f"{name} ({at + 1})" if name and own in names[:at] and own not in asked else name
        for at, (name, own) in enumerate(zip(header, names, strict=True))
    ]
    extra = 2 if coded[1:] == [True] else 1
    return [*grid[:top], header, *[[]] * extra, *grid[top + 1 + extra :]]


def is_trial_run(row: Mapping[str, Any]) -> bool:
    """`row` is by folded names."""
    if "responseid" not in row:
        return False
    status, channel = row.get("status", 0), str(row.get("distributionchannel", "")).lower()
    if isinstance(status, int):
        return bool(status & _NOT_REAL) or channel in ("preview", "test")
    return bool(re.search("preview|survey test|spam", f"{str(status).lower()} {channel}"))
