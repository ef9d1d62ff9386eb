"""Each effect with its interval."""

import numpy as np
from matplotlib.figure import FigureBase

from biaslab.report.figures import style
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.figures.text import add_legend, label_bottom, label_lines

WIDTH_INCHES = 7.5
_NAME_INCHES = 4.5
_LINE_INCHES = 0.22


def forest(canvas: FigureBase, panel: Panel) -> float:
    axes = canvas.subplots()
    effects = panel.rows
    y = np.arange(len(effects))
    colour = style.COLOURS[0]
    axes.hlines(y, effects["ci_low"], effects["ci_high"], colors=colour, linewidth=1.4)
    fills = style.fills(effects["ci_low"], colour)
    axes.scatter(effects["estimate"], y, 28, fills, edgecolors=colour, zorder=3)
    for empty_line in np.flatnonzero(effects["estimate"].isna()):
        style.write_on_line(axes, float(empty_line), style.NOT_ESTIMABLE)
    axes.update_datalim([(x, 0) for x in panel.span])
    style.draw_zero_line(axes)

    names = []
    for contrast, effect in zip(panel.names("contrast"), effects.to_dict("records"), strict=True):
        names.append(f"{contrast}, n={effect['n_units']}: {effect['verdict']}")
    unit = panel.units_of_effects()[0]
    style.set_effect_ticks(axes.xaxis, unit)
    label = joined("\n", panel.declared.axis, f"Effects in {unit.name}, with 95% intervals")
    legend = style.legend_of_hollow_points(effects["estimate"], effects["ci_low"])
    height = label_lines(axes, names, _LINE_INCHES, _NAME_INCHES)
    height += label_bottom(axes, label, WIDTH_INCHES)
    return height + add_legend(canvas, legend, WIDTH_INCHES)
