"""Stacked shares of answers."""

from itertools import cycle

import numpy as np
from matplotlib.figure import FigureBase

from biaslab.report.figures import style
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.text import add_legend, label_bottom, label_lines, legend_entries

_LINE_INCHES = 0.3


def shares(canvas: FigureBase, panel: Panel) -> float:
    """A bar for each condition, with a segment for each summary."""
    axes = canvas.subplots()
    conditions = panel.conditions()
    y = range(len(conditions))
    bar_ends = np.zeros(len(conditions))
    has_estimate = np.zeros(len(conditions), dtype=bool)
    looks = zip(cycle(style.COLOURS), cycle(style.HATCHES))
    for summary, (colour, hatch) in zip(panel.declared.summaries, looks, strict=False):
        estimates = panel.summary_by_condition(summary)["estimate"]
        # A missing share gets no width, since a NaN would spread to the segments after it.
        widths = estimates.fillna(0).to_numpy()
        axes.barh(y, widths, 0.8, bar_ends, color=colour, hatch=hatch, ec="white", label=summary)
        bar_ends = bar_ends + widths
        has_estimate |= estimates.notna().to_numpy()

    for empty_line in np.flatnonzero(~has_estimate):
        style.write_on_line(axes, float(empty_line), style.NOT_ESTIMABLE)
    axes.set_xlim(0, 1)
    style.set_number_ticks(axes.xaxis, scale=100, suffix="%")
    label = joined("\n", panel.declared.axis, "Shares in per cent, drawn without intervals")
    height = label_lines(axes, conditions, _LINE_INCHES)
    return height + label_bottom(axes, label) + add_legend(canvas, legend_entries(canvas))
