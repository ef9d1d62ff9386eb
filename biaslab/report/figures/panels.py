"""The rows that belong in one panel of a figure, and its title."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis import labels
from biaslab.analysis.grouping import Studies, groups
from biaslab.core.figures import Figure as Declared
from biaslab.core.study import Study

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#56B4E9", "#CC79A7", "#999999")


@dataclass(frozen=True)
class Panel:
    declared: Declared
    rows: pd.DataFrame
    study: Study

    @property
    def first(self) -> dict[Any, Any]:
        return self.rows.head(1).to_dict("records")[0]

    @property
    def title(self) -> str:
        row = self.first
        how = "; ".join(filter(None, [labels.setting_of(row), labels.scorer_of(row)]))
        return "\n".join(textwrap.fill(line, 80) for line in (labels.whose(row), how) if line)

    def names(self, column: str) -> list[str]:
        """A column's values, each with its factor levels and tags."""
        return [labels.named(row[column], row) for row in self.rows.to_dict("records")]


def panels(frame: pd.DataFrame, studies: Studies, kind: str) -> Iterator[Panel]:
    for _, study, group in groups(frame, studies):
        for declared in (figure for figure in study.figures if figure.kind == kind):
            rows = group[group["summary"].isin(declared.summaries)] if declared.summaries else group
            rows = rows[rows["contrast"].isin(declared.contrasts)] if declared.contrasts else rows
            # What needed no scorer stands beside each scorer's rows.
            for scoring in list(rows["scoring"].dropna().unique()) or [None]:
                own = pd.concat([rows[rows["scoring"] == scoring], rows[rows["scoring"].isna()]])
                if not own.empty:
                    yield Panel(declared, own, study)


def stacked(found: Sequence[Panel], lines: Sequence[int], line: float) -> tuple[Figure, list[Axes]]:
    """One titled panel above another, each as tall as its lines of `line` inches need."""
    heights = [count + 0.6 for count in lines]
    figure = Figure(figsize=(8, line * sum(heights) + 0.8 * len(found) + 1), layout="constrained")
    alike = len({panel.declared for panel in found}) == 1
    grid = figure.subplots(len(found), sharex=alike, squeeze=False, height_ratios=heights)
    for axes, panel in zip(grid[:, 0], found, strict=True):
        axes.set_title(panel.title, loc="left", fontsize=9)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
    return figure, list(grid[:, 0])


def label_lines(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)


def legend_below(figure: Figure, columns: int) -> None:
    handles = {
        n: h for axes in figure.axes for h, n in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        handles.values(), handles, loc="outside lower center", ncols=columns, frameon=False
    )
