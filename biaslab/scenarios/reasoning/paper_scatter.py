"""A scatter plot of human-like against correct replies, with numbered points and a key."""

import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pandas as pd

from biaslab.scenarios.families.paper_bars import (
    GREATEST_HEIGHT,
    POINTS,
    TEXT_LINE,
    WIDTH,
    footnote_of,
    rows_that_fit,
    rows_with_any,
    write_below,
)
from biaslab.scenarios.families.paper_parts import PAPER, Row, marked_name

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Point = tuple[float, float]
"""Both coordinates are percentages."""

_PLOT_INCHES = 3.6
_INCHES_AROUND = 1.35
_KEY_CHARACTERS = 27
_AXIS_ENDS = (-8, 108)
_ROOM_FOR_A_NUMBER = 6.5
_DIRECTIONS = 12


def scatter_figure(frame: pd.DataFrame) -> "Figure | None":
    """None if no respondent of the run has been coded."""
    rows = rows_with_any(frame, ["human-like"])
    if not rows:
        return None
    from matplotlib.figure import Figure

    # The key has two columns, so an entry takes half of its height.
    heights = [TEXT_LINE * len(_entry(len(rows), row).splitlines()) / 2 for row in rows]
    room = GREATEST_HEIGHT - _PLOT_INCHES - _INCHES_AROUND - 2 * max(heights)
    shown = rows_that_fit(rows, heights, room)
    key_columns = _two_columns([_entry(number, row) for number, row in enumerate(shown, 1)])
    key_height = TEXT_LINE * max(len(lines) for lines in key_columns)

    height = _PLOT_INCHES + key_height + _INCHES_AROUND
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    shares_of_height = [_PLOT_INCHES + 0.5, key_height + 0.1]
    plot, key = figure.subfigures(2, squeeze=False, height_ratios=shares_of_height)[:, 0]
    _draw_points(plot.subplots(), shown)
    for left, lines in zip((0.01, 0.51), key_columns, strict=True):
        key.text(left, 1, "\n".join(lines), va="top", size=POINTS, parse_math=False)
    footnote = "The points are estimates, drawn without their intervals."
    write_below(figure, footnote_of(footnote, shown, len(rows) - len(shown)))
    return figure


def _entry(number: int, row: Row) -> str:
    return textwrap.fill(
        f"{number}  {marked_name(row)}", _KEY_CHARACTERS, subsequent_indent="     "
    )


def _two_columns(entries: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines of each. They are about equally long, and no entry is split between them."""
    n_lines = sum(len(entry.splitlines()) for entry in entries)
    left: list[str] = []
    right: list[str] = []
    for entry in entries:
        column = left if len(left) < n_lines / 2 else right
        column.extend(entry.splitlines())
    return left, right


def _draw_points(axes: "Axes", rows: Sequence[Row]) -> None:
    points = [(100 * row["correct"], 100 * row["human-like"]) for row in rows]
    taken = list(points)
    for number, (row, point) in enumerate(zip(rows, points, strict=True), 1):
        if row["source"] == PAPER:
            axes.plot(*point, "s", color="black", markerfacecolor="none", markersize=7)
        else:
            axes.plot(*point, "o", color="#0072B2", markersize=5)
        place = _free_place(point, taken)
        taken.append(place)
        leader = {"arrowstyle": "-", "color": "0.6", "linewidth": 0.5, "shrinkA": 0}
        axes.annotate(
            str(number), point, place, ha="center", va="center", size=POINTS, arrowprops=leader
        )
    axes.set(xlim=_AXIS_ENDS, ylim=_AXIS_ENDS)
    axes.set_xlabel("Correct replies (%)", size=POINTS)
    axes.set_ylabel("Human-like replies (%)", size=POINTS)
    axes.tick_params(labelsize=POINTS)
    axes.spines[["top", "right"]].set_visible(False)


def _free_place(point: Point, taken: Sequence[Point]) -> Point:
    """The nearest place around the point where a number covers no point and no other number."""
    low, high = _AXIS_ENDS
    for ring in range(1, 16):
        for direction in range(_DIRECTIONS):
            angle = 2 * math.pi * direction / _DIRECTIONS
            x = point[0] + ring * _ROOM_FOR_A_NUMBER * math.cos(angle)
            y = point[1] + ring * _ROOM_FOR_A_NUMBER * math.sin(angle)
            is_inside = low + 3 < min(x, y) and max(x, y) < high
            if is_inside and all(
                math.dist((x, y), other) > 0.95 * _ROOM_FOR_A_NUMBER for other in taken
            ):
                return x, y
    return point
