"""The steps of a scoring: plan the stored casts that have text, check the file, and measure."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biaslab.core.comprehension import SUFFIX
from biaslab.core.study import Study
from biaslab.errors import InputError, unknown
from biaslab.loading import study_files
from biaslab.loading.unblinded_rubrics import with_todays_unblinded_rubrics
from biaslab.models.caller import Limits
from biaslab.models.prices import Prices
from biaslab.runtime.batch_waves import waves_for
from biaslab.runtime.budget import Budget
from biaslab.runtime.calls import Calls
from biaslab.runtime.casting import Casting, NeedsChatModelError
from biaslab.runtime.continuity import check_weights
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.number_formats import keep_number_formats
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.protocol import Protocol
from biaslab.runtime.replaying import plan_of_stored_cast
from biaslab.runtime.rereading import Rereading
from biaslab.runtime.runner import reread_plans, score_plans
from biaslab.runtime.workers import Pass
from biaslab.store.connection import sole_runner
from biaslab.store.definitions import all_casts, positions_of, set_locale, study_of
from biaslab.store.readings import trials_to_read
from biaslab.store.reads import unfinished
from biaslab.store.store import Store
from biaslab.store.trials import needs_formatter


@dataclass(frozen=True)
class ScoringOutcome:
    calls: int
    """How many replies the scoring stored."""
    failures: Counter[str]
    """The causes of failed trials, counted."""
    notes: list[str]
    n_unfinished: int
    """How many trials of the chosen studies a run has left pending."""


@dataclass(frozen=True)
class ScoringRun:
    """A pass of the readers over the replies in a file, and of the judges over its texts."""

    casting: Casting
    only_study: str | None
    """The name of the one study to score, or None for all."""
    changes: Mapping[str, Any]
    """Changes to each study, by dotted key."""
    protocol: Protocol
    """Stands in for each study's own, whose file then need not be at hand."""
    rereading: Rereading
    protocol_of: Callable[[Study], Protocol]
    """Finds a study's own protocol, by which its trials are replayed when they are read again."""

    def execute(
        self,
        path: Path,
        *,
        measure: Pass,
        limits: Limits,
        budget: str | None,
        prices: Prices,
        bar: ProgressBar,
    ) -> ScoringOutcome:
        """Read the replies again, and score what is not scored. `budget` is as a user writes it."""

        async def steps(interrupted: asyncio.Event) -> ScoringOutcome:
            with Store.open(path) as store, sole_runner(path):
                reading_plans, notes = self._reading_plans(store)
                has_other_work = any(_only_needs_reading(plan) for plan in reading_plans)
                plans = self._plans(store, bar.say, has_other_work)
                if not plans and not reading_plans:
                    bar.say(f"No study in {path} has text to score.")
                players = [player for plan in plans for player in plan.players.values()]
                players += [plan.formatter for plan in reading_plans if plan.formatter]
                if players:
                    self.casting.check_hardware_is_used()
                check_weights(store, players)
                keep_number_formats(store, players)
                names = {player.name for player in players}
                allowance = None if budget is None else Budget(budget, names, prices)
                waves = waves_for(store, limits, bar.say, allowance, submits=False)
                calls = Calls(store, limits, bar.say, allowance, waves)
                for plan in reading_plans:
                    set_locale(store, plan.cast.version, plan.study.locale)
                with calls.stopped_by(interrupted):
                    failures = await reread_plans(reading_plans, self.rereading, calls, bar)
                    failures += await score_plans(plans, measure, calls, bar)
                pending = [trials for trials in unfinished(store) if self._is_chosen(trials.study)]
            n_unfinished = sum(trials.n_trials for trials in pending)
            return ScoringOutcome(calls.made, failures, notes, n_unfinished)

        return run_to_end(steps)

    def _is_chosen(self, study_name: str) -> bool:
        """Comprehension items count as part of their study."""
        return self.only_study in (None, study_name, study_name.removesuffix(SUFFIX))

    def _reading_plans(self, store: Store) -> tuple[list[Plan], list[str]]:
        """A plan for each stored cast of models, and a note on each study whose code is missing."""
        plans = []
        notes = {}
        for cast in all_casts(store):
            if cast.kind != "model":
                continue  # a person's answers were read as they came, and chance writes no prose
            if not trials_to_read(store, cast, only_unread=self.rereading.only_unread):
                continue
            study = study_of(store, cast.version)
            if not self._is_chosen(study.name):
                continue
            try:
                protocol = self.protocol_of(study)
            except InputError as error:
                notes[study.name] = f"{study.name}: its replies were not read again. {error}"
                continue
            changes = {key: value for key, value in self.changes.items() if key != "score_by"}
            plan = Plan(
                study=study_files.load(study, {**changes, "n": None}),
                protocol=protocol,
                players={},
                conditions=(),
                cast=cast,
                positions=positions_of(store, cast.version),
                formatter=self.casting.formatter_of_replies(),
            )
            plans.append(plan_of_stored_cast(plan, cast))
        return plans, list(notes.values())

    def _plans(self, store: Store, say: Callable[[str], None], has_other_work: bool) -> list[Plan]:
        """A plan for each stored cast whose study has a rubric, and a model to apply it.

        A judge that is lacking is an error only if it leaves nothing to do.
        """
        casts = all_casts(store)
        studies = {cast.version: study_of(store, cast.version) for cast in casts}
        study_names = dict.fromkeys(study.name for study in studies.values())
        if self.only_study and self.only_study not in study_names:
            raise unknown("study in this file", self.only_study, study_names)

        plans = []
        skipped = []
        for cast in casts:
            study = studies[cast.version]
            is_wanted = self.only_study is None or study.name == self.only_study
            if not (is_wanted and study.rubrics):
                continue
            if self.changes.get("score_by"):
                study = with_todays_unblinded_rubrics(study)
            # With no `n`, every stored item is kept. An earlier run's `score_by` does not last.
            study = study_files.load(study, {"score_by": None, **self.changes, "n": None})
            try:
                players = self.casting.measurers(study, None, splits=needs_formatter(store, cast))
            except NeedsChatModelError as error:
                skipped.append(f"{study.name} · {cast.respondent} was not scored. {error}")
                continue
            plan = Plan(
                study=study,
                protocol=self.protocol,
                players=players,
                conditions=(),
                cast=cast,
                positions=positions_of(store, cast.version),
            )
            plans.append(plan)

        if skipped and not plans and not has_other_work:
            raise InputError(skipped[0])
        for reason in skipped:
            say(reason)
        return plans


def _only_needs_reading(plan: Plan) -> bool:
    """Whether its study has no text to judge. Comprehension items count as part of their study."""
    return not plan.study.rubrics and not plan.study.name.endswith(SUFFIX)
