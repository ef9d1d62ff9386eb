"""One live group at play.

It is a coroutine that waits for its members' turns. All that it knows follows from the stored
turns, so after a crash a new one goes through them and arrives where the old one was.
"""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from biaslab.core.answers import Answer
from biaslab.core.live_groups import LiveGroup, Missed, NoAnswer, Program, Stop
from biaslab.core.participants import ErasedError
from biaslab.core.questions import Question
from biaslab.core.trials import TrialId
from biaslab.errors import StoppedError
from biaslab.human_study.live.attribution import attributed, pay_so_far
from biaslab.human_study.live.live_trial import LiveTrial
from biaslab.human_study.live.model_turns import ModelTurns
from biaslab.loading.code import cause_of
from biaslab.runtime import people, playing
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.recording import Call
from biaslab.runtime.trial import Page
from biaslab.store import live_turns, payments
from biaslab.store.live_groups import LiveGroups
from biaslab.store.trials import expect_trials, finish_trials
from biaslab.store.turns import steps_asked

_log = logging.getLogger("biaslab")


@dataclass
class OpenTurn:
    """A page that a person has yet to answer."""

    page: Page
    questions: Sequence[Question]
    """Those of the page, without the brief and the others' lines."""
    trial_number: int
    opened: float
    """Like the deadline, by `time.monotonic`."""
    deadline: float
    is_reopened: bool = False
    """It may have been open before a restart, so it is not known how long it has taken."""
    was_seen: bool = False
    """Whether their browser has called since it opened."""
    is_answered: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())


