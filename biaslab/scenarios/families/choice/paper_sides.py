"""The means of the chosen and the rejected option, as Zhuang et al. (2025) report them."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import biaslab
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.doubts import Doubts
from biaslab.scenarios.families.papers.lines import Key, Row, key_of, measured_line
from biaslab.scenarios.families.papers.scorers import with_scorers
from biaslab.scenarios.families.papers.tables import Columns

PAPER = "Zhuang et al. (2025)"
SIDES = ("chosen", "rejected")
NOTE_ON_SCORERS = (
    "The paper's scorer, GPT-4o, rated support for the chosen option. Only scores by the rubric "
    "support (--set score_by=support) are of that kind: a blind scorer's cannot be compared with "
    "the paper's."
)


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
    sides_by_place: dict[Key, dict[str, Row]] = defaultdict(dict)
    for summary in summaries.to_dict("records"):
        sides_by_place[key_of(summary), summary["condition"]][summary["summary"]] = summary

    doubts = Doubts(results, contrasts)
    rows = []
    for sides in sides_by_place.values():
        summary = next(iter(sides.values()))
        row = measured_line(results, summary, doubts.failed_checks(summary), tags)
        row |= {"condition": summary["condition"]}
        row |= {tag: summary["factors"].get(tag) for tag in tags}
        for side in SIDES:
            row |= cells.estimate_as(side, sides.get(side))
        rows.append(row | {"n": min(side["n_units"] for side in sides.values())})
    return with_scorers(results, rows)


def side_columns(write: cells.Write) -> Columns:
    def cell(row: Row, side: str) -> str:
        if row["published"]:
            return str(row[f"{side}_as_printed"])
        return cells.with_interval(row, side, write)

    return {
        "chosen": lambda row: cell(row, "chosen"),
        "rejected": lambda row: cell(row, "rejected"),
        "n": lambda row: cells.count(row["n"]),
    }
