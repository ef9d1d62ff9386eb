"""Numeric answers by condition, each relative to its own item's median."""

from itertools import cycle

import numpy as np
from matplotlib.figure import Figure

from biaslab.analysis.quantities import numbers
from biaslab.core.contrasts import Quantity
from biaslab.report.figures.panels import COLOURS, Panel, legend_below, stacked

_DOUBLINGS = 5


def histograms(found: list[Panel]) -> Figure:
    figure, grid = stacked(found, [4] * len(found), 0.45)
    bins = list(np.linspace(-_DOUBLINGS - 0.25, _DOUBLINGS + 0.25, 4 * _DOUBLINGS + 2))
    for axes, panel in zip(grid, found, strict=True):
        rows = panel.rows[panel.rows["measure"] == "answer"]
        rows = rows.assign(y=numbers(rows, Quantity(name="log", transform="log")) / np.log(2))
        reference = panel.declared.relative_to
        base = rows[rows["condition"] == reference] if reference else rows
        rows = rows.assign(y=rows["y"] - rows["item"].map(base.groupby("item")["y"].median()))
        for (condition, arm), colour in zip(
            rows.dropna(subset="y").groupby("condition"), cycle(COLOURS)
        ):
            doublings = arm["y"].astype(float).clip(-_DOUBLINGS, _DOUBLINGS)
            axes.hist(doublings, bins, color=colour, alpha=0.55, label=str(condition))
        axes.set_ylabel("Answers")
        ticks = range(-_DOUBLINGS, _DOUBLINGS + 1)
        axes.set_xticks(ticks, [f"×{2**t}" if t >= 0 else f"÷{2**-t}" for t in ticks])
    among = f"{found[-1].declared.relative_to or ''} answer".strip()
    grid[-1].set_xlabel(f"Relative to the item's median {among}. The end bins hold all beyond.")
    legend_below(figure, 4)
    return figure
