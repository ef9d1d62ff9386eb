"""Each effect with its interval."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.report.figures.panels import COLOURS, Panel, label_lines, stacked


def forest(panels: list[Panel]) -> Figure:
    line_counts = [len(panel.rows) for panel in panels]
    figure, all_axes = stacked(panels, line_counts, inches_per_line=0.24)
    for axes, panel in zip(all_axes, panels, strict=True):
        _draw_panel(axes, panel)
    axis_label = f"{panels[-1].declared.axis}\nEffects, with 95% intervals"
    all_axes[-1].set_xlabel(axis_label.strip())
    return figure


def _draw_panel(axes: Axes, panel: Panel) -> None:
    effects = panel.rows
    y = np.arange(len(effects))
    axes.hlines(y, effects["ci_low"], effects["ci_high"], colors=COLOURS[0], linewidth=1.4)
    axes.scatter(effects["estimate"], y, s=28, c=COLOURS[0], zorder=3)
    for empty_line in np.flatnonzero(effects["estimate"].isna()):
        axes.text(0, float(empty_line), " not estimable", va="center", color="0.45", fontsize=8)

    names = []
    for contrast, effect in zip(panel.names("contrast"), effects.to_dict("records"), strict=True):
        names.append(f"{contrast}, n={effect['n_units']}: {effect['verdict']}")
    label_lines(axes, names)
    axes.axvline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
