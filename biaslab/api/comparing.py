"""`biaslab.compare`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from biaslab.analysis import comparison
from biaslab.api.results import Results, report
from biaslab.errors import InputError
from biaslab.report import comparison_sheets
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.store.paths import DEFAULT_DB

_TOO_FEW_RESPONDENTS = (
    "It takes two respondents in one study: run a second model, or import people."
)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Printable):
    """docs/comparing.md describes the columns."""

    db: Path
    comparisons: pd.DataFrame
    refused: list[str]
    """The reason for each pair of effects that was too unlike to be compared."""
    notes: list[str]
    results: Results

    def to_json(self) -> str:
        return self._json({"comparisons": self.comparisons}, refused=self.refused)

    def save_figure(self, path: str | Path) -> Path:
        """Every respondent's effects, people beside models, as .png, .svg or .pdf."""
        return self.results.save_figures(path, ["effects"])[0]

    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        return list(comparison_sheets.comparisons(self.comparisons, self.refused))


def compare(
    db: str | Path = DEFAULT_DB,
    *,
    reference: str | None = None,
    margin: float | Mapping[str, float] | None = None,
) -> Comparison:
    """For each contrast, each respondent's effect minus people's or another model's.

    Args:
        reference: Compare only with this respondent or source, or with all that are "published".
        margin: For the test of equivalence, on the effect's scale: one for all contrasts, or by
            name. It takes the place of those that the study declares.

    Raises:
        InputError: Nothing in the file can be compared.
    """
    margins = comparison.margins_by_contrast(margin)
    results = report(db)
    comparisons, refused = results._analysis.compare(reference, margins)
    if comparisons.empty:
        reason = " ".join(refused) or _TOO_FEW_RESPONDENTS
        raise InputError(f"Nothing in {results.db} can be compared. {reason}")
    return Comparison(
        db=results.db,
        comparisons=comparisons,
        refused=refused,
        notes=results.notes,
        results=results,
    )
