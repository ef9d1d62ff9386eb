"""A figure of shares as bars, with a line for each respondent and then for each of a paper's."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .cells import ends_of, has_interval, is_missing
from .figure_names import name_in_a_figure, remarks_on
from .figure_text import BLUE, POINTS, width_of
from .lines import Row
from .row_figure import Design, Line, row_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BARS_HEIGHT = 0.155
"""In inches, for all the bars of a line together."""


class Bar(NamedTuple):
    """One column of the lines. If it has an interval, that is drawn too."""

    column: str
    label: str = ""
    colour: str = BLUE
    hatch: str = ""


def bar_figure(
    rows: Sequence[Row],
    panels: Mapping[str, Sequence[Bar]],
    axis_label: str,
    remark: str,
    *,
    stacked: bool = False,
) -> "Figure | None":
    """The panels stand side by side under their titles. None if the run has nothing to show."""
    from matplotlib.patches import Patch

    all_bars = [bar for bars in panels.values() for bar in bars]
    rows = [row for row in rows if _with_a_value(row, all_bars)]
    if all(row["published"] for row in rows):
        return None
    sentences = [remark, *remarks_on(rows)]
    if any(_has_gap(row, bars) for row in rows for bars in panels.values()):
        sentences.append("A cross marks a bar with no value.")
    bar_of_label = {bar.label: bar for bar in all_bars if bar.label}
    widths_of_words = [width_of(word) + 0.01 for title in panels for word in title.split()]
    design = Design(
        panel_titles=list(panels),
        least_panel_width=max([0.5, 2 / len(panels) - 0.1, *widths_of_words]),
        axis_label=axis_label,
        key=" ".join(sentences),
        legend=[Patch(label=label, **_style(bar)) for label, bar in bar_of_label.items()],
        line_height=0.19,
        panel_gap=0.1,
    )
    lines = [Line(name_in_a_figure(row, rows), is_published=row["published"]) for row in rows]
    frame = row_figure(lines, design)
    for axes, bars in zip(frame.panels, panels.values(), strict=True):
        _draw_scale(axes, is_narrow=len(panels) > 1)
        for row, line in zip(rows, lines, strict=True):
            if line in frame.y_of:
                _draw_bars(axes, frame.y_of[line], row, bars, stacked=stacked)
    return frame.figure


def _with_a_value(row: Row, bars: Sequence[Bar]) -> list[Bar]:
    return [bar for bar in bars if not is_missing(row.get(bar.column))]


def _has_gap(row: Row, bars: Sequence[Bar]) -> bool:
    return 0 < len(_with_a_value(row, bars)) < len(bars)


def _draw_bars(
    axes: "Axes", middle: float, row: Row, bars: Sequence[Bar], *, stacked: bool
) -> None:
    if not _with_a_value(row, bars):
        axes.text(0, middle, "n/a", va="center", size=POINTS)
        return
    thickness = _BARS_HEIGHT if stacked else _BARS_HEIGHT / len(bars)
    start = 0.0
    for place, bar in enumerate(bars):
        y = middle if stacked else middle + (place - (len(bars) - 1) / 2) * thickness
        if is_missing(row.get(bar.column)):
            # A bar of no length is drawn as a stroke, so a missing one needs another sign.
            axes.plot(0.04, y, "x", color="black", markersize=3, markeredgewidth=0.7)
            continue
        axes.barh(y, row[bar.column], thickness, left=start, **_style(bar))
        if stacked:
            start += row[bar.column]
        if has_interval(row, bar.column):
            axes.hlines(y, *ends_of(row, bar.column), "black", lw=1)


def _style(bar: Bar) -> dict[str, Any]:
    return {"facecolor": bar.colour, "hatch": bar.hatch, "edgecolor": "black", "linewidth": 0.5}


def _draw_scale(axes: "Axes", *, is_narrow: bool) -> None:
    axes.set_xlim(-0.03, 1.03)
    if is_narrow:
        axes.set_xticks([0, 0.5, 1], ["0", "", "100"])
    else:
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100"])
    axes.get_xticklabels()[-1].set_horizontalalignment("right")
    axes.grid(axis="x", color="0.8", linewidth=0.5)
    axes.set_axisbelow(True)
