"""Effects along a numbered tag, such as the depth in a chain."""

from itertools import cycle, pairwise
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.lines import Line2D

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.report.figures import style
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.text import add_legend, label_bottom, wrapped
from biaslab.report.formatting import capitalised

_PLOT_INCHES = 2.2
_MOST_TICKS = 7
# At each step the series are spread over this share of a step, so that no interval hides another.
_SPREAD = 0.3


class _Point(NamedTuple):
    step: float
    effect: float
    ci_low: float
    ci_high: float


def lines(canvas: FigureBase, panel: Panel) -> float:
    axes = canvas.subplots()
    series = _series(panel)
    steps = sorted({point.step for points in series.values() for point in points})
    least_gap = min((after - before for before, after in pairwise(steps)), default=1)
    looks = zip(cycle(style.COLOURS), cycle(style.MARKERS))
    legend = []
    for index, (name, (colour, marker)) in enumerate(zip(series, looks, strict=False)):
        place_in_spread = (index + 0.5) / len(series)  # evenly spaced between 0 and 1
        offset = _SPREAD * least_gap * (place_in_spread - 0.5)
        _draw_series(axes, name, series[name], offset, colour, marker)
        legend.append(Line2D([], [], color=colour, marker=marker, label=name))
    legend += style.legend_of_hollow_points(panel.rows["estimate"], panel.rows["ci_low"])
    axes.update_datalim([(0, y) for y in panel.span], updatex=False)
    style.draw_zero_line(axes, upright=False)

    unit = panel.units_of_effects()[0]
    style.set_effect_ticks(axes.yaxis, unit)
    axes.set_ylabel(wrapped(joined("\n", panel.declared.axis, f"({unit.name})"), _PLOT_INCHES))
    _set_step_ticks(axes, steps)
    label = f"{capitalised(str(panel.declared.along))}. Effects have 95% intervals."
    return _PLOT_INCHES + label_bottom(axes, label) + add_legend(canvas, legend)


def _series(panel: Panel) -> dict[str, list[_Point]]:
    """The points of each line, by its name: the contrast, with the levels of any other factors."""
    along = str(panel.declared.along)
    series: dict[str, list[_Point]] = {}
    for row in panel.rows.to_dict("records"):
        if along not in row["factors"]:
            continue  # This effect is not split by the tag, so it has no place on the axis.
        step = float(row["factors"][along])
        point = _Point(step, row["estimate"], row["ci_low"], row["ci_high"])
        series.setdefault(_series_name(row, along), []).append(point)
    return series


def _series_name(row: Row, along: str) -> str:
    other_factors = {name: level for name, level in row["factors"].items() if name != along}
    return labels.with_factors(row["contrast"], {"factors": other_factors})


def halves_by_series(panel: Panel) -> list[Panel]:
    along = str(panel.declared.along)
    return panel.halves([_series_name(row, along) for row in panel.rows.to_dict("records")])


def _draw_series(
    axes: Axes, name: str, points: list[_Point], offset: float, colour: str, marker: str
) -> None:
    steps, effects, lows, highs = zip(*sorted(points), strict=True)
    x = [step + offset for step in steps]
    axes.plot(x, effects, color=colour, linewidth=1.2, label=name)
    axes.vlines(x, lows, highs, colors=colour, linewidth=1)
    axes.scatter(x, effects, 30, style.fills(lows, colour), marker=marker, ec=colour, zorder=3)


def _set_step_ticks(axes: Axes, steps: list[float]) -> None:
    """A tick at each step, unless they are so many or so uneven that their labels would touch."""
    style.set_number_ticks(axes.xaxis)
    gaps = [after - before for before, after in pairwise(steps)]
    if not gaps or sum(gaps) / min(gaps) < _MOST_TICKS:
        axes.set_xticks(steps)
