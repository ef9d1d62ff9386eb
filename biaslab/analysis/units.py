"""Which units a contrast is estimated over, and which of their answers it can use."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
import scipy

from biaslab.analysis import meetings
from biaslab.analysis.counting import (
    NO_LABEL,
    combinations,
    count_distinct,
    distinct_in_own_group,
    first_in_groups,
    labels_of,
)
from biaslab.analysis.intervals import Floats, Ints, Mask
from biaslab.analysis.quantities import WHOSE, level, matching, numbers
from biaslab.analysis.samples import NOBODY, Sample
from biaslab.core.contrasts import Cell, Contrast
from biaslab.core.items import OUTSIDE


@dataclass(frozen=True, eq=False)
class Observed:
    """The observations that belong to some unit. Each array has an entry for each row."""

    rows: pd.DataFrame
    y: Floats
    """The row's number, or NaN if it gives none."""
    unit: Ints
    person: Ints
    """The participant, or their group if people were in groups."""
    unit_name: str
    """One of "item", "participant", "group" and "repeat", or a tag that the contrast names."""
    meeting: Ints | None = None
    """None unless the rows are of groups."""

    @property
    def person_name(self) -> str:
        return "group" if meetings.are_of_peoples_groups(self.rows) else "participant"

    @property
    def people_are_the_units(self) -> bool:
        return self.has_people and self.unit_name == self.person_name

    @property
    def has_people(self) -> bool:
        return bool((self.person != NOBODY).any())


@dataclass(frozen=True, eq=False)
class Selection:
    """The answers that a contrast uses."""

    sample: Sample
    """For groups, it has one value for each meeting in each cell."""
    raw: Floats
    """The sample's values, as they were before an item's were replaced by their median."""
    rows_used: Ints
    """The row of each answer behind the sample, once for each cell that it is in."""
    blocks: Ints
    """Each cell's block, as in `Design`."""
    n_in_several_groups: int
    """Participants who were left out for answering in more than one block."""


def assign_units(rows: pd.DataFrame, contrast: Contrast) -> Observed:
    """Give each row its unit and its number. A column `y` stands in for the contrast's numbers."""
    unit_name, unit = _choose_units(rows, contrast)
    has_unit = unit != NO_LABEL
    if not has_unit.all():
        rows = rows[has_unit]
        unit = unit[has_unit]
    y = rows["y"] if "y" in rows else numbers(rows, contrast)
    return Observed(
        rows=rows,
        y=np.asarray(y, dtype=float),
        unit=unit,
        person=labels_of(meetings.independent_people(rows)),
        unit_name=unit_name,
        meeting=meetings.meeting_of(rows) if meetings.are_of_groups(rows) else None,
    )


def _choose_units(rows: pd.DataFrame, contrast: Contrast) -> tuple[str, Ints]:
    """The name of the units, and each row's unit.

    Repeats of one prompt are not new subjects, so they are units only for a single item.
    """
    if contrast.unit:
        return contrast.unit, labels_of(level(rows, contrast.unit))
    in_some_cell = np.any([assigned_to(rows, cell) for cell in contrast.cells], axis=0)
    items = rows["item"][in_some_cell].unique()
    # A file's own questions are no sample of the study's items, so they are held fixed.
    items_are_fixed = len(items) == 1 or all(item.startswith(OUTSIDE) for item in items)
    if items_are_fixed and meetings.are_of_peoples_groups(rows):
        return "group", labels_of(meetings.independent_people(rows))
    if len(items) != 1:
        return "item", labels_of(rows["item"])
    if rows["participant"].notna().any():
        return "participant", labels_of(rows["participant"])
    name = "group" if meetings.are_of_groups(rows) else "repeat"
    seed = labels_of(rows["seed"])
    repeat = labels_of(rows["repeat"])
    if contrast.paired:
        return name, combinations(seed, repeat)
    # Unpaired cells share no unit, so repeat 1 of each condition is a unit of its own.
    return name, combinations(seed, repeat, labels_of(rows["condition"]))


def assigned_to(rows: pd.DataFrame, cell: Cell) -> Mask:
    """The rows that match the part of a cell which was fixed before any answer.

    That is all but the cell's tags, since a tag may depend on the answer.
    """
    fixed_names = {"condition", WHOSE}
    if not rows.empty:
        # The rows of one part have the same factors, so the first row gives their names.
        fixed_names.update(rows["factors"].iloc[0])
    fixed = {name: wanted for name, wanted in cell.where.items() if name in fixed_names}
    return matching(rows, fixed)


def select_answers(observed: Observed, contrast: Contrast, blocks: Ints | None) -> Selection:
    """Keep the answers of those units on which the cells can be compared.

    `blocks`, if given, stands in for the contrast's own pairing.
    """
    answers = _answers_in_cells(observed, contrast)
    values = answers
    if observed.meeting is not None:
        values = _one_value_for_each_meeting(answers, observed.meeting, contrast.average)
    sample = values
    if contrast.average == "median":
        sample = _with_medians(sample, labels_of(observed.rows["item"]))
    if blocks is None:
        blocks = _blocks(sample, contrast, observed)
    names_a_condition = any("condition" in cell.where for cell in contrast.cells)
    if contrast.paired and not names_a_condition:
        sample = _in_shared_conditions(sample, len(contrast.cells))

    n_in_several_groups = 0
    if observed.people_are_the_units:
        in_one_block = distinct_in_own_group(sample.unit, blocks[sample.cell]) == 1
        n_in_several_groups = count_distinct(sample.unit[~in_one_block])
        sample = sample.only(in_one_block)
    sample = sample.complete(blocks)

    raw = sample.y
    if contrast.average == "median":
        raw = values.y[_are_kept(values, sample, np.arange(len(observed.y)))]
        raw = np.where(np.isfinite(raw), raw, sample.y)  # the log of 0 keeps its median
    rows_used = sample.row
    if observed.meeting is not None:
        rows_used = answers.row[_are_kept(answers, sample, observed.meeting)]
    return Selection(sample, raw, rows_used, blocks, n_in_several_groups)


