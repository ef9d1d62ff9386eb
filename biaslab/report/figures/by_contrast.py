"""People beside models: a small panel for each contrast, on that contrast's own scale."""

import math
from collections.abc import Callable
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from biaslab.analysis import published
from biaslab.core.live_filing import MIXED
from biaslab.report.figures import style, text
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.strips import Mark, Strip
from biaslab.report.figures.style import COLOURS
from biaslab.report.formatting import capitalised

_MOST_PANELS = 24
_PLOT_INCHES = 2.9
"""The width of a panel without the names of its lines."""
_NAME_INCHES = 2.3
_TITLE_SCALE = 1.2
_LINE_INCHES = 0.25
_REMARK_INCHES = 0.8
_LONG_PANEL_LINES = 12
"""Panels of more lines than this stand in more columns, or the figure would be a ribbon."""


class _Style(NamedTuple):
    label: str
    colour: str
    marker: str


_STYLE_OF_KIND = {
    "model": _Style("model", COLOURS[0], "o"),
    "human": _Style("people", COLOURS[1], "s"),
    MIXED: _Style("groups of people and models", COLOURS[3], "^"),
    published.KIND: _Style("people, as published (other wording and sample)", COLOURS[2], "D"),
    "random": _Style("chance", COLOURS[6], "X"),
}


def effects(strips: list[Strip]) -> Figure:
    """Each effect with its interval."""
    title = "Effects, with 95% intervals. For a headline, positive is the direction of the bias."
    return _grid(strips, _draw_effects, title)


def _draw_effects(axes: Axes, strip: Strip) -> str:
    style.draw_zero_line(axes)
    for y, mark in enumerate(strip.marks):
        _draw_effect(axes, y, mark)
    style.set_effect_ticks(axes.xaxis, strip.unit)
    if strip.contrast.meaning:
        return f"{capitalised(strip.contrast.meaning)} ({strip.unit.name})"
    return f"Effect in {strip.unit.name}"


def _draw_effect(axes: Axes, y: int, mark: Mark) -> None:
    estimate = mark.effect.estimate
    if estimate is None:
        style.write_on_line(axes, y, style.NOT_ESTIMABLE)
        return
    _, colour, marker = _STYLE_OF_KIND[mark.kind]
    low, high = mark.effect.ends
    remarks = ["doubtful"] if mark.doubtful else []
    if low is None or high is None:
        axes.scatter(estimate, y, 30, "white", marker=marker, edgecolors=colour, zorder=3)
        remarks.append(style.NO_INTERVAL)
    else:
        axes.scatter(estimate, y, 30, colour, marker=marker, zorder=3)
        axes.hlines(y, low, high, colors=colour, linewidth=1.5)
    if remarks:
        axes.annotate(
            ",\n".join(remarks),
            xy=(1, y),
            xycoords=axes.get_yaxis_transform(),  # so that x = 1 is the right edge of the panel
            xytext=(4, 0),
            textcoords="offset points",
            va="center",
            color=style.GREY_TEXT,
        )
        axes.axhline(y, color="0.8", linewidth=0.6, linestyle=":", zorder=1)


def cells(strips: list[Strip]) -> Figure:
    """The two means behind each effect. Every contrast must be one cell minus another."""
    return _grid(strips, _draw_cells, "Means, or shares, in the two cells, without intervals.")


def _draw_cells(axes: Axes, strip: Strip) -> str:
    for y, mark in enumerate(strip.marks):
        if not mark.cell_means:
            style.write_on_line(axes, y, style.NOT_ESTIMABLE)
            continue
        _, colour, marker = _STYLE_OF_KIND[mark.kind]
        axes.plot(mark.cell_means, [y, y], color="0.7", linewidth=2.5, zorder=2)
        # The open mark is smaller, so that the filled one shows where the two means are equal.
        sizes = [60, 28]
        fills = [colour, "white"]
        axes.scatter(mark.cell_means, [y, y], sizes, fills, marker=marker, ec=colour, zorder=3)

    # The axis shows the whole scale, or at least 0. Otherwise a tiny gap would fill the panel.
    must_show = strip.limits if strip.limits else (0,)
    axes.update_datalim([(x, 0) for x in must_show])
    axes.autoscale_view()
    style.set_mean_ticks(axes.xaxis, strip.unit)
    first, second = [", ".join(cell.where.values()) for cell in strip.contrast.cells]
    return f"In {style.name_for_means(strip.unit)}. Filled: {first}. Open: {second}."


