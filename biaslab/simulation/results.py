"""What `biaslab check` found."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from biaslab.analysis.grouping import Row
from biaslab.report.formatting import number, p_value
from biaslab.report.printable import Printable
from biaslab.report.sheets import Columns, Sheet, contrast_of, interval, sheet_from_rows
from biaslab.store.paths import DEFAULT_DB

COLUMNS = [
    "study", "contrast", "factors", "respondent", "kind", "biased", "estimate", "ci_low", "ci_high",
    "p", "transform", "runs", "passed",
]  # fmt: skip


@dataclass(frozen=True, eq=False, repr=False)
class Checked(Printable):
    """docs/checking.md describes the columns. Every number in it is simulated."""

    studies: Sequence[str]
    checks: pd.DataFrame
    """A row for each headline and each simulated respondent."""
    notes: list[str]
    db: Path = Path(DEFAULT_DB)

    @property
    def passed(self) -> bool:
        return bool(self.checks["passed"].all())

    @property
    def failed_studies(self) -> list[str]:
        failures = self.checks[~self.checks["passed"].astype(bool)]
        return list(failures["study"].unique())

    def to_json(self) -> str:
        studies = [
            {"name": name, "passed": name not in self.failed_studies} for name in self.studies
        ]
        return self._json({"checks": self.checks}, passed=self.passed, studies=studies)

    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        return [self._sheet_of(name) for name in self.studies]

    def _sheet_of(self, study: str) -> Sheet:
        rows = self.checks[self.checks["study"] == study].to_dict("records")
        if not rows:
            return Sheet("effects", f"{study}: nothing to check")
        columns: Columns = {
            "respondent": lambda row: f"{row['respondent']} (simulated)",
            "contrast": contrast_of,
            "effect": lambda row: number(row["estimate"], signed=True),
            "95% interval": interval,
            "p": lambda row: p_value(row["p"]),
            "verdict": _outcome,
        }
        if study not in self.failed_studies:
            return sheet_from_rows("effects", f"{study} passes", rows, columns)
        return sheet_from_rows("effects", f"{study} FAILS", rows, columns, *_advice(rows))


def _outcome(row: Row) -> str:
    if row["biased"]:
        return "found, as planted" if row["passed"] else "FAILS: missed"
    if not row["passed"]:
        return "FAILS: false finding"
    return "no estimate" if pd.isna(row["estimate"]) else "none, as is right"


def _advice(rows: Sequence[Row]) -> list[str]:
    failures = [row for row in rows if not row["passed"]]
    advice = []
    if not all(row["biased"] for row in failures):
        advice.append(
            "A headline finds an effect in a respondent with no bias. Compare two arms whose cue "
            "carries no information, or mark the contrast `descriptive: true`."
        )
    if any(row["biased"] for row in failures):
        advice.append(
            "A headline misses a planted bias. See that the biased arm comes first in `minus`, "
            "and that there are enough items and clusters."
        )
    return advice
