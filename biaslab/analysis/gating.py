"""The gate's decision on one headline that two respondents have both been asked."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from biaslab.analysis.differences import rows_of_items
from biaslab.analysis.estimation import estimate
from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import Limits, clipped
from biaslab.analysis.missing_answers import MOST_HARMLESS_SHARE, eligible_rows, missing_share
from biaslab.analysis.more_items import Needed, needed, needed_if_equal
from biaslab.analysis.units import assign_units
from biaslab.analysis.worsening import MOST_MARGINS, Worsening, greatest_effect, worsening

PASSED = "passed"
WORSE = "worse"
UNDECIDED = "undecided"
MISSING_ANSWERS = "missing-answers"


class Asked(NamedTuple):
    """One respondent's side of a headline."""

    effect: Effect
    items: frozenset[str]
    """The study's items that it was asked."""
    items_observed: frozenset[str]
    """Those with an observation of the headline's measure, whether or not it could be read."""


class Gaps(NamedTuple):
    """What one respondent left without a usable answer, of the items that both were asked."""

    unread: float
    """The share of observations with no number, in the cell that has most."""
    by_cell: tuple[float, ...]
    """Each cell's such share, and that of the items with no observation at all."""
    of_units: float
    """The share of units that count for nothing, since a cell has no answer."""
    effect: float | None
    """Its effect on all the others."""


@dataclass(frozen=True)
class Decision:
    outcome: str
    n_asked: int
    """The items that both were asked."""
    own_missing: float
    reference_missing: float
    """The share of answers that is missing in the cell that lacks most."""
    worsening: Worsening | None = None
    bounds: Limits | None = None
    """On the excess, with the allowance."""
    allowance: float = 0
    """What the answers that only one of the two gave could hide."""
    needed: Needed | None = None
    needed_if_equal: Needed | None = None
    """Given where the respondent may be the reference's equal."""


def decide(own: Asked, reference: Asked, margin: float) -> Decision:
    in_headline = {*own.effect.rows["item"], *reference.effect.rows["item"]}
    items = own.items & reference.items & in_headline
    own_rows = rows_of_items(own.effect, items)
    reference_rows = rows_of_items(reference.effect, items)
    own_gaps = _gaps(own, own_rows, items)
    reference_gaps = _gaps(reference, reference_rows, items)
    missing = max(own_gaps.by_cell), max(reference_gaps.by_cell)
    unread = own_gaps.unread, reference_gaps.unread
    if max(unread) > MOST_HARMLESS_SHARE:
        return Decision(MISSING_ANSWERS, len(items), *unread)
    found = worsening(own.effect, own_rows, reference_rows, margin)
    if found is None:
        return Decision(UNDECIDED, len(items), *missing)

    harm = found.harm
    if own.effect.study.limits(own.effect.contrast) is None:
        harm = (
            MOST_MARGINS * margin
        )  # the answers that were given say nothing of those that were not
    allowance = _allowance(found, own_gaps, reference_gaps, harm)
    outcome = outcome_of(found, margin, allowance)
    least, most = found.bounds()
    greatest = greatest_effect(own.effect.study, own.effect.contrast)
    bounds = clipped((least - allowance, most + allowance), (-greatest, greatest))
    decision = Decision(outcome, len(items), *missing, found, bounds, allowance)
    if outcome != UNDECIDED:
        return decision
    decision = replace(decision, needed=needed(found, margin, allowance))
    if least <= 0:
        decision = replace(decision, needed_if_equal=needed_if_equal(found, margin, allowance))
    return decision


def outcome_of(found: Worsening, margin: float, allowance: float) -> str:
    least, most = found.bounds()
    if most + allowance < margin:
        return PASSED
    if least - allowance > margin:
        return WORSE
    if abs(found.excess - margin) < allowance:
        return MISSING_ANSWERS  # no number of items would make up for them
    return UNDECIDED


def _gaps(side: Asked, rows: pd.DataFrame, items: frozenset[str]) -> Gaps:
    contrast = side.effect.contrast
    if rows.empty:
        return Gaps(unread=1.0, by_cell=(1.0,) * len(contrast.cells), of_units=1.0, effect=None)
    # A study may observe nothing where a reply could not be read, or where it was simply wrong.
    unobserved = len(items - side.items_observed) / len(items)
    observed = assign_units(rows, contrast)
    unread = []
    for eligible in eligible_rows(observed, contrast, paired=contrast.paired):
        unread.append(missing_share(observed, eligible) if eligible.any() else 0.0)
    by_cell = tuple(unobserved + (1 - unobserved) * share for share in unread)

    result = side.effect.result
    if len(rows) < len(side.effect.rows):
        result = estimate(rows, contrast, side.effect.study.limits(contrast))
    dropped = result.n_dropped / max(result.n_units + result.n_dropped, 1)
    effect = result.interval.scaled(1, shift=-contrast.null).estimate
    return Gaps(max(unread), by_cell, unobserved + (1 - unobserved) * dropped, effect)


def _allowance(found: Worsening, own: Gaps, reference: Gaps, harm: float) -> float:
    """What the two lack alike is taken as harmless, as it is between the cells of an effect.

    The respondent's further gaps count as if it had done its worst there. Where the reference has
    the gaps, the respondent's bias on those items still counts.
    """
    own_shares = (*own.by_cell, own.of_units)
    reference_shares = (*reference.by_cell, reference.of_units)
    extra = max(ours - theirs for ours, theirs in zip(own_shares, reference_shares, strict=False))
    allowance = max(extra, 0) * harm
    if reference.of_units and own.effect is not None:
        allowance += max(abs(own.effect) - abs(found.own), 0)
    return allowance
