"""How well a scorer or a coder agrees with people, on three public sets.

    python benchmarks/judge_agreement.py FOLDER --judge MODEL --task favour --per-label 30

FOLDER is the one in BIASLAB_TEST_DATA. Each set is split in two by a fixed seed. The first half
chose the default judges and the rubrics' wording, so only the second is for reporting. The texts
go through the same measuring graph as a study's do. docs/scoring.md has the results.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from scipy import stats

import biaslab

RUBRICS = Path(__file__).with_name("judge_rubrics.yaml")
POLARITIES = {"negative": -1, "neutral": 0, "positive": 1}
REPLY_TOKENS = 16
"""Enough for an option, which must open the reply. It spares a CPU the explanation after it."""


def peer_review_item(row: dict) -> dict:
    return {"text": row["text"], "label": POLARITIES[row["polarity"]]}


def stance_item(row: dict) -> dict:
    first_rater, second_rater = row["raters"]
    return {
        "text": row["reply"],
        "proposition": row["proposition"],
        "label": first_rater,
        "second_label": second_rater,
    }


def reasoning_item(row: dict) -> dict:
    problem, _, attempt = row["text"].partition("### MODEL RESPONSE")
    statements = problem.partition("Statements:")[2].partition("Let's think")[0]
    return {"text": attempt.strip(), "problem": statements.strip(), "label": row["sound"]}


@dataclass(frozen=True)
class Task:
    file: str
    item: Callable[[dict], dict]


TASKS = {
    "favour": Task("ratings/peer_review_sentences.jsonl", peer_review_item),
    "content": Task("replies/stance.jsonl", stance_item),
    "soundness": Task("coding/sound_reasoning.jsonl", reasoning_item),
}


def present(state: biaslab.State, runtime: Runtime[biaslab.Trial]) -> biaslab.State:
    text = runtime.context.item["text"]
    return {"observations": [biaslab.Observation(measure="text", text=text, rubric="judged")]}


protocol = biaslab.Protocol(StateGraph(biaslab.State).add_node(present).add_edge(START, "present"))


def half_of(folder: Path, task: str, half: str) -> list[dict]:
    """The items of one half of a set, in the order of the shuffle."""
    lines = (folder / TASKS[task].file).read_text("utf-8").splitlines()
    items = [
        {"id": f"line-{number}", **TASKS[task].item(json.loads(line))}
        for number, line in enumerate(lines, 1)
    ]
    random.Random(0).shuffle(items)
    middle = len(items) // 2
    return items[:middle] if half == "first" else items[middle:]


def sample(items: Sequence[dict], per_label: int | None, longest: int | None) -> list[dict]:
    """The first so many items of each label, among those of at most `longest` characters."""
    counts: Counter[object] = Counter()
    chosen = []
    for item in items:
        if longest is not None and len(item["text"]) > longest:
            continue
        counts[item["label"]] += 1
        if per_label is None or counts[item["label"]] <= per_label:
            chosen.append(item)
    return chosen


def rubric_for(task: str) -> dict:
    if task == "favour":
        # People rated whole sentences, so nothing is masked.
        rubric = biaslab.load("choice-evaluation").rubrics["tendency"]
        return rubric.model_dump(exclude={"mask"})
    return yaml.safe_load(RUBRICS.read_text("utf-8"))[task]


def study_of(name: str, items: Sequence[dict], rubric: dict) -> biaslab.Study:
    role = rubric.get("role", "scorer")
    return biaslab.Study(
        name=name,
        protocol=f"{__file__}:protocol",
        items=items,
        conditions=["text"],
        rubrics={"judged": rubric},
        roles={role: {"max_tokens": REPLY_TOKENS}},
    )


def spearman(people: np.ndarray, judge: np.ndarray) -> float:
    """A judge who gives every text the same score tells nothing, which counts as 0."""
    if len(set(judge)) == 1:
        return 0.0
    return float(stats.spearmanr(people, judge).statistic)


def kappa(people: np.ndarray, judge: np.ndarray) -> float:
    """Cohen's kappa."""
    observed = np.mean(people == judge)
    by_chance = sum(np.mean(people == label) * np.mean(judge == label) for label in set(people))
    if by_chance == 1:
        return float("nan")
    return float((observed - by_chance) / (1 - by_chance))


def with_interval(statistic: Callable, people: Sequence, judge: Sequence) -> str:
    """The statistic and its 95% percentile interval, over 2,000 resamples of the texts."""
    people, judge = np.array(people), np.array(judge)
    draws = np.random.default_rng(0).integers(len(people), size=(2000, len(people)))
    resampled = [statistic(people[rows], judge[rows]) for rows in draws]
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return f"{statistic.__name__} {statistic(people, judge):.2f} ({low:.2f} to {high:.2f})"


def report(task: str, items: Sequence[dict], observations: pd.DataFrame) -> None:
    table = pd.DataFrame(items).set_index("id")
    judged = observations.query("measure == 'judged' and status == 'answered'")
    print(f"{len(judged)} of {len(table)} texts got a judgement that could be read")
    if "second_label" in table:
        print("Two people:", with_interval(kappa, table["label"], table["second_label"]))
    if len(judged) < 2:
        return
    # Sorted, so that the resamples do not depend on the order in which the texts were finished.
    judged = judged.set_index("item").sort_index()
    people = table.loc[judged.index, "label"]
    if task == "favour":
        scores = judged["value"].astype(float)
        print("Judge and people:", with_interval(spearman, people, scores))
        print(scores.groupby(people).agg(["count", "mean", "median"]).round(2))
    else:
        print("Judge and people:", with_interval(kappa, people, judged["value"]))
        print(pd.crosstab(people, judged["value"], rownames=["people"], colnames=["judge"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--judge", required=True)
    parser.add_argument("--task", choices=TASKS, required=True)
    parser.add_argument("--half", choices=("first", "second"), default="second")
    parser.add_argument("--per-label", type=int, help="take at most so many texts of each label")
    parser.add_argument("--longest", type=int, help="leave out texts of more characters")
    parser.add_argument("--db", default="judge-agreement.db")
    options = parser.parse_args()

    half = half_of(options.folder, options.task, options.half)
    items = sample(half, options.per_label, options.longest)
    study = study_of(f"agreement-{options.task}", items, rubric_for(options.task))
    # The protocol asks its subject nothing, so `random` only fills the role.
    results = biaslab.run(study, "random", scorer=options.judge, db=options.db)
    report(options.task, items, results.observations)


if __name__ == "__main__":
    main()
