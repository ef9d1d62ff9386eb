"""One effect minus another, and the verdict on it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from biaslab.analysis import intervals, meetings, published
from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import ALPHA, Interval, side_of_zero
from biaslab.analysis.quantities import OWN, REFERENCE, WHOSE, numbers
from biaslab.core.contrasts import Cell, Contrast, Published
from biaslab.core.items import OUTSIDE
from biaslab.errors import counted

DIRECTED = ("opposite", "higher", "lower", "more biased", "less biased")
"""The verdicts which say that two effects differ."""


@dataclass(frozen=True)
class Difference:
    """The two effects are counted from the null, on the items that were compared."""

    interval: Interval
    """The respondent's own effect minus the reference's."""
    own: Interval
    reference: Interval
    n_items: int
    notes: tuple[str, ...]

    def verdict(self, margin: float | None, *, descriptive: bool = False) -> str:
        """A difference within ± margin counts as none. A descriptive contrast is not a bias."""
        if margin:
            p_equivalent = self.interval.p_within(margin)
            if p_equivalent is not None and p_equivalent < ALPHA:
                return "equivalent"
        difference_side = side_of_zero(*self.interval.ends)
        if difference_side == 0:
            return "undecided"
        sides = {side_of_zero(*self.own.ends), side_of_zero(*self.reference.ends)}
        if not descriptive and sides == {-1, 1}:
            return "opposite"
        # A negative effect is not a smaller bias, so it can only be called higher or lower.
        if descriptive or -1 in sides:
            return "higher" if difference_side > 0 else "lower"
        return "more biased" if difference_side > 0 else "less biased"


def from_published(effect: Effect, figures: Published) -> Difference:
    """An effect minus the one that a paper found in people."""
    own_interval = _from_null(effect.result, effect.contrast)
    published_interval = published.effect(figures, effect.contrast)
    return Difference(
        interval=_independent_difference(own_interval, published_interval),
        own=own_interval,
        reference=published_interval,
        n_items=effect.result.n_items,
        notes=(published.caveat(figures), published_interval.note, *effect.result.notes),
    )


def between(effect: Effect, reference: Effect) -> Difference:
    """Paired by item where the two share several, so that the items' own spread cancels."""
    contrast = effect.contrast
    own_estimate = effect.result
    reference_estimate = reference.result
    shared_items = own_estimate.items & reference_estimate.items
    # Two files may give one name to different questions of their own.
    shared_items = frozenset(item for item in shared_items if not item.startswith(OUTSIDE))
    notes = _notes_on_items(own_estimate.items, reference_estimate.items)

    own_groups = meetings.live_groups_in(effect.rows)
    in_the_same_groups = not own_groups.isdisjoint(meetings.live_groups_in(reference.rows))
    if in_the_same_groups:
        notes.append("The two played in the same groups, and may have influenced each other.")

    paired = None
    if shared_items and _has_value(own_estimate) and _has_value(reference_estimate):
        # An effect that has other items too is estimated again, on the shared ones alone.
        own_rows = rows_of_items(effect, shared_items)
        reference_rows = rows_of_items(reference, shared_items)
        limits = effect.study.limits(contrast)
        if len(own_rows) < len(effect.rows):
            own_estimate = estimate(own_rows, contrast, limits)
        if len(reference_rows) < len(reference.rows) or reference.contrast != contrast:
            reference_estimate = estimate(reference_rows, contrast, limits)
        if len(shared_items) > 1 or in_the_same_groups:
            paired = joint_estimate(effect, own_rows, reference_rows, reference_sign=-1)

    own_interval = _from_null(own_estimate, contrast)
    reference_interval = _from_null(reference_estimate, contrast)
    if paired:
        pairs = "item" if len(shared_items) > 1 else "group"
        interval = replace(paired.interval, method=f"{paired.interval.method}, paired by {pairs}")
        notes += paired.notes
    else:
        interval = _independent_difference(own_interval, reference_interval)
        notes += own_estimate.notes + reference_estimate.notes
    return Difference(
        interval=interval,
        own=own_interval,
        reference=reference_interval,
        n_items=len(shared_items) if shared_items else own_estimate.n_items,
        notes=tuple(notes),
    )


def has_outside_items(items: frozenset[str]) -> bool:
    """Whether any of them came with an imported file, and is none of the study's."""
    return any(item.startswith(OUTSIDE) for item in items)


def _notes_on_items(own_items: frozenset[str], reference_items: frozenset[str]) -> list[str]:
    if OUTSIDE in own_items or OUTSIDE in reference_items:
        return ["The imported answers name no item, so their wording may differ."]
    if has_outside_items(own_items | reference_items):
        return ["The imported groups had questions of their own, which may explain a difference."]
    shared_items = own_items & reference_items
    if shared_items and own_items != reference_items:
        return [f"Both effects are on the {counted(len(shared_items), 'item')} that the two share."]
    return []


def _has_value(result: Estimate) -> bool:
    return result.interval.estimate is not None


def rows_of_items(effect: Effect, items: frozenset[str]) -> pd.DataFrame:
    # The numbers are taken first, since a contrast that trims judges an answer against all items.
    rows = effect.rows.assign(y=numbers(effect.rows, effect.contrast))
    return rows[rows["item"].isin(items)]


def _from_null(result: Estimate, contrast: Contrast) -> Interval:
    return result.interval.scaled(1, shift=-contrast.null)


def _independent_difference(first: Interval, second: Interval) -> Interval:
    if first.estimate is None or second.estimate is None:
        return Interval()
    if not (first.ends_at and second.ends_at):
        return Interval(first.estimate - second.estimate, "no interval")
    return intervals.combined([first, second], weights=[1, -1], null=0)


def joint_estimate(
    effect: Effect, own_rows: pd.DataFrame, reference_rows: pd.DataFrame, *, reference_sign: int
) -> Estimate:
    """One contrast over both respondents' cells: their difference for a sign of -1, or their sum.

    No null is subtracted.
    """
    contrast = effect.contrast
    rows = pd.concat([_marked(own_rows, OWN), _marked(reference_rows, REFERENCE)])
    cells = (*_cells_of(contrast, OWN, 1), *_cells_of(contrast, REFERENCE, reference_sign))
    joint_contrast = contrast.model_copy(update={"cells": cells, "null": 0})
    blocks = None
    if not contrast.paired:
        # Each cell still shares its items with the other respondent's cell of the same name.
        blocks = np.tile(np.arange(len(contrast.cells)), 2)
    limits = effect.study.limits(contrast)
    return estimate(rows.reset_index(drop=True), joint_contrast, limits, blocks)


def _marked(rows: pd.DataFrame, whose: str) -> pd.DataFrame:
    # Two samples may number their participants alike, so each gets a prefix.
    marked = rows.assign(**{WHOSE: whose})
    for column in ("participant", meetings.PEOPLES_GROUP):
        if column in rows:
            marked[column] = whose + rows[column].astype("str")
    if meetings.live_groups_in(rows):
        # A live group's id is its own, so one that both sides played in stays one group.
        marked[meetings.PEOPLES_GROUP] = rows[meetings.PEOPLES_GROUP]
    return marked


def _cells_of(contrast: Contrast, whose: str, sign: int) -> list[Cell]:
    return [
        Cell.model_construct(weight=sign * cell.weight, where=cell.where | {WHOSE: whose})
        for cell in contrast.cells
    ]
