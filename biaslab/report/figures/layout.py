"""Setting panels into a figure: one alone for the page, or all side by side for a file."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.transforms import Bbox, BboxTransformFrom

from biaslab.report.figures.panels import DrawPanel, Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.style import WIDTH_INCHES
from biaslab.report.figures.text import add_title

_GAP_INCHES = 0.08
_RIGHT_MARGIN_INCHES = 0.3
"""The last tick's label reaches into it."""
_MOST_PIXELS = 30e6
_LEAST_DOTS_PER_INCH = 100


def alone(panel: Panel, draw: DrawPanel) -> Figure:
    """One panel as a figure of the page."""
    figure = Figure(layout="constrained")
    height = add_title(figure, joined("\n", panel.whose.title, panel.shared))
    height += draw(figure, panel)
    figure.set_size_inches(WIDTH_INCHES, height)
    return figure


def side_by_side(all_panels: Sequence[Panel], draw: DrawPanel, panel_width: float) -> Figure:
    """All panels in one figure, in which each study begins a new row."""
    panels_by_study: dict[tuple[str, int], list[Panel]] = {}
    for panel in all_panels:
        panels_by_study.setdefault(panel.whose.study, []).append(panel)
    columns = columns_for(max(map(len, panels_by_study.values())))
    columns = max(1, int(columns * WIDTH_INCHES / panel_width))  # fewer, if they are wide
    rows = []
    for study_panels in panels_by_study.values():
        for start in range(0, len(study_panels), columns):
            rows.append(study_panels[start : start + columns])

    # Matplotlib's constrained layout breaks down with dozens of subfigures, so we place them.
    figure = Figure()
    figure.set_layout_engine("none")
    grid = figure.add_gridspec(len(rows), columns)
    places = {}
    top = 0.0
    for row, row_panels in enumerate(rows):
        heights = []
        for column, panel in enumerate(row_panels):
            canvas = figure.add_subfigure(grid[row, column], frameon=False)
            title = joined("\n", panel.whose.full_title, panel.shared)
            height = add_title(canvas, title, panel_width) + draw(canvas, panel)
            places[canvas] = Bbox.from_bounds(
                column * panel_width, top - height, panel_width, height
            )
            heights.append(height)
        top -= max(heights) + 2 * _GAP_INCHES
    _place(figure, places)
    return figure


def _place(figure: Figure, places: dict[SubFigure, Bbox]) -> None:
    """Size the figure to hold each part at its place, which is given in inches."""
    whole = Bbox.union(list(places.values()))
    figure.set_size_inches(whole.width, whole.height)
    affordable_dpi = int(math.sqrt(_MOST_PIXELS / (whole.width * whole.height)))
    figure.set_dpi(min(figure.dpi, max(affordable_dpi, _LEAST_DOTS_PER_INCH)))
    # It only measures text, so one pixel is enough.
    renderer = RendererAgg(1, 1, figure.dpi)  # type: ignore[no-untyped-call]
    for canvas, place in places.items():
        canvas.bbox_relative.set_points(BboxTransformFrom(whole).transform(place.get_points()))
        _fit_axes(canvas, renderer)


def _fit_axes(canvas: SubFigure, renderer: RendererAgg) -> None:
    """Give the panel's axes the room that its title, labels and legend leave."""
    [axes] = [child for child in canvas.get_children() if isinstance(child, Axes)]
    [title] = canvas.texts
    with_labels = axes.get_tightbbox(renderer, for_layout_only=True)
    assert with_labels is not None  # the axes are visible
    gap = _GAP_INCHES * canvas.dpi
    legend_tops = [legend.get_window_extent(renderer).y1 for legend in canvas.legends]
    room = Bbox.from_extents(
        canvas.bbox.x0 + gap + (axes.bbox.x0 - with_labels.x0),
        max([canvas.bbox.y0, *legend_tops]) + gap + (axes.bbox.y0 - with_labels.y0),
        canvas.bbox.x1 - _RIGHT_MARGIN_INCHES * canvas.dpi,
        title.get_window_extent(renderer).y0 - gap,
    )
    axes.set_position(room.transformed(canvas.transSubfigure.inverted()))


def columns_for(panel_count: int) -> int:
    """Up to three panels stand in a row, and more in something like a square."""
    if panel_count <= 3:
        return panel_count
    return math.ceil(math.sqrt(panel_count))
