"""One contrast in one group of observations: choose the units, and say what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from biaslab.analysis import inference, intervals
from biaslab.analysis.cautions import caution, too_alike
from biaslab.analysis.inference import NOBODY, Design, Inference, Sample
from biaslab.analysis.intervals import Floats, Interval, Ints, Limits, codes
from biaslab.analysis.quantities import WHOSE, is_level, level, numbers
from biaslab.analysis.sizes import Size, effect_size
from biaslab.core.contrasts import Cell, Contrast

_LEAST_IMBALANCE = 0.02
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Estimate:
    interval: Interval
    unit: str = "item"
    n_units: int = 0
    n_answers: int = 0
    n_dropped: int = 0
    n_items: int = 0
    pool: Limits | None = None
    these_items: Interval | None = None
    notes: tuple[str, ...] = ()
    size: Size = (None, None)
    safer: Interval | None = None
    items: frozenset[str] = frozenset()
    """Those that it rests on."""
    values: tuple[Floats, ...] = ()
    """As in `Inference`."""
    cell_means: tuple[float, ...] = ()
    n_unused: int = 0
    """Observations of its cells that it does not rest on."""
    warned: bool = False


def estimate(
    rows: pd.DataFrame, contrast: Contrast, limits: Limits | None, blocks: Ints | None = None
) -> Estimate:
    """A unit that lacks a cell is dropped, so the cells are always compared on the same units.

    A column `y` stands in for the contrast's own numbers, and `blocks` for its own pairing.
    """
    nothing, (unit, units) = rows.empty, _units(rows, contrast)
    if (units < 0).any():
        rows, units = rows[units >= 0], units[units >= 0]
    y: Floats = np.asarray(rows["y"] if "y" in rows else numbers(rows, contrast), dtype=float)
    cells = [_where(rows, cell.where) & ~np.isnan(y) for cell in contrast.cells]
    people = _labels(rows["participant"])
    sample = _sample(
        rows, y, cells, units, np.full(len(y), NOBODY) if unit == "participant" else people
    )
    if contrast.average == "median":
        sample = _medians(sample, _labels(rows["item"]))
    blocks = _blocks(contrast, sample, unit) if blocks is None else blocks
    if contrast.paired and not any("condition" in cell.where for cell in contrast.cells):
        sample = _on_the_same_conditions(sample, len(cells))
    everyone = len(np.unique(sample.unit))
    sample = _in_one_block(sample, blocks) if unit == "participant" else sample
    twice = everyone - len(np.unique(sample.unit))
    sample = sample.complete(blocks)
    arms = _arms(rows, contrast, units, paired=not blocks.any())

    kept = len(np.unique(sample.unit))
    dropped = len(np.unique(units[np.any(arms, axis=0)])) - kept
    persons = len(np.unique(people[sample.row]))
    human = bool((people != NOBODY).any())
    items = frozenset(rows["item"].iloc[sample.row].unique())
    counted = Estimate(
        Interval(),
        f"participant and {unit}" if human and unit != "participant" else unit,
        persons if human else kept,
        len(sample.y),
        dropped,
        len(items),
        items=items,
        n_unused=int(np.any(arms, axis=0).sum()) - len(np.unique(sample.row)),
    )
    notes = [
        f"Left out for lack of a usable answer in some cell: {dropped - twice} of the {unit}s."
    ] * (dropped > twice)
    notes += [f"Left out for being in several groups: {twice} of the participants."] * bool(twice)
    if unit in ("repeat", "participant"):
        notes.append("There is one item, so this is about that item alone.")
    notes += _unusable(
        y[np.any(arms, axis=0) & (rows["status"] == "answered").to_numpy()], contrast
    )
    absent = f"there is no observation of '{contrast.measure}'" * nothing
    if why := absent or _too_few(sample, blocks, unit):
        return replace(counted, notes=(f"Not estimable: {why}.", *notes))

    weights = np.array([cell.weight for cell in contrast.cells])
    amounts = limits is None and contrast.transform == "none"
    design = Design(weights, blocks, contrast.null, limits, contrast.binary, amounts)
    raw = np.where(np.isfinite(y[sample.row]), y[sample.row], sample.y)
    found = inference.infer(sample, design, raw)
    pool = None
    if contrast.pool:
        members = _labels(level(rows, contrast.pool))[sample.row]
        pool = _pooled(sample, design, found, members)
        notes += [f"Some answers have no tag '{contrast.pool}' to cluster by."] * bool(
            members.min() < 0 <= members.max()
        )
    warning = caution(sample, design, found)
    if not (warning or human):
        repeats = codes(*(_labels(rows[name])[sample.row] for name in ("seed", "repeat")))
        warning = too_alike(sample, design, found, repeats)
    notes += [warning.note] if warning else []
    imbalance = _imbalance([y[arm] for arm in arms], contrast.cells, design, found.interval)
    notes += [found.interval.note, imbalance]
    return replace(
        counted,
        interval=found.interval,
        pool=pool,
        these_items=found.these_items,
        notes=tuple(filter(None, notes)),
        size=effect_size(sample, design, raw, ranked=contrast.ranked_size),
        safer=warning.safer if warning else None,
        values=found.values,
        warned=bool(warning or imbalance),
        cell_means=tuple(map(float, sample.cell_means)),
    )


def _unusable(answered: Floats, contrast: Contrast) -> list[str]:
    if not (count := int(np.isnan(answered).sum())):
        return []
    if contrast.between or contrast.trim:
        return [f"The contrast's limits leave out {count} of {len(answered)} answers."]
    return ["Some answers give no number here (check the outcome or transform)."]


def _labels(values: "pd.Series[str]") -> Ints:
    """Numbers from 0, and -1 where there is none."""
    return np.asarray(pd.factorize(np.asarray(values))[0])


def _units(rows: pd.DataFrame, contrast: Contrast) -> tuple[str, Ints]:
    """Repeats of one prompt are not new subjects, so they are units only for a single item."""
    if contrast.unit:
        return contrast.unit, _labels(level(rows, contrast.unit))
    in_a_cell = np.any([_where(rows, _fixed(rows, cell)) for cell in contrast.cells], axis=0)
    if rows["item"][in_a_cell].nunique() != 1:
        return "item", _labels(rows["item"])
    if rows["participant"].notna().any():
        return "participant", _labels(rows["participant"])
    apart = ["seed", "repeat"] + ["condition"] * (not contrast.paired)
    return "repeat", codes(*(_labels(rows[name]) for name in apart))


def _where(rows: pd.DataFrame, where: dict[str, str]) -> Mask:
    mask = np.ones(len(rows), dtype=bool)
    for name, wanted in where.items():
        mask &= is_level(rows, name, wanted)
    return mask


def _sample(rows: pd.DataFrame, y: Floats, cells: list[Mask], units: Ints, people: Ints) -> Sample:
    cell, row = np.nonzero(cells)
    return Sample(y[row], cell, units[row], _labels(rows["condition"])[row], people[row], row)


def _medians(sample: Sample, items: Ints) -> Sample:
    """Put each item's median in the place of its answers. A median of 0 has no logarithm."""
    groups = codes(sample.place, items[sample.row], sample.condition)
    medians = pd.Series(sample.y).groupby(groups).transform("median").to_numpy(float)
    return replace(sample, y=medians).only(medians > -np.inf)


