"""Effects along a numbered tag, such as the depth in a chain."""

from itertools import cycle
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis import labels
from biaslab.report.figures.panels import COLOURS, Panel, legend_below, stacked

_PANEL_HEIGHT_LINES = 5
_MARKERS = ("o", "s", "D", "^", "v")
# At each step the series are spread over this width, so that no interval hides another.
_SPREAD = 0.3


class _Point(NamedTuple):
    step: float
    effect: float
    ci_low: float
    ci_high: float


class _Style(NamedTuple):
    colour: str
    marker: str


def lines(panels: list[Panel]) -> Figure:
    figure, all_axes = stacked(panels, [_PANEL_HEIGHT_LINES] * len(panels), inches_per_line=0.45)
    series_by_panel = [_series(panel) for panel in panels]
    styles = _styles(series_by_panel)
    for axes, panel, series in zip(all_axes, panels, series_by_panel, strict=True):
        _draw_series(axes, series, styles)
        axes.axhline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
        axes.set_ylabel(panel.declared.axis, fontsize=8)
    all_axes[-1].set_xlabel(f"{panels[-1].declared.along}. Effects have 95% intervals.")
    legend_below(figure, columns=3)
    return figure


def _series(panel: Panel) -> dict[str, list[_Point]]:
    """The points of each line, by its name: the contrast, with the levels of any other factors."""
    along = str(panel.declared.along)
    series: dict[str, list[_Point]] = {}
    for row in panel.rows.to_dict("records"):
        if along not in row["factors"]:
            continue  # This effect is not split by the tag, so it has no place on the axis.
        other_factors = dict(row["factors"])
        step = float(other_factors.pop(along))
        name = labels.with_factors(row["contrast"], {"factors": other_factors})
        point = _Point(step, row["estimate"], row["ci_low"], row["ci_high"])
        series.setdefault(name, []).append(point)
    return series


def _styles(series_by_panel: list[dict[str, list[_Point]]]) -> dict[str, _Style]:
    """A style for each name. It is the same in every panel, since the panels share one legend."""
    colours = cycle(COLOURS)
    markers = cycle(_MARKERS)
    styles = {}
    for series in series_by_panel:
        for name in series:
            if name not in styles:
                styles[name] = _Style(next(colours), next(markers))
    return styles


def _draw_series(axes: Axes, series: dict[str, list[_Point]], styles: dict[str, _Style]) -> None:
    for index, (name, points) in enumerate(series.items()):
        style = styles[name]
        steps, effects, lows, highs = zip(*sorted(points), strict=True)
        place_in_spread = (index + 0.5) / len(series)  # evenly spaced between 0 and 1
        offset = _SPREAD * (place_in_spread - 0.5)
        x = [step + offset for step in steps]
        axes.plot(x, effects, color=style.colour, marker=style.marker, label=name)
        axes.vlines(x, lows, highs, colors=style.colour, linewidth=1.2)
        axes.set_xticks(steps)
