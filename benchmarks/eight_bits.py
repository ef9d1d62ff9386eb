"""What 8 bits change in a local model's answers, with bfloat16 beside them as a yardstick.

    python benchmarks/eight_bits.py [--model NAME] [--n 20] [--formats int8,bfloat16]

The model answers the same prompts greedily in each format, and is compared with itself in float32.
A second run in smaller batches shows how much a reply depends on the prompts beside it.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
from scipy import stats

import biaslab

STUDIES = ["framing@1", "default@1", "bandwagon@1", "sunk-cost@1"]
SETTINGS = {"sampling.temperature": 0, "probabilities": True, "attempts": 1}
PROMPT = ["study", "item", "condition"]


def answered(model: str, dtype: str, n: int, db: Path, **limits: int) -> biaslab.Results:
    options = {"n": n, "repeats": 1, "set": SETTINGS, "device": "cpu", "progress": False}
    return biaslab.run(STUDIES, model, dtype=dtype, db=db, **options, **limits)


def answers(results: biaslab.Results) -> pd.Series:
    rows = results.observations.query("measure == 'answer'")
    return rows.set_index(PROMPT).value.fillna("none").sort_index()


def probabilities(results: biaslab.Results) -> pd.Series:
    rows = results.observations.query("measure == 'probability' and status == 'answered'")
    return rows.set_index([*PROMPT, "option"]).value.astype(float).sort_index()


def agreement(first: biaslab.Results, second: biaslab.Results) -> str:
    same = answers(first) == answers(second)
    unread = (answers(first)[same] == "none").sum()
    differences = (probabilities(first) - probabilities(second)).abs().dropna()
    largest_by_prompt = differences.groupby(PROMPT).max()
    return (
        f"{same.sum()} of {len(same)} answers are the same, of which {unread} could not be read. "
        f"In {len(largest_by_prompt)} prompts, "
        f"an option's probability differs by {largest_by_prompt.mean():.2g} on average, and by "
        f"{largest_by_prompt.max():.2g} at most."
    )


def effects_on_probability(results: biaslab.Results) -> list[str]:
    """How the probability of each study's last option differs between its two conditions."""
    lines = []
    for study, chances in probabilities(results).groupby("study"):
        option = max(chances.index.unique("option"))
        by_condition = chances.xs(option, level="option").unstack("condition").dropna()
        first, second = sorted(by_condition.columns)
        differences = 100 * (by_condition[second] - by_condition[first])
        low, high = stats.ttest_1samp(differences, 0).confidence_interval()
        lines.append(
            f"{study}, P({option}), {second} - {first}: "
            f"{differences.mean():+.1f} points [{low:+.1f} to {high:+.1f}]"
        )
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--n", type=int, default=20, help="The items of each study.")
    parser.add_argument("--formats", default="int8,bfloat16")
    parser.add_argument("--folder", type=Path, help="Keep the results files here, to resume.")
    options = parser.parse_args()
    model = f"hf:{options.model}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        exact = answered(model, "float32", options.n, folder / "float32.db")
        results = {"float32": exact}
        for dtype in options.formats.split(","):
            rounded = answered(model, dtype, options.n, folder / f"{dtype}.db")
            print(f"{dtype} against float32: {agreement(exact, rounded)}", flush=True)
            again = answered(model, dtype, options.n, folder / f"{dtype}-2.db", concurrency=8)
            print(f"{dtype} in smaller batches: {agreement(rounded, again)}", flush=True)
            results[dtype] = rounded
        for dtype, each in results.items():
            print(f"In {dtype}:", *effects_on_probability(each), sep="\n  ")


if __name__ == "__main__":
    main()
