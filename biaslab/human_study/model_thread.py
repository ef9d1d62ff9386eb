"""The models of a questionnaire. They work in one thread, so that no request waits long for one."""

import asyncio
import logging
import threading
from concurrent.futures import Future, wait
from pathlib import Path
from typing import NamedTuple

from biaslab.core.participants import ErasedError
from biaslab.core.trials import TrialId
from biaslab.errors import BiaslabError
from biaslab.loading.code import describe
from biaslab.models.caller import Limits
from biaslab.runtime import people
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.runtime.trial import Page
from biaslab.store.store import Store

_FIRST_WAIT_SECONDS = 0.3
"""The request that starts a job waits this long, so that a quick model needs no waiting page."""
_log = logging.getLogger("biaslab")


class NotReadyError(Exception):
    """A model has yet to reply. Asking again finds the same job, or retries one that failed."""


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
        self._jobs: dict[_JobKey, Future[Page | None]] = {}
        self._calls_by_file: dict[Path, Calls] = {}

    def next_page(self, path: Path, plan: Plan, trial: TrialId, pages_answered: int) -> Page | None:
        """The page to show, or None if the trial is finished. Raises `NotReadyError` until then."""
        key = _JobKey(path, trial.key, pages_answered)
        timeout = 0.0
        with self._lock:
            if key not in self._jobs:
                loop = self._running_loop()
                playing = self._play(path, plan, trial)
                self._jobs[key] = asyncio.run_coroutine_threadsafe(playing, loop)
                timeout = _FIRST_WAIT_SECONDS
            job = self._jobs[key]
        if not wait([job], timeout).done:
            raise NotReadyError
        with self._lock:
            self._jobs.pop(key, None)
        try:
            return job.result()
        except ErasedError:
            raise
        except Exception as error:  # the participant can only wait, and the researcher must know
            cause = error if isinstance(error, BiaslabError) else describe(error)
            _log.error("A participant is waiting: %s", cause)
            raise NotReadyError from None

    def _running_loop(self) -> asyncio.AbstractEventLoop:
        """The thread starts at its first use, since a server that forks would leave it behind."""
        if self._loop is None:
            self._loop = asyncio.new_event_loop()
            threading.Thread(target=self._loop.run_forever, name="biaslab", daemon=True).start()
        return self._loop

    async def _play(self, path: Path, plan: Plan, trial: TrialId) -> Page | None:
        calls = self._calls_by_file.get(path)
        if calls is None:
            calls = Calls(Store.durable(path), Limits(), _log.warning)
        elif calls.cause:
            # A `Calls` that a failure has stopped starts no more calls, so a retry needs a new one.
            calls = Calls(calls.store, Limits(), _log.warning)
        self._calls_by_file[path] = calls
        return await people.next_page(plan, trial, calls)
