"""Two means and their intervals, for each respondent and condition."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import FigureBase

from biaslab.report.figures import style
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.text import add_legend, label_bottom, label_lines

_LINE_INCHES = 0.33


class _EndStyle(NamedTuple):
    colour: str
    marker: str
    offset: float
    """How far below the line the end is drawn, so that the two do not hide each other."""


# The two ends differ in shape too, so that they can be told apart in grey print.
_END_STYLES = (
    _EndStyle(style.COLOURS[0], marker="o", offset=-0.15),
    _EndStyle(style.COLOURS[1], marker="s", offset=0.15),
)


def dumbbell(canvas: FigureBase, panel: Panel) -> float:
    axes = canvas.subplots()
    y = np.arange(len(panel.conditions()))
    ends = {summary: panel.summary_by_condition(summary) for summary in panel.declared.summaries}
    first, second = ends.values()
    end_ys = [y + end_style.offset for end_style in _END_STYLES]
    axes.plot([first["estimate"], second["estimate"]], end_ys, color="0.6", linewidth=2, zorder=2)

    legend = []
    for (summary, end), end_y, (colour, marker, _) in zip(
        ends.items(), end_ys, _END_STYLES, strict=True
    ):
        axes.hlines(end_y, end["ci_low"], end["ci_high"], colors=colour, linewidth=1.2)
        fills = style.fills(end["ci_low"], colour)
        points = axes.scatter(end["estimate"], end_y, 36, fills, marker=marker, zorder=3)
        points.set(edgecolor=colour, label=summary)
        legend.append(style.legend_point(summary, colour, marker))
    legend += style.legend_of_hollow_points(panel.rows["estimate"], panel.rows["ci_low"])
    for empty_line in np.flatnonzero(first["estimate"].isna() & second["estimate"].isna()):
        style.write_on_line(axes, float(empty_line), style.NOT_ESTIMABLE)
    axes.update_datalim([(x, 0) for x in panel.span])
    style.draw_zero_line(axes)

    units = list(dict.fromkeys(panel.unit_of_summary(summary) for summary in ends))
    if len(units) == 1:
        style.set_mean_ticks(axes.xaxis, units[0])
        unit_names = style.name_for_means(units[0])
    else:
        style.set_number_ticks(axes.xaxis)
        unit_names = " and ".join("fractions" if unit.is_share else unit.name for unit in units)
    label = joined("\n", panel.declared.axis, f"Means in {unit_names}, with 95% intervals")
    height = label_lines(axes, _line_names(panel, first, second), _LINE_INCHES)
    return height + label_bottom(axes, label) + add_legend(canvas, legend)


def _line_names(panel: Panel, first: pd.DataFrame, second: pd.DataFrame) -> list[str]:
    # A summary with no row for a condition has NaN there, which is written as n=0.
    counts = zip(first["n_units"].fillna(0), second["n_units"].fillna(0), strict=True)
    names = []
    for condition, (first_n, second_n) in zip(panel.conditions(), counts, strict=True):
        if first_n == second_n:
            names.append(f"{condition} (n={first_n:.0f})")
        else:
            names.append(f"{condition} (n={first_n:.0f}, {second_n:.0f})")
    return names
