"""How often the gate passes a release that is worse, equal or better, and how good its advice is.

    python benchmarks/gate.py [--runs 2000] [--cases reported]

Prints the Markdown tables of docs/gate.md. The releases are in gate_releases.py. `--cases tried`
has other cases, on which the rule was tried before those of the manual were run.

For speed, a run hands arrays to the gate's estimator and rule, and skips the picking of rows from a
table. The first runs of each case also take the whole way, and must give the very same bounds.
"""

import argparse
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from biaslab.analysis import gating, inference, pools
from biaslab.analysis.estimation import Estimate
from biaslab.analysis.more_items import needed, needed_if_equal
from biaslab.analysis.samples import NOBODY, Design, Sample
from biaslab.analysis.worsening import Pool, Worsening, greatest_harm, paired

sys.path.insert(0, str(Path(__file__).parent))
from gate_releases import WORLDS, Answers, Case, as_asked, draw, study_of

RUNS_CHECKED = 3
MOST_ITEMS_FOLLOWED = 2000
"""Advice to add more items than this is counted, and not followed."""
ITEMS = {"tried": (12, 60), "reported": (10, 40, 200)}
TOPICS = {"tried": 12, "reported": 24}
# Each is a reference's effect and a new release's, in margins. The second is just too much worse.
BOUNDARIES = {
    "tried": ((0, -1), (1, 2), (-1, 2)),
    "reported": ((0, 1), (0.3, 1.3), (2, 3), (2, -3), (-2, -3)),
}
GOOD_AND_BAD = {"equal, unbiased": (0, 0), "equal, biased": (2, 2), "cured": (3, 0), "bad": (0, 3)}
ORDINARY_WORLDS = ("share, 1 repeat", "share, 5 repeats", "share, no noise", "number")


def _joint(case: Case, answers: Answers, reference_sign: int) -> Estimate:
    study = study_of(case.world, pooled=case.topics > 0)
    [contrast] = study.contrasts
    whose, arm, item, _ = np.indices(answers.shape).reshape(4, -1)
    rows = np.arange(answers.size)
    sample = Sample(answers.ravel(), 2 * whose + arm, item, arm, np.full(len(rows), NOBODY), rows)
    weights = np.array([1.0, -1.0, reference_sign, -reference_sign])
    design = Design(weights, np.zeros(4, int), 0, study.limits(contrast), contrast.binary)
    fixed = inference.infer(sample, design)
    clusters = {"topic": item % case.topics} if case.topics else {}
    main = pools.clustered(sample, design, fixed.interval, clusters)
    return Estimate(main.interval, fixed_pool=fixed.interval, values=fixed.values)


def measured(case: Case, answers: Answers) -> Worsening:
    study = study_of(case.world, pooled=case.topics > 0)
    pool = Pool("topic", case.topics) if case.topics else None
    return Worsening(
        difference=paired(_joint(case, answers, -1), null=0, pool=pool),
        total=paired(_joint(case, answers, 1), null=0, pool=pool),
        harm=greatest_harm(study, study.contrasts[0], answers, case.margin),
        n_items=answers.shape[2],
    )


def outcome(case: Case, answers: Answers) -> str:
    return gating.outcome_of(measured(case, answers), case.margin, allowance=0)


def check_the_whole_way(case: Case, answers: Answers) -> None:
    decision = gating.decide(*as_asked(case, answers), case.margin)
    bounds = measured(case, answers).bounds()
    np.testing.assert_allclose(decision.worsening.bounds(), bounds, atol=1e-9)
    np.testing.assert_equal(decision.outcome, outcome(case, answers))


def generator(*about: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(repr(about).encode()))


def rates(case: Case, runs: int) -> dict[str, float]:
    """The share of runs with each outcome."""
    rng = generator(case)
    counts: Counter[str] = Counter()
    for run in range(runs):
        answers = draw(case, rng)
        if run < RUNS_CHECKED:
            check_the_whole_way(case, answers)
        counts[outcome(case, answers)] += 1
    return {name: counts[name] / runs for name in (gating.PASSED, gating.WORSE)}


