"""The thread in which a questionnaire's trials are played, with any models in them.

A request hands its trial over and waits for the next page, but never long for a model.
"""

import asyncio
import logging
import threading
import weakref
from concurrent.futures import Future, wait
from pathlib import Path
from typing import NamedTuple

from biaslab.core.participants import ErasedError
from biaslab.core.recent import Recent
from biaslab.core.trials import TrialId
from biaslab.loading.code import cause_of
from biaslab.models.caller import Limits
from biaslab.runtime.calls import Calls
from biaslab.runtime.pausing import NoUsableReplyError, Play
from biaslab.runtime.plan import Plan
from biaslab.runtime.trial import Page
from biaslab.store.refusals import set_refusal_aside
from biaslab.store.store import Store

_FIRST_WAIT_SECONDS = 0.3
"""The request that starts a job waits this long, so that a quick model needs no waiting page."""
_WAIT_WITHOUT_MODELS_SECONDS = 60
_MOST_PEOPLE_IN_MEMORY = 2000
"""Anyone beyond these costs a replay of their trial."""
_TIMEOUTS_PER_WAIT = 4
"""A request to a model may take this fraction of `model_seconds`, so there is time to repeat it."""
_FIRST_PAUSE_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 10
_MOST_REFUSALS_SET_ASIDE = 2
_log = logging.getLogger("biaslab")


class NotReadyError(Exception):
    """A model has yet to reply. Asking again finds the same job."""


class ModelFailedError(Exception):
    """A model has not played its part, though it was tried again. The person is to be released."""


class _JobKey(NamedTuple):
    path: Path
    trial_key: str
    pages_answered: int
    """With this in the key, a job from before the last answer cannot give a stale page."""


class ModelThread:
    """Runs jobs, each of which plays a trial up to the participant's next page."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        self._jobs: Recent[_JobKey, Future[Page | None]] = Recent(_MOST_PEOPLE_IN_MEMORY)
        self._plays = _Plays()

    def next_page(self, path: Path, plan: Plan, trial: TrialId, pages_answered: int) -> Page | None:
        """The page to show, or None if the trial is finished. Raises `NotReadyError` until then."""
        key = _JobKey(path, trial.key, pages_answered)
        timeout = 0.0
        with self._lock:
            job = self._jobs.get(key)
            if job is None:
                playing = self._plays.next_page(path, plan, trial)
                job = asyncio.run_coroutine_threadsafe(playing, self._running_loop())
                self._jobs.put(key, job)
                timeout = _FIRST_WAIT_SECONDS
        if not plan.players:
            timeout = _WAIT_WITHOUT_MODELS_SECONDS
        if not wait([job], timeout).done:
            raise NotReadyError
        self._jobs.pop(key)
        return job.result()

    def forget(self, path: Path, participant: str) -> None:
        """Let go of someone's paused trial, which holds their answers."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._plays.drop, path, participant)

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        """The thread starts at its first use, since a server that forks would leave it behind."""
        if self._loop is None:
            loop = asyncio.new_event_loop()
            unused = asyncio.Event()
            arguments = (loop, self._plays, unused)
            threading.Thread(target=_run_until, args=arguments, name="biaslab", daemon=True).start()
            weakref.finalize(self, loop.call_soon_threadsafe, unused.set).atexit = False
            self._loop = loop
        return self._loop


def _run_until(loop: asyncio.AbstractEventLoop, plays: "_Plays", unused: asyncio.Event) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(unused.wait())
    plays.close()


class _Plays:
    """Each person's current trial. Only the loop's thread uses this."""

    def __init__(self) -> None:
        self._by_person: Recent[tuple[Path, str | None], Play] = Recent(_MOST_PEOPLE_IN_MEMORY)
        self._calls: dict[tuple[Path, bool], Calls] = {}

    async def next_page(self, path: Path, plan: Plan, trial: TrialId) -> Page | None:
        if not plan.players:
            return await self._advance(path, plan, trial)
        seconds = plan.study.questionnaire.model_seconds
        models = ", ".join(sorted({player.name for player in plan.players.values()}))
        slow_seconds = seconds / _TIMEOUTS_PER_WAIT
        slow = "A participant has waited %g s for %s, and is released after %g s."
        warning = asyncio.get_running_loop().call_later(
            slow_seconds, _log.warning, slow, slow_seconds, models, seconds
        )
        try:
            async with asyncio.timeout(seconds):
                return await self._advance_with_retries(path, plan, trial)
        except TimeoutError:
            cause = (
                f"the turns of {models} were not over in {seconds:g} s "
                "(questionnaire.model_seconds)"
            )
        except NoUsableReplyError as error:
            cause = str(error)
        finally:
            warning.cancel()
        self.drop(path, trial.participant)
        _log.error("A participant is released with a code, and excluded as cut-short: %s.", cause)
        raise ModelFailedError

    def drop(self, path: Path, participant: str | None) -> None:
        play = self._by_person.pop((path, participant))
        if play:
            play.drop()

    def close(self) -> None:
        for calls in self._calls.values():
            calls.store.close()

    async def _advance_with_retries(self, path: Path, plan: Plan, trial: TrialId) -> Page | None:
        pause = _FIRST_PAUSE_SECONDS
        while True:
            try:
                return await self._advance(path, plan, trial)
            except ErasedError:
                raise
            except NoUsableReplyError as error:
                # A reply that cannot be read has had the study's attempts already.
                if not error.is_refusal:
                    raise
                store = self._calls_for(path, plan).store
                if not set_refusal_aside(store, error.turn, most=_MOST_REFUSALS_SET_ASIDE):
                    raise
                _log.warning("A participant is waiting: %s, so it is asked again.", error)
            except Exception as error:
                # The participant can only wait, and the researcher must know.
                _log.error("A participant is waiting: %s", cause_of(error))
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def _advance(self, path: Path, plan: Plan, trial: TrialId) -> Page | None:
        calls = self._calls_for(path, plan)
        key = (path, trial.participant)
        play = self._by_person.get(key)
        if play is None or play.trial_id != trial or not play.can_go_on:
            if play:
                play.retire()
            play = Play(plan, trial, calls)
        longest_unused = self._by_person.put(key, play)
        if longest_unused:
            longest_unused.retire()
        try:
            return await play.next_page(calls)
        finally:
            if play.has_ended and self._by_person.get(key) is play:
                self._by_person.pop(key)

    def _calls_for(self, path: Path, plan: Plan) -> Calls:
        has_models = bool(plan.players)
        calls = self._calls.get((path, has_models))
        # A `Calls` that a failure has stopped starts no more calls, so a retry needs a new one.
        if calls and not calls.cause:
            return calls
        if calls:
            store = calls.store
        elif has_models:
            store = Store.durable(path)  # what a model has told a person must not change
        else:
            store = Store.among_threads(path)  # it writes only what a replay would write again
        timeout = plan.study.questionnaire.model_seconds / _TIMEOUTS_PER_WAIT
        calls = Calls(store, Limits(timeout=timeout, retries=1), _log.warning)
        self._calls[path, has_models] = calls
        return calls
