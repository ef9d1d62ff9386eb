"""What the report of an analysis holds: its sheets in order, its figures and its JSON."""

import json
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

from biaslab import aliases
from biaslab.analysis import participation
from biaslab.analysis.grouping import Studies
from biaslab.core.study import Study
from biaslab.report import check_sheets, comparison_sheets, live_groups, respondent_sheets
from biaslab.report.analysis import Analysis
from biaslab.report.own_results import frames_by_name, paper_sheets
from biaslab.report.sheets import Sheet

if TYPE_CHECKING:  # matplotlib is slow to load, and most commands draw nothing
    from matplotlib.figure import Figure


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


def figure_kinds(analysis: Analysis) -> list[str]:
    """The stock kinds, and then the studies' own."""
    from biaslab.report import figures
    from biaslab.report.figures.own import own_figures

    own_kinds = [figure.kind for figure in own_figures(analysis.results_for_own_code).values()]
    return list(dict.fromkeys([*figures.KINDS, *own_kinds]))


def paper_kinds(analysis: Analysis) -> list[str]:
    """The kinds that redraw a figure of a study's paper."""
    from biaslab.report.figures.own import own_figures

    figures = own_figures(analysis.results_for_own_code).values()
    return [figure.kind for figure in figures if figure.is_of_a_paper]


def draw_figures(
    analysis: Analysis, studies: Studies, kinds: Collection[str]
) -> dict[str, "Figure"]:
    """The figures of these kinds by name, without any for which there is nothing to draw.

    `studies` are the analysis's, with the items of each group study.
    """
    from biaslab.report import figures
    from biaslab.report.figures.own import own_figures

    def frame_named(name: str) -> pd.DataFrame:
        if name == "observations":
            return analysis.valid
        frame: pd.DataFrame = getattr(analysis, name)
        return frame

    drawn = figures.figures(kinds, frame_named, studies, analysis.effect_list)
    if any(_has_group_figures(study) for study in studies.values()):
        from biaslab.report.figures.of_groups import group_figures  # it loads networkx

        drawn |= group_figures(kinds, analysis.valid_and_derived, studies)
    for name, own_figure in own_figures(analysis.results_for_own_code).items():
        if own_figure.kind in kinds:
            figure = own_figure.draw()
            if figure is not None:
                drawn[name] = figure
    return drawn


def _has_group_figures(study: Study) -> bool:
    return study.group is not None or any(figure.is_of_a_group for figure in study.figures)


def draw_default_figures(analysis: Analysis, studies: Studies) -> dict[str, "Figure"]:
    """The figures that the studies declare or draw, or else the figure of the effects."""
    from biaslab.report import figures

    on_request = [*figures.FOR_EVERY_STUDY, *paper_kinds(analysis)]
    kinds = [kind for kind in figure_kinds(analysis) if kind not in on_request]
    drawn = draw_figures(analysis, studies, kinds)
    if drawn:
        return drawn
    return draw_figures(analysis, studies, ["effects"])
