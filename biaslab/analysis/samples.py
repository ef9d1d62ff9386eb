"""A contrast's answers as plain arrays, and the design that says how to weigh them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from biaslab.analysis.counting import (
    NO_LABEL,
    combinations,
    distinct_in_own_group,
    first_in_groups,
    group_means,
    size_of_own_group,
    sum_of_own_group,
)
from biaslab.analysis.intervals import Floats, Ints, Limits, Mask

NOBODY = NO_LABEL
"""The person of an answer that no participant gave."""
_WEIGHTS_CANCEL_WITHIN = 1e-9


class Places(NamedTuple):
    """One entry for each place, which is one unit in one cell."""

    mean: Floats
    unit: Ints
    cell: Ints


@dataclass(frozen=True)
class Sample:
    """One entry for each usable answer in each cell. Labels are numbers from 0.

    A place is one unit in one cell. Its answers are averaged within each condition, and then over
    the conditions, so that each condition counts the same however many answers it has.
    """

    y: Floats
    """The answer, as a number."""
    cell: Ints
    unit: Ints
    condition: Ints
    person: Ints
    """NOBODY for a model's answer, and where the participants are themselves the units."""
    row: Ints
    """The answer's position in `Observed.rows`."""

    def only(self, kept: Mask) -> Self:
        return type(self)(
            y=self.y[kept],
            cell=self.cell[kept],
            unit=self.unit[kept],
            condition=self.condition[kept],
            person=self.person[kept],
            row=self.row[kept],
        )

    def complete(self, blocks: Ints) -> Self:
        """Only the units that have an answer in every cell of their block."""
        unit_in_block = combinations(self.unit, blocks[self.cell])
        cells_answered = distinct_in_own_group(unit_in_block, self.cell)
        cells_needed = size_of_own_group(blocks)[self.cell]
        return self.only(cells_answered == cells_needed)

    @cached_property
    def place(self) -> Ints:
        """For each answer, the label of its place."""
        return combinations(self.unit, self.cell)

    @cached_property
    def _condition_in_place(self) -> Ints:
        return combinations(self.place, self.condition)

    @cached_property
    def places(self) -> Places:
        # Summing before dividing makes the mean of ten 1s exactly 1, which weighting would not.
        condition_means = group_means(self._condition_in_place, self.y)
        place_of_condition = self.place[first_in_groups(self._condition_in_place)]
        first_answers = first_in_groups(self.place)
        return Places(
            mean=group_means(place_of_condition, condition_means),
            unit=self.unit[first_answers],
            cell=self.cell[first_answers],
        )

    @cached_property
    def cell_means(self) -> Floats:
        """For each cell, the mean of its places' means."""
        return group_means(self.places.cell, self.places.mean)

    @cached_property
    def share_of_cell(self) -> Floats:
        """For each answer, its weight in its cell's mean."""
        share_of_condition = 1 / size_of_own_group(self._condition_in_place)
        share_of_place = share_of_condition / sum_of_own_group(self.place, share_of_condition)
        return share_of_place / sum_of_own_group(self.cell, share_of_place)


@dataclass(frozen=True)
class Design:
    """What a contrast declares about its cells and its scale."""

    weights: Floats
    """Each cell's weight."""
    blocks: Ints
    """Each cell's block. The cells of one block share their units, and so are paired."""
    null: float = 0
    limits: Limits | None = None
    """The least and the greatest that one answer can be."""
    binary: bool = False
    """Every answer is 0 or 1."""
    amounts: bool = False
    """The answers are numbers with no limits, and have not been transformed."""

    @property
    def is_difference(self) -> bool:
        """Whether the weights sum to 0 and so does the null, as in one mean minus another."""
        return not self.null and bool(abs(self.weights.sum()) <= _WEIGHTS_CANCEL_WITHIN)

    def span(self, cells: Mask | slice = slice(None)) -> Limits | None:
        """The least and the greatest that a weighted sum of cells can be."""
        if self.limits is None:
            return None
        weighted_limits = np.outer(self.weights[cells], self.limits)
        least = float(weighted_limits.min(axis=1).sum())
        greatest = float(weighted_limits.max(axis=1).sum())
        return least, greatest


def answer_weights(sample: Sample, design: Design) -> Floats:
    """For each answer, its weight in the estimate.

    That weight times a residual is the answer's score. Summing the scores within independent
    clusters, and then summing the squares of those totals, gives a variance of the estimate.
    """
    return design.weights[sample.cell] * sample.share_of_cell
