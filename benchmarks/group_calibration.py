"""How often 95% intervals cover a known effect, when the members of a group are correlated.

    python benchmarks/group_calibration.py [--simulations 2000]

Prints the table of docs/calibration.md. Each experiment goes through the report's own estimator.
"""

import argparse
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from biaslab.analysis.estimation import estimate
from biaslab.analysis.meetings import PEOPLES_GROUP
from biaslab.core.contrasts import Contrast

sys.path.insert(0, str(Path(__file__).parent))
from simulations import EFFECT, ITEM_EFFECT, ITEM_LEVEL, OUTCOMES

GROUP_LEVEL = 0.6
"""The standard deviation of what a group keeps from item to item."""
MEETING_LEVEL = 0.8
"""That of what its members share on one item."""
SIZES = (2, 12)


class Cell(NamedTuple):
    outcome: str
    items: int
    groups: int
    """In each condition. Models meet afresh for each item, and imported groups answer them all."""
    imported: bool = False


CELLS = [
    Cell("rate", 1, 5),
    Cell("rate", 1, 20),
    Cell("scale", 1, 5),
    Cell("scale", 1, 20),
    Cell("rate", 20, 1),
    Cell("scale", 10, 3),
    Cell("rate", 1, 10, imported=True),
    Cell("scale", 1, 10, imported=True),
    Cell("scale", 5, 10, imported=True),
]


def draw(cell: Cell, rng: np.random.Generator) -> pd.DataFrame:
    """A row for each member, with its answer in `y`."""
    condition, item, group = np.indices((2, cell.items, cell.groups)).reshape(3, -1)
    effect = np.full(cell.items, EFFECT)
    latent = rng.normal(0, MEETING_LEVEL, len(item))
    if cell.items > 1:
        effect += rng.normal(0, ITEM_EFFECT, cell.items)
        latent += rng.normal(0, ITEM_LEVEL, cell.items)[item]
    latent += np.where(condition == 0, 0.5, -0.5) * effect[item]
    if cell.imported:
        latent += rng.normal(0, GROUP_LEVEL, (2, cell.groups))[condition, group]
    else:
        latent += rng.normal(0, GROUP_LEVEL, len(item))

    meeting = np.repeat(np.arange(len(item)), rng.integers(*SIZES, len(item), endpoint=True))
    names = (condition * cell.groups + group)[meeting].astype(str)
    columns = {
        "y": OUTCOMES[cell.outcome].answer(latent[meeting], rng),
        "item": item[meeting].astype(str),
        "condition": np.array(["a", "b"])[condition[meeting]],
        "repeat": group[meeting],
        PEOPLES_GROUP: names if cell.imported else None,
        "factors": [{}] * len(meeting),
        "tags": [{}] * len(meeting),
    }
    return pd.DataFrame(columns).assign(seed=0, participant=None, status="answered", measure="y")


def truth(cell: Cell) -> float:
    """The mean effect over all groups and items that might have been drawn."""
    rng = np.random.default_rng(0)
    variance = GROUP_LEVEL**2 + MEETING_LEVEL**2
    if cell.items > 1:
        variance += ITEM_LEVEL**2 + (ITEM_EFFECT / 2) ** 2
    latent = rng.normal(0, variance**0.5, 2_000_000)
    answer = OUTCOMES[cell.outcome].answer
    return float(answer(latent + EFFECT / 2, rng).mean() - answer(latent - EFFECT / 2, rng).mean())


def coverage(cell: Cell, simulations: int) -> tuple[float, float]:
    """Ours, and that of an interval which takes every member as independent."""
    rng = np.random.default_rng(zlib.crc32(repr(cell).encode()))
    outcome = OUTCOMES[cell.outcome]
    contrast = Contrast(name="c", minus=["a", "b"], outcome="yes" if outcome.binary else None)
    target = truth(cell)
    covered = []
    covered_if_pooled = []
    for _ in range(simulations):
        rows = draw(cell, rng)
        low, high = estimate(rows, contrast, outcome.limits).interval.ends
        covered.append(low is not None and low <= target <= high)
        first, second = (rows["y"][rows["condition"] == name] for name in "ab")
        error = np.hypot(first.sem(), second.sem())
        covered_if_pooled.append(abs(first.mean() - second.mean() - target) <= 1.96 * error)
    return float(np.mean(covered)), float(np.mean(covered_if_pooled))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=2000)
    simulations = parser.parse_args().simulations
    print("| Answers | Items | Groups in each condition | Coverage | Pooled |")
    print(f"{'|---' * 5}|")
    for cell in CELLS:
        ours, pooled = coverage(cell, simulations)
        groups = f"{cell.groups} imported" if cell.imported else f"{cell.groups} for each item"
        print(
            f"| {cell.outcome} | {cell.items} | {groups} | {ours:.1%} | {pooled:.1%} |", flush=True
        )


if __name__ == "__main__":
    main()
