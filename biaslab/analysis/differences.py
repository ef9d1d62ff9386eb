"""One effect minus another, and the verdict on it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from biaslab.analysis import intervals, published
from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import ALPHA, Interval
from biaslab.analysis.quantities import WHOSE, numbers
from biaslab.core.contrasts import Cell, Published
from biaslab.core.items import OUTSIDE


@dataclass(frozen=True)
class Difference:
    """The two effects are counted from the null, on the items that were compared."""

    interval: Interval
    own: Interval
    reference: Interval
    n_items: int
    notes: tuple[str, ...]

    def verdict(self, margin: float | None, *, descriptive: bool = False) -> str:
        p = self.interval.p_within(margin) if margin else None
        if p is not None and p < ALPHA:
            return "equivalent"
        if not (apart := _side(self.interval)):
            return "undecided"
        if descriptive:
            return "higher" if apart > 0 else "lower"
        direction = _side(self.reference) or 1
        if _side(self.own) == -direction:
            return "opposite"
        return "more biased" if apart == direction else "less biased"


def _side(interval: Interval) -> int:
    """1 or -1 if it lies wholly on that side of 0."""
    low, high = interval.ends
    return 0 if low is None or high is None else (low > 0) - (high < 0)


def from_published(own: Effect, figures: Published) -> Difference:
    mine, theirs = _centred(own, own.found), published.effect(figures, own.contrast)
    notes = (published.caveat(figures), theirs.note, *own.found.notes)
    return Difference(_independent(mine, theirs), mine, theirs, own.found.n_items, notes)


def between(own: Effect, reference: Effect) -> Difference:
    """Paired by item where the two share several, so that the items' own spread cancels."""
    sides = (own, reference)
    found = [side.found for side in sides]
    shared, notes = found[0].items & found[1].items, []
    joint = None
    if any(OUTSIDE in each.items for each in found):
        notes.append("The imported answers name no item, so their wording may differ.")
    elif shared and any(each.items != shared for each in found):
        notes.append(f"Both effects are on the {len(shared)} items that the two share.")
    if shared - {OUTSIDE} and all(each.interval.estimate is not None for each in found):
        rows = [side.rows.assign(y=numbers(side.rows, side.contrast)) for side in sides]
        rows = [each[each["item"].isin(shared)] for each in rows]
        found = [estimate(each, own.contrast, own.study.limits(own.contrast)) for each in rows]
        joint = _joint(own, rows) if len(shared) > 1 else None
    mine, theirs = (_centred(own, each) for each in found)
    notes += joint.notes if joint else [note for each in found for note in each.notes]
    interval = _independent(mine, theirs)
    if joint:
        interval = replace(joint.interval, method=f"{joint.interval.method}, paired by item")
    return Difference(interval, mine, theirs, len(shared) or found[0].n_items, tuple(notes))


def _centred(effect: Effect, found: Estimate) -> Interval:
    return found.interval.scaled(1, -effect.contrast.null)


def _independent(mine: Interval, theirs: Interval) -> Interval:
    if mine.estimate is None or theirs.estimate is None:
        return Interval()
    if not (mine.at and theirs.at):
        return Interval(mine.estimate - theirs.estimate, "no interval")
    return intervals.combined([mine, theirs], [1, -1], 0)


def _joint(effect: Effect, sides: list[pd.DataFrame]) -> Estimate:
    """One contrast over both respondents' cells, with the second's weights reversed."""
    contrast = effect.contrast
    # Two samples may number their participants alike.
    rows = pd.concat(
        rows.assign(**{WHOSE: name}, participant=name + rows["participant"].astype("str"))
        for name, rows in zip("ab", sides, strict=True)
    )
    cells = tuple(
        Cell.model_construct(weight=sign * cell.weight, where=cell.where | {WHOSE: name})
        for name, sign in (("a", 1), ("b", -1))
        for cell in contrast.cells
    )
    both = contrast.model_copy(update={"cells": cells, "null": 0, "pool": None})
    blocks = None if contrast.paired else np.tile(np.arange(len(contrast.cells)), 2)
    return estimate(rows.reset_index(drop=True), both, effect.study.limits(contrast), blocks)
