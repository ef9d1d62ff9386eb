"""`biaslab.report`, and what it and `biaslab.run` return."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from biaslab.analysis import breakdowns, comparison, correction, participation, tables
from biaslab.analysis.anova_tables import anovas
from biaslab.analysis.derived import derived
from biaslab.analysis.deviations import Registry, deviations, marked
from biaslab.analysis.grouping import Effect, Studies, each_effect
from biaslab.analysis.mitigation import mitigations
from biaslab.analysis.participation import Standing
from biaslab.analysis.rates import between_models
from biaslab.analysis.ratings import Ratings
from biaslab.core.study import Study
from biaslab.errors import counted, unknown
from biaslab.interp.averages import Attention
from biaslab.interp.sheets import sheets as attention_sheets
from biaslab.loading.files import user_path
from biaslab.report import check_sheets, comparison_sheets, respondent_sheets, roster
from biaslab.report.files import save_figures
from biaslab.report.printable import Printable
from biaslab.report.sheets import Sheet
from biaslab.store import frames, people, reads, records
from biaslab.store.attention import results as attended
from biaslab.store.paths import DEFAULT_DB
from biaslab.store.store import Store
from biaslab.store.trials import finished_trials

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from biaslab.runtime.plan import Plan

_CAUSES_SHOWN = 3
_IN_JSON = (
    *("effects", "summaries", "statuses", "anova", "rate_tests", "positions", "wordings"),
    *("agreement", "corrected", "deviations", "flow", "mitigations"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Results(Printable):
    """Observations and what follows from them. docs/results.md describes each frame."""

    db: Path
    observations: pd.DataFrame
    notes: list[str]
    """Warnings about the models, and about work left undone."""
    complete: bool
    """False if some trials are pending. Running again finishes them."""
    calls: int = 0
    """The replies that this run got from models, as against from the file."""
    _stored: Studies = field(default_factory=dict)
    _scope: reads.Scope = reads.EVERYTHING
    _ratings: Ratings = field(default_factory=Ratings)
    _registry: Registry = field(default_factory=Registry)
    _people: dict[str, list[Standing]] = field(default_factory=dict)

    @cached_property
    def _studies(self) -> Studies:
        return self._registry.imposed_on(self._stored)

    @cached_property
    def derived(self) -> pd.DataFrame:
        """Measures that compare trials, such as whether an answer flipped."""
        return frames.of_rows(derived(self.observations, self._studies), reads.OBSERVATION_COLUMNS)

    @cached_property
    def _valid(self) -> pd.DataFrame:
        return _without_excluded(self.observations[list(reads.OBSERVATION_COLUMNS)])

    @cached_property
    def _measured(self) -> pd.DataFrame:
        if self.derived.empty:
            return self._valid
        return pd.concat([self._valid, _without_excluded(self.derived)], ignore_index=True)

    @cached_property
    def _effects(self) -> list[Effect]:
        return list(each_effect(self._measured, self._studies))

    @cached_property
    def _compared(self) -> tuple[pd.DataFrame, list[str]]:
        return self._compare(None, {})

    def _compare(
        self, reference: str | None, margins: Mapping[str, float]
    ) -> tuple[pd.DataFrame, list[str]]:
        marks = zip(self._effects, self.effects["registration"], strict=True)
        deviating = {effect for effect, mark in marks if mark == "deviates"}
        return comparison.compare(self._effects, reference, margins, deviating)

    @cached_property
    def participants(self) -> pd.DataFrame:
        """Everyone who was recruited, with any reason for which they are excluded."""
        columns, rows = roster.participants(self._people)
        return pd.DataFrame(list(rows), columns=list(columns))

    @cached_property
    def flow(self) -> pd.DataFrame:
        """The number of participants at each stage from recruited to valid, in each arm."""
        rows = [
            (study, stage, arm, n)
            for study, own in self._people.items()
            for stage, arms in participation.counts(own).items()
            for arm, n in arms.items()
        ]
        return pd.DataFrame(rows, columns=["study", "stage", "arm", "n"])

    @cached_property
    def effects(self) -> pd.DataFrame:
        return marked(tables.effects(self._effects), self.deviations, self._registry)

    @cached_property
    def summaries(self) -> pd.DataFrame:
        return tables.summaries(self._measured, self._studies)

    @cached_property
    def statuses(self) -> pd.DataFrame:
        return tables.statuses(self._valid, self._studies)

    @cached_property
    def anova(self) -> pd.DataFrame:
        return anovas(self._measured, self._studies)

    @cached_property
    def mitigations(self) -> pd.DataFrame:
        """How much of each effect each mitigation removes."""
        return mitigations(self._effects)

    @cached_property
    def positions(self) -> pd.DataFrame:
        """How much more often than by chance the option that is shown first is picked."""
        return breakdowns.positions(self._valid, self._studies)

    @cached_property
    def wordings(self) -> pd.DataFrame:
        """Each effect among the items of one `wording` tag."""
        return breakdowns.wordings(self._effects)

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """Of each scorer with people's ratings, and of the raters with each other."""
        return correction.agreement(self._valid, self._studies, self._ratings)

    @cached_property
    def corrected(self) -> pd.DataFrame:
        """Effects on scores, corrected by people's ratings."""
        return correction.corrected(self._effects, self._ratings)

    @cached_property
    def deviations(self) -> pd.DataFrame:
        """From each study's registration."""
        return deviations(self._valid, self._studies, self._registry)

    @cached_property
    def rate_tests(self) -> pd.DataFrame:
        """For the triplet studies: the tests between each two models."""
        return between_models(self.derived, self._studies)

    @cached_property
    def attention(self) -> Attention:
        """What `biaslab attention` has found for these trials."""
        with Store.open(self.db) as store:
            return Attention(list(attended(store, self._scope)))

    @cached_property
    def turns(self) -> pd.DataFrame:
        """The transcripts, every attempt included."""
        with Store.open(self.db) as store:
            return frames.of_rows(list(reads.turns(store, self._scope)), reads.TURN_COLUMNS)

    def figures(self, kinds: Collection[str] | None = None) -> dict[str, "Figure"]:
        """By kind. The default is those that the studies declare, or else `effects`."""
        from biaslab.interp.figures import KINDS, attention_figures
        from biaslab.report import figures

        for kind in kinds or ():
            if kind not in (*figures.KINDS, *KINDS):
                raise unknown("kind of figure", kind, (*figures.KINDS, *KINDS))

        def frame(name: str) -> pd.DataFrame:
            return self._valid if name == "observations" else getattr(self, name)

        inside = attention_figures(kinds, self.attention) if kinds else {}
        drawn = dict(
            figures.figures(kinds or figures.DECLARED, frame, self._studies, self._effects)
        )
        return drawn | inside if drawn or kinds else self.figures(["effects"])

    def save_figures(self, path: str | Path, kinds: Collection[str] | None = None) -> list[Path]:
        """As .png, .svg or .pdf. If there are several, each one's kind is added to the name."""
        return save_figures(self.figures(kinds), Path(path), self.db)

    def save_html(self, path: str | Path, *, transcripts_mb: float = 3) -> Path:
        """The whole report as one file, with up to so many megabytes of transcripts."""
        from biaslab.api.page import save_html

        return save_html(self, Path(path), transcripts_mb)

    def to_json(self) -> str:
        return self._json({name: getattr(self, name) for name in _IN_JSON})

    def _sheets(self, *, whole: bool) -> list[Sheet]:
        flows = ((study, participation.counts(own)) for study, own in self._people.items() if own)
        found = [
            *respondent_sheets.sheets(self.effects, self.summaries, self.statuses),
            *comparison_sheets.mitigations(self.mitigations),
            *comparison_sheets.anovas(self.anova),
            *comparison_sheets.rate_tests(self.rate_tests),
            *check_sheets.scorers(self.agreement, self.corrected),
            *(check_sheets.flow(*each) for each in flows),
            *check_sheets.plans(self.deviations, self._registry, set(self.statuses["study"])),
        ]
        if not whole:
            return found
        return [
            *comparison_sheets.comparisons(*self._compared),
            *found,
            *attention_sheets(self.attention),
            *check_sheets.positions(self.positions),
            *check_sheets.wordings(self.wordings),
            *check_sheets.left_out(self.effects),
        ]


