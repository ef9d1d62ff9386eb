"""Which figures an analysis has, and drawing them for files."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import pandas as pd

from biaslab.analysis.grouping import Studies
from biaslab.core.study import Study
from biaslab.report.analysis import Analysis

if TYPE_CHECKING:  # matplotlib is slow to load, and most commands draw nothing
    from matplotlib.figure import Figure

PAPER = "paper"
"""This kind stands for all figures that redraw a paper's."""


def figure_kinds(analysis: Analysis) -> list[str]:
    """The stock kinds, and then the studies' own."""
    from biaslab.report import figures
    from biaslab.report.figures.own import own_figures

    own_kinds = [figure.kind for figure in own_figures(analysis.results_for_own_code).values()]
    return list(dict.fromkeys([*figures.KINDS, PAPER, *own_kinds]))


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
    own = own_figures(analysis.results_for_own_code)
    wants_papers = PAPER in kinds and all(figure.kind != PAPER for figure in own.values())
    for name, own_figure in own.items():
        if own_figure.kind in kinds or (wants_papers and own_figure.is_of_a_paper):
            figure = own_figure.draw()
            if figure is not None:
                drawn[name] = figure
    return drawn


def _has_group_figures(study: Study) -> bool:
    return study.group is not None or any(figure.is_of_a_group for figure in study.figures)


def draw_default_figures(analysis: Analysis, studies: Studies) -> dict[str, "Figure"]:
    """The figures that the studies declare or draw, or else the figure of the effects."""
    from biaslab.report import figures
    from biaslab.report.figures.own import own_figures

    kinds = [kind for kind in figures.KINDS if kind not in figures.FOR_EVERY_STUDY]
    for own_figure in own_figures(analysis.results_for_own_code).values():
        if not own_figure.is_of_a_paper:
            kinds.append(own_figure.kind)
    drawn = draw_figures(analysis, studies, kinds)
    if drawn:
        return drawn
    return draw_figures(analysis, studies, ["effects"])
