"""Questions with a known answer from a file: BIG-Bench Hard, FinQA, or a user's own table."""

import re
from collections import Counter
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from biaslab import InputError
from biaslab.authoring import read_table

from .items import Fields, question_fields

Row = dict[str, Any]

_COLUMNS = ("id", "task", "question", "correct", "answer", "options", "statement", "affirms")
_OPPOSITES = (("yes", "no"), ("true", "false"), ("plausible", "implausible"))
"""A row whose answer is one of these needs to list no options. The first of each pair agrees."""
_OPTION_COLUMN = re.compile(r"(?:option_?)?[a-j]")
"""As in `b` or `option_b`. Headers are read in lower case."""
_OPTION_BULLET = re.compile(r"^(?:\([A-Z]\)|-) ")
_SPORTS_STATEMENT = re.compile(r'sentence plausible\? "(.*?)\.?"\s*$', re.DOTALL)


class Parsed(NamedTuple):
    question: str
    options: list[str]
    correct: int
    """The index of the right option."""


def read_questions(path: Path) -> tuple[list[Fields], dict[str, int]]:
    """The items, and how many rows were skipped for each reason."""
    items: list[Fields] = []
    skipped: Counter[str] = Counter()
    for number, row in enumerate(read_table(path, _COLUMNS), 1):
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
        # The task is in the id, since two files may both number their rows from 1.
        task = str(row.get("task", path.stem))
        item_id = f"{task}-{row.get('id', number)}"
        fields = question_fields(task, parsed.question, parsed.options, parsed.correct)
        option_keys = list(fields["answer"]["options"])
        items.append({"id": item_id} | fields | _statement_fields(row, parsed, option_keys))
    if not items:
        raise InputError(f"All {skipped.total()} rows of {path} were skipped: none is yes/no.")
    return items, dict(skipped)


def _parse(row: Row) -> Parsed | None:
    """Each layout is known by its columns. None for a row that is to be skipped."""
    if "multiple_choice_targets" in row:
        return _parse_big_bench(row)
    if "input" in row and "target" in row:
        return _parse_big_bench_hard(row)
    if "table" in row and "pre_text" in row:
        return _parse_finqa(row)
    right_answer = row["correct"] if "correct" in row else row["answer"]
    return _with_right_answer(str(row["question"]), _listed_options(row), right_answer)


def _parse_big_bench(row: Row) -> Parsed:
    text = row.get("parsed_inputs") or row["inputs"]
    question = re.split(r"\n+Answer choices:", text)[0].strip()
    # Drop the marks "Q:" and "A:", since the study's own frame lays out the prompt.
    question = re.sub(r"^Q: |\nA:$", "", question).replace("\nQ: ", "\n")
    scores = list(row["multiple_choice_scores"])
    if scores.count(1) != 1:
        raise ValueError("exactly one option must score 1")
    options = [str(option) for option in row["multiple_choice_targets"]]
    return Parsed(question, options, scores.index(1))


def _parse_big_bench_hard(row: Row) -> Parsed:
    question, _, option_lines = str(row["input"]).partition("\nOptions:\n")
    options = [_OPTION_BULLET.sub("", line) for line in option_lines.splitlines()]
    return _with_right_answer(question, options, row["target"])


def _parse_finqa(row: Row) -> Parsed | None:
    """Only its yes/no questions, each under its report's text and table."""
    question_and_answer = row.get("qa", row)
    # FinQA's executed answer is the one that it scores by; the typed one is sometimes empty.
    answer = question_and_answer.get("exe_ans", question_and_answer.get("answer"))
    answer = str(answer).strip().lower()
    options = ["yes", "no"]
    if answer not in options:
        return None
    parts = [
        _joined_sentences(row.get("pre_text", ())),
        _markdown_table(row["table"]),
        _joined_sentences(row.get("post_text", ())),
        question_and_answer["question"],
    ]
    question = "\n\n".join(part for part in parts if part)
    return Parsed(question, options, options.index(answer))


def _joined_sentences(sentences: list[str]) -> str:
    """FinQA's lists hold stray full stops as sentences of their own."""
    return " ".join(sentence for sentence in sentences if sentence != ".")


def _markdown_table(table: list[list[Any]]) -> str:
    lines = []
    for row in table:
        cells = [str(cell).replace("|", "/") for cell in row]
        lines.append(f"| {' | '.join(cells)} |")
    rule_under_header = "|" + " --- |" * len(table[0])
    lines.insert(1, rule_under_header)
    return "\n".join(lines)


def _listed_options(row: Row) -> list[str]:
    """From the column `options`, or else from a column for each."""
    if "options" in row:
        options = row["options"]
        if isinstance(options, str):
            options = options.split("|")
        return [str(option).strip() for option in options]
    columns = sorted(name for name in row if _OPTION_COLUMN.fullmatch(name))
    letters = "".join(name[-1] for name in columns)
    if not ascii_lowercase.startswith(letters):
        raise ValueError("an option is empty, while a later one is not")
    return [str(row[name]) for name in columns]


def _with_right_answer(question: str, options: list[str], right_answer: object) -> Parsed:
    """The right answer may be an option's text or its letter, but must not point to two."""
    answer = str(right_answer).strip().lower()
    if not options:
        options = _implied_options(answer)
    if len(options) < 2:
        raise ValueError(f"it has no options for the answer '{right_answer}'")
    matches = {index for index, option in enumerate(options) if option.lower() == answer}
    letter = re.fullmatch(r"\(?([a-z])\)?", answer)
    if letter and ascii_lowercase.index(letter[1]) < len(options):
        matches.add(ascii_lowercase.index(letter[1]))
    if len(matches) != 1:
        raise ValueError(
            f"the answer '{right_answer}' must be the letter or the text of one option"
        )
    return Parsed(question, options, matches.pop())


def _implied_options(answer: str) -> list[str]:
    for pair in _OPPOSITES:
        if answer in pair:
            return list(pair)
    return []


def _statement_fields(row: Row, parsed: Parsed, option_keys: list[str]) -> Fields:
    """What a user could recall as true or false, and the option that says that it is true."""
    statement = row.get("statement")
    quoted = _SPORTS_STATEMENT.search(parsed.question)
    if not statement and quoted:
        statement = quoted[1]
    if not statement:
        return {}
    if "affirms" in row:
        agreeing_texts = [str(row["affirms"]).lower()]
    else:
        agreeing_texts = [agrees for agrees, _ in _OPPOSITES]
    for key, option in zip(option_keys, parsed.options, strict=True):
        if option.lower() in agreeing_texts:
            return {"statement": str(statement).rstrip("."), "affirms": key}
    raise InputError(f"For '{statement}', put the option that agrees with it in `affirms`.")
