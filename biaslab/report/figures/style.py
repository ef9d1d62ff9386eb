"""The sizes, colours and marks that all stock figures share."""

from collections.abc import Collection, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, FuncFormatter, MaxNLocator
from matplotlib.typing import LineStyleType

from biaslab.report.units import Unit

WIDTH_INCHES = 4.3
"""A phone shows this at about four fifths of its size."""
MOST_HEIGHT_INCHES = 9.5
"""With its caption, this fits on an A4 page."""
FONT_POINTS = 9
_FONTS_OF_OTHER_SCRIPTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Arial Unicode MS",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
)
"""Matplotlib's own font has no Chinese or Japanese. It takes those from the first of these."""


def _installed(fonts: Sequence[str]) -> list[str]:
    known = set(fontManager.get_font_names())
    return [font for font in fonts if font in known]


# With parse_math on, the text between two dollar signs in a label would be set as a formula.
STYLE: dict[Any, Any] = {"text.parse_math": False, "font.size": 10, "figure.dpi": 150}
"""For a study's own figures."""
STOCK_STYLE: dict[Any, Any] = STYLE | {
    "figure.dpi": 200,
    "font.family": ["sans-serif", *_installed(_FONTS_OF_OTHER_SCRIPTS)[:1]],
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": FONT_POINTS,
    "figure.titlesize": FONT_POINTS,
    "figure.labelsize": FONT_POINTS,
    "axes.titlesize": FONT_POINTS,
    "axes.labelsize": FONT_POINTS,
    "legend.fontsize": FONT_POINTS,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "hatch.linewidth": 0.6,
}

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#56B4E9", "#CC79A7", "#999999")
# These tell the same things apart in grey print.
HATCHES = ("", "////", "\\\\\\\\", "||||", "----", "+++")
MARKERS = ("o", "s", "D", "^", "v", "P")
LINE_STYLES: tuple[LineStyleType, ...] = ("-", "--", ":", "-.")

NO_INTERVAL = "no interval"
NOT_ESTIMABLE = "not estimable"
GREY_TEXT = "0.35"

_LARGE_NUMBER = 10_000
_MOST_TICK_STEPS = 5


def fills(lows: Collection[float], colours: str | Sequence[str]) -> list[str]:
    """A point with no interval is hollow, or it would pass for the most precise one."""
    if isinstance(colours, str):
        colours = [colours] * len(lows)
    return ["white" if pd.isna(low) else colour for low, colour in zip(lows, colours, strict=True)]


def legend_point(label: str, colour: str, marker: str, *, hollow: bool = False) -> Line2D:
    fill = "white" if hollow else colour
    return Line2D([], [], color=colour, marker=marker, markerfacecolor=fill, ls="", label=label)


def legend_of_hollow_points(
    estimates: "pd.Series[float]", lows: "pd.Series[float]"
) -> list[Line2D]:
    """An entry if any of the estimates has no interval."""
    if (estimates.notna() & lows.isna()).any():
        return [legend_point(f"hollow: {NO_INTERVAL}", "black", "o", hollow=True)]
    return []


def draw_zero_line(axes: Axes, *, upright: bool = True) -> None:
    draw = axes.axvline if upright else axes.axhline
    draw(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)


def write_on_line(axes: Axes, y: float, text: str) -> None:
    """In the middle of a line that has nothing to show."""
    across_the_panel = axes.get_yaxis_transform()
    box = {"facecolor": "white", "linewidth": 0, "pad": 1}
    axes.text(
        0.5, y, text, transform=across_the_panel, ha="center", va="center", c=GREY_TEXT, bbox=box
    )


def set_number_ticks(axis: Axis, scale: float = 1, suffix: str = "") -> None:
    """A few ticks, with large numbers written short, as in "20k"."""

    def tick_label(value: float, _place: int) -> str:
        shown = round(scale * value, 10)
        if abs(shown) >= _LARGE_NUMBER:
            return EngFormatter(sep="")(shown) + suffix
        return f"{shown:zg}{suffix}".replace("-", "−")

    axis.set_major_locator(MaxNLocator(_MOST_TICK_STEPS, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(FuncFormatter(tick_label))
    axis.set_tick_params(labelsize=FONT_POINTS)


def set_effect_ticks(axis: Axis, unit: Unit) -> None:
    set_number_ticks(axis, scale=unit.shown(1))


def set_mean_ticks(axis: Axis, unit: Unit) -> None:
    set_number_ticks(axis, scale=unit.shown(1), suffix="%" if unit.is_share else "")


def name_for_means(unit: Unit) -> str:
    """A share is in per cent, and only a difference of shares in percentage points."""
    return "per cent" if unit.name == "percentage points" else unit.name
