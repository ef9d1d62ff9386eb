"""The dumbbell figure: two means and their intervals, for each respondent and condition."""

import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis import labels
from biaslab.analysis.tables import GROUP, Studies
from biaslab.errors import InputError
from biaslab.scenarios.base import canonical
from biaslab.scenarios.study import Figure as Declared

# Okabe and Ito's blue and vermilion, with two shapes, so that grey print works too.
_ENDS = (("#0072B2", "o", -0.13), ("#D55E00", "s", 0.13))


def dumbbell(summaries: pd.DataFrame, studies: Studies) -> Figure:
    panels = []
    keys = [*(summaries[name] for name in GROUP), summaries["scoring"].fillna("")]
    for _, rows in summaries.groupby([*keys, summaries["factors"].map(canonical)], sort=False):
        declared = studies[rows["study"].iloc[0], rows["version"].iloc[0]].figure
        if declared and not (ends := rows[rows["summary"].isin(declared.ends)]).empty:
            panels.append((declared, ends))
    if not panels:
        raise InputError("There is nothing to draw: no study with a `figure` has scored results.")
    heights = [rows["condition"].nunique() + 0.4 for _, rows in panels]
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 10}):
        size = (7.5, 0.45 * sum(heights) + 0.85 * len(panels) + 0.9)
        figure = Figure(figsize=size, dpi=150, layout="constrained")
        alike = len({declared for declared, _ in panels}) == 1
        grid = figure.subplots(len(panels), sharex=alike, squeeze=False, height_ratios=heights)
        for axes, (declared, rows) in zip(grid[:, 0], panels, strict=True):
            _panel(axes, declared, rows)
            if not alike:
                axes.legend(frameon=False)
            if not alike or axes is grid[-1, 0]:
                axes.set_xlabel(f"{declared.axis}\nMeans over items, with 95% intervals".strip())
        if alike:
            handles = grid[0, 0].get_legend_handles_labels()
            figure.legend(*handles, loc="outside lower center", ncols=2, frameon=False)
    return figure


def _panel(axes: Axes, declared: Declared, rows: pd.DataFrame) -> None:
    conditions = list(rows["condition"].unique())
    ends = [
        rows[rows["summary"] == end].set_index("condition").reindex(conditions)
        for end in declared.ends
    ]
    for place, means in enumerate(zip(*(end["estimate"] for end in ends), strict=True)):
        axes.plot(means, [place, place], color="0.55", linewidth=3, zorder=2)
    for name, end, (colour, marker, shift) in zip(declared.ends, ends, _ENDS, strict=True):
        places: Sequence[int] = range(len(conditions))
        axes.hlines(
            [p + shift for p in places], end["ci_low"], end["ci_high"], colour, linewidth=1.2
        )
        axes.scatter(end["estimate"], places, s=70, c=colour, marker=marker, label=name, zorder=3)
    counts = ends[0]["n_units"].fillna(0)
    axes.set_yticks(range(len(conditions)), [f"{c} (n={counts[c]:.0f})" for c in conditions])
    axes.set_ylim(len(conditions) - 0.4, -0.6)
    axes.axvline(0, color="0.75", linewidth=0.8, linestyle="--", zorder=1)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.set_title(_title(rows.to_dict("records")[0]), loc="left", fontsize=9)


def _title(row: dict[Any, Any]) -> str:
    who = f"{row['study']} (version {row['version']}) · {labels.respondent_of(row)}"
    how = [labels.setting_of(row), labels.pairs(row["factors"]), labels.scorer_of(row)]
    return "\n".join(textwrap.fill(line, 85) for line in (who, "; ".join(filter(None, how))))