class GroupPlay:
    """Its methods run on the event loop. Requests read its attributes from their own threads."""

    models: ModelTurns
    _groups: LiveGroups

    def __init__(
        self,
        plan: Plan,
        group: LiveGroup,
        trial_ids: Sequence[TrialId],
        *,
        is_resumed: bool,
        steps_shown: Collection[str] = (),
    ) -> None:
        """`steps_shown` are those that were open in the play that this one takes over from."""
        self.group = group
        self.trial_ids = trial_ids
        self.roles_of_people = {member.role: member.participant for member in group.members}
        """Each one's participant, which is None once they have been erased."""
        self.trial: LiveTrial | None = None
        self.trial_number = 0
        self.open_turns: dict[str, OpenTurn] = {}
        """By role."""
        self.models_at_work: dict[str, str] = {}
        """By step, the role whose model has yet to reply."""
        self.gone = frozenset(member.role for member in group.members if member.has_left)
        self.missed_in_a_row: Counter[str] = Counter()
        self.programs: tuple[tuple[str, Program], ...] = ()
        self.has_caught_up = False
        """False until it has gone through the stored turns."""
        self.moved_on = threading.Event()
        """Set whenever a turn opens or the group ends. A request may clear it, and wait."""
        self.last_heard: dict[str, list[str]] = {}
        """By role, what was shared after the member's last turn of the latest finished trial."""
        self._is_resumed = is_resumed
        self._steps_reached = set(steps_shown)
        self._plan = plan
        self._settings = plan.study.questionnaire.groups
        self._stopping = asyncio.Event()
        if group.stopped:
            self._stopping.set()
        self._one_page_at_a_time = {role: asyncio.Lock() for role in self.roles_of_people}

    @property
    def is_stopped(self) -> bool:
        return self._stopping.is_set()

    @property
    def roles_awaited(self) -> list[str]:
        open_turns = list(self.open_turns.items())
        of_people = [role for role, turn in open_turns if not turn.is_answered]
        return list(dict.fromkeys([*of_people, *self.models_at_work.copy().values()]))

    async def run(self, groups: LiveGroups) -> None:
        """Play to the end. Raises ErasedError or StoppedError if it must be begun again."""
        self._groups = groups
        self.models = ModelTurns(groups, self.group, self._plan.study.questionnaire.model_seconds)
        self._stop_if_everyone_left()
        begun = live_turns.trials_begun(groups.store, self.group.id)
        for number, trial_id in enumerate(self.trial_ids, 1):
            is_finished = begun.get(trial_id.key, False)
            if is_finished:
                continue
            if self.is_stopped and trial_id.key not in begun:
                break
            self.trial_number = number
            await self._play(trial_id)
        groups.end(self.group, {} if self.is_stopped else self.last_heard)

    async def answers_to(self, page: Page, questions: Sequence[Question]) -> list[Answer]:
        """A person's answers, or why there are none. Whichever was stored first stands."""
        role = page.role
        async with self._one_page_at_a_time[role]:
            answers = self._stored_answers(page)
            if answers is None:
                await self._wait_for_person(page, questions)
                answers = self._stored_answers(page)
        if answers is None:
            return [NoAnswer(why="ended")] * len(page.keys)

        first = answers[0]
        if not isinstance(first, NoAnswer):
            self.missed_in_a_row[role] = 0
        elif first.why == "timeout":
            self.missed_in_a_row[role] += 1
        elif first.why == "left":
            self.note_departure(role)
            if self._settings.departure == "end":
                self._stop("departure")
        return answers

    async def reply_to(self, call: Call) -> Answer:
        """A model's answer. If there is none in time, the group is stopped."""
        if self.is_stopped:
            return NoAnswer(why="ended")
        asking = asyncio.create_task(self.models.keep_asking(call))
        stopping = asyncio.create_task(self._stopping.wait())
        seconds = self._plan.study.questionnaire.model_seconds
        self.models_at_work[call.step] = call.prompt.role
        self._announce_move()
        try:
            await asyncio.wait([asking, stopping], timeout=seconds, return_when="FIRST_COMPLETED")
            if asking.done():
                return asking.result()
        finally:
            del self.models_at_work[call.step]
            asking.cancel()
            stopping.cancel()
        if not self.is_stopped:
            name = call.prompt.respondent.name
            _log.error(
                "Group %s is stopped: no reply from %s in %g s.", self.group.id, name, seconds
            )
            self._stop("model")
        return NoAnswer(why="ended")

    def note_departure(self, role: str) -> None:
        """The store has the departure already."""
        self.gone |= {role}
        if role in self.open_turns:
            self.open_turns[role].wake.set()
        self._stop_if_everyone_left()

    def note_programs(self, programs: Iterable[tuple[str, Program]]) -> None:
        """Record members that are no people, for the debriefing."""
        new_programs = [program for program in programs if program not in self.programs]
        if new_programs:
            self._groups.add_programs(self.group.id, new_programs)
            self.programs += tuple(new_programs)

    def note_shared(self, turn_key: str, line: str) -> None:
        """Record how the others hear a person's turn, so that an erasure can find it."""
        with self._groups.store.writing():
            self._groups.check_nobody_was_erased(self.group)
            live_turns.note_shared(self._groups.store, turn_key, line)

    def note_pay(self, trial: TrialId, step: str, round: int, pay: dict[str, Answer]) -> None:
        """Store a round's pay, which then outlasts an erasure or a fault."""
        with self._groups.store.writing():
            self._groups.check_nobody_was_erased(self.group)
            payments.add(self._groups.store, trial, step, round, pay)

    async def _play(self, trial_id: TrialId) -> None:
        store = self._groups.store
        expect_trials(store, [trial_id])
        trial = LiveTrial(self._plan, trial_id, self.models.calls, self)
        self.trial = trial
        self._steps_reached |= {step for _, step, _ in steps_asked(store, trial_id)}
        try:
            [(_, returned)] = await playing.observe_trials(self._plan, [trial], Memo())
            if trial.failure:
                raise trial.failure
            observations = playing.checked_observations(self._plan, returned)
        except (ErasedError, StoppedError):
            raise
        except Exception as error:  # a fault in the study must not leave its people waiting
            _log.error("Group %s is stopped: %s", self.group.id, cause_of(error))
            self._stop("fault")
            observations = pay_so_far(payments.of_trial(store, trial_id))
            if not observations:
                return
        self._stop_if_off_its_path()
        with store.writing():
            self._groups.check_nobody_was_erased(self.group)
            group = self._groups.get(self.group.id)
            observations = attributed(observations, trial, group)
            finish_trials(store, [(trial_id, trial.turns, observations)])
            payments.delete(store, trial_id)
        self.last_heard = {role: trial.newly_heard(role) for role in self.roles_of_people}

    def _stored_answers(self, page: Page) -> list[Answer] | None:
        answers = []
        for key in page.keys:
            answer = live_turns.answer_of_member(self._groups.store, key)
            if answer is None:
                return None
            answers.append(answer)
        return answers

    async def _wait_for_person(self, page: Page, questions: Sequence[Question]) -> None:
        """Return once the page's turns are stored, or the group is stopped."""
        role = page.role
        if self.is_stopped:
            return
        if role in self.gone:
            self._store_missed(page, "left")
            return
        seconds = self._settings.seconds_for(page.steps[0])
        now = time.monotonic()
        turn = OpenTurn(page, questions, self.trial_number, opened=now, deadline=now + seconds)
        turn.is_reopened = self._is_resumed and not self.has_caught_up
        self.open_turns[role] = turn
        self._announce_move()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(turn.wake.wait(), seconds)
        finally:
            del self.open_turns[role]
        if turn.is_answered or self.is_stopped:
            return
        is_last_chance = self.missed_in_a_row[role] + 1 >= self._settings.missed_turns
        has_left = role in self.gone or is_last_chance or not turn.was_seen
        self._store_missed(page, "left" if has_left else "timeout")

    def _store_missed(self, page: Page, why: Missed) -> None:
        participant = self.roles_of_people[page.role]
        turns = []
        for turn in people.turns(page, [NoAnswer(why=why)] * len(page.keys)):
            reply = replace(turn.reply, details={live_turns.MISSED: why})
            turns.append(replace(turn, participant=participant, reply=reply))
        store = self._groups.store
        with store.writing():
            self._groups.check_nobody_was_erased(self.group)
            was_open = live_turns.add_unless_taken(store, page.trial, turns)
            if was_open and why == "left" and participant:
                self._groups.leave(participant)

    def _stop_if_everyone_left(self) -> None:
        """Models do not play on among themselves."""
        if self.gone.issuperset(self.roles_of_people):
            self._stop("everyone-left")

    def _stop_if_off_its_path(self) -> None:
        """Without an erased member's answers, a replay may not get to where the group has been."""
        trial = self.trial
        if trial and self.group.erasures and not self.has_caught_up:
            if not all(trial.has_reached(step) for step in self._steps_reached):
                self._stop("erasure")
            self._steps_reached.clear()

    def _stop(self, cause: Stop) -> None:
        """Every turn that is still to come goes unanswered, and so the trial soon ends."""
        if self.is_stopped:
            return
        self._groups.stop(self.group.id, cause)
        self._stopping.set()
        for turn in self.open_turns.values():
            turn.wake.set()

    def _announce_move(self) -> None:
        """It is put off, so that the turns which are taken together have all opened by then."""

        def announce() -> None:
            self._stop_if_off_its_path()
            self.has_caught_up = True
            self.moved_on.set()

        asyncio.get_running_loop().call_soon(announce)
