"""The steps of a scoring: plan the stored casts that have text, check the file, and measure."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from biaslab.errors import InputError, unknown
from biaslab.loading import study_files
from biaslab.loading.unblinded_rubrics import with_todays_unblinded_rubrics
from biaslab.models.caller import Limits
from biaslab.models.prices import Prices
from biaslab.runtime.budget import Budget
from biaslab.runtime.calls import Calls
from biaslab.runtime.casting import Casting, NeedsChatModelError
from biaslab.runtime.continuity import check_weights
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.protocol import Protocol
from biaslab.runtime.runner import score_plans
from biaslab.runtime.workers import Pass
from biaslab.store.connection import sole_runner
from biaslab.store.definitions import all_casts, positions_of, study_of
from biaslab.store.store import Store
from biaslab.store.trials import needs_formatter


@dataclass(frozen=True)
class ScoringOutcome:
    calls: int
    """How many replies the scoring stored."""
    failures: Counter[str]
    """The causes of failed trials, counted."""


@dataclass(frozen=True)
class ScoringRun:
    """A pass of the measuring roles over the texts that a file holds."""

    casting: Casting
    only_study: str | None
    """The name of the one study to score, or None for all."""
    changes: Mapping[str, Any]
    """Changes to each study, by dotted key."""
    protocol: Protocol
    """Stands in for each study's own, whose file then need not be at hand."""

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
        """Score what is not yet scored. `budget` is as a user writes it."""

        async def steps(interrupted: asyncio.Event) -> ScoringOutcome:
            with Store.open(path) as store, sole_runner(path):
                plans = self._plans(store, bar.say)
                if not plans:
                    bar.say(f"No study in {path} has text to score.")
                players = [player for plan in plans for player in plan.players.values()]
                check_weights(store, players)
                names = {player.name for player in players}
                allowance = None if budget is None else Budget(budget, names, prices)
                calls = Calls(store, limits, bar.say, allowance)
                with calls.stopped_by(interrupted):
                    failures = await score_plans(plans, measure, calls, bar)
            return ScoringOutcome(calls.made, failures)

        return run_to_end(steps)

    def _plans(self, store: Store, say: Callable[[str], None]) -> list[Plan]:
        """A plan for each stored cast whose study has a rubric, and a model to apply it."""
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

        if skipped and not plans:
            raise InputError(skipped[0])
        for reason in skipped:
            say(reason)
        return plans
