"""Effects against model size: a point for each model, with their names in a key if they are few."""

from collections.abc import Mapping, Sequence
from math import log

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from biaslab.scenarios.families.figure_text import POINTS, cut_short, height_of, wrapped, write
from biaslab.scenarios.families.paper_rows import Row, is_missing
from biaslab.scenarios.families.row_figure import BLUE, MARGIN, NARROW

_PANEL_INCHES = 2.3
_AXIS_INCHES = 0.45
_MOST_NUMBERED = 8
"""With more points than this, their numbers would cover them."""
_LABEL_WIDTH = 0.06
_LABEL_HEIGHT = 0.08
"""As shares of a panel. Points that are nearer than both share one label."""


def scatter(rows: Sequence[Row], titles: Mapping[str, str]) -> Figure | None:
    """`titles` has a panel's title by the rows' column. None without two sizes to compare."""
    sized = [row for row in rows if not is_missing(row["billions"])]
    if len({row["billions"] for row in sized}) < 2:
        return None
    columns = [name for name in titles if any(not is_missing(row[name]) for row in sized)]

    key = _key(sized, n_left_out=len(rows) - len(sized))
    key_height = height_of(key) + 2 * MARGIN
    height = _PANEL_INCHES * len(columns) + _AXIS_INCHES + key_height
    figure = Figure(figsize=(NARROW, height))
    above_the_key = (0, key_height / height, 1, 1 - key_height / height)
    figure.set_layout_engine("constrained", rect=above_the_key)
    panels = figure.subplots(len(columns), sharex=True, squeeze=False)[:, 0]
    for axes, column in zip(panels, columns, strict=True):
        axes.set_title(wrapped(titles[column], NARROW - 0.7), loc="left", fontsize=POINTS)
        _draw_scale(axes, sized)
        _draw_points(axes, sized, column)
    panels[-1].set_xlabel("Billions of parameters (log scale)", fontsize=POINTS)
    write(figure, MARGIN, height - key_height + MARGIN, key)
    return figure


def _key(sized: Sequence[Row], n_left_out: int) -> str:
    scorers = {row["scored_by"] for row in sized}
    sentences = ["Lines are 95% intervals, and a point without one is hollow."]
    if any(row["doubts"] for row in sized):
        sentences.append("A grey triangle is doubtful.")
    if len(scorers) > 1:
        sentences.append("The points are from several scorers.")
    elif sized[0]["scored_by"]:
        sentences.append(f"Scored by {sized[0]['scored_by']}.")
    if n_left_out:
        sentences.append(f"Left out for lack of a size: {n_left_out} of the table's lines.")
    if len(sized) > _MOST_NUMBERED:
        sentences.append("The table names the models, in order of size.")

    width = NARROW - 3 * MARGIN
    paragraphs = [wrapped(" ".join(sentences), width)]
    if len(sized) <= _MOST_NUMBERED:
        for number, row in enumerate(sized, 1):
            name = f"{number}: {row['shown_as']}"
            if len(scorers) > 1:
                name += f", scored by {row['scored_by']}"
            paragraphs.append(cut_short(wrapped(name, width), most_lines=3))
    return "\n".join(paragraphs)


def _draw_scale(axes: Axes, sized: Sequence[Row]) -> None:
    least = sized[0]["billions"] / 1.5
    greatest = sized[-1]["billions"] * 2
    axes.set_xscale("log")
    axes.set_xlim(least, greatest)
    steps = (1, 2, 5) if greatest / least < 200 else (1,)
    axes.xaxis.set_major_locator(LogLocator(subs=steps))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda billions, _: f"{billions:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.tick_params(labelsize=POINTS)
    axes.spines[["top", "right"]].set_visible(False)
    axes.axhline(0, color="0.7", linewidth=0.8, linestyle="--")
    axes.margins(y=0.1)


def _draw_points(axes: Axes, sized: Sequence[Row], column: str) -> None:
    points = {}
    for number, row in enumerate(sized, 1):
        if is_missing(row[column]):
            continue
        x = row["billions"]
        points[number] = (x, row[column])
        ends = [row[f"{column}_ci_low"], row[f"{column}_ci_high"]]
        colour = "0.4" if row["doubts"] else BLUE
        marker = "^" if row["doubts"] else "o"
        fill = "white" if is_missing(ends[0]) else colour
        axes.plot([x, x], ends, color=colour, linewidth=0.8, alpha=0.6)
        axes.plot(x, row[column], marker=marker, color=colour, markerfacecolor=fill, markersize=5)
    if len(sized) > _MOST_NUMBERED:
        return
    for numbers in _neighbours(axes, points):
        label = ",".join(map(str, numbers))
        axes.annotate(
            label, points[numbers[0]], (4, 2), textcoords="offset points", fontsize=POINTS
        )


def _neighbours(axes: Axes, points: Mapping[int, tuple[float, float]]) -> list[list[int]]:
    """The points' numbers, in groups whose labels would otherwise cover one another."""
    left, right = axes.get_xlim()
    bottom, top = axes.get_ylim()
    groups: list[list[int]] = []
    for number, (x, y) in points.items():
        for group in groups:
            first_x, first_y = points[group[0]]
            across = log(x / first_x) / log(right / left)
            is_near = abs(y - first_y) / (top - bottom) < _LABEL_HEIGHT
            if is_near and across < _LABEL_WIDTH * len(group):
                group.append(number)
                break
        else:
            groups.append([number])
    return groups
