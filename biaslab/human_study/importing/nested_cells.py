"""Cells that hold several answers by name, as jsPsych's {"Q0": 3, "Q1": 5} does."""

import json
from collections.abc import Sequence

from biaslab.core.base import storable
from biaslab.errors import InputError, listed
from biaslab.loading.tables.columns import Row, match_key
from biaslab.loading.tables.stored_numbers import StoredNumber


def add_column(rows: Sequence[Row], header: str) -> None:
    """For a header such as "response.Q0", give each row that part of its cell as a column."""
    if "." not in header or any(header in row for row in rows):
        return
    for row in rows:
        part = _part(row, header)
        if part is not None:
            row[header] = part


def check_one_answer_each(rows: Sequence[Row], column: str) -> None:
    """Refuse a column whose cells hold several answers. If they name only one, it is taken."""
    answers_by_row = [(row, _as_object(row.get(column))) for row in rows]
    names = list(dict.fromkeys(name for _, answers in answers_by_row for name in answers))
    if len(names) > 1:
        raise InputError(
            f"The column '{column}' holds several answers: {listed(names)}. "
            f"Name one, as in --answer {column}.{names[0]}"
        )
    for row, answers in answers_by_row:
        if answers:
            row[column] = _part(answers, names[0])


def _part(cell: object, path: str) -> object:
    """What a path such as "response.Q0" leads to. A name may itself hold a point."""
    for name, inner in _as_object(cell).items():
        if match_key(name) == match_key(path):
            if isinstance(inner, str) and not isinstance(inner, StoredNumber):
                return storable(inner).strip()
            return inner
        *beginning, rest = path.split(".", name.count(".") + 1)
        if beginning and match_key(".".join(beginning)) == match_key(name):
            return _part(inner, rest)
    return None


def _as_object(cell: object) -> dict[str, object]:
    """A cell's parts by name, if it has any. In a CSV file they are written as JSON."""
    if isinstance(cell, dict):
        return cell
    if not isinstance(cell, str) or not cell.startswith("{"):
        return {}
    try:
        return dict(json.loads(cell, parse_int=_stored_number, parse_float=_stored_number))
    except (ValueError, RecursionError):
        return {}  # ordinary text that opens with a brace


def _stored_number(digits: str) -> StoredNumber:
    return StoredNumber(digits, float(digits))
