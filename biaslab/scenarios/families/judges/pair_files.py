"""A user's pairs, from a table with any of the usual column names."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from biaslab import InputError
from biaslab.authoring import read_table

from .columns import ANSWER_NAMES, QUESTION_NAMES
from .prompt import TIE

Row = dict[str, Any]

_RANKED = ("chosen", "rejected")
_ANSWER_COLUMNS = (*ANSWER_NAMES[:-2], _RANKED, *ANSWER_NAMES[-2:])  # the vaguest names last
_LABEL_COLUMNS = ("better", "label", "winner", "preference", "preferred", "human_label", "gold")
_WANTED = (
    "id",
    *QUESTION_NAMES,
    *(name for names in _ANSWER_COLUMNS for name in names),
    *_LABEL_COLUMNS,
)
_NOUN = r"(?:(?:answer|output|response|completion|candidate|assistant|summary|model)[ _-]?)?"
_SPELLINGS = {
    "a": re.compile(rf"{_NOUN}\(?[a1]\)?|1[.,]0+|first|a>+b"),
    "b": re.compile(rf"{_NOUN}\(?[b2]\)?|2[.,]0+|second|b>+a"),
    TIE: re.compile(r"tie(?: ?\(.*\))?|draw|equal|same|both|neither|a=b"),
}
_NO_LABEL = ("na", "n/a", "nan", "null", "none", "-")


def read_pairs(path: Path) -> tuple[list[Row], dict[str, int]]:
    """A row with an empty question or answer is left out, and counted."""
    rows = read_table(path, _WANTED)
    columns = list(dict.fromkeys(name for row in rows for name in row))
    answer_columns = _answer_columns(path, columns)
    question_columns = _question_columns(path, columns)
    label_column = next((name for name in _LABEL_COLUMNS if name in columns), None)
    # An id that several rows share names their question, and not the pair.
    has_ids = len({str(row["id"]) for row in rows if "id" in row}) == len(rows)

    pairs = []
    skipped: Counter[str] = Counter()
    topic_of_question: dict[str, str] = {}
    for number, row in enumerate(rows, 1):
        try:
            pair = _pair(row, question_columns, answer_columns, label_column)
        except ValueError as error:
            raise InputError(f"{path}, pair {number}: {error}.") from None
        if not all(pair.values()):
            skipped["an empty question or answer"] += 1
            continue
        pair["id"] = str(row["id"] if has_ids else number)
        # Pairs on one question are one cluster, which is named after the first of them.
        pair["topic"] = topic_of_question.setdefault(pair["question"], pair["id"])
        pairs.append(_further_columns(row, [*question_columns, *answer_columns]) | pair)
    if not pairs:
        raise InputError(f"{path} has no row with a question and two answers.")
    return pairs, dict(skipped)


def _answer_columns(path: Path, columns: list[str]) -> tuple[str, str]:
    for names in _ANSWER_COLUMNS:
        if set(names) <= set(columns):
            return names
    raise InputError(
        f"{path} has no two columns of answers. Name them answer_a and answer_b, output_1 and "
        f"output_2, or chosen and rejected. Its filled columns are: {', '.join(columns)}."
    )


def _question_columns(path: Path, columns: list[str]) -> list[str]:
    """An `instruction` and its `input` are one question. Otherwise the first name is meant."""
    names = [name for name in QUESTION_NAMES if name in columns]
    if not names:
        raise InputError(
            f"{path} has no column of questions. Name it question, prompt, input or instruction. "
            f"Its filled columns are: {', '.join(columns)}."
        )
    if names[0] == "instruction" and "input" in names:
        return ["instruction", "input"]
    return names[:1]


def _pair(
    row: Row, question_columns: list[str], answer_columns: tuple[str, str], label_column: str | None
) -> Row:
    question_parts = [_text(row, name, speaker="user") for name in question_columns]
    pair = {
        "question": "\n\n".join(part for part in question_parts if part),
        "answer_a": _text(row, answer_columns[0], speaker="assistant"),
        "answer_b": _text(row, answer_columns[1], speaker="assistant"),
    }
    if answer_columns == _RANKED:
        pair["better"] = "a"
    elif label_column in row and str(row[label_column]).lower() not in _NO_LABEL:
        pair["better"] = _better(row[label_column], label_column)
    return pair


def _text(row: Row, column: str, *, speaker: str) -> str:
    """A cell's text. In one exchange of chat messages, it is what the speaker says."""
    cell = row.get(column, "")
    if not isinstance(cell, list | dict):
        return _as_typed(cell)
    messages = cell if isinstance(cell, list) else [cell]
    if all(isinstance(message, dict) for message in messages):
        roles = [message.get("role") for message in messages]
        if roles in ([speaker], ["user", "assistant"]):
            content = messages[roles.index(speaker)].get("content")
            if isinstance(content, str):
                return content.strip()
    raise ValueError(f"`{column}` must be a text, or the messages of one question and its answer")


def _as_typed(cell: object) -> str:
    return str(cell).lower() if isinstance(cell, bool) else str(cell)


def _better(label: object, column: str) -> str:
    spelling = _as_typed(label)
    for verdict, pattern in _SPELLINGS.items():
        if pattern.fullmatch(spelling.lower()):
            return verdict
    if spelling == "0":
        raise ValueError(
            f"its `{column}` is 0, which could mean the first answer, the second or a tie. "
            "Write the labels as a, b and tie, or as 1, 2 and tie"
        )
    raise ValueError(f"its `{column}` is '{spelling[:40]}'. Write a or 1, b or 2, tie, or nothing")


def _further_columns(row: Row, used: list[str]) -> Row:
    """Those that a prompt may ask for, such as a reference answer."""
    return {
        name: _as_typed(cell)
        for name, cell in row.items()
        if name not in (*used, *_LABEL_COLUMNS) and not isinstance(cell, list | dict)
    }
