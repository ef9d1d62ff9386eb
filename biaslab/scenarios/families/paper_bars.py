"""A figure of shares as bars, with a line for each respondent and then for each of a paper's."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from biaslab.scenarios.families.paper_parts import DOUBTFUL, PAPER, Row, marked_name

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Lengths are in inches.
WIDTH = 4.3
GREATEST_HEIGHT = 9.5
TEXT_LINE = 0.155
POINTS = 9
"""The size of all text."""
PAPER_SHADE = "0.92"

_GAP_BETWEEN_LINES = 0.035
_LEAST_BAR = 0.075
_AXIS_HEIGHT = 0.55
_LEGEND_LINE = 0.21
_NAME_CHARACTERS = 26
_FOOTNOTE_CHARACTERS = 60
_MOST_FOOTNOTE_LINES_ADDED = 2


class Bar(NamedTuple):
    """One column of the frame. With `COLUMN_low` and `COLUMN_high`, it gets an interval."""

    column: str
    label: str = ""
    colour: str = "#0072B2"
    hatch: str = ""


def bar_figure(
    frame: pd.DataFrame,
    panels: Mapping[str, Sequence[Bar]],
    footnote: str,
    *,
    stacked: bool = False,
) -> "Figure | None":
    """The panels stand side by side under their titles. None if the run has nothing to show."""
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch

    all_bars = [bar for bars in panels.values() for bar in bars]
    rows = rows_with_any(frame, [bar.column for bar in all_bars])
    if not rows:
        return None
    if any(_has_gap(row, bars) for row in rows for bars in panels.values()):
        footnote += " A cross marks a bar with no value."
    keys = {bar.label: bar for bar in all_bars if bar.label}
    bars_in_a_line = 1 if stacked else max(len(bars) for bars in panels.values())

    title_lines = max(len(title.splitlines()) for title in panels)
    footnote_lines = len(footnote_of(footnote, rows, 0).splitlines()) + _MOST_FOOTNOTE_LINES_ADDED
    legend_lines = (len(keys) + 1) // 2
    around = _AXIS_HEIGHT + TEXT_LINE * (title_lines + footnote_lines) + _LEGEND_LINE * legend_lines
    heights = [_line_height(row, bars_in_a_line) for row in rows]
    shown = rows_that_fit(rows, heights, GREATEST_HEIGHT - around)
    heights = [_line_height(row, bars_in_a_line) for row in shown]
    edges = [0.0, *pd.Series(heights).cumsum()]

    figure = Figure(figsize=(WIDTH, around + edges[-1]), layout="constrained")
    grid = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (title, bars) in zip(grid, panels.items(), strict=True):
        for row, top, bottom in zip(shown, edges, edges[1:], strict=False):
            if row["source"] == PAPER:
                axes.axhspan(top, bottom, color=PAPER_SHADE, linewidth=0, zorder=0)
            _draw_line(axes, row, bars, (top + bottom) / 2, stacked=stacked)
        axes.set_title(title, size=POINTS)
        axes.set(ylim=(edges[-1], 0), yticks=[])
        _percent_axis(axes, is_narrow=len(panels) > 1)
    middles = [top + height / 2 for top, height in zip(edges, heights, strict=False)]
    grid[0].set_yticks(middles, map(_wrapped_name, shown), size=POINTS, parse_math=False)
    grid[0].tick_params(axis="y", length=0)
    if keys:
        handles = [Patch(label=label, **_style(bar)) for label, bar in keys.items()]
        figure.legend(
            handles=handles, loc="outside upper center", ncols=2, fontsize=POINTS, frameon=False
        )
    write_below(figure, footnote_of(footnote, shown, len(rows) - len(shown)))
    return figure


def rows_with_any(frame: pd.DataFrame, columns: Sequence[str]) -> list[Row]:
    """Those with a value in any of the columns. There are none if only the paper's have one."""
    if frame.empty:
        return []
    frame = frame.dropna(subset=list(columns), how="all")
    if (frame["source"] == PAPER).all():
        return []
    return frame.to_dict("records")


def rows_that_fit(rows: Sequence[Row], heights: Sequence[float], room: float) -> list[Row]:
    """All of the paper's, after as many of the run's first rows as there is room for."""
    published = [row for row in rows if row["source"] == PAPER]
    own: list[Row] = []
    room -= sum(heights[len(rows) - len(published) :])
    for row, height in zip(rows[: len(rows) - len(published)], heights, strict=False):
        room -= height
        if own and room < 0:
            break
        own.append(row)
    return own + published


def footnote_of(text: str, rows: Sequence[Row], n_left_out: int) -> str:
    """The text, with what a reader of the figure alone must know about its rows."""
    sentences = [text, *dict.fromkeys(row["note"] for row in rows if row["note"])]
    if any(row["doubt"] for row in rows):
        sentences.append(f"{DOUBTFUL} Doubtful: the table says why.")
    if n_left_out:
        sentences.append(f"The table has {n_left_out} more, for which there is no room here.")
    return textwrap.fill(" ".join(sentences), _FOOTNOTE_CHARACTERS)


def write_below(figure: "Figure", text: str) -> None:
    figure.supxlabel(text, x=0.01, ha="left", size=POINTS, parse_math=False)


def _has_gap(row: Row, bars: Sequence[Bar]) -> bool:
    """Whether some of the bars have a value and some do not."""
    return len({pd.isna(row[bar.column]) for bar in bars}) > 1


def _wrapped_name(row: Row) -> str:
    return textwrap.fill(marked_name(row), _NAME_CHARACTERS)


def _line_height(row: Row, n_bars: int) -> float:
    name_height = TEXT_LINE * len(_wrapped_name(row).splitlines())
    return max(name_height, _LEAST_BAR * n_bars) + _GAP_BETWEEN_LINES


def _draw_line(
    axes: "Axes", row: Row, bars: Sequence[Bar], middle: float, *, stacked: bool
) -> None:
    if all(pd.isna(row[bar.column]) for bar in bars):
        axes.text(0, middle, "n/a", va="center", size=POINTS)
        return
    thickness = TEXT_LINE if stacked else TEXT_LINE / len(bars)
    start = 0.0
    for place, bar in enumerate(bars):
        share = row[bar.column]
        y = middle if stacked else middle + (place - (len(bars) - 1) / 2) * thickness
        if pd.isna(share):
            # A bar of no length is drawn as a stroke, so a missing one needs another sign.
            axes.plot(0.04, y, "x", color="black", markersize=3, markeredgewidth=0.7)
            continue
        axes.barh(y, share, thickness, left=start, **_style(bar))
        if stacked:
            start += share
        if pd.notna(row.get(f"{bar.column}_low")):
            axes.hlines(y, row[f"{bar.column}_low"], row[f"{bar.column}_high"], "black", lw=1)


def _style(bar: Bar) -> dict[str, Any]:
    return {"facecolor": bar.colour, "hatch": bar.hatch, "edgecolor": "black", "linewidth": 0.5}


def _percent_axis(axes: "Axes", *, is_narrow: bool) -> None:
    axes.set_xlim(-0.03, 1.03)
    if is_narrow:
        axes.set_xticks([0, 0.5, 1], ["0", "", "100"], size=POINTS)
        axes.get_xticklabels()[-1].set_horizontalalignment("right")
    else:
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100"], size=POINTS)
    axes.grid(axis="x", color="0.8", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.spines[["top", "right", "left"]].set_visible(False)
