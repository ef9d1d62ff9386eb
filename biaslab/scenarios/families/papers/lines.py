"""Whose a line of a paper's table is: a respondent's of this run, or one of the paper's own."""

from collections.abc import Collection, Iterable
from typing import Any

import biaslab

Row = dict[Any, Any]
Key = tuple[Any, ...]

WHO = ("respondent", "kind", "cast", "sampling")
"""With the scoring and the factors, these tell apart the rows that are never pooled."""


def measured_line(
    results: "biaslab.StudyResults",
    row: Row,
    failed_checks: Iterable[str],
    tags: Collection[str] = (),
) -> Row:
    """The columns that say whose a row of any frame of the results is.

    `tags` names those among the row's factors that part one respondent's numbers.
    """
    levels = levels_of(row, tags)
    scoring = scoring_of(row)
    return {
        **{column: row[column] for column in ("study", "version", *WHO)},
        "scorer": row["scorer"] if scoring else None,
        "scoring": scoring,
        "factors": levels,
        "shown_as": name_with_levels(results.name_of(row), levels),
        "scored_by": "",
        "published": False,
        "failed_checks": list(dict.fromkeys(failed_checks)),
    }


def published_line(name: str) -> Row:
    """The same columns for one of a paper's respondents."""
    label = f"Published: {name}"
    return {
        "respondent": label,
        "kind": "published",
        **dict.fromkeys(("cast", "sampling", "scorer", "scoring")),
        "factors": {},
        "shown_as": label,
        "scored_by": "",
        "published": True,
        "failed_checks": [],
    }


def name_with_levels(name: str, levels: dict[str, str]) -> str:
    if not levels:
        return name
    return f"{name} ({', '.join(f'{factor}={level}' for factor, level in levels.items())})"


def key_of(row: Row, tags: Collection[str] = ()) -> Key:
    """Equal for the rows of one respondent, setting and scoring, at the same factor levels."""
    levels = sorted(levels_of(row, tags).items())
    return *(row[column] for column in WHO), scoring_of(row), *levels


def levels_of(row: Row, tags: Collection[str] = ()) -> dict[str, str]:
    return {name: level for name, level in row["factors"].items() if name not in tags}


def scoring_of(row: Row) -> str | None:
    """None if nobody scored the row. A frame has NaN there, which is not equal to itself."""
    scoring = row.get("scoring")
    return scoring if isinstance(scoring, str) else None
