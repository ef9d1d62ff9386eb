"""The frames of an analysis as a reader sees them: with short names, and a unit for each row."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from biaslab.analysis.default_summaries import default_summaries
from biaslab.report.analysis import Analysis
from biaslab.report.units import Unit, unit_of


@dataclass(frozen=True, eq=False)
class Shown:
    analysis: Analysis

    def frame(self, frame: pd.DataFrame) -> pd.DataFrame:
        """A frame about contrasts or summaries gains the column `units`, which holds a `Unit`."""
        frame = self.analysis.names.in_frame(frame)
        for kind in ("contrast", "summary"):
            if kind in frame:
                keys = zip(frame["study"], frame["version"], frame[kind], strict=True)
                units = [self._units[kind, *key] for key in keys]
                return frame.assign(units=pd.Series(units, index=frame.index, dtype=object))
        return frame

    @cached_property
    def effects(self) -> pd.DataFrame:
        return self.frame(self.analysis.effects)

    @cached_property
    def summaries(self) -> pd.DataFrame:
        return self.frame(self.analysis.summaries)

    @cached_property
    def statuses(self) -> pd.DataFrame:
        return self.frame(self.analysis.statuses)

    @cached_property
    def _units(self) -> dict[tuple[object, ...], Unit]:
        units: dict[tuple[object, ...], Unit] = {}
        for key, study in self.analysis.studies.items():
            for contrast in study.contrasts:
                units["contrast", *key, contrast.name] = unit_of(study, contrast)
            for summary in study.summaries or default_summaries(study):
                units["summary", *key, summary.name] = unit_of(study, summary)
        return units
