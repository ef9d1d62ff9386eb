"""A table of the report as plain text, and how numbers are written in one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row

Topic = Literal[
    "comparison", "effects", "statuses", "position", "wording", "scorers", "exclusions", "plan"
]
Columns = dict[str, Callable[[Row], str]]
_WORDS = {
    *("contrast", "condition", "measure", "method", "stage", "study", "respondent", "reference"),
    *("verdict", "wording", "term", "design", "deviation", "between", "plan"),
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
    """Each row's `note` becomes a numbered footnote."""
    notes = list(dict.fromkeys(row["note"] for row in rows if row.get("note")))
    if notes:
        columns = columns | {"note": lambda r: str(notes.index(r["note"]) + 1) if r["note"] else ""}
    body = [[cell(row) for cell in columns.values()] for row in rows]
    footnotes = [f"{number}. {note}" for number, note in enumerate(notes, 1)]
    return Sheet(topic, title, list(columns), body, [*footnotes, *filter(None, remarks)])


def contrast_of(row: Mapping[Any, Any]) -> str:
    transform = row.get("transform", "none")
    scale = f" [{transform}]" * (transform != "none")
    scale += f" [minus {row.get('null', 0):g}]" * bool(row.get("null"))
    return labels.named(row["contrast"], row) + str(scale)


def number(value: float, *, signed: bool = False, places: int = 2) -> str:
    if pd.isna(value):
        return "n/a"
    small, large = 0 < abs(value) < 10**-places, abs(value) >= 1000
    form = ".1g" if small else ".3g" if abs(value) >= 1e12 else ",.0f" if large else f".{places}f"
    return format(value + 0.0, ("+" if signed and value else "") + form)


def interval(row: Mapping[Any, Any], prefix: str = "") -> str:
    low, high = row[f"{prefix}ci_low"], row[f"{prefix}ci_high"]
    joint = " to " if max(abs(low), abs(high)) >= 1000 else ", "
    return "n/a" if pd.isna(low) else f"[{number(low)}{joint}{number(high)}]"


def p_value(value: float) -> str:
    return "<.001" if pd.notna(value) and value < 0.001 else number(value, places=3)


def share(value: float) -> str:
    """Never 0% or 100% by rounding alone."""
    if pd.isna(value):
        return "n/a"
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"
