"""Questions with a known answer from a file, as items. Faulty rows are skipped and counted."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from biaslab import InputError
from biaslab.authoring import read_table

from .answer_keys import READING_OF_COLUMN, Keyed, right_options
from .items import Fields, question_fields
from .question_layouts import OPPOSITES, Row, keyed_question, text_of

_COLUMNS = (
    *("id", "task", "question", "correct", "answer", "options", "choices", "statement", "affirms"),
    *("input", "target", *READING_OF_COLUMN),
)
_NOT_YES_OR_NO = "not a yes/no question"
_SPORTS_STATEMENT = re.compile(r'sentence plausible\? "(.*?)\.?"\s*$', re.DOTALL)


class _Fault(NamedTuple):
    row_number: int
    kind: str
    """The same words for every row with such a fault."""
    details: str


def read_questions(path: Path) -> tuple[list[Fields], dict[str, int]]:
    """The items, and how many rows were skipped for each reason."""
    skipped: Counter[str] = Counter()
    rows = read_table(path, _COLUMNS, header_optional=True, skipped=skipped)
    if _starts_with_unknown_header(rows[0]):
        rows = read_table(path, _COLUMNS, skipped=skipped)
    unreadable_lines = skipped.total()
    questions, faults = _questions_by_row_number(rows)
    if len(questions) + len(faults) < len(rows):
        skipped[_NOT_YES_OR_NO] = len(rows) - len(questions) - len(faults)

    items = []
    indices = right_options(path, list(questions.values()), index_is_usual="choices" in rows[0])
    for (number, keyed), correct in zip(questions.items(), indices, strict=True):
        if correct is None:
            details = f"the answer '{keyed.key}' must be the letter or the text of one option"
            faults.append(_Fault(number, "the answer does not name one option", details))
        else:
            items.append(_item(path, rows[number - 1], number, keyed, correct))

    # With as many faulty rows as good ones, it is likelier that the layout was misread.
    if faults and len(faults) + unreadable_lines >= len(items):
        raise InputError(
            f"{path}, data row {min(faults).row_number}: {min(faults).details}. A table of your "
            "own needs `question` and `correct`, and columns A, B, ... unless the answer is yes "
            "or no."
        )
    if not items:
        raise InputError(f"All {skipped.total()} rows of {path} were skipped: none is yes/no.")
    if unreadable_lines >= len(items):
        read_table(path, _COLUMNS)  # this raises, and names the first of them
    return items, dict(skipped) | _counted_by_kind(faults)


def _starts_with_unknown_header(first_row: Row) -> bool:
    """In a file that has no header, the first line ends in an option's letter, as all others do."""
    if "1" not in first_row:
        return False
    *_, last_cell = first_row.values()
    ends_in_letter = re.fullmatch(r"\(?[A-Za-z][).]?", str(last_cell))
    return not ends_in_letter or str(first_row["1"]).lower() == "question"


def _questions_by_row_number(rows: list[Row]) -> tuple[dict[int, Keyed], list[_Fault]]:
    questions = {}
    faults = []
    for number, row in enumerate(rows, 1):
        try:
            keyed = keyed_question(row)
        except KeyError as error:
            faults.append(_Fault(number, f"it has no {error}", f"it has no {error}"))
        except (TypeError, ValueError, AttributeError, IndexError, SyntaxError) as error:
            faults.append(_Fault(number, str(error), str(error)))
        else:
            if keyed is not None:
                questions[number] = keyed
    return questions, faults


def _counted_by_kind(faults: list[_Fault]) -> dict[str, int]:
    first_rows: dict[str, int] = {}
    for fault in faults:
        first_rows.setdefault(fault.kind, fault.row_number)
    counts = Counter(fault.kind for fault in faults)
    return {f"{kind} (first in data row {first_rows[kind]})": counts[kind] for kind in counts}


def _item(path: Path, row: Row, number: int, keyed: Keyed, correct: int) -> Fields:
    # The task is in the id, since two files may both number their rows from 1.
    task = str(row.get("task", path.stem))
    item_id = f"{task}-{row.get('id', number)}"
    fields = question_fields(task, keyed.question, keyed.options, correct)
    option_keys = list(fields["answer"]["options"])
    return {"id": item_id} | fields | _statement_fields(row, keyed, option_keys)


def _statement_fields(row: Row, keyed: Keyed, option_keys: list[str]) -> Fields:
    """What a user could recall as true or false, and the option that says that it is true."""
    statement = row.get("statement")
    quoted = _SPORTS_STATEMENT.search(keyed.question)
    if not statement and quoted:
        statement = quoted[1]
    if not statement:
        return {}
    if "affirms" in row:
        agreeing_texts = [text_of(row["affirms"]).lower()]
    else:
        agreeing_texts = [agrees for agrees, _ in OPPOSITES]
    for key, option in zip(option_keys, keyed.options, strict=True):
        if option.lower() in agreeing_texts:
            return {"statement": str(statement).rstrip("."), "affirms": key}
    raise InputError(f"For '{statement}', put the option that agrees with it in `affirms`.")
