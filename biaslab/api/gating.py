"""`biaslab.gate`."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pandas as pd

from biaslab.errors import InputError, unknown
from biaslab.loading.files import user_path
from biaslab.models import chance
from biaslab.report import markup
from biaslab.report.files import replacing
from biaslab.report.gate import headlines, remarks, summary
from biaslab.report.gate.headlines import Headline
from biaslab.report.gate.junit import junit
from biaslab.report.gate.margins import checked_margins
from biaslab.report.gate.matching import matches, versions_compared
from biaslab.report.gate.releases import Release, read_releases
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.trial_counts import StudyKey


@dataclass(frozen=True, eq=False, repr=False)
class Gate(Printable):
    """The gate's answer. It is true only if it passed. docs/gate.md describes the columns."""

    db: Path
    notes: list[str]
    _headlines: list[Headline]
    _own: Release
    _reference: Release
    _studies: list[str]

    @property
    def passed(self) -> bool:
        return bool(self._headlines) and all(headline.passed for headline in self._headlines)

    def __bool__(self) -> bool:
        return self.passed

    def assert_passed(self) -> None:
        """For a test. Raises AssertionError, with the whole summary, unless the gate passed.

        The notes on a pass become Python's warnings, since pytest would show nothing else of them.
        """
        __tracebackhide__ = True  # pytest then points at the caller's line
        if not self.passed:
            raise AssertionError(str(self))
        for note in self.notes:
            warnings.warn(note, stacklevel=2)

    @cached_property
    def headlines(self) -> pd.DataFrame:
        """A row for each headline, with its outcome and the reason."""
        rows = [headline.row() for headline in self._headlines]
        types = dict.fromkeys([*headlines.FLOAT_COLUMNS, *headlines.COUNT_COLUMNS], "float")
        table = pd.DataFrame(rows, columns=headlines.COLUMNS).astype(types)
        return table.astype(dict.fromkeys(headlines.COUNT_COLUMNS, "Int64"))

    def to_json(self) -> str:
        sides = {}
        for key, (release, times) in zip(("respondent", "reference"), self._times, strict=True):
            first, last = times or (None, None)
            sides[key] = {"name": release.name, "first_answer": first, "last_answer": last}
        return self._json({"headlines": self.headlines}, passed=self.passed, **sides)

    def save_junit(self, path: str | Path) -> Path:
        """As JUnit XML, with a test case for each headline."""
        name = f"{self._own.shown} against {self._reference.shown}"
        return self._save(path, junit(self._headlines, name, str(self)))

    def save_markdown(self, path: str | Path) -> Path:
        """As Markdown, fit for a CI job's summary. The file may have any name."""
        [sheet] = self._sheets(include_all=True)
        notes = [*sheet.notes, *(f"Warning: {note}" for note in self.notes)]
        text = markup.markdown([replace(sheet, notes=notes)])
        return self._save(path, text.encode())

    def _save(self, path: str | Path, content: bytes) -> Path:
        with replacing(Path(path), self.db) as file:
            file.write(content)
        return Path(path)

    @cached_property
    def _times(self) -> list[tuple[Release, tuple[str, str] | None]]:
        """Each side, with the times of its first and last answer in what was gated."""
        versions = [versions_compared(name, self._own, self._reference) for name in self._studies]
        return [
            (self._own, _first_and_last(self._own, [ours for ours, _ in versions])),
            (self._reference, _first_and_last(self._reference, [theirs for _, theirs in versions])),
        ]

    def _sheets(self, *, include_all: bool) -> list[Sheet]:
        dates = [summary.when_answered(release, times) for release, times in self._times]
        own, reference = self._own.shown, self._reference.shown
        return [summary.sheet(self._headlines, own, reference, dates, passed=self.passed)]


def gate(
    db: str | Path = DEFAULT_DB,
    *,
    respondent: str,
    reference: str,
    margin: float | Mapping[str, float] | None = None,
    study: str | Sequence[str] | None = None,
    reference_db: str | Path | None = None,
) -> Gate:
    """Whether every headline is shown to be no worse than the reference's by more than a margin.

    Worse means further from 0, in either direction. It calls no model. In a test, write
    `biaslab.gate(...).assert_passed()`.

    Args:
        respondent: The new release, by its full or short name.
        reference: The one that it must be no worse than.
        margin: On the effect's scale, so 0.1 is ten points of a share. One for all headlines, or
            by "STUDY", "HEADLINE" or "STUDY/HEADLINE", with "*" for the rest. A headline that is
            given none has the one that it declares.
        study: Gate only these studies. By default, all that either respondent was run on.
        reference_db: The results file that holds the reference, if that is not `db`.

    Raises:
        InputError: A name or a margin is wrong. A gate that fails raises nothing.
    """
    path = user_path(db)
    reference_path = path if reference_db is None else user_path(reference_db)
    own, other = _two_releases(path, respondent, reference_path, reference)
    definitions = [release.studies[key] for release in (own, other) for key in release.progress]
    names = list(dict.fromkeys([*other.study_names, *own.study_names]))
    margins = checked_margins(margin, [each for each in definitions if each.name in names])
    studies = _chosen(study, names)

    all_headlines = []
    notes = own.warnings + other.warnings
    for name in studies:
        found = [headlines.judged(each, own, other, margins) for each in matches(name, own, other)]
        all_headlines += found
        notes += remarks.on_study(name, found, own, other)
    return Gate(path, list(dict.fromkeys(notes)), all_headlines, own, other, studies)


def _two_releases(
    path: Path, respondent: str, reference_path: Path, reference: str
) -> tuple[Release, Release]:
    if path.resolve() == reference_path.resolve():
        own, other = read_releases(path, [respondent, reference])
        if own.name == other.name:
            raise InputError(
                f"The respondent and the reference are both {own.shown}. Give each release a name "
                "of its own, with `biaslab run --as NAME`."
            )
    else:
        [own] = read_releases(path, [respondent])
        [other] = read_releases(reference_path, [reference])
    own, other = _marked_if_chance(own), _marked_if_chance(other)
    if own.shown == other.shown:
        other = replace(other, shown=f"{other.shown} in {reference_path}")
    return own, other


def _marked_if_chance(release: Release) -> Release:
    if release.name == chance.NAME:
        return replace(release, shown=f"{chance.NAME} (chance, not a model)")
    return release


def _chosen(study: str | Sequence[str] | None, names: list[str]) -> list[str]:
    if study is None:
        return names
    chosen = [study] if isinstance(study, str) else list(dict.fromkeys(study))
    for name in chosen:
        if name not in names:
            raise unknown("study", name, names)
    return chosen


def _first_and_last(release: Release, keys: Sequence[StudyKey | None]) -> tuple[str, str] | None:
    progress = [release.progress[key] for key in keys if key]
    times = [time for each in progress for time in (each.first, each.last) if time]
    return (min(times), max(times)) if times else None
