"""Two means and their intervals, for each respondent and condition."""

import numpy as np
from matplotlib.figure import Figure

from biaslab.report.figures.panels import COLOURS, Panel, label_lines, legend_below, stacked

_ENDS = ((COLOURS[0], "o", -0.13), (COLOURS[1], "s", 0.13))  # two shapes, for grey print


def dumbbell(found: list[Panel]) -> Figure:
    lines = [list(dict.fromkeys(panel.names("condition"))) for panel in found]
    figure, grid = stacked(found, list(map(len, lines)), 0.45)
    for axes, panel, names in zip(grid, found, lines, strict=True):
        rows, places = panel.rows.assign(line=panel.names("condition")), np.arange(len(names))
        ends = {
            name: rows[rows["summary"] == name].set_index("line").reindex(names)
            for name in panel.declared.summaries
        }
        first, second = ends.values()
        axes.plot(
            [first["estimate"], second["estimate"]], [places, places], c="0.55", lw=3, zorder=2
        )
        for (name, end), (colour, marker, shift) in zip(ends.items(), _ENDS, strict=True):
            axes.hlines(places + shift, end["ci_low"], end["ci_high"], colour, linewidth=1.2)
            axes.scatter(end["estimate"], places, 70, colour, marker=marker, label=name, zorder=3)
        counts = zip(names, *(end["n_units"].fillna(0) for end in (first, second)), strict=True)
        label_lines(axes, [f"{name} (n={a:.0f}{f', {b:.0f}' * (a != b)})" for name, a, b in counts])
        axes.axvline(0, color="0.75", linewidth=0.8, linestyle="--", zorder=1)
    grid[-1].set_xlabel(f"{found[-1].declared.axis}\nMeans over items, with 95% intervals".strip())
    legend_below(figure, 2)
    return figure
