"""Effects against model size: a point for each model, with their names in a key if they are few."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from biaslab.scenarios.families.papers.cells import ends_of, has_interval, is_missing
from biaslab.scenarios.families.papers.figure_names import name_in_a_figure
from biaslab.scenarios.families.papers.figure_text import BLUE, NARROW, POINTS, wrapped
from biaslab.scenarios.families.papers.keyed_figure import keyed_figure, number_the_points
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.scorers import has_several_scorers, note_on_the_only_scorer

_PANEL_INCHES = 2.3
_AXIS_INCHES = 0.45
_MOST_NUMBERED = 8
"""With more points than this, their numbers would cover them."""


def scatter(rows: Sequence[Row], titles: Mapping[str, str]) -> Figure | None:
    """`titles` has a panel's title by the rows' column. None without two sizes to compare."""
    sized = [row for row in rows if not is_missing(row["billions"])]
    if len({row["billions"] for row in sized}) < 2:
        return None
    columns = [name for name in titles if any(not is_missing(row[name]) for row in sized)]

    is_numbered = len(sized) <= _MOST_NUMBERED
    names = [name_in_a_figure(row, sized) for row in sized] if is_numbered else []
    sentences = _sentences(sized, n_left_out=len(rows) - len(sized))
    figure = keyed_figure(_PANEL_INCHES * len(columns) + _AXIS_INCHES, sentences, names)
    panels = figure.subplots(len(columns), sharex=True, squeeze=False)[:, 0]
    for axes, column in zip(panels, columns, strict=True):
        axes.set_title(wrapped(titles[column], NARROW - 0.7), loc="left", fontsize=POINTS)
        _draw_scale(axes, sized)
        _draw_points(axes, sized, column)
    panels[-1].set_xlabel("Billions of parameters (log scale)", fontsize=POINTS)
    if is_numbered:
        for axes, column in zip(panels, columns, strict=True):
            number_the_points(figure, axes, _points_by_number(sized, column))
    return figure


def _sentences(sized: Sequence[Row], n_left_out: int) -> list[str]:
    sentences = ["Lines are 95% intervals, and a point without one is hollow."]
    sentences += note_on_the_only_scorer(sized)
    if any(row["failed_checks"] for row in sized):
        sentences.append("A grey triangle or a question mark means doubtful: the table says why.")
    if has_several_scorers(sized):
        sentences.append("The points are from several scorers.")
    if n_left_out:
        sentences.append(f"Left out for lack of a size: {n_left_out} of the table's lines.")
    if len(sized) > _MOST_NUMBERED:
        sentences.append("The table names the models, in order of size.")
    return sentences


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
    for row in sized:
        if is_missing(row[column]):
            continue
        x = row["billions"]
        colour = "0.4" if row["failed_checks"] else BLUE
        marker = "^" if row["failed_checks"] else "o"
        fill = colour if has_interval(row, column) else "white"
        axes.plot([x, x], ends_of(row, column), color=colour, linewidth=0.8, alpha=0.6)
        axes.plot(x, row[column], marker=marker, color=colour, markerfacecolor=fill, markersize=5)


def _points_by_number(sized: Sequence[Row], column: str) -> dict[int, tuple[float, float]]:
    points = {}
    for number, row in enumerate(sized, 1):
        if not is_missing(row[column]):
            points[number] = (row["billions"], row[column])
    return points
