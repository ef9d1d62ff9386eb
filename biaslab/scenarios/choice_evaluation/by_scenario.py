"""The gap between the chosen and the rejected option in each scenario, with a paired t test."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import biaslab
from biaslab.scenarios.families.choice.paper_sides import SIDES
from biaslab.scenarios.families.choice.scenarios import STOCK_SCENARIOS
from biaslab.scenarios.families.papers.lines import Key, Row, key_of
from biaslab.scenarios.families.papers.paired_t import paired_test
from biaslab.scenarios.families.papers.parts import parts

if TYPE_CHECKING:
    import pandas as pd

_GENERATED_ID = r"^(.+?)--?\d+-\d+$"
"""The scenario, the seed and a number, as `items.py` names an item."""


def scenario_rows(results: "biaslab.StudyResults", lines: Sequence[Row]) -> list[Row]:
    """For each of `lines`, which say who and in which arm, a row for each of its scenarios."""
    if not lines or "side" not in results.observations:
        return []
    scores_by_line = _scores_by_line(results, arms={line["condition"] for line in lines})
    rows = []
    for line in lines:
        scores = scores_by_line.get(key_of(line))
        if scores is None:
            continue
        scores = scores[scores["condition"] == line["condition"]]
        whose = {name: value for name, value in line.items() if not name.startswith(SIDES)}
        # One person's answers are not independent, so people are the units where they answered.
        unit = "participant" if scores["participant"].notna().all() else "item"
        for scenario, of_scenario in scores.groupby("scenario"):
            means = of_scenario.groupby([unit, "side"])["score"].mean().unstack()
            pairs = means.reindex(columns=list(SIDES)).dropna()
            if not pairs.empty:
                rows.append(whose | {"scenario": scenario} | _means_and_gap(pairs))
    return rows


def _scores_by_line(results: "biaslab.StudyResults", arms: set[str]) -> dict[Key, "pd.DataFrame"]:
    observations = results.observations
    is_wanted = (observations["measure"] == "tendency") & (observations["status"] == "answered")
    scores = observations[is_wanted & observations["condition"].isin(arms)]
    scores = scores.assign(
        score=scores["value"].astype(float),
        scenario=scores["item"].str.extract(_GENERATED_ID, expand=False),
    )
    scores = scores[scores["scenario"].isin(_scenario_names(results.study))]
    return {key_of(about): rows for about, rows in parts(results, scores)}


def _scenario_names(study: "biaslab.Study") -> list[str]:
    """The id of an item from a user's file may look like ours, and yet name no scenario."""
    names: list[str] = list(STOCK_SCENARIOS)
    scenarios = (study.generator or {}).get("scenarios")
    if isinstance(scenarios, list):
        names += [str(scenario["name"]) for scenario in scenarios if isinstance(scenario, dict)]
    return names


def _means_and_gap(pairs: "pd.DataFrame") -> Row:
    means = {side: pairs[side].mean() for side in SIDES}
    return means | {"n": len(pairs)} | paired_test("gap", pairs["chosen"] - pairs["rejected"])
