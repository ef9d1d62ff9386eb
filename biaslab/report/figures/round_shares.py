"""The shares of a group's choices, by round or by condition."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from biaslab.report.figures import style
from biaslab.report.figures.opinions import UNREADABLE, Opinions, in_legend_order

_MOST_COUNT_CHARACTERS = 18
"""Upright bars are told their numbers of answers if all of those together are this short."""


def draw_shares(axes: Axes, opinions: Opinions, counts: pd.DataFrame, *, upright: bool) -> None:
    """A bar for each row of counts, with the number of answers that it stands for."""
    totals = counts.sum(axis=1).to_numpy()
    places = np.arange(len(counts))
    ends = np.zeros(len(counts))
    categories = in_legend_order(opinions.choices["category"])
    looks = dict(zip(categories, zip(style.COLOURS, style.HATCHES, strict=False), strict=False))
    for category, (colour, hatch) in (looks | {UNREADABLE: ("0.45", "xxx")}).items():
        if category not in counts:
            continue
        shares = counts[category].to_numpy() / np.maximum(totals, 1)
        draw = axes.bar if upright else axes.barh
        bars = draw(places, shares, 0.8, ends, color=colour, label=opinions.label_of[category])
        for bar in bars:
            bar.set(hatch=hatch, edgecolor="white", linewidth=0)
        ends = ends + shares

    if upright:
        style.set_number_ticks(axes.yaxis, scale=100, suffix="%")
        axes.set(ylim=(0, 1.22), yticks=(0, 0.5, 1))
        _write_totals_above(axes, list(totals))
    else:
        style.set_number_ticks(axes.xaxis, scale=100, suffix="%")
        axes.set(xlim=(0, 1), xticks=(0, 0.5, 1))


def _write_totals_above(axes: Axes, totals: Sequence[int]) -> None:
    if len(set(totals)) == 1:
        middle = (len(totals) - 1) / 2
        each = " each" if len(totals) > 1 else ""
        axes.text(middle, 1.07, f"n={totals[0]:,}{each}", ha="center")
        return
    written = [f"{total:,}" for total in totals]
    written[0] = f"n={written[0]}"
    if len(totals) * max(map(len, written)) <= _MOST_COUNT_CHARACTERS:
        for place, total in enumerate(written):
            axes.text(place, 1.07, total, ha="center")
    else:
        axes.text((len(totals) - 1) / 2, 1.07, f"n={min(totals):,} to {max(totals):,}", ha="center")
