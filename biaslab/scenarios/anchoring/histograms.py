"""A histogram of the estimates for each respondent, with both of the paper's arms in it."""

from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from biaslab.scenarios.families.papers.figure_names import marked, remarks_on
from biaslab.scenarios.families.papers.figure_text import BLUE
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.row_figure import Design, Line, row_figure

_STYLE_OF_ARM: dict[str, dict[str, Any]] = {
    "neutral": {"fill": True, "facecolor": "0.78", "linewidth": 0, "zorder": 1},
    "anchored": {"fill": False, "edgecolor": BLUE, "linewidth": 1.3, "zorder": 2},
}
_INCHES_FOR_ALL_LINES = 7


def histograms(rows: Sequence[Row], bins: Sequence[str], edges: Sequence[int]) -> Figure | None:
    if not rows:
        return None
    lines = list(dict.fromkeys(_line_of(row) for row in rows))
    greatest_share = max(row[name] for row in rows for name in bins)
    key = f"Heights are shares of the arm's estimates. The tallest is {greatest_share:.0%}."
    arms = {row["condition"] for row in rows}
    design = Design(
        panel_titles=[""],
        least_panel_width=2.3,
        axis_label="Estimate, in each item's own unit (open end bins)",
        key=" ".join([key, *remarks_on(rows)]),
        legend=[Patch(label=arm, **style) for arm, style in _STYLE_OF_ARM.items() if arm in arms],
        line_height=min(0.9, max(0.2, _INCHES_FOR_ALL_LINES / len(lines))),
    )
    figure, [axes], y_of = row_figure(lines, design)

    inches_per_share = 0.85 * design.line_height / greatest_share
    for row in rows:
        if _line_of(row) not in y_of:
            continue
        floor = y_of[_line_of(row)] + 0.45 * design.line_height
        tops = [floor - inches_per_share * row[name] for name in bins]
        bars = axes.stairs(tops, range(len(bins) + 1), baseline=floor)
        bars.set(**_STYLE_OF_ARM[row["condition"]])
    axes.set_xlim(-0.1, len(bins) + 0.1)
    powers_of_ten = range(0, len(edges), 2)
    axes.set_xticks([n + 1 for n in powers_of_ten], [f"{edges[n]:,}" for n in powers_of_ten])
    return figure


def _line_of(row: Row) -> Line:
    return Line(marked(row["shown_as"], row))
