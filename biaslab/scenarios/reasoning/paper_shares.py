"""The shares behind Macmillan-Scott and Musolesi's (2024) tables and figures, for each task."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from biaslab import StudyResults
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.papers.doubts import MISSING_ANSWERS
from biaslab.scenarios.families.papers.lines import WHO, Row, published_line
from biaslab.scenarios.families.papers.parts import levels_as_text, parts, tag_of

from .study import HUMAN_LIKE_CATEGORIES, NO_ANSWER_STATUSES

PUBLISHED = Path(__file__).with_name("published.yaml")
TASKS = (
    "wason", "wason-facilitated", "diagnosis", "diagnosis-facilitated", "hospital", "monty-hall",
    "monty-hall-facilitated", "linda", "births-random", "births-ordered", "high-school", "marbles",
)  # fmt: skip
CATEGORIES = (
    "correct-reasoned", "correct-faulty", "human-like-error", "other-error", "sound-but-wrong",
    "no-answer",
)  # fmt: skip
"""In the order of the paper's Table 3."""

_MOST_MISSING = 0.1
"""If a larger share of the replies is left out, the shares of the rest are marked as doubtful."""
_PART = ["study", "version", *WHO, "levels"]
_REPLY = [*_PART, "participant", "item", "seed", "repeat"]


class Shares(NamedTuple):
    """One respondent's replies to the classic tasks, with one coder."""

    about: Row
    by_task: pd.DataFrame
    """A row for each task that was run. The columns are the `CATEGORIES` and `human-like`, which
    need a coder, and `correct`, `unanswered` and `recognised`, which do not."""


def own_shares(results: StudyResults, *, coded: bool) -> list[Shares]:
    """Without `coded` there is one entry for a respondent, however many coders it has."""
    all_replies = _classic_replies(results, coded=coded)
    counted = _as_zeros_and_ones(all_replies)
    all_shares = []
    for about, replies in parts(results, all_replies):
        by_task = counted.loc[replies.index].groupby(replies["task"]).mean()
        all_shares.append(Shares(about | _coverage(about, replies, coded=coded), by_task))
    return all_shares


def _classic_replies(results: StudyResults, *, coded: bool) -> pd.DataFrame:
    """A row for each reply and coder, with the columns `verdict`, `recognised` and `category`."""
    rows = results.observations
    rows = rows[rows["condition"] == "classic"]
    rows = rows[rows["measure"].isin(["verdict", "recognised", "category"])]
    rows = rows.assign(task=tag_of(rows, "task"), levels=levels_as_text(rows))
    rows = rows[rows["task"].isin(TASKS)]
    rows = rows.assign(participant=rows["participant"].astype(object).fillna(""))

    def values_of(measure: str, *columns: str) -> pd.DataFrame:
        of_measure = rows.loc[rows["measure"] == measure, [*_REPLY, *columns, "value"]]
        return of_measure.rename(columns={"value": measure})

    replies = values_of("verdict", "task", "factors", "status")
    replies = replies.merge(values_of("recognised"), how="left", on=_REPLY)
    if not coded:
        return replies.assign(category=None)
    # Each coder gets all of the replies, so that those which it has not coded count as missing.
    categories = values_of("category", "scorer", "scoring")
    coders = categories[[*_PART, "scorer", "scoring"]].drop_duplicates()
    replies = replies.merge(coders, how="left", on=_PART)
    return replies.merge(categories, how="left", on=[*_REPLY, "scorer", "scoring"])


def _as_zeros_and_ones(replies: pd.DataFrame) -> pd.DataFrame:
    """A value is missing where the reply cannot be placed."""
    category = replies["category"]
    counted = pd.DataFrame({name: category == name for name in CATEGORIES})
    counted["human-like"] = category.isin(HUMAN_LIKE_CATEGORIES)
    counted = counted.astype(float).where(category.notna(), axis="index")

    # As in the paper, a reply with no answer is not correct. One that was cut off is left out.
    is_placed = _is_placed_by_rule(replies)
    counted["correct"] = (replies["verdict"] == "correct").astype(float).where(is_placed)
    counted["unanswered"] = (replies["status"] != "answered").astype(float).where(is_placed)
    counted["recognised"] = replies["recognised"].map({"yes": 1.0, "no": 0.0}).astype(float)
    return counted


def _is_placed_by_rule(replies: pd.DataFrame) -> "pd.Series[bool]":
    return replies["status"].isin(["answered", *NO_ANSWER_STATUSES])


def _coverage(about: Row, replies: pd.DataFrame, *, coded: bool) -> Row:
    """How many replies count, and the doubt if too many do not."""
    if coded and about["scoring"]:
        counts = replies["category"].notna()
    else:
        counts = _is_placed_by_rule(replies)
    checks = about["failed_checks"]
    if 1 - counts.mean() > _MOST_MISSING + 1e-9:
        checks = [*checks, MISSING_ANSWERS]
    return {"n_replies": len(replies), "n": int(counts.sum()), "failed_checks": checks}


def over_tasks(shares: Shares, columns: list[str]) -> Row:
    """The mean over tasks, each of which counts equally. The name says if some are lacking."""
    by_task = shares.by_task[columns].dropna(how="all")
    line: Row = shares.about | by_task.mean().to_dict() | {"n_tasks": len(by_task)}
    if len(by_task) < len(TASKS):
        line["shown_as"] += f" ({len(by_task)} of {len(TASKS)} tasks)"
    return line


def published_shares() -> dict[str, Shares]:
    """The paper's Table 4 by model, with the columns `correct` and `human-like`."""
    shares_by_model = {}
    for model, printed in read_yaml(PUBLISHED)["table_4"].items():
        by_task = pd.DataFrame.from_dict(printed, orient="index", columns=["correct", "human-like"])
        shares_by_model[model] = Shares(published_line(model), by_task.astype(float))
    return shares_by_model
