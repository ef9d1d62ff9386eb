"""Stacked shares of answers."""

from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from biaslab.report.figures.panels import COLOURS, Panel, label_lines, legend_below, stacked


def shares(found: list[Panel]) -> Figure:
    lines = [list(dict.fromkeys(panel.names("condition"))) for panel in found]
    figure, grid = stacked(found, list(map(len, lines)), 0.27)
    for axes, panel, names in zip(grid, found, lines, strict=True):
        rows, left = panel.rows.assign(line=panel.names("condition")), np.zeros(len(names))
        for summary, colour in zip(panel.declared.summaries, cycle(COLOURS)):
            own = rows[rows["summary"] == summary].set_index("line").reindex(names)
            widths = own["estimate"].fillna(0).to_numpy()
            axes.barh(range(len(names)), widths, left=left, color=colour, ec="white", label=summary)
            left = left + widths
        for place in np.flatnonzero(rows.groupby("line")["estimate"].count().reindex(names) == 0):
            axes.text(0.01, float(place), "not estimable", va="center", color="0.4")
        label_lines(axes, names)
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    grid[-1].set_xlabel(found[-1].declared.axis)
    legend_below(figure, 3)
    return figure
