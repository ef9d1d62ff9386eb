"""From a contrast's answers to its interval. Every estimate goes through `infer`.

Answers are averaged within each unit and cell, and the cells are weighted. Cells that share their
units form a block, within which they are paired. Different blocks are independent.
"""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from biaslab.analysis import intervals
from biaslab.analysis.intervals import Floats, Interval, Ints, Limits, codes

NOBODY = -1


@dataclass(frozen=True)
class Sample:
    """One entry for each usable answer in each cell. Labels are numbers from 0."""

    y: Floats
    cell: Ints
    unit: Ints
    condition: Ints
    person: Ints
    """NOBODY for a model's answer, and where the participants are themselves the units."""
    row: Ints
    """Where the answer came from."""

    def only(self, kept: NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, each.name)[kept] for each in fields(self)))

    @cached_property
    def place(self) -> Ints:
        """Its unit and cell."""
        return codes(self.unit, self.cell)

    @cached_property
    def share(self) -> Floats:
        """Its weight in its place's mean. Each condition counts the same, however many answers."""
        arm = codes(self.place, self.condition)
        answers = np.bincount(arm)[arm]
        return np.asarray(1 / answers / np.bincount(self.place, 1 / answers)[self.place])

    @cached_property
    def means(self) -> tuple[Floats, Ints, Ints]:
        """Each place's mean, unit and cell. Sums come first, so that ten 1s give exactly 1."""
        arm = codes(self.place, self.condition)
        of_arms = np.bincount(arm, self.y) / np.bincount(arm)
        place = self.place[np.unique(arm, return_index=True)[1]]
        first = np.unique(self.place, return_index=True)[1]
        return np.bincount(place, of_arms) / np.bincount(place), self.unit[first], self.cell[first]

    @cached_property
    def cell_means(self) -> Floats:
        means, _, cell = self.means
        return np.asarray(np.bincount(cell, means) / np.bincount(cell))

    def complete(self, blocks: Ints) -> Self:
        """Only the units that have an answer in every cell of their block."""
        own = codes(self.unit, blocks[self.cell])
        cells_had = np.bincount(own, 1 / np.bincount(self.place)[self.place])[own]
        return self.only(np.rint(cells_had) == np.bincount(blocks)[blocks[self.cell]])


@dataclass(frozen=True)
class Design:
    weights: Floats
    blocks: Ints
    """Of each cell."""
    null: float = 0
    limits: Limits | None = None
    """Of one answer."""
    binary: bool = False
    amounts: bool = False
    """The answers are numbers with no limits, and have not been transformed."""

    def span(self, cells: NDArray[np.bool_] | slice = slice(None)) -> Limits | None:
        """The least and the greatest that a weighted sum of cells can be."""
        if self.limits is None:
            return None
        ends = np.outer(self.weights[cells], self.limits)
        return float(ends.min(axis=1).sum()), float(ends.max(axis=1).sum())


@dataclass(frozen=True)
class Inference:
    interval: Interval
    values: tuple[Floats, ...] = ()
    """For each block, each unit's weighted sum of cell means."""
    these_items: Interval | None = None
    """If people saw several items: by participant alone, which speaks for no other item."""


def infer(sample: Sample, design: Design, spread: Floats | None = None) -> Inference:
    """`sample` is complete, with two units in each block. `spread` is y before any medians."""
    parts, values, scale = [], [], float(np.abs(sample.y).max())
    alone = design.blocks.max() == 0
    single = design.binary and len(sample.y) == sample.place.max() + 1
    crossed, (means, unit, cell) = _sees_several(sample), sample.means
    for block in range(design.blocks.max() + 1):
        cells = design.blocks == block
        own, weighted = cells[cell], design.weights[cell] * means
        values.append(np.bincount(codes(unit[own]), weighted[own]).astype(float))
        null = design.null if alone else 0.0
        parts.append(_block(values[-1], design, cells, null, scale, single and not crossed))
    interval = parts[0] if alone else intervals.combined(parts, [1] * len(parts), design.null)
    these_items = None
    if (sample.person != NOBODY).any():
        spread = sample.y if spread is None else spread
        interval, these_items = _with_participants(interval, sample, design, spread, crossed)
    span = design.span()
    return Inference(
        interval.clipped(span), tuple(values), these_items and these_items.clipped(span)
    )


