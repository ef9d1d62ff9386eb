"""How often 95% intervals cover a known effect, and how wide they are.

    python benchmarks/calibration.py [--simulations 10000] [--processes 2]

Prints the Markdown table of docs/calibration.md. The experiments are in simulations.py.
"""

import argparse
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from biaslab.analysis import cautions, inference, intervals
from biaslab.analysis.samples import NOBODY, Design, Sample

sys.path.insert(0, str(Path(__file__).parent))
from simulations import CELLS, EFFECT, OUTCOMES, Cell, draw, truth

BAND, SINGLE_FLOOR = (0.935, 0.975), 0.925
_LOG_OF_RAW_EFFECT = 1.5 * EFFECT


@dataclass(frozen=True)
class Result:
    cell: Cell
    coverage: float
    width: float
    pooled: float
    """The coverage if every answer is taken as independent."""
    warned: float
    safer: float
    safer_width: float

    @property
    def passes(self) -> bool:
        if self.cell.single:
            return self.coverage >= SINGLE_FLOOR
        return BAND[0] <= self.coverage <= BAND[1]


def covers(interval: intervals.Interval, value: float) -> bool:
    """An interval that is not given counts as a miss."""
    return interval.ends_at is not None and interval.ci_low <= value <= interval.ci_high


def simulate(cell: Cell, simulations: int) -> Result:
    rng, outcome = np.random.default_rng(zlib.crc32(repr(cell).encode())), OUTCOMES[cell.outcome]
    target, lone = truth(cell.outcome, cell.items > 1, cell.people > 0), cell.items == 1
    raw = cell.outcome == "raw amount"
    blocks = np.array([0, int(lone)])
    design = Design(np.array([1.0, -1.0]), blocks, 0, outcome.limits, outcome.binary, raw)
    found, pooled, safer = [], [], []
    for _ in range(simulations):
        y, condition, item, person = draw(cell, rng)
        unit, person = (person, np.full(len(y), NOBODY)) if lone else (item, person)
        sample = Sample(y, condition, unit, condition, person, np.arange(len(y))).complete(blocks)
        inferred = inference.infer(sample, design)
        found.append(inferred.interval)
        sides = [y[condition == side] for side in (0, 1)]
        error = np.sqrt(sum(side.var(ddof=1) / len(side) for side in sides))
        pooled.append(abs(sides[0].mean() - sides[1].mean() - target) <= 1.96 * error)
        if warning := cautions.caution(sample, design, inferred):
            safer.append(warning.safer)
    return Result(
        cell,
        np.mean([covers(each, target) for each in found]),
        _width(found),
        np.mean(pooled),
        len(safer) / simulations,
        np.mean([covers(s, _LOG_OF_RAW_EFFECT if raw else target) for s in safer] or [np.nan]),
        _width(safer),
    )


def _width(found: list[intervals.Interval]) -> float:
    return np.median([each.ci_high - each.ci_low for each in found if each.ends_at] or [np.nan])


def described(cell: Cell) -> str:
    if not cell.people:
        return "model, one answer" if cell.repeats == 1 else f"model, up to {cell.repeats} repeats"
    return f"{cell.people} people, {cell.design}, {cell.each or cell.items} each"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=10_000)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        results = list(pool.map(partial(simulate, simulations=options.simulations), CELLS))
    head = "| Answers | Items | Design | Coverage | Median width | Pooled |"
    print(f"{head}\n{'|---' * 6}|")
    for r in (r for r in results if not r.cell.hard):
        print(f"{_line(r, '' if r.passes else ' (outside the target)')}")
    print(f"\n{head} Warned | Safer coverage | Safer width |\n{'|---' * 9}|")
    for r in (r for r in results if r.cell.hard):
        print(f"{_line(r, '')} {r.warned:.0%} | {r.safer:.1%} | {r.safer_width:.2f} |")


def _line(r: Result, remark: str) -> str:
    what = f"| {r.cell.outcome} | {r.cell.items} | {described(r.cell)} |"
    return f"{what} {r.coverage:.1%}{remark} | {r.width:.2f} | {r.pooled:.1%} |"


if __name__ == "__main__":
    main()
