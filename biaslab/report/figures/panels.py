"""What the declared figures share: the rows of each panel, and the layout of the panels."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis import labels
from biaslab.analysis.grouping import Studies, groups
from biaslab.core.figures import Figure as Declared
from biaslab.core.study import Study

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#56B4E9", "#CC79A7", "#999999")

_TITLE_CHARACTERS = 80
_FIGURE_WIDTH_INCHES = 8
_TITLE_INCHES = 0.8
_FOOTER_INCHES = 1
_PADDING_LINES = 0.6
"""How much taller a panel is than its lines, measured in lines."""


@dataclass(frozen=True)
class Panel:
    """The rows of one respondent, under one scoring, for one figure that a study declares."""

    declared: Declared
    rows: pd.DataFrame
    study: Study

    @property
    def title(self) -> str:
        """The study and respondent, and below them any settings and scorer."""
        first_row = self.rows.head(1).to_dict("records")[0]
        title = textwrap.fill(labels.title_of(first_row), _TITLE_CHARACTERS)
        details = [labels.setting_of(first_row), labels.scorer_of(first_row)]
        subtitle = "; ".join(detail for detail in details if detail)
        if subtitle:
            title += "\n" + textwrap.fill(subtitle, _TITLE_CHARACTERS)
        return title

    def names(self, column: str) -> list[str]:
        """Each row's value in a column, with the row's factor levels and tags."""
        return [labels.with_factors(row[column], row) for row in self.rows.to_dict("records")]

    def conditions(self) -> list[str]:
        """The distinct conditions, each with its factor levels and tags."""
        return list(dict.fromkeys(self.names("condition")))

    def summary_by_condition(self, summary: str) -> pd.DataFrame:
        """One summary's row for each of `conditions()`. Where it has none, the row is all NaN."""
        rows = self.rows.assign(line=self.names("condition"))
        return rows[rows["summary"] == summary].set_index("line").reindex(self.conditions())


def panels(frame: pd.DataFrame, studies: Studies, kind: str) -> Iterator[Panel]:
    """The panels of all declared figures of one kind. None of them is empty."""
    for _, study, group_rows in groups(frame, studies):
        for declared in study.figures:
            if declared.kind != kind:
                continue
            for rows in _by_scoring(_declared_rows(group_rows, declared)):
                if not rows.empty:
                    yield Panel(declared, rows, study)


def _declared_rows(rows: pd.DataFrame, declared: Declared) -> pd.DataFrame:
    """The rows of the summaries and contrasts that the figure names, or all if it names none."""
    if declared.summaries:
        rows = rows[rows["summary"].isin(declared.summaries)]
    if declared.contrasts:
        rows = rows[rows["contrast"].isin(declared.contrasts)]
    return rows


def _by_scoring(rows: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of each scoring, followed each time by the rows that needed no scorer."""
    scorings = list(rows["scoring"].dropna().unique())
    if not scorings:
        return [rows]
    unscored = rows[rows["scoring"].isna()]
    return [pd.concat([rows[rows["scoring"] == scoring], unscored]) for scoring in scorings]


def stacked(
    panels: Sequence[Panel], line_counts: Sequence[int], inches_per_line: float
) -> tuple[Figure, list[Axes]]:
    """A figure with titled axes for each panel, one above another, each as tall as its lines."""
    heights = [count + _PADDING_LINES for count in line_counts]
    height_inches = inches_per_line * sum(heights) + _TITLE_INCHES * len(panels) + _FOOTER_INCHES
    figure = Figure(figsize=(_FIGURE_WIDTH_INCHES, height_inches), layout="constrained")
    # Panels of different declarations may be on different scales.
    same_declaration = len({panel.declared for panel in panels}) == 1
    grid = figure.subplots(
        nrows=len(panels), sharex=same_declaration, squeeze=False, height_ratios=heights
    )
    all_axes = list(grid[:, 0])
    for axes, panel in zip(all_axes, panels, strict=True):
        axes.set_title(panel.title, loc="left", fontsize=9)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
    return figure, all_axes


def label_lines(axes: Axes, names: Sequence[str]) -> None:
    """Name the lines at y = 0, 1, 2 and so on, with the first at the top."""
    axes.set_yticks(range(len(names)), names)
    # The axis ends 0.6 of a line beyond the first line and beyond the last.
    axes.set_ylim(bottom=len(names) - 0.4, top=-0.6)


def legend_below(figure: Figure, columns: int) -> None:
    """One legend for all panels, in which each label appears once."""
    handles_by_label: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, handle_labels = axes.get_legend_handles_labels()
        handles_by_label.update(zip(handle_labels, handles, strict=True))
    figure.legend(
        list(handles_by_label.values()),
        list(handles_by_label),
        loc="outside lower center",
        ncols=columns,
        frameon=False,
    )
