"""How often `compare`'s 95% intervals cover a known difference between groups of people and agents.

    python benchmarks/live_calibration.py [--simulations 300]

Prints the table of docs/live-group-results.md. The simulated observations carry a live group's
tags, and go through the report's own filing, estimator and comparison.
"""

import argparse
import json
import zlib
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

import biaslab
from biaslab.analysis.differences import between
from biaslab.analysis.grouping import each_effect
from biaslab.core.live_filing import Filing, LiveFiler

MEMBERS = 4
EFFECTS = {"people": 0.8, "among people": 0.5, "agents": 0.2}
"""The true effect in each kind of member."""
GROUP_SD = 0.8
"""Of what the members of a group share, people and model alike. A member's own noise has 1."""
ITEM_SD = 0.5
ITEM_EFFECT_SD = 0.3
CONDITIONS = {"high": 0.5, "low": -0.5}
AGENT_REPEATS = 4
COMPARISONS = [("agents", "people"), ("among people", "people"), ("agents", "among people")]

STUDY = biaslab.Study.model_validate(
    {
        "name": "simulated",
        "items": [{"id": "0"}],
        "conditions": list(CONDITIONS),
        "group": {
            "members": MEMBERS,
            "steps": [{"name": "guess", "text": "Guess.", "answer": "number"}],
        },
        "contrasts": [{"name": "effect", "measure": "guess", "minus": list(CONDITIONS)}],
    }
)


class Design(NamedTuple):
    people: int
    """In each group."""
    items: int
    groups: int
    """Live groups for each item and condition."""


DESIGNS = [Design(4, 1, 10), Design(4, 12, 1), Design(3, 1, 10), Design(3, 12, 1), Design(3, 5, 3)]


def draw(design: Design, rng: np.random.Generator) -> pd.DataFrame:
    rows = []
    agent_repeats = max(AGENT_REPEATS, design.groups)
    for item in range(design.items):
        item_level = rng.normal(0, ITEM_SD)
        effects = dict(EFFECTS)
        if design.items > 1:
            effects = {who: rng.normal(effect, ITEM_EFFECT_SD) for who, effect in effects.items()}
        for condition, weight in CONDITIONS.items():
            means = {who: item_level + weight * effect for who, effect in effects.items()}
            trial = {"item": str(item), "condition": condition}
            for number in range(design.groups):
                members = live_group(design, f"g-{item}-{condition}-{number}", means, rng)
                rows += [trial | member | {"repeat": 0} for member in members]
            for repeat in range(agent_repeats):
                rows += [trial | member | {"repeat": repeat} for member in agents(means, rng)]
    return pd.DataFrame(rows).assign(
        study=STUDY.name,
        version=1,
        sampling="{}",
        seed=0,
        measure="guess",
        status="answered",
        scorer=None,
        scoring=None,
        factors=[{}] * len(rows),
    )


def live_group(design: Design, group: str, means: dict, rng: np.random.Generator) -> list[dict]:
    shared = rng.normal(0, GROUP_SD)
    rows = []
    for member in range(MEMBERS):
        tags = {"live_group": group, "role": f"member-{member}", "player": "model"}
        who = "among people"
        if member < design.people:
            tags |= {"player": "people", "person": f"{group}-{member}"}
            who = "people"
        row = {"tags": tags, "value": rng.normal(means[who] + shared), "who": who}
        row["cast"] = json.dumps({"member": "people"})
        rows.append(row | LiveFiler().filing(tags)._asdict())
    return rows


def agents(means: dict, rng: np.random.Generator) -> list[dict]:
    shared = rng.normal(0, GROUP_SD)
    common = Filing("model", "model", None, "")._asdict() | {"who": "agents"}
    common["cast"] = json.dumps({"member": "model"})
    return [
        common | {"tags": {"member": str(member)}, "value": rng.normal(means["agents"] + shared)}
        for member in range(MEMBERS)
    ]


def coverage(design: Design, simulations: int) -> dict[tuple[str, str], float]:
    rng = np.random.default_rng(zlib.crc32(repr(design).encode()))
    covered: Counter[tuple[str, str]] = Counter()
    for _ in range(simulations):
        effects = each_effect(draw(design, rng), {(STUDY.name, 1): STUDY})
        by_who = {effect.rows["who"].iloc[0]: effect for effect in effects}
        for own, reference in COMPARISONS:
            if own in by_who and reference in by_who:
                interval = between(by_who[own], by_who[reference]).interval
                truth = EFFECTS[own] - EFFECTS[reference]
                covered[own, reference] += interval.ci_low <= truth <= interval.ci_high
    return {pair: count / simulations for pair, count in covered.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=300)
    simulations = parser.parse_args().simulations
    print(
        "| People of 4 | Items | Live groups | Agents minus people "
        "| Model with people, minus those people | Agents minus model with people |"
    )
    print("|---|---|---|---|---|---|")
    for design in DESIGNS:
        shares = coverage(design, simulations)
        cells = [f"{shares[pair]:.1%}" if pair in shares else "" for pair in COMPARISONS]
        n_groups = design.items * design.groups * len(CONDITIONS)
        print(
            f"| {design.people} | {design.items} | {n_groups} | {' | '.join(cells)} |", flush=True
        )


if __name__ == "__main__":
    main()
