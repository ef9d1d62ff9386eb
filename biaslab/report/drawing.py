"""Which figures an analysis has, and drawing them for files."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from biaslab.analysis.grouping import Studies
from biaslab.analysis.verdicts import DOUBTFUL
from biaslab.report import figures
from biaslab.report.analysis import Analysis

if TYPE_CHECKING:  # matplotlib is slow to load, and most commands draw nothing
    from matplotlib.figure import Figure

PAPER = "paper"
"""This kind stands for all figures that redraw a paper's."""
_DECLARED_KINDS = ("dumbbell", "fingerprint", "histograms", "lines", "forest", "shares")


def figure_kinds(analysis: Analysis) -> list[str]:
    """The stock kinds, and then the studies' own."""
    from biaslab.report.figures.own import own_figures

    own_kinds = [figure.kind for figure in own_figures(analysis.results_for_own_code).values()]
    return list(dict.fromkeys([*figures.KINDS, PAPER, *own_kinds]))


def draw_figures(
    analysis: Analysis, studies: Studies, kinds: Collection[str]
) -> dict[str, "Figure"]:
    """The figures of these kinds by name, without any for which there is nothing to draw.

    `studies` are the analysis's, with the items of each group study.
    """
    import matplotlib

    from biaslab.report.figures.own import own_figures
    from biaslab.report.figures.style import STOCK_STYLE

    with matplotlib.rc_context(STOCK_STYLE):
        drawn = _declared_figures(analysis, kinds) | _figures_by_contrast(analysis, kinds)
        if has_group_figures(studies):
            from biaslab.report.figures.of_groups import group_figures  # it loads networkx

            drawn |= group_figures(analysis, studies, kinds)
    own = own_figures(analysis.results_for_own_code)
    wants_papers = PAPER in kinds and all(figure.kind != PAPER for figure in own.values())
    for name, own_figure in own.items():
        if own_figure.kind in kinds or (wants_papers and own_figure.is_of_a_paper):
            figure = own_figure.draw()
            if figure is not None:
                drawn[name] = figure
    return drawn


def _declared_figures(analysis: Analysis, kinds: Collection[str]) -> dict[str, "Figure"]:
    from biaslab.report.figures.declared import PANEL_KINDS, panels_of
    from biaslab.report.figures.fingerprint import fingerprint
    from biaslab.report.figures.layout import side_by_side

    drawn = {}
    for kind in _DECLARED_KINDS:
        panels = panels_of(analysis, kind) if kind in kinds else []
        if not panels:
            continue
        if kind == "fingerprint":
            drawn[kind] = fingerprint(panels)
        else:
            drawn[kind] = side_by_side(
                panels, PANEL_KINDS[kind].draw, PANEL_KINDS[kind].width_inches
            )
    return drawn


def _figures_by_contrast(analysis: Analysis, kinds: Collection[str]) -> dict[str, "Figure"]:
    from biaslab.report.figures import by_contrast
    from biaslab.report.figures.strips import strips

    if not set(kinds) & set(figures.FOR_EVERY_STUDY):
        return {}
    verdicts = zip(analysis.effect_list, analysis.effects["verdict"], strict=True)
    doubtful = {effect for effect, verdict in verdicts if verdict == DOUBTFUL}
    all_strips = strips(analysis.effect_list, doubtful, analysis.names)
    differences = [strip for strip in all_strips if strip.is_plain_difference]
    drawn = {}
    if "effects" in kinds and all_strips:
        drawn["effects"] = by_contrast.effects(all_strips)
    if "cells" in kinds and differences:
        drawn["cells"] = by_contrast.cells(differences)
    return drawn


def has_group_figures(studies: Studies) -> bool:
    for study in studies.values():
        if study.group is not None or any(figure.is_of_a_group for figure in study.figures):
            return True
    return False


def draw_default_figures(analysis: Analysis, studies: Studies) -> dict[str, "Figure"]:
    """The figures that the studies declare or draw, or else the figure of the effects."""
    from biaslab.report.figures.own import own_figures

    kinds = [kind for kind in figures.KINDS if kind not in figures.FOR_EVERY_STUDY]
    for own_figure in own_figures(analysis.results_for_own_code).values():
        if not own_figure.is_of_a_paper:
            kinds.append(own_figure.kind)
    drawn = draw_figures(analysis, studies, kinds)
    if drawn:
        return drawn
    return draw_figures(analysis, studies, ["effects"])