def _grid(strips: list[Strip], draw: Callable[[Axes, Strip], str], title: str) -> Figure:
    """A figure with a panel for each strip. `draw` fills it, and returns its axis's label."""
    if len(strips) > _MOST_PANELS:
        title = joined(" ", title, f"The first {_MOST_PANELS} of {len(strips)}.")
        strips = strips[:_MOST_PANELS]
    # If all panels have the same lines, only the first in each row names them.
    same_lines = all(_line_names(strip) == _line_names(strips[0]) for strip in strips)
    columns = _columns(strips, same_lines=same_lines)
    rows = math.ceil(len(strips) / columns)

    figure = Figure(layout="constrained")
    grid = figure.add_gridspec(rows, columns)
    plot_heights = [0.0] * rows
    text_heights = [0.0] * rows
    for index, strip in enumerate(strips):
        row, column = divmod(index, columns)
        axes = figure.add_subplot(grid[row, column])
        text_height = _label_panel(axes, strip.title, axis_label=draw(axes, strip))
        remark_heights = [text.height_of(remark.get_text()) for remark in axes.texts]
        line_inches = max([_LINE_INCHES, *remark_heights])
        plot_height = text.label_lines(axes, _line_names(strip), line_inches, _NAME_INCHES)
        axes.tick_params(labelleft=column == 0 or not same_lines)
        axes.margins(x=0.08)
        plot_heights[row] = max(plot_heights[row], plot_height)
        text_heights[row] = max(text_heights[row], text_height)
    grid.set_height_ratios(plot_heights)

    widest_name = max(text.width_of(name) for strip in strips for name in _line_names(strip))
    name_inches = min(widest_name, _NAME_INCHES) + text.MARGIN_INCHES
    columns_of_names = 1 if same_lines else columns
    width = (_PLOT_INCHES + text.MARGIN_INCHES) * columns + name_inches * columns_of_names
    if draw is _draw_effects and any(axes.texts for axes in figure.axes):
        width += _REMARK_INCHES * columns
    height = sum(plot_heights) + sum(text_heights)
    height += text.add_title(figure, title, width) + text.add_legend(figure, _legend(strips), width)
    figure.set_size_inches(width, height)
    return figure


def _line_names(strip: Strip) -> list[str]:
    return [mark.name for mark in strip.marks]


def _columns(strips: list[Strip], *, same_lines: bool) -> int:
    most_columns = 3 if same_lines else 2
    if max(len(strip.marks) for strip in strips) > _LONG_PANEL_LINES:
        most_columns = 6
    return min(len(strips), most_columns)


def _label_panel(axes: Axes, title: str, axis_label: str) -> float:
    """Returns the inches of height that the title, the ticks and the label take."""
    title = text.wrapped(title, _PLOT_INCHES / _TITLE_SCALE)
    axis_label = text.wrapped(axis_label, _PLOT_INCHES)
    axes.set_title(title, loc="left", fontsize=_TITLE_SCALE * style.FONT_POINTS)
    axes.set_xlabel(axis_label)
    return _TITLE_SCALE * text.height_of(title) + text.height_of(axis_label) + 4 * text.LINE_INCHES


def _legend(strips: list[Strip]) -> list[Line2D]:
    kinds_shown = {mark.kind for strip in strips for mark in strip.marks}
    return [
        style.legend_point(*kind_style)
        for kind, kind_style in _STYLE_OF_KIND.items()
        if kind in kinds_shown
    ]