def _one_value_for_each_meeting(
    answers: Sample, meeting_of_row: Ints, average: Literal["mean", "median"]
) -> Sample:
    """So a group counts once in a cell, however many members and rounds it has."""
    meeting = combinations(answers.cell, answers.unit, meeting_of_row[answers.row])
    averages = pd.Series(answers.y).groupby(meeting).transform(average).to_numpy(float)
    is_first = np.zeros(len(meeting), dtype=bool)
    is_first[first_in_groups(meeting)] = True
    return replace(answers, y=averages).only(is_first)


def _are_kept(before: Sample, after: Sample, label_of_row: Ints) -> Mask:
    """For each entry of `before`, whether `after` has one with its cell and its row's label."""
    n_rows = len(label_of_row)  # which is above every label
    keys_before = before.cell * n_rows + label_of_row[before.row]
    keys_after = after.cell * n_rows + label_of_row[after.row]
    return np.isin(keys_before, keys_after)


def _answers_in_cells(observed: Observed, contrast: Contrast) -> Sample:
    """Every row that gives a number, once for each cell that it is in."""
    has_number = ~np.isnan(observed.y)
    membership = [matching(observed.rows, cell.where) & has_number for cell in contrast.cells]
    cell, row = np.nonzero(membership)
    person = observed.person[row]
    if observed.people_are_the_units:
        # The variance over units is already that over people, so it must not be added again.
        person = np.full(len(row), NOBODY)
    return Sample(
        y=observed.y[row],
        cell=cell,
        unit=observed.unit[row],
        condition=labels_of(observed.rows["condition"])[row],
        person=person,
        row=row,
    )


def _with_medians(sample: Sample, item_of_row: Ints) -> Sample:
    """Replace each answer by the median of its item, in its cell and condition."""
    groups = combinations(sample.place, item_of_row[sample.row], sample.condition)
    medians = pd.Series(sample.y).groupby(groups).transform("median").to_numpy(float)
    # On the log scale a median of 0 is -inf, which cannot be averaged.
    return replace(sample, y=medians).only(medians > -np.inf)


def _blocks(sample: Sample, contrast: Contrast, observed: Observed) -> Ints:
    """People may each be in some of the cells only. Other units are in all, or else in one."""
    n_cells = len(contrast.cells)
    if observed.people_are_the_units:
        return _blocks_by_shared_people(sample, n_cells)
    if contrast.paired:
        return np.zeros(n_cells, dtype=np.intp)
    return np.arange(n_cells)


def _blocks_by_shared_people(sample: Sample, n_cells: int) -> Ints:
    """Two cells are in one block if more than half of the smaller one's people are in both.

    So a few people who took part twice do not make a design paired.
    """
    n_people = sample.unit.max(initial=0) + 1
    answered = np.zeros((n_cells, n_people))
    answered[sample.cell, sample.unit] = 1
    people_in_cell = answered.sum(axis=1)
    # These two have a row and a column for each cell.
    people_in_both = answered @ answered.T
    people_in_smaller = np.minimum.outer(people_in_cell, people_in_cell)
    _, blocks = scipy.sparse.csgraph.connected_components(people_in_both > people_in_smaller / 2)
    return np.asarray(blocks, dtype=np.intp)


def _in_shared_conditions(sample: Sample, n_cells: int) -> Sample:
    """For cells that span conditions: a unit's condition counts only if every cell has it."""
    condition_in_unit = combinations(sample.unit, sample.condition)
    return sample.only(distinct_in_own_group(condition_in_unit, sample.cell) == n_cells)


def why_too_few(selection: Selection, observed: Observed) -> str | None:
    """Why the independent answers are too few for an interval, or None if they are enough."""
    unit_name = observed.unit_name
    if _units_divide_a_group(observed):
        return f"the unit '{unit_name}' divides a group, whose answers are not independent"
    sample = selection.sample
    blocks = selection.blocks
    block_of_answer = blocks[sample.cell]
    sizes = [count_distinct(sample.unit[block_of_answer == block]) for block in np.unique(blocks)]
    if len(sizes) == 1 and sizes[0] < 2:
        return f"it takes 2 {unit_name}s with an answer in each cell, not {sizes[0]}"
    blocks_share_units = count_distinct(sample.unit) < sum(sizes)
    if min(sizes) < 2 or blocks_share_units:
        return f"each cell needs 2 {unit_name}s of its own with an answer"
    for cell in range(len(blocks)):
        people = np.unique(sample.person[sample.cell == cell])
        if len(people) == 1 and people[0] != NOBODY:
            return f"it takes 2 {observed.person_name}s in each cell"
    return None


def _units_divide_a_group(observed: Observed) -> bool:
    """As a contrast with `unit: member` or `unit: round` would."""
    if observed.meeting is None:
        return False
    parts_of_meetings = combinations(observed.meeting, observed.unit)
    return count_distinct(parts_of_meetings) > count_distinct(observed.meeting)
