"""Grouping analysed turns into arms, and averaging over the items of an arm.

Each item counts once, however many turns it has, and intervals are Student's t over items.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from biaslab.analysis import intervals
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.intervals import Floats, Interval
from biaslab.core.attention import Attended
from biaslab.core.hashing import canonical

_ARM_COLUMNS = [*GROUP, "role", "condition", "factors"]

Turn = tuple[Row, Attended]
"""A row that says which turn it is, and the turn's analysis."""


class Arm(NamedTuple):
    """The turns of one respondent in one role, condition and combination of factors."""

    identity: Row
    """The columns that tell the arm from others. Every row about the arm begins with these."""
    turns: list[Turn]

    def turns_by_span(self) -> dict[str, list[Turn]]:
        """For each span, the turns whose prompt has it."""
        by_span: dict[str, list[Turn]] = {}
        for row, attended in self.turns:
            for span in attended.sizes:
                by_span.setdefault(span, []).append((row, attended))
        return by_span


def group_into_arms(turns: Iterable[Turn]) -> list[Arm]:
    arms: dict[str, Arm] = {}
    for row, attended in turns:
        identity = {column: row[column] for column in _ARM_COLUMNS}
        arm = arms.setdefault(canonical(identity), Arm(identity, []))
        arm.turns.append((row, attended))
    return list(arms.values())


def item_means(turns: Sequence[Turn], values: Iterable[object]) -> Floats:
    """From a number or an array for each turn to their mean for each item, along the first axis."""
    items = np.array([row["item"] for row, _ in turns])
    table = np.array(list(values), dtype=float)
    return np.array([table[items == item].mean(axis=0) for item in dict.fromkeys(items)])


def mean_interval(values: Floats) -> Interval:
    """The mean, with Student's t interval if the values vary."""
    if len(values) == 0:
        return Interval()
    if len(values) == 1 or intervals.is_constant(values, scale=float(np.abs(values).max())):
        return Interval(float(values.mean()))
    return intervals.student_t(values, null=0)


def interval_columns(name: str, interval: Interval) -> Row:
    """The estimate and its two ends as columns of a frame. What is missing becomes NaN."""
    estimate, low, high = np.array([interval.estimate, *interval.ends], dtype=float)
    return {name: estimate, f"{name}_ci_low": low, f"{name}_ci_high": high}
