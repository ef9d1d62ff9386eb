"""Which answers a contrast should have had, and whether the missing ones could be its effect."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from biaslab.analysis.counting import group_means, without_gaps
from biaslab.analysis.intervals import Floats, Interval, Mask
from biaslab.analysis.quantities import OWN, REFERENCE, WHOSE, is_level, level
from biaslab.analysis.samples import Design
from biaslab.analysis.units import Observed, assigned_to
from biaslab.core.contrasts import Cell, Contrast

_LEAST_SHARE = 0.02
"""A flaw in a smaller share of the answers gets a warning only if it could undo a finding."""
MOST_HARMLESS_SHARE = 0.25
"""Up to this share, what all cells lack alike is taken to be the same kind of answers."""
_POSSESSIVES = {OWN: "the respondent's ", REFERENCE: "the reference's "}


class Imbalance(NamedTuple):
    note: str = ""
    undermines: bool = False
    """Whether the missing answers could change the verdict."""


def eligible_rows(observed: Observed, contrast: Contrast, *, paired: bool) -> list[Mask]:
    """For each cell, its rows and those that might have belonged to it had they been answered.

    A unit that a cell's tags rule out is not missing: the contrast is just not about it. If
    the cells are `paired`, such a unit is eligible in none of them.
    """
    rows = observed.rows
    eligible_by_cell = []
    ruled_out = np.zeros(len(rows), dtype=bool)
    for cell in contrast.cells:
        assigned = assigned_to(rows, cell)
        eligible = assigned.copy()
        for name, wanted in cell.where.items():
            is_unknown = level(rows, name).isna().to_numpy()
            eligible &= is_level(rows, name, wanted) | is_unknown
        eligible_by_cell.append(eligible)
        ineligible_units = np.setdiff1d(observed.unit[assigned], observed.unit[eligible])
        ruled_out |= np.isin(observed.unit, ineligible_units)
    if paired:
        return [eligible & ~ruled_out for eligible in eligible_by_cell]
    return eligible_by_cell


def unusable_note(observed: Observed, contrast: Contrast, eligible: Mask) -> str | None:
    """A note if some of the eligible rows were answered, and yet give no number."""
    was_answered = (observed.rows["status"] == "answered").to_numpy()
    answers = observed.y[eligible & was_answered]
    n_unusable = int(np.isnan(answers).sum())
    if not n_unusable:
        return None
    if contrast.between or contrast.trim:
        return f"The contrast's limits leave out {n_unusable} of {len(answers)} answers."
    return "Some answers give no number here (check the outcome or transform)."


def imbalance(
    observed: Observed,
    eligible_by_cell: Sequence[Mask],
    cells: Sequence[Cell],
    design: Design,
    interval: Interval,
) -> Imbalance:
    """What one cell's extra missing answers could do, if they lay at the scale's far end."""
    y_by_cell = [observed.y[eligible] for eligible in eligible_by_cell]
    missing_shares = [missing_share(observed, eligible) for eligible in eligible_by_cell]
    least = min(missing_shares)
    most = max(missing_shares)
    if len(cells) == 1:
        extra = most  # there is no other cell to measure it against
    elif least > MOST_HARMLESS_SHARE:
        extra = most + least  # the cells may lack opposite answers
    else:
        extra = most - least
    # `reach` is how far the extra missing answers could move the effect. The weights of a plain
    # difference, 1 and -1, come to a factor of 1 in it.
    weight = np.abs(design.weights).sum() / min(len(cells), 2)
    reach = extra * _scale_width(y_by_cell, design) * weight
    effect = abs((interval.estimate or 0) - design.null)
    could_be_the_effect = most - least >= _LEAST_SHARE and reach >= effect > 0
    undermines = could_change_verdict(interval, design.null, extra, reach)
    if not (could_be_the_effect or undermines):
        return Imbalance()

    if could_be_the_effect and not _includes(interval, design.null):
        consequence = "explain this effect"
    elif undermines:
        consequence = "change the conclusion"
    else:  # no effect was found, so there is none to explain
        consequence = "change the estimate's sign"
    if most == least:
        return Imbalance(f"Missing answers ({most:.0%}) are enough to {consequence}.", undermines)
    # The note names the cells with the fewest and the most missing, in the contrast's order.
    extremes = sorted([missing_shares.index(least), missing_shares.index(most)])
    places = 0 if most - least >= _LEAST_SHARE else 1
    shares = [f"{missing_shares[at]:.{places}%} in {cell_name(cells[at])}" for at in extremes]
    both = "; ".join(shares)
    if least > MOST_HARMLESS_SHARE:
        return Imbalance(f"Missing answers ({both}) are enough to {consequence}.", undermines)
    return Imbalance(f"Missing answers differ ({both}), by enough to {consequence}.", undermines)


def _includes(interval: Interval, null: float) -> bool:
    low, high = interval.ends
    return low is not None and high is not None and low <= null <= high


def missing_share(observed: Observed, eligible: Mask) -> float:
    """Each group counts the same, whatever its size, as it does in the estimate."""
    is_missing = np.isnan(observed.y[eligible])
    if observed.meeting is None:
        return float(is_missing.mean())
    missing = np.where(is_missing, 1.0, _share_left_out(observed.rows[eligible]))
    return float(group_means(without_gaps(observed.meeting[eligible]), missing).mean())


def _share_left_out(rows: pd.DataFrame) -> Floats:
    """A group's combined value is of the readable answers, and its tags say how many those are."""
    answered = pd.to_numeric(level(rows, "answered"), errors="coerce")
    asked = pd.to_numeric(level(rows, "asked"), errors="coerce")
    # A majority is of all who were asked, so no missing answer could overturn it.
    could_differ = ~rows["measure"].str.endswith("/majority")
    return (1 - answered / asked).where(could_differ).fillna(0).to_numpy(float)


def could_change_verdict(interval: Interval, null: float, share: float, reach: float) -> bool:
    """Whether a flaw in a `share` of the answers, which can move an effect by `reach`, matters.

    It does if it could bring the null inside the interval. If the null is inside already, it does
    if it could hide an effect as large as the interval's half-width.
    """
    low, high = interval.ends
    if low is None or high is None or reach == 0:
        return False
    distance_to_null = max(low - null, null - high)
    if distance_to_null > 0:
        return bool(reach >= distance_to_null)
    return bool(share >= _LEAST_SHARE and reach >= (high - low) / 2)


def _scale_width(y_by_cell: Sequence[Floats], design: Design) -> float:
    """The distance between the scale's limits. If it has none, the range of the answers."""
    if design.limits:
        low, high = design.limits
        return high - low
    y = np.concatenate(y_by_cell)
    return float(np.ptp(y[np.isfinite(y)]))


def cell_name(cell: Cell) -> str:
    """For example "high, wording=plain", or "the reference's high"."""
    possessive = ""
    levels = []
    for name, wanted in cell.where.items():
        if name == WHOSE:
            possessive = _POSSESSIVES.get(wanted, "")
        elif name == "condition":
            levels.append(wanted)
        else:
            levels.append(f"{name}={wanted}")
    return possessive + (", ".join(levels) or "answers")
