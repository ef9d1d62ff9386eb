"""One contrast in one group of observations: choose the units, then the interval."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from biaslab.analysis import intervals
from biaslab.analysis.intervals import Floats, Interval, Limits
from biaslab.analysis.quantities import level, numbers, within
from biaslab.scenarios.contrasts import Cell, Contrast

_LEAST_IMBALANCE = 0.02


@dataclass(frozen=True)
class Estimate:
    interval: Interval
    unit: str = "item"
    n_units: int = 0
    n_answers: int = 0
    n_dropped: int = 0
    pool: Limits | None = None
    notes: tuple[str, ...] = ()


def estimate(rows: pd.DataFrame, contrast: Contrast, limits: Limits | None) -> Estimate:
    """Average each cell within a unit, weight the cells, and take an interval over the units.

    A unit that lacks a cell is dropped, so the cells are always compared on the same units.
    """
    unit, labels = _units(rows, contrast.unit)
    rows = rows.assign(y=numbers(rows, contrast), unit=labels).dropna(subset="unit")
    arms = _arms(rows, contrast)
    cells = [within(rows, cell.where).dropna(subset="y") for cell in contrast.cells]
    if contrast.average == "median":
        cells = [_medians(cell) for cell in cells]
    if not contrast.paired:
        return _between(cells, arms, contrast, unit, limits)
    if not any("condition" in cell.where for cell in contrast.cells):
        cells = _on_the_same_conditions(cells)
    whole = sorted(set.intersection(*(set(cell["unit"]) for cell in cells)))
    cells = [cell[cell["unit"].isin(whole)] for cell in cells]
    dropped = len(set().union(*(arm["unit"] for arm in arms))) - len(whole)
    counted = Estimate(Interval(), unit, len(whole), sum(map(len, cells)), dropped)
    notes = [
        f"Left out for lack of a usable answer in some cell: {dropped} of the {unit}s."
    ] * bool(dropped)
    if unit == "repeat":
        notes.append("There is one item, so this is about that item alone.")
    unusable = sum(int((arm["y"].isna() & (arm["status"] == "answered")).sum()) for arm in arms)
    if unusable:
        notes.append("Some answers give no number here (check the outcome or transform).")
    if len(whole) < 2:
        why = f"Not estimable: it takes 2 {unit}s with an answer in each cell, not {len(whole)}."
        return replace(counted, notes=(why, *notes))

    weights = np.array([cell.weight for cell in contrast.cells])
    means = np.column_stack([_unit_means(cell).loc[whole] for cell in cells])
    span = _weighted(limits, weights)
    single = contrast.binary and counted.n_answers == means.size
    interval = _interval(means, weights, contrast.null, span, single)
    pool = _pooled(cells, weights, contrast.pool, interval) if contrast.pool else None
    if contrast.pool and level(pd.concat(cells), contrast.pool).isna().any():
        notes.append(f"Some answers have no tag '{contrast.pool}' to cluster by.")
    notes += [interval.note, _imbalance(arms, weights, limits, interval, contrast.null)]
    if span and interval.ci_low is not None and interval.ci_high is not None:
        low, high = _clipped((interval.ci_low, interval.ci_high), span)
        interval, pool = replace(interval, ci_low=low, ci_high=high), pool and _clipped(pool, span)
    return replace(counted, interval=interval, pool=pool, notes=tuple(filter(None, notes)))


def _between(
    cells: list[pd.DataFrame],
    arms: list[pd.DataFrame],
    contrast: Contrast,
    unit: str,
    limits: Limits | None,
) -> Estimate:
    """For cells that hold different units."""
    groups: list[Floats] = [np.asarray(_unit_means(cell), dtype=float) for cell in cells]
    units, weights = sum(map(len, groups)), np.array([cell.weight for cell in contrast.cells])
    dropped = sum(arm["unit"].nunique() for arm in arms) - units
    counted = Estimate(Interval(), unit, units, sum(map(len, cells)), dropped)
    if min(map(len, groups)) < 2 or len(set().union(*(cell["unit"] for cell in cells))) < units:
        why = f"Not estimable: each cell needs 2 {unit}s of its own with an answer."
        return replace(counted, notes=(why,))
    interval = intervals.welch(groups, weights, contrast.null)
    notes = (interval.note, _imbalance(arms, weights, limits, interval, contrast.null))
    return replace(counted, interval=interval, notes=tuple(filter(None, notes)))


def _medians(cell: pd.DataFrame) -> pd.DataFrame:
    """Put each item's median in the place of its answers. A median of 0 has no logarithm."""
    medians = cell.groupby(["unit", "item", "condition"])["y"].transform("median")
    return cell.assign(y=medians)[medians > -np.inf]


