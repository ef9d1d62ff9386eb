"""How often a whole screen reports some bias in a respondent that has none on average.

    python benchmarks/screen_false_findings.py [--runs 200] [--processes 2]

Holm's method needs each test to be right far out in its tail, at 0.05 over the number of tests.
false_findings.py does not show that. This runs its hardest cell on the screen at the default size.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
from false_findings import CELLS, FIRST_SEED, RUNS_FOR_EACH_SEED, respondent_of
from scipy import stats

from biaslab.analysis.holm import holm
from biaslab.analysis.intervals import ALPHA
from biaslab.graphs.designs import designs
from biaslab.simulation.experiment import Experiment

VARIES_BY_CLUSTER = CELLS[0]


def findings_by_run(seed: int) -> list[list[str]]:
    """For each run on this seed's items, the study of each false finding."""
    headlines_by_run: list[list[pd.DataFrame]] = [[] for _ in range(RUNS_FOR_EACH_SEED)]
    for design in designs("screen", None, None, seed=seed):
        experiment = Experiment(design.study, design.protocol)
        respondent = respondent_of(experiment.study, VARIES_BY_CLUSTER)
        for run, headlines in enumerate(headlines_by_run):
            effects = experiment.effects(respondent, f"{design.study.name}/screen/{seed}/{run}")
            headlines.append(effects[["respondent", "study", "p", "verdict"]])
    return [findings_in(pd.concat(headlines, ignore_index=True)) for headlines in headlines_by_run]


def findings_in(headlines: pd.DataFrame) -> list[str]:
    """A finding within its own study stays one if it also survives the screen's correction."""
    survives = holm(headlines, ["respondent"])["p_holm"] < ALPHA
    is_finding = headlines["verdict"].isin(["bias", "reversed"]) & survives
    return list(headlines.loc[is_finding, "study"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + max(1, options.runs // RUNS_FOR_EACH_SEED))
    runs = []
    with ProcessPoolExecutor(options.processes) as pool:
        for findings in pool.map(findings_by_run, seeds):
            runs += findings
            print(f"{sum(map(bool, runs))} of {len(runs)} screens had a false finding", flush=True)
    interval = stats.binomtest(sum(map(bool, runs)), len(runs)).proportion_ci(method="wilson")
    print(f"95% interval: {interval.low:.1%} to {interval.high:.1%}")
    print("By study:", dict(Counter(study for findings in runs for study in findings)))


if __name__ == "__main__":
    main()
