"""The models of a questionnaire. They work in one thread, so that no request waits long for one."""

import asyncio
import logging
import threading
from concurrent.futures import Future, wait
from pathlib import Path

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

_PATIENCE = 0.3
_log = logging.getLogger("biaslab")


class NotReadyError(Exception):
    """A model has yet to reply. Asking again finds the same work, or retries it."""


class ModelThread:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        self._work: dict[tuple[Path, str, int], Future[Page | None]] = {}
        self._calls: dict[Path, Calls] = {}

    def next_page(self, path: Path, plan: Plan, trial: TrialId, pages: int) -> Page | None:
        """`pages` is how many the participant has answered, so that no stale page is given."""
        key = (path, trial.key, pages)
        with self._lock:
            # Started late, since a server that forks would leave the thread behind.
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=self._loop.run_forever, name="biaslab", daemon=True).start()
            fresh = key not in self._work
            if fresh:
                self._work[key] = asyncio.run_coroutine_threadsafe(
                    self._play(path, plan, trial), self._loop
                )
            work = self._work[key]
        if not wait([work], _PATIENCE * fresh).done:
            raise NotReadyError
        with self._lock:
            self._work.pop(key, None)
        try:
            return work.result()
        except ErasedError:
            raise
        except Exception as error:  # the participant can only wait, and the researcher must know
            _log.error(
                "A participant is waiting: %s",
                error if isinstance(error, BiaslabError) else describe(error),
            )
            raise NotReadyError from None

    async def _play(self, path: Path, plan: Plan, trial: TrialId) -> Page | None:
        calls = self._calls.get(path)
        if calls is None or calls.cause:
            store = calls.store if calls else Store.durable(path)
            calls = self._calls[path] = Calls(store, Limits(), _log.warning)
        return await people.next_page(plan, trial, calls)
