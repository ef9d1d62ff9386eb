"""What Qualtrics adds to an export: extra rows under the header, and responses that are not real.

Under the column names, an export has a row of labels (the questions' texts), a row of import ids,
or both. In the legacy format, Qualtrics' own columns are named V1, V2, ... and only their labels
say what they hold.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from biaslab.loading.tables.columns import match_key

_METADATA_COLUMNS = {"startdate", "enddate", "responseid", "finished", "progress", "recordeddate"}
_FEWEST_METADATA_COLUMNS = 3
_HEADER_WITHIN = 3
_LEGACY_NAME = re.compile(r"V\d+")
_STATUS_CODE = re.compile(r"\d{1,4}(\.0+)?")

# The bits of the column `Status`, in an export with numeric values.
_PREVIEW = 1
_GENERATED_TEST = 2
_SPAM = 8


def with_one_header(grid: list[list[str]], wanted: Collection[str]) -> list[list[str]]:
    """An export's cells under a single header row. Any other table is returned as it is.

    The extra rows are emptied and not removed, so that errors give the file's own row numbers.
    """
    header_index = _first_filled_index(grid)
    header_and_below = grid[header_index:]
    if len(header_and_below) < 2:
        return grid
    header, *below = header_and_below

    ids_follow_labels = len(below) > 1 and _is_import_ids(below[1])
    is_legacy = _is_legacy(header, below[0])
    has_import_ids = ids_follow_labels or _is_import_ids(below[0])
    if not (has_import_ids or is_legacy or _has_labelled_metadata(header, below[0])):
        return grid

    wanted_keys = {match_key(name) for name in wanted}
    if not _is_import_ids(below[0]):
        header = _named_by_labels(header, below[0], wanted_keys, is_legacy=is_legacy)
    header = _with_repeats_numbered(header, wanted_keys)
    below[0] = []
    if ids_follow_labels:
        below[1] = []
    return [*grid[:header_index], header, *below]


def _first_filled_index(grid: list[list[str]]) -> int:
    for index, line in enumerate(grid[:_HEADER_WITHIN]):
        if any(line):
            return index
    return 0


def _is_import_ids(line: list[str]) -> bool:
    return bool(line) and line[0].startswith('{"ImportId"')


def _is_legacy(header: list[str], labels: list[str]) -> bool:
    if not header or not labels:
        return False
    return header[0] == "V1" and match_key(labels[0]) == "responseid"


def _has_labelled_metadata(header: list[str], next_line: list[str]) -> bool:
    """Whether Qualtrics' own columns are there with labels below: their data would have digits."""
    places = [place for place, name in enumerate(header) if match_key(name) in _METADATA_COLUMNS]
    if len(places) < _FEWEST_METADATA_COLUMNS:
        return False
    cells_below = [next_line[place] for place in places if place < len(next_line)]
    return not any(re.search(r"\d", cell) for cell in cells_below)


def _named_by_labels(
    header: list[str], labels: list[str], wanted_keys: set[str], *, is_legacy: bool
) -> list[str]:
    """Name a column by its label if that is how it is wanted, or if its name is like V1."""
    wanted_but_absent = wanted_keys - {match_key(name) for name in header}
    names = list(header)
    for place, (name, label) in enumerate(zip(header, labels, strict=False)):
        if match_key(name) in wanted_keys:
            continue
        has_legacy_name = is_legacy and _LEGACY_NAME.fullmatch(name)
        if has_legacy_name or match_key(label) in wanted_but_absent:
            names[place] = label
    return names


def _with_repeats_numbered(header: list[str], wanted_keys: set[str]) -> list[str]:
    """Qualtrics lets questions share a name, so a repeat gets its column's number: `Q1 (12)`.

    A wanted name stays repeated, and is refused later, since either column could be meant.
    """
    names = []
    earlier_keys = set()
    for number, name in enumerate(header, 1):
        key = match_key(name)
        if name and key in earlier_keys and key not in wanted_keys:
            names.append(f"{name} ({number})")
        else:
            names.append(name)
        earlier_keys.add(key)
    return names


def is_trial_run(row: Mapping[str, Any]) -> bool:
    """Whether Qualtrics marks a row as a preview, a test or spam."""
    row = {match_key(name): cell for name, cell in row.items()}
    if "responseid" not in row:  # not from Qualtrics, so a `status` would mean something else
        return False
    status = str(row.get("status", ""))
    channel = str(row.get("distributionchannel", "")).lower()
    if _STATUS_CODE.fullmatch(status):
        is_flagged = bool(int(float(status)) & (_PREVIEW | _GENERATED_TEST | _SPAM))
        return is_flagged or channel in ("preview", "test")
    description = f"{status.lower()} {channel}"
    return any(words in description for words in ("preview", "survey test", "spam"))
