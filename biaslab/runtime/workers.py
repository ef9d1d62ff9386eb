"""Feeding trials to a graph, lazily and a bounded number at a time."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from biaslab.core.participants import ErasedError
from biaslab.core.trials import TrialId
from biaslab.errors import BiaslabError
from biaslab.loading.code import describe
from biaslab.models.failures import CallFailedError, ServerDownError
from biaslab.models.local.respondents import LocalChat
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan

Pass = Callable[[Plan, Sequence[TrialId], Calls], Awaitable[list[Exception]]]
"""Takes a group of trials through one graph, stores the results, and returns the failures.

There are three: `playing.play`, `Rereading.read`, and `graphs.measuring.measure`, which callers
hand in as `measure`.
"""

_NOT_TRIED = (
    "not tried, since every call fails. Check that the server is up, or that the agent works"
)
_FINISHING_SECONDS = 1
"""When a run stops, the time that trials get to finish after their last reply has come."""


class Workers:
    """Tasks that each take the next group of trials through a pass, until none is left."""

    def __init__(
        self,
        plan: Plan,
        run_pass: Pass,
        groups: Iterator[list[TrialId]],
        calls: Calls,
        advance: Callable[[int], None],
    ) -> None:
        """`advance` is told how many trials of each group are done."""
        self._plan = plan
        self._run_pass = run_pass
        self._groups = groups
        self._calls = calls
        self._advance = advance
        self._failures: Counter[str] = Counter()
        self._server_is_down = False

    async def run(self) -> Counter[str]:
        """Returns the causes of failed trials, counted. If the run is stopped, raises the cause."""
        await self._work_until_done_or_stopped()
        # Groups are left over only if the workers gave up on a server that is down.
        untried = sum(len(group) for group in self._groups)
        if untried:
            self._failures[_NOT_TRIED] = untried
        return self._failures

    async def _work_until_done_or_stopped(self) -> None:
        calls = self._calls
        workers = [asyncio.create_task(self._work()) for _ in range(self._worker_count())]
        all_done: asyncio.Future[Any] = asyncio.gather(*workers)
        stopped = asyncio.create_task(calls.stopping.wait())
        try:
            await asyncio.wait([all_done, stopped], return_when="FIRST_COMPLETED")
            await calls.drain()
            if calls.cause:
                await asyncio.wait(workers, timeout=_FINISHING_SECONDS)
                raise calls.cause
            all_done.result()  # raises what a worker raised
        finally:
            for task in (*workers, stopped):
                task.cancel()
            await asyncio.gather(all_done, *workers, return_exceptions=True)

    def _worker_count(self) -> int:
        """Unless the user has set a limit, there are enough to fill a local model's batch.

        A protocol with several turns gets no more: its openings would leave the model's pool
        between one turn and the next, and be computed again.
        """
        limits = self._calls.limits
        if "concurrency" in limits.model_fields_set or not self._plan.protocol.repeats_together:
            return limits.concurrency
        local_models = [each for each in self._plan.players.values() if isinstance(each, LocalChat)]
        # Twice the batch, so that a prompt is waiting whenever a reply ends.
        return max([limits.concurrency, *(2 * each.options.batch_size for each in local_models)])

    async def _work(self) -> None:
        while not (self._calls.cause or self._server_is_down):
            group = next(self._groups, None)
            if group is None:
                return
            failures = await self._failures_in(group)
            for failure in failures:
                if isinstance(failure, BiaslabError):  # it would befall other trials too
                    self._calls.stop(failure)
                    return
                if isinstance(failure, ServerDownError):
                    self._server_is_down = True
                self._failures[_cause_of(failure)] += 1
            self._advance(len(group) - len(failures))

    async def _failures_in(self, group: list[TrialId]) -> list[Exception]:
        try:
            failures = await self._run_pass(self._plan, group, self._calls)
        except (BiaslabError, ErasedError) as error:
            failures = [error]
        # A participant may be erased while their texts are being scored. That is no failure.
        return [failure for failure in failures if not isinstance(failure, ErasedError)]


def _cause_of(failure: Exception) -> str:
    if isinstance(failure, CallFailedError):
        return str(failure)
    return describe(failure)