def _arms(rows: pd.DataFrame, contrast: Contrast) -> list[pd.DataFrame]:
    """Each cell's rows, with those that might have belonged to it had they been answered.

    A unit that a cell's tags rule out is not missing: the contrast is just not about it.
    """
    arms, ruled_out = [], set()
    for cell in contrast.cells:
        arm = possible = within(rows, _fixed(rows, cell))
        for name, wanted in cell.where.items():
            possible = possible[level(possible, name).fillna(wanted) == wanted]
        ruled_out |= set(arm["unit"]) - set(possible["unit"])
        arms.append(possible)
    return [arm[~arm["unit"].isin(ruled_out)] for arm in arms] if contrast.paired else arms


def _units(rows: pd.DataFrame, tag: str | None) -> "tuple[str, pd.Series[str]]":
    """Repeats of one prompt are not new subjects, so they are units only for a single item."""
    if tag:
        return tag, level(rows, tag)
    if rows["item"].nunique() != 1:
        return "item", rows["item"]
    return "repeat", rows["seed"].astype(str) + "/" + rows["repeat"].astype(str)


def _on_the_same_conditions(cells: list[pd.DataFrame]) -> list[pd.DataFrame]:
    """For cells that span conditions: a unit's condition counts only if every cell has it."""
    pairs = [pd.MultiIndex.from_frame(cell[["unit", "condition"]]) for cell in cells]
    shared = set.intersection(*map(set, pairs))
    return [cell[own.isin(shared)] for cell, own in zip(cells, pairs, strict=True)]


def _unit_means(cell: pd.DataFrame) -> "pd.Series[float]":
    """Every condition counts the same, however many of its answers are missing."""
    return cell.groupby(["unit", "condition"])["y"].mean().groupby("unit").mean()


def _shares(cell: pd.DataFrame) -> "pd.Series[float]":
    """Each answer's weight in its unit's mean."""
    answers = cell.groupby(["unit", "condition"])["y"].transform("size")
    return 1 / answers / cell.groupby("unit")["condition"].transform("nunique")


def _fixed(rows: pd.DataFrame, cell: Cell) -> dict[str, str]:
    """The part of a cell that was fixed before any answer: tags may depend on one."""
    fixed = {"condition"}.union(*rows["factors"].head(1))
    return {name: wanted for name, wanted in cell.where.items() if name in fixed}


def _interval(
    means: Floats, weights: Floats, null: float, span: Limits | None, single: bool
) -> Interval:
    values, scale = means @ weights, float(np.abs(means).max())
    if single and list(weights) == [1] and 0 <= null <= 1:
        return intervals.wilson(values, null)
    if intervals.is_constant(values, scale):
        value = float(values.mean())
        value = null if abs(value - null) <= 1e-12 * scale else value
        return intervals.constant(value, len(values), null, span)
    if single and sorted(weights) == [-1, 1] and null == 0:
        return intervals.bonett_price(values)
    interval = intervals.student_t(values, null)
    return replace(interval, estimate=0.0) if abs(values.mean()) <= 1e-12 * scale else interval


def _pooled(
    cells: Sequence[pd.DataFrame], weights: Floats, tag: str, interval: Interval
) -> Limits | None:
    if interval.method != "t" or interval.estimate is None:
        return None
    scores = []
    for cell, weight in zip(cells, weights, strict=True):
        share = _shares(cell) / cell["unit"].nunique()
        scores.append(weight * share * (cell["y"] - (share * cell["y"]).sum()))
    used = pd.concat(cells)
    if level(used, tag).isna().any():
        return None
    codes = [pd.factorize(labels)[0].astype(float) for labels in (used["unit"], level(used, tag))]
    return intervals.two_way(interval.estimate, np.concatenate(scores), *codes)


def _imbalance(
    arms: Sequence[pd.DataFrame],
    weights: Floats,
    limits: Limits | None,
    interval: Interval,
    null: float,
) -> str:
    """Warn if one arm's extra missing answers, at the scale's far end, could be the effect."""
    missing = [float(arm["y"].isna().mean()) for arm in arms]
    seen = pd.concat([arm["y"] for arm in arms]).replace(-np.inf, np.nan)
    low, high = limits or (seen.min(), seen.max())
    gap = max(missing) - min(missing)
    reach = gap * (high - low) * np.abs(weights).sum() / 2
    if gap < _LEAST_IMBALANCE or reach < abs((interval.estimate or 0) - null):
        return ""
    return (
        f"Missing answers differ between conditions ({min(missing):.0%} against "
        f"{max(missing):.0%}), by enough to explain this effect."
    )


def _weighted(limits: Limits | None, weights: Floats) -> Limits | None:
    if limits is None:
        return None
    ends = np.outer(weights, limits)
    return float(ends.min(axis=1).sum()), float(ends.max(axis=1).sum())


def _clipped(ends: Limits, span: Limits) -> Limits:
    return max(ends[0], span[0]), min(ends[1], span[1])
