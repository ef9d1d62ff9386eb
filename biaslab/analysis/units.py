"""Which units a contrast is estimated over, and which of their answers it can use."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from biaslab.analysis.counting import (
    NO_LABEL,
    combinations,
    count_distinct,
    distinct_in_own_group,
    labels_of,
)
from biaslab.analysis.intervals import Floats, Ints, Mask
from biaslab.analysis.quantities import WHOSE, level, matching, numbers
from biaslab.analysis.samples import NOBODY, Sample
from biaslab.core.contrasts import Cell, Contrast


@dataclass(frozen=True, eq=False)
class Observed:
    """The observations that belong to some unit. Each array has an entry for each row."""

    rows: pd.DataFrame
    y: Floats
    """The row's number, or NaN if it gives none."""
    unit: Ints
    person: Ints
    unit_name: str
    """What the units are: "item", "participant", "repeat", or a tag that the contrast names."""

    @property
    def has_people(self) -> bool:
        return bool((self.person != NOBODY).any())


@dataclass(frozen=True, eq=False)
class Selection:
    """The answers that a contrast uses."""

    sample: Sample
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
        person=labels_of(rows["participant"]),
        unit_name=unit_name,
    )


def _choose_units(rows: pd.DataFrame, contrast: Contrast) -> tuple[str, Ints]:
    """The name of the units, and each row's unit.

    Repeats of one prompt are not new subjects, so they are units only for a single item.
    """
    if contrast.unit:
        return contrast.unit, labels_of(level(rows, contrast.unit))
    in_some_cell = np.any([assigned_to(rows, cell) for cell in contrast.cells], axis=0)
    if rows["item"][in_some_cell].nunique() != 1:
        return "item", labels_of(rows["item"])
    if rows["participant"].notna().any():
        return "participant", labels_of(rows["participant"])
    seed = labels_of(rows["seed"])
    repeat = labels_of(rows["repeat"])
    if contrast.paired:
        return "repeat", combinations(seed, repeat)
    # Unpaired cells share no unit, so repeat 1 of each condition is a unit of its own.
    return "repeat", combinations(seed, repeat, labels_of(rows["condition"]))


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
    sample = _answers_in_cells(observed, contrast)
    if contrast.average == "median":
        sample = _with_medians(sample, labels_of(observed.rows["item"]))
    if blocks is None:
        blocks = _blocks(sample, contrast, observed.unit_name)
    names_a_condition = any("condition" in cell.where for cell in contrast.cells)
    if contrast.paired and not names_a_condition:
        sample = _in_shared_conditions(sample, len(contrast.cells))

    n_in_several_groups = 0
    if observed.unit_name == "participant":
        in_one_block = distinct_in_own_group(sample.unit, blocks[sample.cell]) == 1
        n_in_several_groups = count_distinct(sample.unit[~in_one_block])
        sample = sample.only(in_one_block)
    return Selection(sample.complete(blocks), blocks, n_in_several_groups)


def _answers_in_cells(observed: Observed, contrast: Contrast) -> Sample:
    """Every row that gives a number, once for each cell that it is in."""
    has_number = ~np.isnan(observed.y)
    membership = [matching(observed.rows, cell.where) & has_number for cell in contrast.cells]
    cell, row = np.nonzero(membership)
    person = observed.person[row]
    if observed.unit_name == "participant":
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


def _blocks(sample: Sample, contrast: Contrast, unit_name: str) -> Ints:
    """People may each be in some of the cells only. Other units are in all, or else in one."""
    n_cells = len(contrast.cells)
    if unit_name == "participant":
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
    _, blocks = connected_components(people_in_both > people_in_smaller / 2)
    return np.asarray(blocks, dtype=np.intp)


def _in_shared_conditions(sample: Sample, n_cells: int) -> Sample:
    """For cells that span conditions: a unit's condition counts only if every cell has it."""
    condition_in_unit = combinations(sample.unit, sample.condition)
    return sample.only(distinct_in_own_group(condition_in_unit, sample.cell) == n_cells)


def why_too_few(selection: Selection, unit_name: str) -> str | None:
    """Why the answers are too few for an interval, or None if they are enough."""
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
            return "it takes 2 participants in each cell"
    return None
