"""Each effect with its interval."""

import numpy as np
from matplotlib.figure import Figure

from biaslab.report.figures.panels import COLOURS, Panel, label_lines, stacked


def forest(found: list[Panel]) -> Figure:
    figure, grid = stacked(found, [len(panel.rows) for panel in found], 0.24)
    for axes, panel in zip(grid, found, strict=True):
        rows, places = panel.rows, np.arange(len(panel.rows))
        axes.hlines(places, rows["ci_low"], rows["ci_high"], COLOURS[0], linewidth=1.4)
        axes.scatter(rows["estimate"], places, 28, COLOURS[0], zorder=3)
        for place in places[rows["estimate"].isna()]:
            axes.text(0, float(place), " not estimable", va="center", color="0.45", fontsize=8)
        named = zip(panel.names("contrast"), rows["n_units"], strict=True)
        label_lines(axes, [f"{name}, n={n}" for name, n in named])
        axes.axvline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
    grid[-1].set_xlabel(f"{found[-1].declared.axis}\nEffects, with 95% intervals".strip())
    return figure
