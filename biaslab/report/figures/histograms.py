"""Numeric answers by condition, each relative to its own item's median."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis.quantities import numbers
from biaslab.core.contrasts import Quantity
from biaslab.report.figures.panels import COLOURS, Panel, legend_below, stacked

_PANEL_HEIGHT_LINES = 4
# The axis runs from this many halvings of the median to this many doublings.
_MOST_DOUBLINGS = 5
# The bins are half a doubling wide, and one is centred on each whole and half doubling.
_BIN_EDGES = np.linspace(-_MOST_DOUBLINGS - 0.25, _MOST_DOUBLINGS + 0.25, 4 * _MOST_DOUBLINGS + 2)


def histograms(panels: list[Panel]) -> Figure:
    figure, all_axes = stacked(panels, [_PANEL_HEIGHT_LINES] * len(panels), inches_per_line=0.45)
    for axes, panel in zip(all_axes, panels, strict=True):
        _draw_panel(axes, panel)
    reference = panels[-1].declared.relative_to
    answer = f"{reference} answer".strip() if reference else "answer"
    axis_label = f"Relative to the item's median {answer}. The end bins hold all beyond."
    all_axes[-1].set_xlabel(axis_label)
    legend_below(figure, columns=4)
    return figure


def _draw_panel(axes: Axes, panel: Panel) -> None:
    by_condition = _answers_in_doublings(panel).groupby("condition")
    for (condition, answers), colour in zip(by_condition, cycle(COLOURS)):
        doublings = answers["doublings"].astype(float).clip(-_MOST_DOUBLINGS, _MOST_DOUBLINGS)
        # Outlines, since filled bars would hide one another.
        axes.hist(
            doublings,
            list(_BIN_EDGES),
            histtype="step",
            color=colour,
            linewidth=1.6,
            label=str(condition),
        )
    axes.set_ylabel("Answers")
    ticks = range(-_MOST_DOUBLINGS, _MOST_DOUBLINGS + 1)
    axes.set_xticks(ticks, [_ratio_label(tick) for tick in ticks])


def _answers_in_doublings(panel: Panel) -> pd.DataFrame:
    """The answers with a column `doublings`: log2(answer) minus its item's median log2(answer).

    The median is over the condition `relative_to` if the figure names one, and else over all.
    Answers for which this cannot be worked out are left out.
    """
    answers = panel.rows[panel.rows["measure"] == "answer"]
    natural_logs = numbers(answers, Quantity(name="log", transform="log"))
    answers = answers.assign(log2=natural_logs / np.log(2))

    baseline = answers
    if panel.declared.relative_to:
        baseline = answers[answers["condition"] == panel.declared.relative_to]
    item_medians = baseline.groupby("item")["log2"].median()

    doublings = answers["log2"] - answers["item"].map(item_medians)
    return answers.assign(doublings=doublings).dropna(subset="doublings")


def _ratio_label(doublings: int) -> str:
    if doublings >= 0:
        return f"×{2**doublings}"
    return f"÷{2**-doublings}"
