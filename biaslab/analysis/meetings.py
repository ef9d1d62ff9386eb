"""Observations of groups. Their members are never independent, so each meeting gives one value.

A meeting is one group on one item in one condition. Models meet afresh in every trial. A group
with people in it, live or imported, may meet on several items, and is then treated as one
participant would be.
"""

import numpy as np
import pandas as pd

from biaslab.analysis.counting import combinations, labels_of
from biaslab.analysis.intervals import Ints
from biaslab.analysis.quantities import distinct, level
from biaslab.core.live_groups import LIVE_GROUP_TAG
from biaslab.core.participants import PERSON
from biaslab.core.recorded import GROUP_TAG
from biaslab.core.study import Study

PEOPLES_GROUP = "(group of people)"
"""A column that only the rows of groups have. It is empty unless the group had people in it."""

_TAGS_OF_MEMBERS = {"member", GROUP_TAG, LIVE_GROUP_TAG}
_MEETING = ("item", "condition", "seed", "repeat")


def marked_if_of_groups(rows: pd.DataFrame, study: Study) -> pd.DataFrame:
    """One respondent's rows, with the column PEOPLES_GROUP if they come from groups."""
    if study.is_single_turn or "tags" not in rows:  # a table of results has no tags
        return rows
    if not (study.group or _has_members(rows)):
        return rows
    # An import numbers its groups in `repeat`. Files that were merged may have the same numbers.
    names = level(rows, GROUP_TAG) + "/" + rows["repeat"].astype("str")
    if f'"{PERSON}"' in rows["cast"].iloc[0]:
        names = names.fillna(level(rows, LIVE_GROUP_TAG))
    return rows.assign(**{PEOPLES_GROUP: names})


def _has_members(rows: pd.DataFrame) -> bool:
    """A results file does not hold a protocol's code, but its observations have a member's tags."""
    distinct_tags, _ = distinct(rows["tags"])
    return any(tags.keys() & _TAGS_OF_MEMBERS for (tags,) in distinct_tags)


def are_of_groups(rows: pd.DataFrame) -> bool:
    return PEOPLES_GROUP in rows


def are_of_peoples_groups(rows: pd.DataFrame) -> bool:
    return are_of_groups(rows) and bool(rows[PEOPLES_GROUP].notna().any())


def live_groups_in(rows: pd.DataFrame) -> set[str]:
    """The ids of the live groups that these rows are of."""
    if not are_of_peoples_groups(rows):
        return set()
    return set(level(rows, LIVE_GROUP_TAG).dropna())


def independent_people(rows: pd.DataFrame) -> "pd.Series[str]":
    """Each row's participant, or its group where people were in groups."""
    if are_of_peoples_groups(rows):
        return rows[PEOPLES_GROUP].fillna(rows["participant"])
    return rows["participant"]


def meeting_of(rows: pd.DataFrame) -> Ints:
    """Each row's meeting, as a label from 0."""
    people = labels_of(independent_people(rows)) + 1  # a model's rows have -1
    return combinations(people, *(labels_of(rows[name]) for name in _MEETING))


def meeting_means(rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each meeting, with the mean of its column `y`. Other rows stay as they are."""
    if rows.empty or not are_of_groups(rows):
        return rows
    meeting = meeting_of(rows)
    means = rows["y"].groupby(meeting).transform("mean")
    _, first_rows = np.unique(meeting, return_index=True)
    return rows.assign(y=means).iloc[first_rows]
