"""Tables in JSON, as a list of objects or as one object on each line."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from biaslab.core.base import storable
from biaslab.errors import InputError
from biaslab.loading.files import read_text
from biaslab.loading.tables.columns import Row, column_names
from biaslab.loading.tables.limits import MAX_DEPTH, MAX_MB, within_row_limit
from biaslab.loading.tables.stored_numbers import StoredNumber

_WHOLE_OBJECT = re.compile(r"\s*(\{.*\}|\[\{.*\}\])\s*")
"""A list of objects counts too, so that its line is refused as being no object."""


def read_json(path: Path, wanted: Collection[str], skipped: Counter[str] | None) -> list[Row]:
    """A broken line of JSONL is counted in `skipped`, or refused if that is None."""
    text = read_text(path, max_mb=MAX_MB)
    lines = text.split("\n")
    if _has_object_per_line(lines):
        records = within_row_limit(path, _parse_lines(path, lines, skipped))
    else:
        document = _parse(path, text, first_line=1)
        records = within_row_limit(path, _records_in(path, document))
    rows = []
    for number, record in enumerate(records, 1):
        rows.append(_as_row(f"{path}, row {number}", record, wanted))
    return rows


def _has_object_per_line(lines: list[str]) -> bool:
    """The first two lines decide, whatever the file's ending says."""
    first_two = [line for line in lines if line.strip()][:2]
    return len(first_two) == 2 and all(_WHOLE_OBJECT.fullmatch(line) for line in first_two)


def _parse_lines(path: Path, lines: list[str], skipped: Counter[str] | None) -> Iterator[Any]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield _parse(path, line, first_line=number)
        except InputError:
            if skipped is None:
                raise
            skipped["not valid JSON"] += 1


def _parse(path: Path, text: str, *, first_line: int) -> Any:
    """`first_line` is the number of the line in the file on which `text` starts."""

    def without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            key_counts = Counter(key for key, _ in pairs)
            repeated_key, _ = key_counts.most_common(1)[0]
            raise InputError(f"{path}: an object has the key '{repeated_key}' twice. Remove one.")
        return {storable(key): value for key, value in pairs}

    try:
        return json.loads(
            text,
            parse_float=_stored_number,
            parse_int=_stored_number,
            parse_constant=lambda _: None,  # NaN and Infinity count as missing
            object_pairs_hook=without_repeated_keys,
        )
    except json.JSONDecodeError as error:
        line_number = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line_number}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(f"{path} is nested more than {MAX_DEPTH} levels deep.") from None


def _stored_number(digits: str) -> StoredNumber:
    return StoredNumber(digits, float(digits))


def _records_in(path: Path, document: Any) -> list[Any]:
    """An object is a single row, unless it wraps the rows, as in `{"items": [{...}, {...}]}`."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise InputError(f"{path} must hold a list of objects, one for each row.")
    object_lists: list[list[Any]] = []
    for value in document.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            object_lists.append(value)
    # In a file of JSON lines, a lone object is a row even if it holds a list of objects.
    if len(object_lists) == 1 and path.suffix.lower() == ".json":
        return object_lists[0]
    return [document]


def _as_row(where: str, record: Any, wanted: Collection[str]) -> Row:
    if not isinstance(record, dict):
        raise InputError(f'{where}: expected an object, as in {{"id": "a"}}.')
    names = column_names(where, list(record), wanted)
    row: Row = {}
    for name, value in zip(names, record.values(), strict=True):
        if value in (None, ""):
            continue
        if isinstance(value, str) and not isinstance(value, StoredNumber):
            row[name] = storable(value).strip()  # like a cell of a CSV file
        else:
            row[name] = _with_storable_text(where, value, depth=1)
    return row


def _with_storable_text(where: str, value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise InputError(f"{where}: nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, dict):
        return {key: _with_storable_text(where, inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_storable_text(where, inner, depth + 1) for inner in value]
    if isinstance(value, str) and not isinstance(value, StoredNumber):
        return storable(value)
    return value
