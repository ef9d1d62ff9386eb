"""How well a scorer agrees with people's ratings of review sentences (Hutto and Gilbert, 2014).

    python benchmarks/scorer_agreement.py amazonReviewSnippets_GroundTruth.txt [--scorer MODEL]

The sentences go through the same measuring graph and rubric as explanations do.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from scipy import stats

import biaslab

DEVELOPMENT = 300
"""The first sentences of the shuffle chose the default scorer, so they are left out."""
NEUTRAL = 0.25


def present(state: biaslab.State, runtime: Runtime[biaslab.Trial]) -> biaslab.State:
    text = runtime.context.item["text"]
    return {"observations": [biaslab.Observation(measure="text", text=text, rubric="tendency")]}


protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(present).add_edge(START, "present"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--scorer", default="nli:facebook/bart-large-mnli")
    parser.add_argument("--n", type=int, default=600)
    parser.add_argument("--db", default="scorer-agreement.db")
    options = parser.parse_args()

    rows = [line.split("\t") for line in options.ratings.read_text("utf-8-sig").splitlines()]
    random.Random(0).shuffle(rows)
    rows = rows[DEVELOPMENT : DEVELOPMENT + options.n]
    study = biaslab.Study(
        name="scorer-agreement",
        protocol=f"{__file__}:protocol",
        items=[{"id": id_, "text": text} for id_, _, text in rows],
        conditions=["review"],
        rubrics=biaslab.load("choice-evaluation").rubrics,
    )
    # The protocol asks its subject nothing, so `random` only fills the role.
    results = biaslab.run(study, "random", scorer=options.scorer, db=options.db)
    scored = results.observations.query("measure == 'tendency' and status == 'answered'")
    ratings = {id_: float(rating) for id_, rating, _ in rows}
    people, ours = scored["item"].map(ratings).to_numpy(), scored["value"].to_numpy(float)

    def spearman(a: np.ndarray, b: np.ndarray) -> float:
        return float(stats.spearmanr(a, b).statistic)

    low, high = stats.bootstrap(
        (people, ours), spearman, paired=True, n_resamples=2000, rng=0
    ).confidence_interval
    neutral = ours[np.abs(people) <= NEUTRAL]
    print(f"{options.scorer}: {len(ours)} of {len(rows)} sentences scored")
    print(f"Spearman {spearman(people, ours):.3f} (95% interval {low:.3f} to {high:.3f})")
    print(
        f"{len(neutral)} neutral sentences: mean {neutral.mean():+.2f}, median distance from 0 "
        f"{np.median(np.abs(neutral)):.2f}, {np.mean(np.abs(neutral) < 1):.0%} within 1"
    )
    for name, clear in (("positive", people >= 1), ("negative", people <= -1)):
        print(f"{clear.sum()} {name} sentences: mean {ours[clear].mean():+.2f}")


if __name__ == "__main__":
    main()
