"""A table of the report as plain text, and how numbers are written in one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.report.formatting import number

Topic = Literal[
    "comparison",
    "effects",
    "mitigations",
    "attention",
    "statuses",
    "position",
    "wording",
    "scorers",
    "exclusions",
    "plan",
]
Columns = dict[str, Callable[[Row], str]]
_WORDS = {
    *("contrast", "condition", "measure", "method", "stage", "study", "respondent", "reference"),
    *(
        "verdict",
        "wording",
        "term",
        "design",
        "deviation",
        "between",
        "plan",
        "mitigation",
        "span",
        "blocked",
        "label",
    ),
}


@dataclass(frozen=True)
class Sheet:
    """Nothing in it is markup. One with no body is just its notes."""

    topic: Topic
    title: str
    headers: Sequence[str] = ()
    body: Sequence[Sequence[str]] = ()
    notes: Sequence[str] = ()
    whose: str = ""
    """The study and respondent, for a sheet that is about one."""
    setting: str = ""

    @property
    def left(self) -> list[bool]:
        """For each column, whether it holds words."""
        return [header in _WORDS for header in self.headers]

    @property
    def caption(self) -> str:
        return ": ".join(
            filter(None, [self.whose + f" ({self.setting})" * bool(self.setting), self.title])
        )


def sheet(topic: Topic, title: str, rows: Sequence[Row], columns: Columns, *remarks: str) -> Sheet:
    """Each sentence of a row's `note` is a footnote, which is numbered unless it is for all."""
    said = [re.split(r"(?<=\.) (?=[A-Z])", row.get("note") or "") for row in rows]
    notes = list(dict.fromkeys(sentence for own in said for sentence in own if sentence))
    for_all = [note for note in notes if all(note in own for own in said)]
    numbers = {note: n for n, note in enumerate((x for x in notes if x not in for_all), 1)}
    headers, body = list(columns), [[cell(row) for cell in columns.values()] for row in rows]
    if numbers:
        headers.append("note")
        for line, own in zip(body, said, strict=True):
            line.append(",".join(str(n) for note, n in numbers.items() if note in own))
    footnotes = [f"{number}. {note}" for note, number in numbers.items()]
    return Sheet(
        topic, title, headers, body, [*footnotes, *filter(None, [" ".join(for_all), *remarks])]
    )


def contrast_of(row: Mapping[Any, Any]) -> str:
    transform, null = row.get("transform", "none"), row.get("null", 0)
    scale = f" [{transform}]" * (transform != "none")
    scale += f" [{'minus' if null > 0 else 'plus'} {abs(null):g}]" * bool(null)
    return labels.named(row["contrast"], row) + str(scale)


def interval(row: Mapping[Any, Any], prefix: str = "") -> str:
    low, high = row[f"{prefix}ci_low"], row[f"{prefix}ci_high"]
    joint = " to " if max(abs(low), abs(high)) >= 1000 else ", "
    return "n/a" if pd.isna(low) else f"[{number(low)}{joint}{number(high)}]"


def percent(row: Mapping[Any, Any], name: str) -> str:
    """A ratio with its interval."""
    value, low, high = (row[name + end] for end in ("", "_ci_low", "_ci_high"))
    ends = "" if pd.isna(low) else f" [{low:z.0%}, {high:z.0%}]"
    return "n/a" if pd.isna(value) else f"{value:z.0%}{ends}"


def share(value: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if pd.isna(value):
        return "n/a"
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"
