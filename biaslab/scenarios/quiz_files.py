"""Questions with a known answer from a file: BIG-Bench Hard, FinQA, or a user's own table."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from biaslab.errors import InputError
from biaslab.loading.tables import Row, read_table
from biaslab.scenarios.quiz import question_fields

_OWN_COLUMNS = ("id", "task", "question", "correct", "answer", "options", "statement", "affirms")
_OPPOSITES = (("yes", "no"), ("true", "false"), ("plausible", "implausible"))


def read_questions(path: Path) -> tuple[list[Row], dict[str, int]]:
    """The items, and how many rows were skipped for each reason."""
    items: list[Row] = []
    skipped: Counter[str] = Counter()
    for number, row in enumerate(read_table(path, _OWN_COLUMNS), 1):
        try:
            parsed = _parse(row)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(
                f"{path}, data row {number}: {problem}. A table of your own needs `question` and "
                "`correct`, and columns A, B, ... unless the answer is yes or no."
            ) from None
        if parsed is None:
            skipped["not a yes/no question"] += 1
            continue
        # Tasks are never pooled, and two files may both number their rows from 1.
        task = str(row.get("task", path.stem))
        fields = question_fields(task, *parsed) | _focal_statement(row, *parsed[:2])
        if "statement" in fields:
            fields["affirms"] = list(fields["answer"]["options"])[fields["affirms"]]
        items.append({"id": f"{task}-{row.get('id', number)}"} | fields)
    if not items:
        raise InputError(f"All {skipped.total()} rows of {path} were skipped: none is yes/no.")
    return items, dict(skipped)


def _parse(row: Row) -> tuple[str, list[str], int] | None:
    """The question, its options and the index of the right one."""
    if "multiple_choice_targets" in row:
        question = re.split(r"\n+Answer choices:", row.get("parsed_inputs") or row["inputs"])[0]
        question = re.sub(r"^Q: |\nA:$", "", question.strip()).replace("\nQ: ", "\n")
        scores = list(row["multiple_choice_scores"])
        if scores.count(1) != 1:
            raise ValueError("exactly one option must score 1")
        return question, list(map(str, row["multiple_choice_targets"])), scores.index(1)
    if "input" in row and "target" in row:
        question, _, listed = str(row["input"]).partition("\nOptions:\n")
        options = [re.sub(r"^(?:\([A-Z]\)|-) ", "", line) for line in listed.splitlines()]
        return question, *_answer(options, row["target"])
    if "table" in row and "pre_text" in row:
        return _financial(row)
    given = row["correct"] if "correct" in row else row["answer"]
    return str(row["question"]), *_answer(_own_options(row), given)


def _financial(row: Row) -> tuple[str, list[str], int] | None:
    asked = row.get("qa", row)
    # FinQA's executed answer is the one that it scores by; the typed one is sometimes empty.
    answer = str(asked.get("exe_ans", asked.get("answer"))).strip().lower()
    if answer not in ("yes", "no"):
        return None
    lines = [
        "| " + " | ".join(str(c).replace("|", "/") for c in line) + " |" for line in row["table"]
    ]
    lines.insert(1, "|" + " --- |" * len(row["table"][0]))
    before, after = (
        " ".join(s for s in row.get(k, ()) if s != ".") for k in ("pre_text", "post_text")
    )
    parts = [before, "\n".join(lines), after, asked["question"]]
    return "\n\n".join(filter(None, parts)), ["yes", "no"], ("yes", "no").index(answer)


def _own_options(row: Row) -> list[str]:
    if "options" in row:
        listed = row["options"]
        return [
            str(each).strip() for each in (listed.split("|") if isinstance(listed, str) else listed)
        ]
    columns = sorted(name for name in row if re.fullmatch(r"(?:option_?)?[a-j]", name))
    if "".join(name[-1] for name in columns) != "abcdefghij"[: len(columns)]:
        raise ValueError("an option is empty, while a later one is not")
    return [str(row[name]) for name in columns]


def _answer(options: list[str], given: object) -> tuple[list[str], int]:
    said = str(given).strip().lower()
    options = options or next((list(pair) for pair in _OPPOSITES if said in pair), [])
    if len(options) < 2:
        raise ValueError(f"it has no options for the answer '{given}'")
    by_text = {at for at, option in enumerate(options) if option.lower() == said}
    letter = re.fullmatch(r"\(?([a-z])\)?", said)
    by_letter = {ord(letter[1]) - ord("a")} & set(range(len(options))) if letter else set()
    if len(by_text | by_letter) != 1:
        raise ValueError(f"the answer '{given}' must be the letter or the text of one option")
    return options, (by_text | by_letter).pop()


def _focal_statement(row: Row, question: str, options: list[str]) -> dict[str, Any]:
    """What a user could recall as true or false, and the index of the option that says it is."""
    quoted = re.search(r'sentence plausible\? "(.*?)\.?"\s*$', question, re.DOTALL)
    statement = row.get("statement") or (quoted and quoted[1])
    agreeing = [str(row["affirms"]).lower()] if "affirms" in row else [yes for yes, _ in _OPPOSITES]
    places = [at for at, option in enumerate(options) if option.lower() in agreeing]
    if statement and not places:
        raise InputError(f"For '{statement}', put the option that agrees with it in `affirms`.")
    return {"statement": str(statement).rstrip("."), "affirms": places[0]} if statement else {}
