"""The rows of a table in a paper's shape: whose they are, and how their numbers are written.

A study's tables are imported before each run. So pandas is loaded only when a table is made.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import isnan
from typing import TYPE_CHECKING, Any

import biaslab
from biaslab.authoring import format_number

if TYPE_CHECKING:
    import pandas as pd

Row = dict[Any, Any]
Columns = dict[str, Callable[[Row], str]]

WHOSE = ("respondent", "kind", "cast", "sampling", "scorer", "scoring", "factors")
"""Rows that differ in any of these are never pooled."""
NOTE_ON_DOUBTS = (
    "Doubtful: the checks that are named failed, so do not rely on that line. The study's own "
    "results give the reasons."
)


def records(frame: "pd.DataFrame") -> list[Row]:
    return frame.to_dict("records")


def is_missing(value: float | None) -> bool:
    return value is None or isnan(value)


def key_of(row: Row, without: Iterable[str] = ()) -> tuple[Any, ...]:
    """Equal for the rows of one respondent, setting and scoring, at the same factor levels.

    `without` names the tags among a row's factors that are not to count.
    """
    scoring = row["scoring"] if isinstance(row["scoring"], str) else ""
    levels = tuple(sorted(_levels(row, without).items()))
    return row["respondent"], row["kind"], row["cast"], row["sampling"], scoring, levels


def _levels(row: Row, without: Iterable[str]) -> dict[str, str]:
    return {name: level for name, level in row["factors"].items() if name not in without}


def each_line(observations: "pd.DataFrame") -> Iterator[tuple[Row, "pd.DataFrame"]]:
    """The observations of each respondent, setting, scoring and level, with the first as a row."""
    levels = [str(sorted(factors.items())) for factors in observations["factors"]]
    columns = ["respondent", "kind", "cast", "sampling", "scoring", "(levels)"]
    with_levels = observations.assign(**{"(levels)": levels})
    for _, rows in with_levels.groupby(columns, sort=False, dropna=False):
        [first] = records(rows.head(1))
        yield first, rows


def measured_row(
    results: "biaslab.StudyResults", row: Row, doubts: Iterable[str], without: Iterable[str] = ()
) -> Row:
    """The columns that say whose a row of effects or summaries is. `shown_as` is for the reader."""
    levels = _levels(row, without)
    label = results.name_of(row)
    if levels:
        label += " (" + ", ".join(f"{name}={level}" for name, level in levels.items()) + ")"
    whose = {column: row[column] for column in WHOSE} | {"factors": levels}
    return whose | {"shown_as": label, "published": False, "doubts": ", ".join(doubts)}


def published_row(name: str) -> Row:
    """As `measured_row`, for one of a paper's respondents."""
    label = f"Published: {name}"
    whose: Row = dict.fromkeys(WHOSE) | {"respondent": label, "kind": "published", "factors": {}}
    return whose | {"shown_as": label, "published": True, "doubts": ""}


def respondent_cell(row: Row) -> str:
    if row["doubts"]:
        return f"{row['shown_as']} (doubtful: {row['doubts']})"
    return str(row["shown_as"])


def signed(value: float, places: int) -> str:
    """What rounds to 0 has no sign."""
    return format_number(round(value, places), signed=True, places=places)


def with_interval(row: Row, name: str, write: Callable[[float], str]) -> str:
    """The column `name`, and the interval in `name_ci_low` and `name_ci_high`."""
    if is_missing(row[name]):
        return "n/a"
    low = row[f"{name}_ci_low"]
    high = row[f"{name}_ci_high"]
    if is_missing(low):
        return f"{write(row[name])} (no interval)"
    return f"{write(row[name])} {interval(write(low), write(high))}"


def interval(low: str, high: str) -> str:
    # Thousands are written with commas, so a comma could not also part the two ends.
    if "," in low + high:
        return f"[{low} to {high}]"
    return f"[{low}, {high}]"


def estimate_as(name: str, row: Mapping[str, Any] | None) -> Row:
    """The estimate and interval of an effect or a summary, in the columns of `with_interval`."""
    row = row or {}
    return {
        name: row.get("estimate", float("nan")),
        f"{name}_ci_low": row.get("ci_low", float("nan")),
        f"{name}_ci_high": row.get("ci_high", float("nan")),
    }


def which_study(results: "biaslab.StudyResults", stock_name: str) -> str:
    """Words that tell a user's variant, or a later version, from the stock study. Else ""."""
    parts = []
    if results.study.name != stock_name:
        parts.append(results.study.name)
    if results.version > 1:
        parts.append(f"version {results.version}")
    return "".join(f", {part}" for part in parts)


def paper_table(
    rows: Sequence[Row], title: str, columns: Columns, notes: Sequence[str]
) -> "biaslab.Table":
    """Published values are there for comparison, so with no measured row the table is empty."""
    import pandas as pd

    if all(row["published"] for row in rows):
        rows = []
    if any(row["doubts"] for row in rows) and NOTE_ON_DOUBTS not in notes:
        notes = [*notes, NOTE_ON_DOUBTS]
    return biaslab.Table(pd.DataFrame(rows), title, columns, notes, section="paper")
