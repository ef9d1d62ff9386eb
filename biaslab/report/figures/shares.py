"""Stacked shares of answers."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from biaslab.report.figures.panels import COLOURS, Panel, label_lines, legend_below, stacked


def shares(panels: list[Panel]) -> Figure:
    line_counts = [len(panel.conditions()) for panel in panels]
    figure, all_axes = stacked(panels, line_counts, inches_per_line=0.27)
    for axes, panel in zip(all_axes, panels, strict=True):
        _draw_panel(axes, panel)
    all_axes[-1].set_xlabel(panels[-1].declared.axis)
    legend_below(figure, columns=3)
    return figure


def _draw_panel(axes: Axes, panel: Panel) -> None:
    """A bar for each condition, with a segment for each summary."""
    conditions = panel.conditions()
    y = range(len(conditions))
    bar_ends = np.zeros(len(conditions))
    has_estimate = np.zeros(len(conditions), dtype=bool)
    for summary, colour in zip(panel.declared.summaries, cycle(COLOURS)):
        estimates = panel.summary_by_condition(summary)["estimate"]
        # A missing share gets no width, since a NaN would spread to the segments after it.
        widths = estimates.fillna(0).to_numpy()
        axes.barh(y, widths, left=bar_ends, color=colour, edgecolor="white", label=summary)
        bar_ends = bar_ends + widths
        has_estimate |= estimates.notna().to_numpy()

    for empty_line in np.flatnonzero(~has_estimate):
        axes.text(0.01, float(empty_line), "not estimable", va="center", color="0.4")
    label_lines(axes, conditions)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(xmax=1))