def _blocks(contrast: Contrast, sample: Sample, unit: str) -> Ints:
    """People may each be in some of the cells only. Other units are in all, or else in one."""
    count = len(contrast.cells)
    if unit != "participant":
        return np.zeros(count, dtype=np.intp) if contrast.paired else np.arange(count)
    present = np.zeros((count, sample.unit.max(initial=0) + 1))
    present[sample.cell, sample.unit] = 1
    shared, sizes = present @ present.T, present.sum(axis=1)
    # A few who took part twice do not make a design paired.
    linked = shared > np.minimum.outer(sizes, sizes) / 2
    return np.asarray(connected_components(linked)[1], dtype=np.intp)


def _in_one_block(sample: Sample, blocks: Ints) -> Sample:
    pair = codes(sample.unit, blocks[sample.cell])
    return sample.only(
        np.rint(np.bincount(sample.unit, 1 / np.bincount(pair)[pair]))[sample.unit] == 1
    )


def _on_the_same_conditions(sample: Sample, cells: int) -> Sample:
    """For cells that span conditions: a unit's condition counts only if every cell has it."""
    pair = codes(sample.unit, sample.condition)
    place = codes(pair, sample.cell)
    return sample.only(np.rint(np.bincount(pair, 1 / np.bincount(place)[place]))[pair] == cells)


