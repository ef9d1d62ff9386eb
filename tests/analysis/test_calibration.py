"""A quick, seeded part of benchmarks/calibration.py and benchmarks/false_findings.py."""

import numpy as np
import pytest

from benchmarks import false_findings
from benchmarks.calibration import BAND, SINGLE_FLOOR, Cell, simulate

RUNS = 1000
SLACK = 2.5 * np.sqrt(0.95 * 0.05 / RUNS)


@pytest.mark.parametrize(
    "cell",
    [
        Cell("rate", 5, 20),
        Cell("scale", 30, 20),
        Cell("logged amount", 10, 20),
        Cell("rate", 10),
        Cell("rate", 1, people=40),
        Cell("rate", 10, people=20, design="within"),
        Cell("scale", 30, people=12),
    ],
    ids=repr,
)
def test_intervals_cover_the_truth(cell):
    low, high = (SINGLE_FLOOR, 1) if cell.single else BAND
    assert max(low, 0.95 - SLACK) <= simulate(cell, RUNS).coverage <= high


def test_skewed_amounts_get_a_warning_and_an_interval_that_covers():
    found = simulate(Cell("raw amount", 10, 20), RUNS)
    assert found.pooled < found.coverage < 0.9
    assert found.warned > 0.99
    assert found.safer == pytest.approx(0.95, abs=SLACK)


@pytest.mark.parametrize("cell", false_findings.CELLS, ids=lambda cell: cell.name)
def test_from_respondent_to_verdict_false_findings_are_rare(cell):
    """At a true rate of 5%, more than 4 in 25 has a chance of 0.7%."""
    assert false_findings.count("premise-order", cell, seed=1, runs=25)["finding"] <= 4
