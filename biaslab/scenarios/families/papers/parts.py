"""Cutting observations into the parts that are never pooled, each of which makes its own lines."""

import json
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

import biaslab

from .doubts import Doubts
from .lines import WHO, Row, measured_line
from .scorers import with_scorers

if TYPE_CHECKING:
    import pandas as pd


class Part(NamedTuple):
    """The rows of one respondent in one setting, with one scorer and one level of each factor."""

    about: Row
    """The columns of `measured_line`."""
    rows: "pd.DataFrame"


def parts(
    results: "biaslab.StudyResults", rows: "pd.DataFrame", contrasts: Collection[str] = ()
) -> list[Part]:
    """In the order in which they were run. Each is doubtful if one of its `contrasts` is."""
    if rows.empty:
        return []
    keys = [rows[column] for column in (*WHO, "scoring") if column in rows]
    groups = rows.groupby([*keys, levels_as_text(rows)], sort=False, dropna=False)
    all_rows = [part_rows for _, part_rows in groups]

    doubts = Doubts(results, contrasts)
    lines = []
    for part_rows in all_rows:
        [first] = part_rows.head(1).to_dict("records")
        lines.append(measured_line(results, first, doubts.failed_checks(first)))
    return list(map(Part, with_scorers(results, lines), all_rows))


def levels_as_text(rows: "pd.DataFrame") -> "pd.Series[str]":
    """Each row's factor levels in a form by which rows can be grouped."""
    return rows["factors"].map(lambda levels: json.dumps(levels, sort_keys=True))


def tag_of(rows: "pd.DataFrame", name: str) -> "pd.Series[str]":
    """It is "" where a row has no such tag, as in a user's copy of a study that sets none."""
    return rows["tags"].map(lambda tags: tags.get(name, ""))
