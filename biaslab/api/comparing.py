"""`biaslab.compare`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from biaslab.analysis import comparison
from biaslab.analysis.comparison import Compared
from biaslab.api.results import Results, report
from biaslab.errors import InputError
from biaslab.report import study_sheets
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.report.terminal import Printout
from biaslab.store.paths import DEFAULT_DB

_TOO_FEW_RESPONDENTS = (
    "It takes two respondents in one study: run a second model, or import people."
)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Printable):
    """docs/comparing.md describes the columns."""

    db: Path
    notes: list[str]
    results: Results
    _reference: str | None
    _margins: Mapping[str, float]

    @property
    def comparisons(self) -> pd.DataFrame:
        """A row for each contrast of every two respondents, or of each with the reference."""
        return self._of_all_pairs.table

    @property
    def refused(self) -> list[str]:
        """The reason for each pair of effects that was too unlike to be compared."""
        return self._of_all_pairs.refusals

    def to_json(self) -> str:
        return self._json({"comparisons": self.comparisons}, refused=self.refused)

    def save_figure(self, path: str | Path) -> Path:
        """Every respondent's effects, people beside models, as .png, .svg or .pdf."""
        return self.results.save_figures(path, ["effects"])[0]

    @cached_property
    def _of_main_pairs(self) -> Compared:
        """What is printed. Their number grows with that of the models, and not with its square."""
        return self.results._analysis.compare(self._reference, self._margins, "main")

    @cached_property
    def _of_all_pairs(self) -> Compared:
        if self._of_main_pairs.is_whole:
            return self._of_main_pairs
        return self.results._analysis.compare(self._reference, self._margins, "all")

    @property
    def _shown(self) -> Compared:
        if self._of_main_pairs.table.empty:  # the first model may have nothing in common with any
            return self._of_all_pairs
        return self._of_main_pairs

    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        glossary = study_sheets.glossary(self._shown.table, self.results._analysis.studies)
        return [*glossary, *self.results._contents.comparisons(self._shown)]

    def _printout(self) -> Printout:
        notes = self.results._notes_with_short_names()
        return Printout(lambda _: self._sheets(include_all=False), notes)


def compare(
    db: str | Path = DEFAULT_DB,
    *,
    reference: str | None = None,
    margin: float | Mapping[str, float] | None = None,
    names: Mapping[str, str] | None = None,
) -> Comparison:
    """For each contrast, each respondent's effect minus people's or another model's.

    Args:
        reference: Compare only with this respondent or source, or with all that are "published".
        margin: For the test of equivalence, on the effect's scale: one for all contrasts, or by
            name. It takes the place of those that the study declares.
        names: What the tables and the figure call respondents, by their full or short names.

    Raises:
        InputError: Nothing in the file can be compared.
    """
    margins = comparison.margins_by_contrast(margin)
    results = report(db, names=names)
    if reference is not None:
        reference = results._analysis.names.full(reference)
    compared = Comparison(results.db, results.notes, results, reference, margins)
    if compared._shown.table.empty:
        reason = " ".join(compared.refused) or _TOO_FEW_RESPONDENTS
        raise InputError(f"Nothing in {results.db} can be compared. {reason}")
    return compared
