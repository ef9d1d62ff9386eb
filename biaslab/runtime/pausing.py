"""A person's trial that pauses at each page, and so need not be replayed for the next.

A paused trial knows nothing that the store does not. It can be dropped at any time, and another
process may have taken the person further, since it reads every answer from the store.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from biaslab.core.answers import Answer
from biaslab.core.questions import Question
from biaslab.core.trials import TrialId
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.memo import Memo
from biaslab.runtime.plan import Plan
from biaslab.runtime.recording import Call
from biaslab.runtime.trial import Page, Trial, WaitingForPerson
from biaslab.store.trials import finish_trials

_REFUSALS = ("refused", "filtered", "error")
"""The statuses of a turn in which a model did not play its part."""


class NoUsableReplyError(Exception):
    """A model gave no answer, so the person cannot be given the trial as it was designed."""

    def __init__(self, call: Call, status: str) -> None:
        respondent = call.prompt.respondent.name
        super().__init__(f"the reply of {respondent} in the step '{call.step}' was {status}")
        self.turn = call.key
        self.is_refusal = status in _REFUSALS


@dataclass(init=False, eq=False)  # LangGraph wants its context to be a dataclass
class PausingTrial(Trial):
    """Where a person's answers are missing, it awaits `pause` and then looks for them again."""

    def __init__(
        self, plan: Plan, id: TrialId, calls: Calls, pause: Callable[[Page], Awaitable[None]]
    ) -> None:
        super().__init__(plan, id, calls)
        self._pause = pause
        self._has_asked_person = False
        self._unread_reply: NoUsableReplyError | None = None

    def call_through(self, calls: Calls) -> None:
        self._calls = calls

    async def observe(self) -> playing.Played:
        """Play to the end. Raises whatever made the trial fail."""
        [played] = await playing.observe_trials(self._plan, [self], Memo())
        if self.failure:
            raise self.failure
        # A protocol may well go on after an unreadable reply, but here it ended the trial.
        if self._unread_reply and not self._has_asked_person:
            raise self._unread_reply
        return played

    async def finish(self) -> None:
        """Play to the end, and store the observations."""
        played = await self.observe()
        observations = playing.checked_observations(self._plan, played.observations)
        finish_trials(self._calls.store, [(self.id, self.turns, observations)])

    async def _ask_person(
        self, role: str, steps: Sequence[str], questions: Sequence[Question], shared: bool
    ) -> list[Answer]:
        self._has_asked_person = True
        while True:
            turns_before = len(self.turns)
            try:
                return await super()._ask_person(role, steps, questions, shared)
            except WaitingForPerson as waiting:
                page = waiting.page
            del self.turns[turns_before:]  # the next look counts them again
            await self._pause(page)

    def _answer_for_graph(self, call: Call, shared: bool, answer: Answer) -> Answer:
        if answer.status in _REFUSALS:
            raise NoUsableReplyError(call, answer.status)
        if not answer.answered:
            self._unread_reply = NoUsableReplyError(call, answer.status)
        return answer


class Play:
    """One trial of one person, which runs as a task of the current event loop."""

    def __init__(self, plan: Plan, trial_id: TrialId, calls: Calls) -> None:
        self.trial_id = trial_id
        self._loop = asyncio.get_running_loop()
        self._trial = PausingTrial(plan, trial_id, calls, self._pause)
        self._next_stop: asyncio.Future[Page | Exception | None] = self._loop.create_future()
        self._resumed: asyncio.Future[None] | None = None
        self._has_branched = False
        self._is_dropped = False
        self._task = asyncio.create_task(self._run())

    @property
    def has_ended(self) -> bool:
        return self._task.done()

    @property
    def can_go_on(self) -> bool:
        if self.has_ended or self._is_dropped or (self._resumed and self._resumed.cancelled()):
            return False
        # Of pages that wait side by side, only a replay tells every process the same next one.
        return not self._has_branched

    async def next_page(self, calls: Calls) -> Page | None:
        """The first page that is unanswered now, or None once the trial is finished and stored."""
        self._trial.call_through(calls)
        if self._resumed and not self._resumed.done():
            self._next_stop = self._loop.create_future()
            self._resumed.set_result(None)
        stop = await asyncio.shield(self._next_stop)
        if isinstance(stop, Exception):
            raise stop
        return stop

    def retire(self) -> None:
        """Drop it, but not while someone waits for its next page."""
        self._next_stop.add_done_callback(lambda _: self.drop())

    def drop(self) -> None:
        self._is_dropped = True
        self._task.cancel()
        self._stop_at(InterruptedError("The trial was dropped from memory, and will be replayed."))

    async def _run(self) -> None:
        try:
            await self._trial.finish()
            self._stop_at(None)
        except WaitingForPerson as waiting:
            self._stop_at(waiting.page)
        except Exception as error:  # it is raised in whoever asks for the next page
            self._stop_at(error)

    async def _pause(self, page: Page) -> None:
        if self._resumed and not self._resumed.done():
            self._has_branched = True
        self._resumed = self._loop.create_future()
        self._stop_at(page)
        try:
            await self._resumed
        except asyncio.CancelledError:
            if self._is_dropped:
                raise
            # A node's own timeout must not run out while a person thinks, since in a replay it
            # would not. So the graph is stopped, and the next page comes from a replay.
            raise WaitingForPerson(page) from None

    def _stop_at(self, stop: Page | Exception | None) -> None:
        if not self._next_stop.done():
            self._next_stop.set_result(stop)