def report(db: str | Path = DEFAULT_DB) -> Results:
    """The results of everything in a file. It calls no model, and works beside a running study."""
    path = user_path(db)
    with Store.open(path) as store, store.snapshot():
        undone = reads.left_undone(store)
        notes = [f"{who}: {text}" for who, text in reads.warnings(store)] + undone
        everyone, studies, scope = roster.everyone(store), reads.studies(store), reads.EVERYTHING
        notes = _unreviewed(studies.values()) + notes
        observed = frames.observations(store, scope, roster.exclusions(everyone))
        return Results(
            path, observed, notes, not undone, 0, studies, scope, *_added(store), everyone
        )


def of_run(
    store: Store, db: Path, plans: Sequence["Plan"], calls: int, failures: Counter[str]
) -> Results:
    """The results of just these plans' trials."""
    plans = [plan.as_scored(store) for plan in plans]
    names = {player.name for plan in plans for player in plan.players.values()}
    notes = [f"{who}: {text}" for who, text in reads.warnings(store) if who in names]
    notes += _skipped(plan.study for plan in plans)
    notes += _unreviewed(plan.study for plan in plans) + failure_notes(failures)
    scope = reads.Scope.of(
        (
            list(p.ids_among(finished_trials(store, p.cast, p.study.seed))),
            p.scoring.key if p.scoring else None,
        )
        for p in plans
    )
    observed, studies = frames.observations(store, scope, {}), reads.studies(store)
    return Results(db, observed, notes, not failures, calls, studies, scope, *_added(store))


def failure_notes(failures: Counter[str]) -> list[str]:
    notes = [
        f"{counted(n, 'trial')} failed: {cause}."
        for cause, n in failures.most_common(_CAUSES_SHOWN)
    ]
    pending = f"{counted(failures.total(), 'trial', 'are')} pending. Run the same command again."
    return notes + [pending] * bool(failures)


def _without_excluded(observations: pd.DataFrame) -> pd.DataFrame:
    left_out = observations["excluded"] != ""
    return observations[~left_out] if left_out.any() else observations


def _unreviewed(studies: Iterable[Study]) -> list[str]:
    listed = ((study.generator or {}).get("scenarios") for study in studies)
    own = (
        each for some in listed if isinstance(some, list) for each in some if isinstance(each, dict)
    )
    drafts = {each["name"]: each["drafted_by"] for each in own if each.get("drafted_by")}
    return [
        f"The scenario {n} was drafted by {by}, and is not marked as reviewed."
        for n, by in drafts.items()
    ]


def _skipped(studies: Iterable[Study]) -> list[str]:
    skips = ((study.name, *skip) for study in studies for skip in study.skipped.items())
    return [
        f"{name}: {n} rows of the items file were skipped: {why}."
        for name, why, n in dict.fromkeys(skips)
    ]


def _added(store: Store) -> tuple[Ratings, Registry]:
    applied = {name: h.study.questionnaire.exclusions for name, h in people.hosted(store).items()}
    return (
        Ratings(records.ratings(store), records.sampled(store)),
        Registry(records.registrations(store), records.parts(store), applied),
    )
