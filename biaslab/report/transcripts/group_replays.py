"""Replaying stored groups for the report, since what confederates said is not stored as turns."""

import asyncio
from collections.abc import Sequence

from biaslab.analysis.grouping import Row
from biaslab.core.talk import Talk
from biaslab.core.trials import TrialId
from biaslab.errors import InputError
from biaslab.graphs.groups.graph import group_protocol
from biaslab.graphs.groups.setting import Setting
from biaslab.models.caller import Limits
from biaslab.report.names import Names
from biaslab.report.transcripts.conversations import Conversation
from biaslab.runtime.calls import Calls
from biaslab.runtime.event_loop import run_to_end
from biaslab.runtime.plan import Plan
from biaslab.runtime.replaying import Replayed, plan_of_stored_cast, replay
from biaslab.store.definitions import casts_by_id, positions_of, study_of
from biaslab.store.readings import later_readings
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial


class GroupReplays:
    """It calls no respondent, and runs no code of the study's own."""

    def __init__(self, store: Store, names: Names) -> None:
        assert store.path is not None  # a report is of a file
        self._store = store
        self._names = names
        self._path = store.path
        self._casts = casts_by_id(store)
        self._plans: dict[int, Plan] = {}

    def conversation(self, trial: StoredTrial, turns: Sequence[Row]) -> Conversation | None:
        """None if the trial does not take the course that it took when it was run."""
        replayed = self._replayed(trial)
        if replayed is None:
            return None
        plan = self._plan_of(trial.cast_id)
        path = set(replayed.path)
        setting = Setting(plan.study, plan.items[trial.item], trial.condition, trial.factors)
        taken = [turn for turn in turns if turn["key"] in path]
        return Conversation(setting, replayed.talks[0], taken, self._names)

    def talk(self, trial: StoredTrial) -> Talk | None:
        replayed = self._replayed(trial)
        return replayed.talks[0] if replayed else None

    def _replayed(self, trial: StoredTrial) -> Replayed | None:
        try:
            plan = self._plan_of(trial.cast_id)
        except InputError:
            return None
        levels = trial.factors
        trial_id = TrialId(
            plan.cast.key, trial.seed, trial.item, trial.condition, levels, trial.repeat
        )

        async def play(_: asyncio.Event) -> list[Replayed]:
            with Store.reading(self._path) as store:  # a connection serves only one thread
                readings = later_readings(store, trial_id)
                return await replay(plan, [(trial_id, readings)], Calls(store, Limits()))

        [replayed] = run_to_end(play)
        return None if replayed.observations is None else replayed

    def _plan_of(self, cast_id: int) -> Plan:
        if cast_id not in self._plans:
            cast = self._casts[cast_id]
            study = study_of(self._store, cast.version)
            positions = positions_of(self._store, cast.version)
            plan = Plan(study, group_protocol(study), {}, (), cast, positions)
            self._plans[cast_id] = plan_of_stored_cast(plan, cast)
        return self._plans[cast_id]
