"""Whether a respondent could do a study's task at all, by its comprehension items."""

import json

import pandas as pd

from biaslab.analysis.grouping import GROUP, Effect, Row, Studies, groups, parts
from biaslab.analysis.quantities import distinct
from biaslab.core.comprehension import MEASURE, SUFFIX, link

LEAST_RIGHT = 0.8
"""The share of its answers that a respondent must get right. An unreadable one is not right."""

_COLUMNS = [
    *GROUP, "factors", "n_items", "n_unasked", "n_answers", "readable", "right", "passed", "of",
]  # fmt: skip


def comprehension(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each respondent, at each level of any factor. `of` ties it to a study's version."""
    table_rows = []
    for group, study, group_rows in groups(observations, studies):
        for part, rows in parts(group_rows, MEASURE, crossed=()):
            share_right = float((rows["value"] == "yes").mean())
            n_items = rows["item"].nunique()
            n_unasked = int(str(study.settings["items"])) - n_items  # as after a run was stopped
            row = {
                "study": study.name.removesuffix(SUFFIX),
                "factors": part["factors"],
                "n_items": n_items,
                "n_unasked": n_unasked,
                "n_answers": len(rows),
                "readable": float((rows["status"] == "answered").mean()),
                "right": share_right,
                "passed": share_right >= LEAST_RIGHT and not n_unasked,
                "of": study.settings["of"],
            }
            table_rows.append(group | row)
    return pd.DataFrame(table_rows, columns=_COLUMNS)


def results_for(effect: Effect, table: pd.DataFrame) -> list[Row]:
    """The rows about the effect's respondent. There are several if it compares factor levels."""
    about = effect.about
    if table.empty or not effect.study.comprehension:
        return []
    same_respondent = (table["respondent"] == about["respondent"]) & (
        table["kind"] == about["kind"]
    )
    candidates = table[same_respondent & (table["of"] == link(effect.study))]

    cast = json.loads(about["cast"])
    samplings = []
    for role, sampling in json.loads(about["sampling"]).items():
        if cast[role] == about["respondent"]:
            samplings.append(sampling)
    # The levels that were really run, which also tell a run with a factor from one without it.
    distinct_factors, _ = distinct(effect.rows["factors"])
    levels_run = [levels for (levels,) in distinct_factors]

    results = []
    for row in candidates.to_dict("records"):
        # A cast need not record the sampling of a model that only fills seats beside people.
        same_sampling = not samplings or json.loads(row["sampling"])["subject"] in samplings
        if same_sampling and any(_same_levels(row["factors"], run, effect) for run in levels_run):
            results.append(row)
    return results


def _same_levels(asked_at: dict[str, str], run_at: dict[str, str], effect: Effect) -> bool:
    """Comprehension is asked at each level of the factors that change the respondent."""
    for name in asked_at.keys() | (run_at.keys() & effect.study.respondent_factors):
        if asked_at.get(name) != run_at.get(name):
            return False
    return True


def failure_sentence(result: Row) -> str:
    if result["n_unasked"]:
        return "Its comprehension items are not finished. Run the same command again."
    right = f"{result['right']:.0%}"
    if right == f"{LEAST_RIGHT:.0%}":  # 79.6% must not read as the 80% that it misses
        right = f"{result['right']:.2%}"
    sentence = (
        f"It failed the comprehension items, with {right} right where {LEAST_RIGHT:.0%} are needed."
    )
    if result["readable"] < 1:
        sentence += f" Of its answers to them, {1 - result['readable']:.0%} could not be read."
    return sentence