def _too_few(sample: Sample, blocks: Ints, unit: str) -> str:
    sizes = [len(np.unique(sample.unit[blocks[sample.cell] == b])) for b in np.unique(blocks)]
    if len(sizes) == 1 and sizes[0] < 2:
        return f"it takes 2 {unit}s with an answer in each cell, not {sizes[0]}"
    if min(sizes) < 2 or len(np.unique(sample.unit)) < sum(sizes):
        return f"each cell needs 2 {unit}s of its own with an answer"
    for cell in range(len(blocks)):
        people = np.unique(sample.person[sample.cell == cell])
        if len(people) == 1 and people[0] != NOBODY:
            return "it takes 2 participants in each cell"
    return ""


def _arms(rows: pd.DataFrame, contrast: Contrast, units: Ints, *, paired: bool) -> list[Mask]:
    """Each cell's rows, with those that might have belonged to it had they been answered.

    A unit that a cell's tags rule out is not missing: the contrast is just not about it.
    """
    arms, ruled_out = [], np.zeros(len(rows), dtype=bool)
    for cell in contrast.cells:
        arm = _where(rows, _fixed(rows, cell))
        possible = arm.copy()
        for name, wanted in cell.where.items():
            possible &= is_level(rows, name, wanted) | level(rows, name).isna().to_numpy()
        ruled_out |= np.isin(units, np.setdiff1d(units[arm], units[possible]))
        arms.append(possible)
    return [arm & ~ruled_out for arm in arms] if paired else arms


def _fixed(rows: pd.DataFrame, cell: Cell) -> dict[str, str]:
    """The part of a cell that was fixed before any answer: tags may depend on one."""
    fixed = {"condition", WHOSE}.union(*rows["factors"].head(1))
    return {name: wanted for name, wanted in cell.where.items() if name in fixed}


def _pooled(sample: Sample, design: Design, found: Inference, members: Ints) -> Limits | None:
    """Never narrower than the main interval."""
    low, high = found.interval.ends
    if found.interval.estimate is None or low is None or high is None or members.min() < 0:
        return None
    if found.interval.method not in ("t", "Satterthwaite t", "Welch", "Newcombe"):
        return None
    scores = inference.scores(sample, design)
    ends = intervals.two_way(found.interval.estimate, scores, sample.unit, members)
    if ends is None:
        return None
    return intervals.clipped(
        (min(ends[0], low), max(ends[1], high)), design.span() or (-np.inf, np.inf)
    )


def _imbalance(
    arms: Sequence[Floats], cells: Sequence[Cell], design: Design, interval: Interval
) -> str:
    """Warn if one arm's extra missing answers, at the scale's far end, could be the effect."""
    missing = [float(np.isnan(arm).mean()) for arm in arms]
    seen = np.concatenate(arms)
    seen = seen[np.isfinite(seen)]
    low, high = design.limits or (seen.min(), seen.max())
    gap = max(missing) - min(missing)
    reach = gap * (high - low) * np.abs(design.weights).sum() / 2
    if gap < _LEAST_IMBALANCE or reach < abs((interval.estimate or 0) - design.null):
        return ""
    shares = (
        f"{missing[at]:.0%} in {_name(cells[at])}"
        for at in sorted(map(missing.index, (min(missing), max(missing))))
    )
    return f"Missing answers differ ({'; '.join(shares)}), by enough to explain this effect."


def _name(cell: Cell) -> str:
    whose = {"a": "the respondent's ", "b": "the reference's "}.get(cell.where.get(WHOSE, ""), "")
    levels = (v if k == "condition" else f"{k}={v}" for k, v in cell.where.items() if k != WHOSE)
    return whose + (", ".join(levels) or "answers")
