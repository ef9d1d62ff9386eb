"""The kinds of figure that have a panel for each respondent: where each finds its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from biaslab.report.analysis import Analysis
from biaslab.report.figures import forest
from biaslab.report.figures.dumbbell import dumbbell
from biaslab.report.figures.histograms import histograms
from biaslab.report.figures.lines import halves_by_series, lines
from biaslab.report.figures.panels import DrawPanel, Panel, on_one_scale, panels
from biaslab.report.figures.shares import shares
from biaslab.report.figures.style import WIDTH_INCHES


class Kind(NamedTuple):
    draw: DrawPanel
    split: Callable[[Panel], list[Panel]]
    """From one respondent's rows to the panels that they fill."""
    caption: str
    halves: Callable[[Panel], list[Panel]] = lambda _: []
    """For a panel that is too tall for the page. There are none if it cannot be split."""
    width_inches: float = WIDTH_INCHES


PANEL_KINDS = {
    "dumbbell": Kind(
        dumbbell, Panel.by_level, "two means in each condition", Panel.halves_by_condition
    ),
    "histograms": Kind(histograms, lambda panel: [panel], "the numbers given in each condition"),
    "lines": Kind(lines, Panel.by_unit, "the effects at each step", halves_by_series),
    "forest": Kind(forest.forest, Panel.by_unit, "each effect", width_inches=forest.WIDTH_INCHES),
    "shares": Kind(
        shares, Panel.by_level, "the share of each kind of answer", Panel.halves_by_condition
    ),
}


def panels_of(analysis: Analysis, kind: str) -> list[Panel]:
    """For one of `PANEL_KINDS`, or for the fingerprint."""
    studies = analysis.studies
    if not any(figure.kind == kind for study in studies.values() for figure in study.figures):
        return []
    if kind == "histograms":
        return panels(analysis.valid, studies, kind, analysis.names)
    if kind == "fingerprint":  # its columns name the scorers
        whole_panels = panels(analysis.effects, studies, kind, analysis.names)
        return [_with_short_scorers(panel, analysis) for panel in whole_panels]
    frame = analysis.effects if kind in ("lines", "forest") else analysis.summaries
    split_panels = []
    for panel in panels(frame, studies, kind, analysis.names):
        split_panels += PANEL_KINDS[kind].split(panel)
    return on_one_scale(split_panels)


def _with_short_scorers(panel: Panel, analysis: Analysis) -> Panel:
    scorers = panel.rows["scorer"].map(analysis.names.short, na_action="ignore")
    return replace(panel, rows=panel.rows.assign(scorer=scorers))
