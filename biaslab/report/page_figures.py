"""The figures of the HTML page, each as an image with its caption."""

import base64
import io
from collections.abc import Mapping
from dataclasses import dataclass

from matplotlib.figure import Figure

from biaslab.analysis.grouping import Studies
from biaslab.report import drawing
from biaslab.report.analysis import Analysis
from biaslab.report.figures.own import own_figures

_PIXELS_PER_INCH = 96
_DRAWN_BY_THE_PAGE = ("effects", "cells", "forest")


@dataclass(frozen=True)
class PageFigure:
    study: tuple[str, int] | None
    """The name and version, or None for a figure that spans studies."""
    is_of_a_paper: bool
    caption: str
    alternative_text: str
    """What a screen reader says in its place."""
    address: str
    """A `data:` address, which holds the image itself."""
    width: int
    """In CSS pixels, as is the height."""
    height: int


def page_figures(
    analysis: Analysis, studies: Studies, attention_figures: Mapping[str, Figure]
) -> list[PageFigure]:
    """`studies` are the analysis's, with the items of each group study."""
    kinds = [kind for kind in drawing.figure_kinds(analysis) if kind not in _DRAWN_BY_THE_PAGE]
    own = own_figures(analysis.results_for_own_code)
    figures = []
    for name, figure in (
        drawing.draw_figures(analysis, studies, kinds) | attention_figures
    ).items():
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None})
        study = None
        caption = name
        if name in own:
            study = own[name].study
            caption = own[name].caption
        page_figure = PageFigure(
            study=study,
            is_of_a_paper=name in own and own[name].is_of_a_paper,
            caption=caption,
            alternative_text=caption,
            address="data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode(),
            width=round(figure.get_figwidth() * _PIXELS_PER_INCH),
            height=round(figure.get_figheight() * _PIXELS_PER_INCH),
        )
        figures.append(page_figure)
    return figures
