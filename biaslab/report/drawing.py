"""Which figures an analysis has, and drawing them for files."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import pandas as pd

from biaslab.analysis.grouping import Studies
from biaslab.core.study import Study
from biaslab.report.analysis import Analysis

if TYPE_CHECKING:  # matplotlib is slow to load, and most commands draw nothing
    from matplotlib.figure import Figure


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
