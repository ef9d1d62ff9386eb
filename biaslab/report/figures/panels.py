"""What the declared figures share: the rows of each panel."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd
from matplotlib.figure import FigureBase

from biaslab.analysis import labels
from biaslab.analysis.grouping import Studies, groups
from biaslab.core.figures import Figure as Declared
from biaslab.core.study import Study
from biaslab.report.figures.respondents import Whose, whose_each
from biaslab.report.names import Names
from biaslab.report.units import Unit, unit_of

_MOST_LINES = 12
"""A panel of more conditions and levels than this becomes a panel for each level."""
_VALUE_COLUMNS = ["estimate", "ci_low", "ci_high"]


@dataclass(frozen=True, eq=False)
class Panel:
    """The rows of one respondent, under one scoring, for one figure that a study declares."""

    declared: Declared
    rows: pd.DataFrame
    study: Study
    whose: Whose
    shared: str = ""
    """What all of its rows have in common, and their names therefore leave out."""
    span: tuple[float, ...] = ()
    """The least and greatest value in all respondents' panels, so that they have one scale."""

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

    def unit_of_summary(self, name: str) -> Unit:
        [summary] = [summary for summary in self.study.summaries if summary.name == name]
        return unit_of(self.study, summary)

    def units_of_effects(self) -> list[Unit]:
        """Each row's."""
        units = {contrast.name: unit_of(self.study, contrast) for contrast in self.study.contrasts}
        return [units[name] for name in self.rows["contrast"]]

    def by_unit(self) -> list[Self]:
        """An axis has one unit, so effects in another need a panel of their own."""
        unit_names = pd.Series([unit.name for unit in self.units_of_effects()], self.rows.index)
        return [replace(self, rows=rows) for _, rows in self.rows.groupby(unit_names, sort=False)]

    def by_level(self) -> list[Self]:
        """Several short panels in place of a long one, if it has several conditions."""
        if len(self.conditions()) <= _MOST_LINES or self.rows["condition"].nunique() == 1:
            return [self]
        levels = self.rows["factors"].map(labels.key_values)
        panels = []
        for level, rows in self.rows.groupby(levels, sort=False):
            without_levels = rows.assign(factors=rows["factors"].map(lambda _: {}))
            panels.append(replace(self, rows=without_levels, shared=str(level)))
        return panels

    def halves(self, line_names: Sequence[str]) -> list[Self]:
        """Each with half of the lines, given each row's line. There are none if it has only one."""
        lines = list(dict.fromkeys(line_names))
        if len(lines) < 2:
            return []
        is_first = pd.Series(line_names, self.rows.index).isin(lines[: len(lines) // 2])
        return [replace(self, rows=self.rows[is_first]), replace(self, rows=self.rows[~is_first])]

    def halves_by_condition(self) -> list[Self]:
        return self.halves(self.names("condition"))


DrawPanel = Callable[[FigureBase, Panel], float]
"""It fills a figure or a part of one, and returns the inches of height that this needs."""


def panels(frame: pd.DataFrame, studies: Studies, kind: str, names: Names) -> list[Panel]:
    """The panels of all declared figures of one kind. None of them is empty."""
    parts = list(_declared_parts(frame, studies, kind))
    first_rows = [rows.head(1).to_dict("records")[0] for _, rows, _ in parts]
    everyone = whose_each(first_rows, names)
    return [Panel(*part, whose) for part, whose in zip(parts, everyone, strict=True)]


def _declared_parts(
    frame: pd.DataFrame, studies: Studies, kind: str
) -> Iterator[tuple[Declared, pd.DataFrame, Study]]:
    for _, study, group_rows in groups(frame, studies):
        for declared in study.figures:
            if declared.kind != kind:
                continue
            for rows in _by_scoring(_declared_rows(group_rows, declared)):
                if not rows.empty:
                    yield declared, rows, study


def _declared_rows(rows: pd.DataFrame, declared: Declared) -> pd.DataFrame:
    """The rows of the summaries and contrasts that the figure names, or all if it names none.

    A figure of effects has no use for summaries, nor one of summaries for contrasts.
    """
    if declared.summaries and "summary" in rows:
        rows = rows[rows["summary"].isin(declared.summaries)]
    if declared.contrasts and "contrast" in rows:
        rows = rows[rows["contrast"].isin(declared.contrasts)]
    return rows


def _by_scoring(rows: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of each scoring, followed each time by the rows that needed no scorer."""
    scorings = list(rows["scoring"].dropna().unique())
    if not scorings:
        return [rows]
    unscored = rows[rows["scoring"].isna()]
    return [pd.concat([rows[rows["scoring"] == scoring], unscored]) for scoring in scorings]


def on_one_scale(all_panels: Sequence[Panel]) -> list[Panel]:
    """Each with the span of all panels that are of the same figure of a study, and unit."""
    keys = []
    values_by_key: dict[object, list[float]] = {}
    for panel in all_panels:
        unit = panel.units_of_effects()[0] if "contrast" in panel.rows else None
        key = (panel.whose.study, panel.declared, unit)
        keys.append(key)
        values = panel.rows[_VALUE_COLUMNS].to_numpy(float).ravel()
        values_by_key.setdefault(key, [0]).extend(filter(math.isfinite, values))
    spans = {key: (min(values), max(values)) for key, values in values_by_key.items()}
    return [replace(panel, span=spans[key]) for panel, key in zip(all_panels, keys, strict=True)]
