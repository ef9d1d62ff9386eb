"""Numeric answers by condition, each relative to its own item's median."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import FigureBase
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from biaslab.analysis.quantities import numbers
from biaslab.core.contrasts import Quantity
from biaslab.report.figures import style
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.text import add_legend, label_bottom

_PLOT_INCHES = 1.7
# The axis runs from this many halvings of the median to this many doublings.
_MOST_DOUBLINGS = 5
# The bins are half a doubling wide, and one is centred on each whole and half doubling.
_BIN_EDGES = np.linspace(-_MOST_DOUBLINGS - 0.25, _MOST_DOUBLINGS + 0.25, 4 * _MOST_DOUBLINGS + 2)


def histograms(canvas: FigureBase, panel: Panel) -> float:
    axes = canvas.subplots()
    # A condition has the same look for every respondent, also for one who lacks another.
    conditions = dict.fromkeys([*panel.study.conditions, *panel.rows["condition"]])
    looks = zip(cycle(style.COLOURS), cycle(style.LINE_STYLES))
    answers = _answers_in_doublings(panel)
    legend = []
    for condition, (colour, line_style) in zip(conditions, looks, strict=False):
        doublings = answers.loc[answers["condition"] == condition, "doublings"].astype(float)
        if doublings.empty:
            continue
        doublings = doublings.clip(-_MOST_DOUBLINGS, _MOST_DOUBLINGS)
        # Outlines, since filled bars would hide one another.
        axes.hist(doublings, list(_BIN_EDGES), histtype="step", color=colour, ls=line_style, lw=1.5)
        label = f"{condition} (n={len(doublings):,})"
        legend.append(Line2D([], [], color=colour, linestyle=line_style, label=label))
    if answers.empty:
        style.write_on_line(axes, 0.5, "no answer can be set against a median")

    axes.set(ylabel="Number of answers", xlim=(_BIN_EDGES[0], _BIN_EDGES[-1]))
    style.set_number_ticks(axes.yaxis)
    axes.yaxis.set_major_locator(MaxNLocator(nbins=4, integer=True))
    ticks = range(1 - _MOST_DOUBLINGS, _MOST_DOUBLINGS, 2)
    axes.set_xticks(ticks, [_ratio_label(tick) for tick in ticks])
    label = "Times the item's median answer"
    if panel.declared.relative_to:
        label += f" in '{panel.declared.relative_to}'"
    label += ". The end bins hold all beyond."
    return _PLOT_INCHES + label_bottom(axes, label) + add_legend(canvas, legend)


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
