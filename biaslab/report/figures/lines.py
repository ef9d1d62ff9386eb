"""Effects along a numbered tag, such as the depth in a chain."""

from itertools import cycle

from matplotlib.figure import Figure

from biaslab.analysis import labels
from biaslab.report.figures.panels import COLOURS, Panel, legend_below, stacked


def lines(found: list[Panel]) -> Figure:
    figure, grid = stacked(found, [5] * len(found), 0.45)
    looks: dict[str, tuple[str, str]] = {}
    unused = zip(cycle(COLOURS), cycle("osD^v"))
    for axes, panel in zip(grid, found, strict=True):
        along, series = str(panel.declared.along), dict[str, list[tuple[float, ...]]]()
        for row in panel.rows.to_dict("records"):
            if along in row["factors"]:
                others = {name: level for name, level in row["factors"].items() if name != along}
                point = (
                    float(row["factors"][along]),
                    row["estimate"],
                    row["ci_low"],
                    row["ci_high"],
                )
                series.setdefault(labels.named(row["contrast"], {"factors": others}), []).append(
                    point
                )
        for place, (name, points) in enumerate(series.items()):
            colour, marker = looks[name] = looks.get(name) or next(unused)
            steps, effects, lows, highs = zip(*sorted(points), strict=True)
            # Side by side, so that no interval hides another.
            x = [step + 0.3 * ((place + 0.5) / len(series) - 0.5) for step in steps]
            axes.plot(x, effects, color=colour, marker=marker, label=name)
            axes.vlines(x, lows, highs, colour, linewidth=1.2)
            axes.set_xticks(steps)
        axes.axhline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
        axes.set_ylabel(panel.declared.axis, fontsize=8)
    grid[-1].set_xlabel(f"{found[-1].declared.along}. Effects have 95% intervals.")
    legend_below(figure, 3)
    return figure