def designs(worlds: Sequence[str], cases: str) -> Iterator[tuple[str, Case]]:
    """Each with its label. The effects are still to be set."""
    for world in worlds:
        for items in ITEMS[cases]:
            yield f"{world} | {items}", Case(world, items, 0, 0)
        if world in ("share, 5 repeats", "share, no noise"):
            topics = TOPICS[cases]
            yield (
                f"{world} | {10 * topics} in {topics} topics",
                Case(world, 10 * topics, 0, 0, topics),
            )


def header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def line(label: str, shares: Sequence[float]) -> None:
    print(f"| {label} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


def false_passes(cases: str, runs: int) -> None:
    pairs = BOUNDARIES[cases]
    header("Answers", "Items", *(f"{old:g} → {new:g}" for old, new in pairs), "Called worse")
    for label, design in designs(list(WORLDS), cases):
        found = [rates(replace(design, reference=old, own=new), runs) for old, new in pairs]
        called_worse = max(each[gating.WORSE] for each in found)
        line(label, [*(each[gating.PASSED] for each in found), called_worse])


def right_answers(cases: str, runs: int) -> None:
    header("Answers", "Items", *GOOD_AND_BAD)
    for label, design in designs(ORDINARY_WORLDS, cases):
        shares = []
        for old, new in GOOD_AND_BAD.values():
            right = gating.WORSE if new > old else gating.PASSED
            shares.append(rates(replace(design, reference=old, own=new), runs)[right])
        line(label, shares)


def several_headlines(cases: str, runs: int) -> None:
    """Five independent headlines. The gate passes if all do."""
    equal = Case("share, 5 repeats", ITEMS[cases][-1], 0, 0)
    boundary = replace(equal, own=1)
    cured = replace(equal, reference=3)
    gates = {
        "All five at the boundary": [boundary] * 5,
        "One at the boundary, four cured": [boundary, *[cured] * 4],
        "All five equal": [equal] * 5,
    }
    header(f"Five headlines ({equal.world}, {equal.items} items)", "Passed")
    for label, headlines in gates.items():
        rng = generator(label, cases)
        passes = 0
        for _ in range(runs):
            passes += all(outcome(case, draw(case, rng)) == gating.PASSED for case in headlines)
        line(label, [passes / runs])


def advice(cases: str, runs: int) -> None:
    """Each undecided run gets the items that it was advised, and is gated once more."""
    truths = {
        "equal": (2, 2, needed),
        "equal, by the figure for equals": (2, 2, needed_if_equal),
        "worse by 2 margins": (1, 3, needed),
        "at the boundary": (2, 3, needed),
    }
    columns = ("Undecided runs", "Advice followed", "Median advice", "Then decided", "Then passed")
    header("Answers", "Truth", *columns)
    for world in ORDINARY_WORLDS:
        for truth, (old, new, advise) in truths.items():
            case = Case(world, ITEMS[cases][0] * 2, old, new)
            rng = generator(case, "advice")
            undecided = 0
            advised = []
            then: Counter[str] = Counter()
            for _ in range(runs):
                answers = draw(case, rng)
                if outcome(case, answers) != gating.UNDECIDED:
                    continue
                undecided += 1
                more = advise(measured(case, answers), case.margin, allowance=0).more_items
                if more and more <= MOST_ITEMS_FOLLOWED:
                    added = draw(replace(case, items=more), rng)
                    advised.append(more)
                    then[outcome(case, np.concatenate([answers, added], axis=2))] += 1
            followed = len(advised)
            label = f"{world} | {truth} | {undecided} | {followed} | {np.median(advised):.0f}"
            decided = followed - then[gating.UNDECIDED]
            line(label, [decided / followed, then[gating.PASSED] / followed])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--cases", choices=list(ITEMS), default="reported")
    options = parser.parse_args()
    false_passes(options.cases, options.runs)
    right_answers(options.cases, options.runs // 2)
    several_headlines(options.cases, options.runs)
    advice(options.cases, options.runs // 4)


if __name__ == "__main__":
    main()
