"""A step that is answered only once, for which each condition gets a line of one panel."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.report.figures import style, text
from biaslab.report.figures.group_frame import finish, label_plainly
from biaslab.report.figures.opinions import UNREADABLE, Opinions, needs_log_scale
from biaslab.report.figures.round_shares import draw_shares

BAND_TAILS = ((0.05, 0.25), (0.25, 0.6))
"""For each band of many answers, the share that lies beyond either end, and how dark it is."""

_MOST_DOTS = 100
_LINE_INCHES = 0.45
_DOT_SPREAD = 0.25
"""How far above and below their line the dots go, so that equal answers do not hide each other."""


def numbers_once(
    opinions: Opinions, answers: pd.DataFrame, arms: Sequence[str], notes: Sequence[str]
) -> Figure:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    names = []
    for y, arm in enumerate(arms):
        is_drawn = (answers["arm"] == arm) & answers["answered"]
        values = answers.loc[is_drawn, "value"].astype(float)
        _draw_numbers(axes, y, values)
        names.append(f"{arm} (n={len(values):,})")
    axes.update_datalim([(end, 0) for end in opinions.scale_ends])
    axes.autoscale_view()
    style.set_number_ticks(axes.xaxis)
    if needs_log_scale(answers):
        axes.set_xscale("log")
        label_plainly(axes.xaxis)
    inches = text.label_lines(axes, names, _LINE_INCHES)
    inches += text.label_bottom(axes, opinions.value_label)
    return finish(figure, opinions, inches, notes)


def _draw_numbers(axes: Axes, y: int, values: "pd.Series[float]") -> None:
    colour = style.COLOURS[0]
    if values.empty:
        style.write_on_line(axes, y, UNREADABLE)
        return
    if len(values) > _MOST_DOTS:
        for tail, alpha in BAND_TAILS:
            low, high = values.quantile([tail, 1 - tail])
            label = f"the middle {1 - 2 * tail:.0%} of the answers"
            axes.barh(y, high - low, 2 * _DOT_SPREAD, low, color=colour, alpha=alpha, label=label)
        axes.use_sticky_edges = False
    else:
        heights = np.linspace(y - _DOT_SPREAD, y + _DOT_SPREAD, len(values) + 2)[1:-1]
        axes.scatter(
            values, heights, 22, colour, alpha=0.7, linewidths=0, zorder=3, label="an answer"
        )
    axes.plot(values.median(), y, "|", color="black", ms=22, mew=1.5, label="their median")


def choices_once(
    opinions: Opinions, answers: pd.DataFrame, arms: Sequence[str], notes: Sequence[str]
) -> Figure:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    counts = pd.crosstab(answers["arm"], answers["category"]).reindex(list(arms))
    draw_shares(axes, opinions, counts, upright=False)
    names = [f"{arm} (n={total:,})" for arm, total in counts.sum(axis=1).items()]
    inches = text.label_lines(axes, names, _LINE_INCHES)
    inches += text.label_bottom(axes, opinions.share_label)
    return finish(figure, opinions, inches, notes)
