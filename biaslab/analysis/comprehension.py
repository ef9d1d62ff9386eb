"""Whether a respondent could do a study's task at all, by its comprehension items."""

import json
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from biaslab.analysis.estimation import estimate
from biaslab.analysis.grouping import GROUP, Effect, Row, Studies, groups, parts
from biaslab.analysis.intervals import Interval
from biaslab.analysis.quantities import distinct
from biaslab.core.comprehension import MEASURE, SUFFIX, link
from biaslab.core.contrasts import Contrast
from biaslab.core.hashed_fields import mitigation_in_version
from biaslab.core.hashing import canonical, digest
from biaslab.core.mitigations import FACTOR
from biaslab.core.study import Study

LEAST_RIGHT = 0.8
"""The share of its answers that a respondent must get right. An unreadable one is not right."""

PRIVATE_COLUMNS = ["of", "under", "rows"]
"""A hash that ties a row to a study's version, one of its mitigation, and its observations."""
_COLUMNS = [
    *GROUP, "factors", "n_items", "n_unasked", "n_answers", "readable", "right", "passed",
    *PRIVATE_COLUMNS,
]  # fmt: skip
_COST = Contrast.model_validate(
    {"name": "cost", "measure": MEASURE, "outcome": "yes", "minus": ["without", "with"]}
)

ByRespondent = dict[tuple[str, str, str], list[Row]]
"""The rows of the table of comprehension, by their `respondent`, `kind` and `of`."""


@dataclass(frozen=True, eq=False)
class _Rows:
    """Lets a table stand in one cell of another."""

    frame: pd.DataFrame


def comprehension(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each respondent, at each level of any factor."""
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
                "under": _mitigation_hash(study, part["factors"]),
                "rows": _Rows(rows),
            }
            table_rows.append(group | row)
    return pd.DataFrame(table_rows, columns=_COLUMNS)


def by_respondent(table: pd.DataFrame) -> ByRespondent:
    """So that no effect has to search the rows of every other model."""
    rows: ByRespondent = {}
    for row in table.to_dict("records"):
        rows.setdefault((row["respondent"], row["kind"], row["of"]), []).append(row)
    return rows


def results_for(effect: Effect, understood: ByRespondent) -> list[Row]:
    """The rows about the effect's respondent. There are several if it compares factor levels."""
    about = effect.about
    if not understood or not effect.study.comprehension:
        return []
    candidates = understood.get((about["respondent"], about["kind"], link(effect.study)), [])

    cast = json.loads(about["cast"])
    samplings = []
    for role, sampling in json.loads(about["sampling"]).items():
        if cast[role] == about["respondent"]:
            samplings.append(sampling)
    # The levels that were really run, which also tell a run with a factor from one without it.
    distinct_factors, _ = distinct(effect.rows["factors"])
    levels_run = [levels for (levels,) in distinct_factors]

    results = []
    for row in candidates:
        # A cast need not record the sampling of a model that only fills seats beside people.
        same_sampling = not samplings or json.loads(row["sampling"])["subject"] in samplings
        same_levels = any(_same_levels(row["factors"], run, effect) for run in levels_run)
        # Two versions of a study may give one name to different mitigations.
        same_mitigation = row["under"] == _mitigation_hash(effect.study, row["factors"])
        if same_sampling and same_levels and same_mitigation:
            results.append(row)
    return results


def _mitigation_hash(study: Study, levels: dict[str, str]) -> str:
    mitigation = study.mitigations.get(levels.get(FACTOR, ""))
    return digest(mitigation_in_version(mitigation)) if mitigation else ""


class Cost(NamedTuple):
    """The shares right without a mitigation and with it, and the first minus the second."""

    without: float
    with_it: float
    difference: Interval


def cost(unmitigated: Effect, mitigated: Effect, understood: ByRespondent) -> Cost | None:
    """Paired by item. None unless the items were finished both with the mitigation and without."""
    sides = []
    for side, effect in (("without", unmitigated), ("with", mitigated)):
        results = [row for row in results_for(effect, understood) if not row["n_unasked"]]
        if not results:
            return None
        rows = pd.concat([row["rows"].frame for row in results])
        # Versions of a study share the replies to unchanged prompts, which must count only once.
        rows = rows.assign(levels=rows["factors"].map(canonical))
        rows = rows.drop_duplicates(["item", "seed", "repeat", "levels", "sampling"])
        is_right = rows["value"] == "yes"
        values = is_right.map({True: "yes", False: "no"})
        sides.append(rows.assign(condition=side, status="answered", value=values))
    result = estimate(pd.concat(sides, ignore_index=True), _COST, limits=(0, 1))
    without, with_it = (float((rows["value"] == "yes").mean()) for rows in sides)
    return Cost(without, with_it, result.safer or result.interval)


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
