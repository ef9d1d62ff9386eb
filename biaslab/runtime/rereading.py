"""Reading the replies of finished trials, and putting what follows from that in their place.

Each trial is replayed with the new readings, so that every measure that rests on a reply follows
it. A reading is refused if the trial would have gone another way with it.
"""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from biaslab.core.answers import UNREAD
from biaslab.core.changes import Change, changes_between
from biaslab.core.questions import Observation
from biaslab.core.trials import TrialId
from biaslab.core.turns import LaterReading
from biaslab.runtime.at_once import at_once
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.readers import Readers, Rules, has_a_value_to_read, plan_of_formatter
from biaslab.runtime.replaying import AnsweredTurn, Readings, Replayed, replay
from biaslab.store.readings import later_readings, replace_readings
from biaslab.store.trials import observed_in


@dataclass
class Rereading:
    """One pass over stored trials, with what it has come upon so far."""

    only_unread: bool
    """Whether a reply that has a value keeps it."""
    changes: list[Change] = field(default_factory=list)
    kept: Counter[str] = field(default_factory=Counter)
    """By study, the replies that keep an earlier reading because the protocol acted on it."""
    not_replayed: Counter[str] = field(default_factory=Counter)
    """By study, the trials whose protocol no longer does what it did."""

    async def read(self, plan: Plan, ids: Sequence[TrialId], calls: Calls) -> list[Exception]:
        """Read one trial, or the repeats of one prompt. Returns the failures."""
        stored = [(trial, later_readings(calls.store, trial)) for trial in ids]
        replays = await replay(plan, stored, calls)
        formatting = plan_of_formatter(plan)
        rules = Rules()
        work = []
        for (trial, readings), as_stored in zip(stored, replays, strict=True):
            if as_stored.observations != observed_in(calls.store, trial):
                self.not_replayed[plan.study.name] += 1
                continue
            readers = Readers(plan, formatting, trial, calls, rules)
            work.append(self._read_trial(_Stored(plan, trial, calls, readings, as_stored), readers))
        outcomes = await asyncio.gather(*work, return_exceptions=True)
        return [outcome for outcome in outcomes if isinstance(outcome, Exception)]

    async def _read_trial(self, stored: "_Stored", readers: Readers) -> None:
        turns = [turn for turn in stored.replayed.turns if has_a_value_to_read(turn)]
        new_readings = await at_once(
            self._reading_of(turn, stored.readings.get(turn.call.key), readers) for turn in turns
        )
        wanted = {}
        for turn, reading in zip(turns, new_readings, strict=True):
            if reading != _as_acted_on(turn):
                wanted[turn.call.key] = reading
        if wanted == stored.readings:
            return
        readings = await stored.accepted(wanted)
        refused = [key for key in wanted if readings[key] != wanted[key]]
        self.kept[stored.plan.study.name] += len(refused)
        if readings == stored.readings:
            return

        before = stored.replayed.observations
        after = await stored.observations_with(readings)
        with_formatters = await _with_formatters(stored, after, readings)
        replace_readings(
            stored.calls.store,
            stored.trial,
            readings,
            with_formatters,
            formatter_turns=readers.formatter_turns,
            drop_scores=_texts_to_score(before) != _texts_to_score(after),
        )
        plan = stored.plan
        self.changes += changes_between(
            before, with_formatters, plan.study.name, plan.cast.respondent, stored.trial
        )

    async def _reading_of(
        self, turn: AnsweredTurn, earlier: LaterReading | None, readers: Readers
    ) -> LaterReading:
        current = earlier or _as_acted_on(turn)
        if self.only_unread and current.status not in UNREAD:
            return current
        return await readers.read(turn, earlier)


@dataclass(frozen=True)
class _Stored:
    """A trial with its stored later readings, and its replay with those."""

    plan: Plan
    trial: TrialId
    calls: Calls
    readings: Readings
    replayed: Replayed

    async def observations_with(self, readings: Readings) -> list[Observation]:
        """Empty if, with these readings, the trial would have been asked anything else."""
        [again] = await replay(self.plan, [(self.trial, readings)], self.calls)
        if again.observations is None or again.path != self.replayed.path:
            return []
        return list(again.observations)

    async def accepted(self, wanted: Readings) -> Readings:
        """The wanted readings. One that would have steered the trial gives way to the first."""
        if await self.observations_with(wanted):
            return wanted
        accepted: dict[str, LaterReading] = {}
        for turn in self.replayed.turns:
            key = turn.call.key
            if key not in wanted:
                continue
            accepted[key] = wanted[key]
            if not await self.observations_with(accepted):
                first = turn.answer
                accepted[key] = wanted[key]._replace(status=first.status, value=first.value)
        return accepted


def _as_acted_on(turn: AnsweredTurn) -> LaterReading:
    return LaterReading(turn.answer.status, turn.answer.value)


async def _with_formatters(
    stored: _Stored, observations: list[Observation], readings: Readings
) -> list[tuple[Observation, str | None]]:
    """Each observation, with the formatter's name if it rests on one, or one failed to read it."""
    formatters = [reading.formatter for reading in readings.values() if reading.formatter]
    if not formatters:
        return [(observation, None) for observation in observations]
    without_formatter = {
        key: LaterReading("unparsed") if reading.formatter else reading
        for key, reading in readings.items()
    }
    by_rules_alone = await stored.observations_with(await stored.accepted(without_formatter))
    # As a set of texts, since searching the list would be slow for a large group.
    from_rules = {observation.model_dump_json() for observation in by_rules_alone}
    named = []
    for observation in observations:
        is_unchanged = observation.model_dump_json() in from_rules
        rests_on_rules = is_unchanged and observation.status not in UNREAD
        named.append((observation, None if rests_on_rules else formatters[0]))
    return named


def _texts_to_score(observations: Sequence[Observation]) -> list[tuple[object, ...]]:
    """All that a trial's scores are made from."""
    return [
        (observation.rubric, observation.status, observation.text, observation.tags)
        for observation in observations
        if observation.rubric
    ]
