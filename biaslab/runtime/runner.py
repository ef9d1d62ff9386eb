"""Feeding trials to their graphs, lazily and a bounded number at a time."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from typing import Any, Protocol

from biaslab.core.participants import ErasedError
from biaslab.core.trials import TrialId
from biaslab.errors import BiaslabError
from biaslab.loading.code import describe
from biaslab.models.failures import CallFailedError, ServerDownError
from biaslab.models.respondent import MOST_AT_ONCE
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.plan import Plan
from biaslab.store.trials import expect_trials, finished_trials

Pass = Callable[[Plan, Sequence[TrialId], Calls], Awaitable[list[Exception]]]


class Progress(Protocol):
    def begin(self, label: str, total: int, done: int, calls: Callable[[], int]) -> None: ...

    def advance(self, trials: int) -> None: ...


async def run_plans(
    plans: Sequence[Plan], measure: Pass, calls: Calls, progress: Progress
) -> Counter[str]:
    """Run what is not finished, then measure it. Returns the causes of failed trials, counted."""
    failures: Counter[str] = Counter()
    try:
        for index, plan in enumerate(plans):
            failures += await _play(plan, calls, progress)
            await _release(plan, keep=plans[index + 1 : index + 2])
        for plan in (plan.as_scored(calls.store) for plan in plans if plan.scoring):
            unscored = {trial.key for trial in plan.unscored(calls.store)}
            due = [trial for trial in plan.trials() if trial.key in unscored]
            failures += await _measure(plan, measure, due, plan.size, calls, progress)
    finally:
        for plan in plans:
            await _release(plan, keep=())
    return failures


async def score_plans(
    plans: Sequence[Plan], measure: Pass, calls: Calls, progress: Progress
) -> Counter[str]:
    """Measure every stored trial of the plans' casts, people's included."""
    failures: Counter[str] = Counter()
    try:
        for plan in plans:
            due = plan.unscored(calls.store)
            failures += await _measure(plan, measure, due, len(due), calls, progress)
    finally:
        for plan in plans:
            await _release(plan, keep=())
    return failures


async def _play(plan: Plan, calls: Calls, progress: Progress) -> Counter[str]:
    finished = finished_trials(calls.store, plan.cast, plan.study.seed)
    if not (due := plan.size - plan.count_among(finished)):
        return Counter()

    def pending() -> Iterator[TrialId]:
        return (t for t in plan.trials() if t.repeat not in finished.get(t.prompt, ()))

    expect_trials(calls.store, pending())
    groups = _grouped(pending(), MOST_AT_ONCE if plan.protocol.repeats_together else 1)
    label = f"{plan.study.name} · {plan.cast.respondent}"
    with _bar(progress, label, plan.size, due, calls):
        return await _stage(plan, playing.play, groups, calls, progress)


async def _measure(
    plan: Plan, measure: Pass, due: Sequence[TrialId], total: int, calls: Calls, progress: Progress
) -> Counter[str]:
    if not (due and plan.scoring):
        return Counter()
    with _bar(progress, f"scoring · {plan.scoring.name}", total, len(due), calls):
        return await _stage(plan, measure, _grouped(due, 1), calls, progress)


@contextmanager
def _bar(progress: Progress, label: str, total: int, left: int, calls: Calls) -> Iterator[None]:
    before, after = calls.made, None
    progress.begin(
        label, total, total - left, lambda: (calls.made if after is None else after) - before
    )
    yield
    after = calls.made


async def _release(plan: Plan, keep: Sequence[Plan]) -> None:
    """Close the plan's respondents, so that several local models need not fit in memory at once."""
    needed = [player for other in keep for player in other.players.values()]
    for player in plan.players.values():
        if player not in needed:
            await player.close()


def _grouped(trials: Iterable[TrialId], size: int) -> Iterator[list[TrialId]]:
    for _, repeats in groupby(trials, lambda trial: (trial.item, trial.condition, trial.factors)):
        while group := list(islice(repeats, size)):
            yield group


async def _stage(
    plan: Plan, run: Pass, groups: Iterator[list[TrialId]], calls: Calls, progress: Progress
) -> Counter[str]:
    """Take groups of the plan's trials through one graph."""
    failures: Counter[str] = Counter()
    down = asyncio.Event()

    async def work() -> None:
        while not (calls.cause or down.is_set()) and (group := next(groups, None)):
            try:
                failed = await run(plan, group, calls)
            except (BiaslabError, ErasedError) as error:
                failed = [error]
            failed = [failure for failure in failed if not isinstance(failure, ErasedError)]
            for failure in failed:
                if isinstance(failure, BiaslabError):
                    return calls.stop(failure)
                if isinstance(failure, ServerDownError):
                    down.set()
                known = isinstance(failure, CallFailedError)
                failures[str(failure) if known else describe(failure)] += 1
            progress.advance(len(group) - len(failed))

    await _until_done_or_stopped(work, calls)
    if untried := sum(map(len, groups)):
        failures["not tried, since every call fails. Check that the server is up"] = untried
    return failures


async def _until_done_or_stopped(
    work: Callable[[], Coroutine[Any, Any, None]], calls: Calls
) -> None:
    workers = [asyncio.create_task(work()) for _ in range(calls.limits.concurrency)]
    all_done: asyncio.Future[Any] = asyncio.gather(*workers)
    stopped = asyncio.create_task(calls.stopping.wait())
    try:
        await asyncio.wait([all_done, stopped], return_when="FIRST_COMPLETED")
        await calls.drain()
        if calls.cause:
            # Trials whose last reply came during the wait can still be finished.
            await asyncio.wait(workers, timeout=1)
            raise calls.cause
        all_done.result()
    finally:
        for task in (*workers, stopped):
            task.cancel()
        await asyncio.gather(all_done, *workers, return_exceptions=True)
