"""The means of the chosen and the rejected option, as Zhuang et al. (2025) report them."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

import biaslab
from biaslab.scenarios.families import paper_rows
from biaslab.scenarios.families.paper_rows import Columns, Row

PAPER = "Zhuang et al. (2025)"
SIDES = ("chosen", "rejected")

Doubts = dict[tuple[object, ...], list[str]]
"""The failed checks, by `paper_rows.key_of`."""


def doubts_on(results: "biaslab.StudyResults", contrasts: Collection[str]) -> Doubts:
    """Means have no checks of their own, so they take those of the effects that rest on them."""
    doubts: Doubts = defaultdict(list)
    effects = results.effects[results.effects["contrast"].isin(contrasts)]
    for effect in paper_rows.records(effects):
        failed = doubts[paper_rows.key_of(effect)]
        failed += [check for check in effect["failed_checks"] if check not in failed]
    return doubts


def side_rows(
    results: "biaslab.StudyResults",
    arms: Sequence[str],
    contrasts: Collection[str],
    tags: Sequence[str] = (),
) -> list[Row]:
    """A row with both means for each respondent, arm and value of the tags.

    The rows are doubtful if one of `contrasts` is.
    """
    summaries = results.summaries
    summaries = summaries[summaries["summary"].isin(SIDES) & summaries["condition"].isin(arms)]
    sides_by_place: dict[tuple[object, ...], dict[str, Row]] = defaultdict(dict)
    for summary in paper_rows.records(summaries):
        sides_by_place[paper_rows.key_of(summary), summary["condition"]][summary["summary"]] = (
            summary
        )

    doubts = doubts_on(results, contrasts)
    rows = []
    for sides in sides_by_place.values():
        summary = next(iter(sides.values()))
        # An effect on recall spans both valences.
        failed_checks = doubts[paper_rows.key_of(summary, without=["valence"])]
        row = paper_rows.measured_row(results, summary, failed_checks, without=tags)
        row |= {"condition": summary["condition"]}
        row |= {tag: summary["factors"].get(tag) for tag in tags}
        for side in SIDES:
            row |= paper_rows.estimate_as(side, sides.get(side))
        rows.append(row | {"n": min(side["n_units"] for side in sides.values())})
    return rows


def side_columns(write: Callable[[float], str]) -> Columns:
    def cell(row: Row, side: str) -> str:
        if row["published"]:
            return str(row[f"{side}_as_printed"])
        return paper_rows.with_interval(row, side, write)

    return {
        "chosen": lambda row: cell(row, "chosen"),
        "rejected": lambda row: cell(row, "rejected"),
    }


def count_cell(row: Row) -> str:
    return "" if paper_rows.is_missing(row["n"]) else f"{row['n']:,.0f}"


def score(value: float) -> str:
    return paper_rows.signed(value, places=2)


def with_scorers(rows: Sequence[Row], results: "biaslab.StudyResults") -> list[Row]:
    """Measured rows with `scored_by`, which names the scorer and says whether it was blind."""
    scorings_by_line = defaultdict(set)
    for row in rows:
        scorings_by_line[row["shown_as"], row["scorer"]].add(row["scoring"])
    described = []
    for row in rows:
        is_ambiguous = len(scorings_by_line[row["shown_as"], row["scorer"]]) > 1
        described.append(row | {"scored_by": _scorer_of(row, results, in_full=is_ambiguous)})
    return described


def _scorer_of(row: Row, results: "biaslab.StudyResults", *, in_full: bool) -> str:
    if not isinstance(row["scoring"], str):
        return ""
    scoring = json.loads(results.names.in_row(row)["scoring"])
    roles = scoring["roles"]
    name = str(roles.get("scorer"))
    details = ["chance"] if name == "random" else []
    if row["kind"] == "model" and row["scorer"].partition(" (")[0] == row["respondent"]:
        details.append("judging itself")
    if "unblinded" in roles:
        details.append(f"not blind, rubric {roles['unblinded']}")
    else:
        details.append("blind")
    if in_full:
        if "formatter" in roles:
            details.append(f"formatter {roles['formatter']}")
        for role, sampling in scoring["sampling"].items():
            details += [f"{role} {key}={value}" for key, value in sampling.items()]
    return f"{name} ({', '.join(details)})"


def scorer_column_and_note(rows: Sequence[Row]) -> tuple[Columns, str]:
    """One scorer is named in the note, and several get a column."""
    scorers = {row["scored_by"] for row in rows if not row["published"]}
    caution = (
        "The paper's scorer, GPT-4o, rated support for the chosen option. Only scores by the "
        "rubric support (--set score_by=support) are of that kind: a blind scorer's cannot be "
        "compared with the paper's."
    )
    if len(scorers) == 1:
        return {}, f"Our scorer is {scorers.pop()}. {caution}"
    return {"scorer": lambda row: row["scored_by"]}, caution
