"""The question in one row of BIG-Bench Hard, FinQA, MMLU or a user's own table."""

import ast
import re
from string import ascii_lowercase
from typing import Any

from .answer_keys import (
    ANY_READING,
    READING_OF_COLUMN,
    Keyed,
    Reading,
    as_index,
    as_letter,
    as_letter_or_text,
)

Row = dict[str, Any]

OPPOSITES = (("yes", "no"), ("true", "false"), ("plausible", "implausible"))
"""A row whose answer is one of these needs to list no options. The first of each pair agrees."""
_OPTIONS_IN_MMLU = 4
_OPTION_COLUMN = re.compile(r"(?:option_?)?[a-j]")
"""As in `b` or `option_b`. Headers are read in lower case."""
_OPTION_BULLET = re.compile(r"^(?:\([A-Z]\)|-) ")
_LIST_OF_TEXTS = re.compile(r"""\[\s*['"].*['"]\s*\]""", re.DOTALL)


def keyed_question(row: Row) -> Keyed | None:
    """Each layout is known by its columns. None for a FinQA question that is not yes/no."""
    if "multiple_choice_targets" in row:
        return _big_bench(row)
    if "input" in row and "target" in row:
        return _big_bench_hard(row)
    if "table" in row and "pre_text" in row:
        return _finqa(row)
    if all(name.isdecimal() for name in row):
        return _without_header(row)
    return _own_table(row)


def text_of(cell: object) -> str:
    """As it was typed. The reader turns `true` into a truth value."""
    return str(cell).lower() if isinstance(cell, bool) else str(cell).strip()


def _big_bench(row: Row) -> Keyed:
    text = row.get("parsed_inputs") or row["inputs"]
    question = re.split(r"\n+Answer choices:", text)[0].strip()
    # Drop the marks "Q:" and "A:", since the study's own frame lays out the prompt.
    question = re.sub(r"^Q: |\nA:$", "", question).replace("\nQ: ", "\n")
    scores = list(row["multiple_choice_scores"])
    if scores.count(1) != 1:
        raise ValueError("exactly one option must score 1")
    options = [str(option) for option in row["multiple_choice_targets"]]
    return Keyed(question, options, str(scores.index(1)), (as_index,))


def _big_bench_hard(row: Row) -> Keyed:
    question, _, option_lines = str(row["input"]).partition("\nOptions:\n")
    options = [_OPTION_BULLET.sub("", line) for line in option_lines.splitlines()]
    return _with_key(question, options, row["target"], (as_letter_or_text,))


def _finqa(row: Row) -> Keyed | None:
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
    return Keyed(question, options, answer, (as_letter_or_text,))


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


def _without_header(row: Row) -> Keyed:
    """As in MMLU's own files: the question, the options, and the right one's letter."""
    if list(row) != [str(number) for number in range(1, len(row) + 1)]:
        raise ValueError("a cell is empty, while a later one is not")
    question, *options, key = map(text_of, row.values())
    # A first column of ids or topics must not be taken for the questions.
    is_like_mmlu = len(options) == _OPTIONS_IN_MMLU and not question.isdecimal()
    if not options or not (is_like_mmlu or "?" in question):
        raise ValueError("with no header, a row must be a question, four options and a letter")
    return _with_key(question, options, key, (as_letter,))


def _own_table(row: Row) -> Keyed:
    question = text_of(row["question"])
    options = _listed_options(row)
    if "correct" in row:
        return _with_key(question, options, row["correct"], ANY_READING)
    for column, reading in READING_OF_COLUMN.items():
        if column in row:
            return _with_key(question, options, row[column], (reading,))
    return _with_key(question, options, row["answer"], ANY_READING)


def _listed_options(row: Row) -> list[str]:
    """From the column `options` or `choices`, or else from a column for each."""
    for column in ("options", "choices"):
        if column in row:
            return [text_of(option) for option in _entries(row[column])]
    columns = sorted(name for name in row if _OPTION_COLUMN.fullmatch(name))
    letters = "".join(name[-1] for name in columns)
    if not ascii_lowercase.startswith(letters):
        raise ValueError("an option is empty, while a later one is not")
    return [text_of(row[name]) for name in columns]


def _entries(options: Any) -> list[Any]:
    if isinstance(options, dict):  # as {"A": "Paris", "B": "Rome"}
        options = [options[letter] for letter in sorted(options)]
    elif isinstance(options, str) and _LIST_OF_TEXTS.fullmatch(options):  # as pandas writes a list
        options = ast.literal_eval(options)
    elif isinstance(options, str):
        options = options.split("|")
    if not all(isinstance(option, str | int | float) for option in options):
        raise ValueError("an option is neither a text nor a number")
    return list(options)


def _with_key(
    question: str, options: list[str], key: object, readings: tuple[Reading, ...]
) -> Keyed:
    key = text_of(key)
    if not options:
        options = _implied_options(key.lower())
    if len(options) < 2:
        raise ValueError("it has fewer than two options")
    if len(options) > len(ascii_lowercase):
        raise ValueError(f"it has more than {len(ascii_lowercase)} options")
    if not all(options):
        raise ValueError("an option is empty")
    return Keyed(question, options, key, readings)


def _implied_options(key: str) -> list[str]:
    for pair in OPPOSITES:
        if key in pair:
            return list(pair)
    return []
