"""A scatter plot of human-like against correct replies, with numbered points and a key."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from biaslab.scenarios.families.papers.cells import is_missing
from biaslab.scenarios.families.papers.figure_names import (
    name_in_a_figure,
    remark_on_room,
    remarks_on,
)
from biaslab.scenarios.families.papers.figure_text import BLUE, POINTS, TALLEST
from biaslab.scenarios.families.papers.keyed_figure import (
    key_height,
    keyed_figure,
    number_the_points,
)
from biaslab.scenarios.families.papers.lines import Row

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

_PLOT_INCHES = 4.1
_AXIS_ENDS = (-8, 108)


def scatter_figure(rows: Sequence[Row]) -> "Figure | None":
    """None if no respondent of the run has been coded."""
    rows = [row for row in rows if not is_missing(row["human-like"])]
    measured = [row for row in rows if not row["published"]]
    published = [row for row in rows if row["published"]]
    if not measured:
        return None
    for n_shown in range(len(measured), 0, -1):
        shown = [*measured[:n_shown], *published]
        names = [name_in_a_figure(row, shown) for row in shown]
        sentences = ["No intervals are drawn.", *remarks_on(shown)]
        sentences += remark_on_room(len(measured) - n_shown)
        if _PLOT_INCHES + key_height(sentences, names) <= TALLEST:
            break

    figure = keyed_figure(_PLOT_INCHES, sentences, names)
    axes = figure.subplots()
    points = {}
    for number, row in enumerate(shown, 1):
        points[number] = (100 * row["correct"], 100 * row["human-like"])
        if row["published"]:
            axes.plot(*points[number], "s", color="black", markerfacecolor="none", markersize=7)
        else:
            axes.plot(*points[number], "o", color=BLUE, markersize=5)
    axes.set(xlim=_AXIS_ENDS, ylim=_AXIS_ENDS)
    axes.set_xlabel("Correct replies (%)", size=POINTS)
    axes.set_ylabel("Human-like replies (%)", size=POINTS)
    axes.tick_params(labelsize=POINTS)
    axes.spines[["top", "right"]].set_visible(False)
    number_the_points(figure, axes, points)
    return figure
