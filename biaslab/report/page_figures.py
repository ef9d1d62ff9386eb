"""The figures of the HTML page, each as an image that fits a phone and a sheet of A4."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import matplotlib
from matplotlib.figure import Figure

from biaslab.analysis.grouping import Studies
from biaslab.report.analysis import Analysis
from biaslab.report.drawing import has_group_figures
from biaslab.report.figures.declared import PANEL_KINDS, Kind, panels_of
from biaslab.report.figures.fingerprint import fingerprint_in_parts
from biaslab.report.figures.images import as_image
from biaslab.report.figures.layout import alone
from biaslab.report.figures.own import own_figures
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import Whose, first_few, joined
from biaslab.report.figures.style import MOST_HEIGHT_INCHES, STOCK_STYLE

MOST_RESPONDENTS = 4
"""A figure that each respondent has for itself is drawn for so many in each study."""
MOST_NETWORKS = 1
"""A network shows a single group, and so is an example and no result."""

_KINDS_OF_PANELS = ("dumbbell", "histograms", "lines", "shares")
"""The page draws the forest plot itself."""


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
    """The stock figures, and then the studies' own.

    `studies` are the analysis's, with the items of each group study. The label of each of the
    `attention_figures` is its caption.
    """
    with matplotlib.rc_context(STOCK_STYLE):
        figures = list(_fingerprint(analysis))
        for kind in _KINDS_OF_PANELS:
            figures += _panels(analysis, kind)
        if has_group_figures(studies):
            figures += _of_groups(analysis, studies, "by-round", MOST_RESPONDENTS)
            figures += _of_groups(analysis, studies, "on-network", MOST_NETWORKS)
        for figure in attention_figures.values():
            figures.append(_embedded(figure, None, str(figure.get_label())))
    for own_figure in own_figures(analysis.results_for_own_code).values():
        drawn = own_figure.draw()
        if drawn is not None:
            # As in a file, the edges move to wherever the function has put its labels.
            embedded = _embedded(drawn, own_figure.study, own_figure.caption, trim=True)
            figures.append(replace(embedded, is_of_a_paper=own_figure.is_of_a_paper))
    return figures


def _embedded(
    figure: Figure, study: tuple[str, int] | None, caption: str, *, trim: bool = False
) -> PageFigure:
    image = as_image(figure, trim=trim)
    first_sentence, _, _ = caption.partition(". ")
    return PageFigure(
        study=study,
        is_of_a_paper=False,
        caption=caption,
        alternative_text=f"A figure. {first_sentence.removesuffix('.')}.",
        address=image.address,
        width=image.width,
        height=image.height,
    )


def _fingerprint(analysis: Analysis) -> Iterator[PageFigure]:
    panels = panels_of(analysis, "fingerprint")
    if len({panel.whose.study for panel in panels}) < 2:
        return  # It would only repeat that study's forest plot.
    parts = fingerprint_in_parts(panels)
    for number, figure in enumerate(parts, 1):
        title = "Each respondent's effect in each paradigm"
        if len(parts) > 1:
            title += f", part {number} of {len(parts)}"
        yield _embedded(figure, None, f"{title}. {figure.get_label()}")


def _panels(analysis: Analysis, kind: str) -> Iterator[PageFigure]:
    all_panels = panels_of(analysis, kind)
    for study in dict.fromkeys(panel.whose.study for panel in all_panels):
        panels = [panel for panel in all_panels if panel.whose.study == study]
        everyone = [panel.whose for panel in panels]
        shown = first_few(everyone, MOST_RESPONDENTS)
        figures = []
        for panel in panels:
            if panel.whose.name not in shown:
                continue
            whose = joined(", ", panel.whose.name, panel.shared)
            caption = f"{whose}: {PANEL_KINDS[kind].caption}."
            for figure in _fitting(panel, PANEL_KINDS[kind]):
                figures.append(_embedded(figure, study, caption))
        yield from _with_note_on_the_rest(figures, everyone, shown, kind)


def _fitting(panel: Panel, kind: Kind) -> list[Figure]:
    """One figure, or as many as it takes for each to fit a page."""
    figure = alone(panel, kind.draw)
    if figure.get_figheight() <= MOST_HEIGHT_INCHES or not kind.halves(panel):
        return [figure]
    return [figure for half in kind.halves(panel) for figure in _fitting(half, kind)]


def _of_groups(analysis: Analysis, studies: Studies, kind: str, most: int) -> Iterator[PageFigure]:
    from biaslab.report.figures import of_groups  # it loads networkx

    all_opinions = of_groups.opinions_of(analysis, studies, kind)
    for study in dict.fromkeys(opinions.whose.study for opinions in all_opinions):
        of_study = [opinions for opinions in all_opinions if opinions.whose.study == study]
        everyone = [opinions.whose for opinions in of_study]
        shown = first_few(everyone, most)
        figures = []
        for opinions in of_study:
            if opinions.whose.name not in shown:
                continue
            title = f"{opinions.whose.name}: {of_groups.KINDS[kind].caption}."
            for figure in of_groups.in_parts(opinions, kind):
                figures.append(_embedded(figure, study, f"{title} {figure.get_label()}"))
        yield from _with_note_on_the_rest(figures, everyone, shown, kind)


def _with_note_on_the_rest(
    figures: list[PageFigure], everyone: Sequence[Whose], shown: Sequence[str], kind: str
) -> list[PageFigure]:
    """If some respondents are left out, the last caption says so."""
    count = len({whose.name for whose in everyone})
    if len(shown) == count:
        return figures
    note = (
        f"The page has this figure for only {len(shown)} of the {count} respondents. "
        f"With --kind {kind}, the option --figure draws it for all."
    )
    *earlier, last = figures
    return [*earlier, replace(last, caption=f"{last.caption} {note}")]
