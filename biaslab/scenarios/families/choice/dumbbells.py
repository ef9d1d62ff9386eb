"""The chosen and the rejected option's means as a dumbbell, on a line for each respondent."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from biaslab.scenarios.families.papers.cells import ends_of, has_interval, is_missing
from biaslab.scenarios.families.papers.figure_names import marked, remark_on_doubts, remark_on_room
from biaslab.scenarios.families.papers.figure_text import BLUE, ORANGE, POINTS
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.row_figure import Design, Line, row_figure

# The square is drawn first and the circle is no larger, so that both show where they coincide.
_STYLE_OF_SIDE: dict[str, dict[str, Any]] = {
    "rejected": {"marker": "s", "color": ORANGE, "markersize": 6.5, "linestyle": ""},
    "chosen": {"marker": "o", "color": BLUE, "markersize": 5.5, "linestyle": ""},
}
_INTERVAL_OFFSET_OF_SIDE = {"chosen": -0.062, "rejected": 0.062}
"""In inches, so that the two intervals do not hide one another."""
_MOST_PANELS = 5


class Scale(NamedTuple):
    label: str
    ticks: Mapping[float, str]
    """The least value, the middle one and the greatest."""


def dumbbells(
    rows: Sequence[Row],
    scale: Scale,
    panel_of: Callable[[Row], str],
    heading_of: Callable[[Row], str],
) -> Figure | None:
    """The rows are those of `paper_sides.side_rows`, and any published ones."""
    if all(row["published"] or not _sides_with_a_mean(row) for row in rows):
        return None

    all_titles = list(dict.fromkeys(panel_of(row) for row in rows))
    titles = all_titles[:_MOST_PANELS]
    lines = [Line(marked(row["shown_as"], row), heading_of(row), row["published"]) for row in rows]
    design = Design(
        panel_titles=titles,
        least_panel_width=max(0.75, 2 / len(titles) - 0.1),
        axis_label=scale.label,
        key=_key(rows, n_left_out=len(all_titles) - len(titles)),
        legend=[
            Line2D([], [], label=side, **_STYLE_OF_SIDE[side]) for side in ("chosen", "rejected")
        ],
        line_height=0.3 if len(set(lines)) <= 12 else 0.205,
    )
    frame = row_figure(lines, design)
    axes_of = dict(zip(titles, frame.panels, strict=True))
    for axes in frame.panels:
        _draw_scale(axes, scale)
    for row, line in zip(rows, lines, strict=True):
        if panel_of(row) in axes_of and line in frame.y_of:
            _draw_dumbbell(axes_of[panel_of(row)], frame.y_of[line], row)
    return frame.figure


def _sides_with_a_mean(row: Row) -> list[str]:
    return [side for side in _STYLE_OF_SIDE if not is_missing(row[side])]


def _key(rows: Sequence[Row], n_left_out: int) -> str:
    sentences = ["Thin lines are 95% intervals."]
    if not all(has_interval(row, side) for row in rows for side in _sides_with_a_mean(row)):
        sentences.append("Hollow: no interval.")
    return " ".join([*sentences, *remark_on_doubts(rows), *remark_on_room(n_left_out, "panels")])


def _draw_scale(axes: Axes, scale: Scale) -> None:
    least, middle, greatest = scale.ticks
    padding = 0.08 * (greatest - least)
    axes.set_xlim(least - padding, greatest + padding)
    axes.set_xticks(list(scale.ticks), list(scale.ticks.values()))
    axes.spines["bottom"].set_bounds(least, greatest)
    axes.vlines([least, middle, greatest], *axes.get_ylim(), color="0.8", linewidth=0.6, zorder=0)


def _draw_dumbbell(axes: Axes, y: float, row: Row) -> None:
    sides = _sides_with_a_mean(row)
    if not sides:
        middle = sum(axes.get_xlim()) / 2
        axes.text(middle, y, "n/a", fontsize=POINTS, ha="center", va="center")
        return
    axes.plot([row[side] for side in sides], [y] * len(sides), color="0.55", linewidth=2)
    for side in sides:
        style = _STYLE_OF_SIDE[side]
        if not has_interval(row, side):
            axes.plot(row[side], y, markerfacecolor="white", **style)
            continue
        interval_y = y + _INTERVAL_OFFSET_OF_SIDE[side]
        axes.plot(ends_of(row, side), [interval_y, interval_y], color=style["color"], linewidth=1)
        axes.plot(row[side], y, markeredgecolor="white", markeredgewidth=0.5, **style)
