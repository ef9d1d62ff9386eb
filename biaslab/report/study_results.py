"""What a study's own functions are given, to make their tables and figures from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP
from biaslab.analysis.judge_quality import notes_on_poor_coders
from biaslab.core.study import Study
from biaslab.report.names import Names


@dataclass(frozen=True, eq=False)
class StudyResults:
    """The results of one version of one study, for all of its respondents."""

    study: Study
    version: int
    observations: pd.DataFrame
    """The stored and the derived ones, without those of participants who are excluded."""
    effects: pd.DataFrame
    summaries: pd.DataFrame
    names: Names = field(default_factory=Names)
    _agreement: pd.DataFrame = field(default_factory=pd.DataFrame)
    """How well each scorer agrees with the user's raters."""
    _read_attention: Callable[[], pd.DataFrame] = pd.DataFrame
    """Gives the attention rows of all studies."""

    @cached_property
    def attention(self) -> pd.DataFrame:
        """A row for each span of each turn that `biaslab attention` has analysed."""
        rows = self._read_attention()
        if rows.empty:
            return rows
        is_own = (rows["study"] == self.study.name) & (rows["version"] == self.version)
        return rows[is_own].reset_index(drop=True)

    def doubt_of(self, row: Mapping[Any, Any]) -> str:
        """The report's warning if the row's coder is a poor one, and otherwise ""."""
        studies = {(self.study.name, self.version): self.study}
        warnings = notes_on_poor_coders(pd.DataFrame([row]), studies, self._agreement)
        return self.names.in_text(" ".join(warnings))

    def name_of(self, row: Mapping[Any, Any]) -> str:
        """The short name of a row's respondent, with its setting if it answered in several."""
        return self._name_by_group[tuple(row[column] for column in GROUP)]

    @cached_property
    def _name_by_group(self) -> dict[tuple[Any, ...], str]:
        groups = self.observations[GROUP].drop_duplicates().to_dict("records")
        shown = labels.told_apart([self.names.in_row(group) for group in groups])
        return {tuple(group.values()): name for group, name in zip(groups, shown, strict=True)}