def scores(sample: Sample, design: Design) -> Floats:
    """Each answer's weight in the estimate, times its distance from its cell's mean."""
    share = share_of_cell(sample)
    residual = sample.y - sample.cell_means[sample.cell]
    return np.asarray(design.weights[sample.cell] * share * residual)


def share_of_cell(sample: Sample) -> Floats:
    return np.asarray(sample.share / np.bincount(sample.cell, sample.share)[sample.cell])


def _block(
    values: Floats,
    design: Design,
    cells: NDArray[np.bool_],
    null: float,
    scale: float,
    single: bool,
) -> Interval:
    weights = design.weights[cells]
    if single and len(weights) == 1 and 0 <= null / weights[0] <= 1:
        weight = float(weights[0])
        return intervals.wilson(float(values.mean()) / weight, len(values), null / weight).scaled(
            weight
        )
    if intervals.is_constant(values, scale):
        value = float(values.mean())
        value = null if abs(value - null) <= 1e-12 * scale else value
        return intervals.constant(value, len(values), null, design.span(cells))
    if single and sorted(weights) == [-1, 1] and null == 0:
        return intervals.bonett_price(values)
    interval = intervals.student_t(values, null)
    return replace(interval, estimate=0.0) if abs(values.mean()) <= 1e-12 * scale else interval


def _sees_several(sample: Sample) -> bool:
    people = sample.person != NOBODY
    if not people.any():
        return False
    person = sample.person[people]
    return bool(codes(person, sample.unit[people]).max() > codes(person).max())


def _with_participants(
    by_item: Interval, sample: Sample, design: Design, y: Floats, crossed: bool
) -> tuple[Interval, Interval | None]:
    """Add what the items' variance misses: that one person's answers to two items go together.

    The variance is V(items) + k (V(people) - V(pairs)), with k = I / (I - 1) for I items. The last
    two sum the squared scores of each person, and of each person and item. In a balanced design
    that is (MS items + MS people - MS residual) / N, Clark's (1973) quasi-F denominator. It is
    never taken below V(people). Above that floor its degrees of freedom are Satterthwaite's.
    """
    people = sample.person != NOBODY
    share = share_of_cell(sample)[people]
    items = int(codes(sample.unit).max()) + 1
    sample, y = sample.only(people), y[people]
    # Residuals are taken from the item's mean in the cell, if somebody else answered it too.
    around_item = _people_in(sample.place, sample) > 1
    means = [
        np.bincount(by, share * y)[by] / np.bincount(by, share)[by]
        for by in (sample.place, sample.cell)
    ]
    others = np.where(
        around_item, _people_in(sample.place, sample), _people_in(sample.cell, sample)
    )
    free = 1 - 1 / others
    residual = (y - np.where(around_item, *means)) / np.sqrt(np.where(free > 0, free, 1))
    score = design.weights[sample.cell] * share * residual
    person, pair = codes(sample.person), codes(sample.person, sample.unit)
    by_person, by_pair = (float(np.square(np.bincount(by, score)).sum()) for by in (person, pair))
    df_people = float((np.bincount(person, free) / np.bincount(person)).sum())
    if by_item.estimate is None or by_person <= 1e-24 * float(np.square(y).max()):
        return by_item, None
    error = float(np.sqrt(by_person))
    these = intervals.t_interval(by_item.estimate, error, max(1.0, df_people), design.null, "t")
    if not (crossed and by_item.at):
        return by_item, these
    if not (by_item.error and by_item.df):
        wider = intervals.combined(
            [by_item, these.scaled(1, -by_item.estimate)], [1, 1], design.null
        )
        return replace(wider, note=by_item.note), these

    each, k = (pair.max() + 1) / (person.max() + 1), items / (items - 1)
    added, shared = k * (by_person - by_pair), k * (1 - 1 / each) * by_person
    variance = max(by_item.error**2 + added, by_person)
    df = intervals.satterthwaite(
        [by_item.error**2, shared, shared - added],
        [by_item.df, df_people, df_people * (each - 1)],
        variance,
    )
    df = df_people if variance == by_person else min(max(df, 1), by_item.df + df_people)
    error = float(np.sqrt(variance))
    return intervals.t_interval(by_item.estimate, error, df, design.null, "Satterthwaite t"), these


def _people_in(groups: Ints, sample: Sample) -> Floats:
    """For each answer, how many people answered in its group."""
    pair = codes(groups, sample.person)
    return np.asarray(np.rint(np.bincount(groups, 1 / np.bincount(pair)[pair]))[groups])
