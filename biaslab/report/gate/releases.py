"""What a results file holds on one of the two respondents that the gate compares."""

from dataclasses import dataclass
from pathlib import Path

from biaslab.analysis.grouping import Effect, Row, Studies
from biaslab.core import comprehension
from biaslab.core.releases import release_in
from biaslab.errors import InputError, listed
from biaslab.report import gathering
from biaslab.report.analysis import Analysis
from biaslab.report.names import Names
from biaslab.store import answer_history, reads
from biaslab.store.answer_history import Progress
from biaslab.store.store import Store
from biaslab.store.trial_counts import StudyKey, trials_by_study

_KINDS = ("model", "random")


@dataclass(frozen=True, eq=False)
class Release:
    name: str
    """In full."""
    shown: str
    headlines: dict[Effect, Row]
    """Its effects, each with its row in the table of effects. `descriptive` ones are left out."""
    studies: Studies
    progress: dict[StudyKey, Progress]
    items: dict[StudyKey, frozenset[str]]
    """Those of its finished trials."""
    parts: dict[StudyKey, dict[str, str]]
    warnings: list[str]

    @property
    def study_names(self) -> list[str]:
        names = dict.fromkeys(name for name, _ in self.progress)
        return [name for name in names if not name.endswith(comprehension.SUFFIX)]

    def versions(self, study: str) -> list[StudyKey]:
        """Those that it was run on, newest first."""
        return sorted((key for key in self.progress if key[0] == study), reverse=True)

    def effects(self, key: StudyKey) -> list[Effect]:
        return [e for e in self.headlines if (e.about["study"], e.about["version"]) == key]


def read_releases(path: Path, names: list[str]) -> list[Release]:
    """The respondents with these full or short names."""
    with Store.reading(path) as store, store.snapshot():
        analysis, _ = gathering.whole_file(store)
        return [_release(store, analysis, name) for name in names]


def _release(store: Store, analysis: Analysis, given_name: str) -> Release:
    names = analysis.names
    name = _full_name(store, names, given_name)
    headlines = {}
    for effect, row in zip(analysis.effect_list, analysis.effects.to_dict("records"), strict=True):
        if row["respondent"] == name and row["kind"] in _KINDS and row["headline"]:
            headlines[effect] = row
    shown = _shown(name, names)
    warnings = [f"{shown}: {text}" for whose, text in reads.warnings(store) if whose == name]
    return Release(
        name=name,
        shown=shown,
        headlines=headlines,
        studies=analysis.studies,
        progress=answer_history.progress_of(store, name),
        items=_items_asked(store, name),
        parts=answer_history.parts_of_versions(store),
        warnings=warnings + analysis.missing_code,
    )


def _shown(name: str, names: Names) -> str:
    """One that has finished no trial has no short name, but may have a release's."""
    if name in names.short_by_full or name in names.unchanged:
        return names.short(name)
    return release_in(name) or name


def _full_name(store: Store, names: Names, given_name: str) -> str:
    respondents = answer_history.respondents(store, _KINDS)
    if given_name in respondents:
        return given_name
    fitting = [name for name in respondents if given_name in (names.short(name), release_in(name))]
    if not fitting:
        choices = dict.fromkeys(_shown(name, names) for name in respondents)
        raise InputError(
            f"{store.path} has no respondent '{given_name}'. "
            f"Choose from: {listed(choices) or '(none)'}. "
            "If the reference is in another file, name that with --reference-db."
        )
    # A run that never got a reply, as to a wrong address, leaves its release's name free.
    with_replies = [name for name in fitting if answer_history.has_replied(store, name)]
    if len(with_replies) > 1:
        raise InputError(f"'{given_name}' could be {listed(with_replies)}. Name one in full.")
    return (with_replies or fitting)[-1]


def _items_asked(store: Store, name: str) -> dict[StudyKey, frozenset[str]]:
    items = {}
    for key, casts in trials_by_study(store, reads.EVERYTHING).items():
        own_casts = [cast for cast in casts if cast.respondent == name]
        items[key] = frozenset(trials.item for cast in own_casts for trials in cast.finished)
    return items
