"""What the report of an analysis holds: its sheets in order, and its JSON."""

import json
from collections.abc import Iterable
from typing import Any

import pandas as pd

from biaslab import aliases
from biaslab.analysis import participation
from biaslab.report import check_sheets, comparison_sheets, live_groups, respondent_sheets
from biaslab.report.analysis import Analysis
from biaslab.report.own_results import frames_by_name, paper_sheets
from biaslab.report.sheets import Sheet


def main_sheets(analysis: Analysis) -> list[Sheet]:
    """The sheets that the terminal shows."""
    return [*_common_sheets(analysis), *check_sheets.clear_positions(analysis.positions)]


def _common_sheets(analysis: Analysis) -> list[Sheet]:
    sheets = [
        *respondent_sheets.sheets(analysis.effects, analysis.summaries, analysis.statuses),
        *check_sheets.comprehension(analysis.comprehension),
        *comparison_sheets.mitigations(analysis.mitigations),
        *comparison_sheets.anovas(analysis.anova),
    ]
    for table in analysis.own_tables:
        sheets += [sheet for sheet in table.sheets if sheet.topic != "paper"]
    sheets += check_sheets.scorers(analysis.agreement, analysis.corrected)
    for study, standings in analysis.people.items():
        if standings:
            sheets.append(check_sheets.flow(study, participation.counts(standings)))
    for study, live in analysis.live_studies.items():
        sheets.append(live_groups.sheet(study, live))
    studies_with_data = set(analysis.statuses["study"])
    sheets += check_sheets.plans(analysis.deviations, analysis.registry, studies_with_data)
    return sheets


def all_sheets(analysis: Analysis, attention_sheets: Iterable[Sheet]) -> list[Sheet]:
    """The main sheets, together with the comparisons, attention and the further checks."""
    return [
        *comparison_sheets.comparisons(*analysis.default_comparisons),
        *_common_sheets(analysis),
        *paper_sheets(analysis.own_tables),
        *attention_sheets,
        *check_sheets.positions(analysis.positions),
        *check_sheets.wordings(analysis.wordings),
        *check_sheets.left_out(analysis.effects),
    ]


def json_frames(analysis: Analysis) -> dict[str, pd.DataFrame]:
    return {
        "effects": analysis.effects,
        "comprehension": analysis.comprehension,
        "summaries": analysis.summaries,
        "statuses": analysis.statuses,
        "anova": analysis.anova,
        aliases.RATE_TESTS: own_table(analysis, aliases.RATE_TESTS),
        "positions": analysis.positions,
        "wordings": analysis.wordings,
        "agreement": analysis.agreement,
        "corrected": analysis.corrected,
        "deviations": analysis.deviations,
        "flow": analysis.flow,
        "groups": analysis.groups,
        "mitigations": analysis.mitigations,
    }


def own_table(analysis: Analysis, name: str) -> pd.DataFrame:
    """The studies' own table of that name, or an empty frame if no study has one."""
    return frames_by_name(analysis.own_tables).get(name, pd.DataFrame())


def json_of_own_tables(analysis: Analysis) -> dict[str, Any]:
    """The studies' own tables that `json_frames` lacks, under the key `tables` if there are any."""
    tables = {}
    for name, frame in frames_by_name(analysis.own_tables).items():
        if name != aliases.RATE_TESTS:
            # A user's frame can hold anything, and pandas knows how to write it as JSON.
            text = frame.to_json(
                orient="records", double_precision=15, date_format="iso", default_handler=str
            )
            tables[name] = json.loads(text)
    if not tables:
        return {}
    return {"tables": tables}
