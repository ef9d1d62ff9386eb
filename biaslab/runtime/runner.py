"""Playing and measuring whatever the store lacks of some plans' trials."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import groupby, islice, zip_longest

from biaslab.core.trials import TrialId
from biaslab.models.respondent import MOST_AT_ONCE
from biaslab.runtime import playing
from biaslab.runtime.calls import Calls
from biaslab.runtime.first_trial import FirstTrial, try_first
from biaslab.runtime.plan import Plan
from biaslab.runtime.progress import ProgressBar
from biaslab.runtime.rereading import Rereading
from biaslab.runtime.workers import Pass, Workers
from biaslab.store.readings import trials_to_read
from biaslab.store.trials import TrialIdsByPrompt, expect_trials, finished_trials


async def run_plans(
    plans: Sequence[Plan],
    measure: Pass,
    calls: Calls,
    progress: ProgressBar,
    firsts: Sequence[FirstTrial] = (),
) -> Counter[str]:
    """Run what is not finished, read it and measure it. Returns the causes of failures, counted."""

    async def play(plan: Plan) -> Counter[str]:
        failures = await _play(plan, calls, progress)
        await _close_players(plan, keep_for=next_plan[id(plan)])
        return failures

    async def measure_own(plan: Plan) -> Counter[str]:
        scored = plan.as_scored(calls.store)
        unscored = {trial.key for trial in scored.unscored(calls.store)}
        # The file may hold further trials of this cast, which this run was not asked for.
        due = [trial for trial in scored.trials() if trial.key in unscored]
        return await _measure(scored, measure, due, scored.size, calls, progress)

    next_plan = {id(plan): following for plan, following in zip_longest(plans, plans[1:])}
    async with _closing_players(plans):
        if firsts:  # so that the trials are stored in their order, whichever is played first
            for plan in plans:
                expect_trials(calls.store, plan.trials())
        # In reverse, so that the local model that the run begins with is loaded already.
        for first in reversed(firsts):
            progress.say(f"Trying one trial of {first.plan.cast.respondent} first.")
            await try_first(first, measure, calls)
            await _close_players(first.plan, keep_for=plans[0])
        failures = await _in_waves(play, plans, calls)
        failures += await _in_waves(lambda plan: _read_unread(plan, calls, progress), plans, calls)
        failures += await _in_waves(measure_own, [plan for plan in plans if plan.scoring], calls)
    return failures


async def score_plans(
    plans: Sequence[Plan], measure: Pass, calls: Calls, progress: ProgressBar
) -> Counter[str]:
    """Measure every stored trial of the plans' casts that is not yet scored, people's included."""

    async def measure_all(plan: Plan) -> Counter[str]:
        due = plan.unscored(calls.store)
        return await _measure(plan, measure, due, len(due), calls, progress)

    async with _closing_players(plans):
        return await _in_waves(measure_all, plans, calls)


async def reread_plans(
    plans: Sequence[Plan], rereading: Rereading, calls: Calls, progress: ProgressBar
) -> Counter[str]:
    """Read the stored replies of the plans' casts with today's readers."""

    async def read_all(plan: Plan) -> Counter[str]:
        due = trials_to_read(calls.store, plan.cast, only_unread=rereading.only_unread)
        return await _read(plan, rereading, due, calls, progress)

    async with _closing_players(plans):
        return await _in_waves(read_all, plans, calls)


async def _in_waves(
    stage: Callable[[Plan], Awaitable[Counter[str]]], plans: Sequence[Plan], calls: Calls
) -> Counter[str]:
    """Take each plan through the stage: once, or until none of its turns waits in a batch."""
    while True:
        failures: Counter[str] = Counter()
        for plan in plans:
            failures += await stage(plan)
        had_wave = calls.waves is not None and await calls.waves.run_wave(calls.stopping)
        if calls.cause:
            raise calls.cause
        if not had_wave:
            return failures


async def _read_unread(plan: Plan, calls: Calls, progress: ProgressBar) -> Counter[str]:
    if not plan.reads_again:
        return Counter()
    unread = {trial.key for trial in trials_to_read(calls.store, plan.cast, only_unread=True)}
    # The file may hold further trials of this cast, which this run was not asked for.
    due = [trial for trial in plan.trials() if trial.key in unread] if unread else []
    return await _read(plan, Rereading(only_unread=True), due, calls, progress)


async def _read(
    plan: Plan, rereading: Rereading, due: Sequence[TrialId], calls: Calls, progress: ProgressBar
) -> Counter[str]:
    if not due:
        return Counter()
    groups = _grouped(due, MOST_AT_ONCE if plan.protocol.repeats_together else 1)
    label = f"reading · {plan.study.name} · {plan.cast.respondent}"
    with _progress_line(progress, label, len(due), 0, calls):
        return await Workers(plan, rereading.read, groups, calls, progress.advance).run()


async def _play(plan: Plan, calls: Calls, progress: ProgressBar) -> Counter[str]:
    finished = finished_trials(calls.store, plan.cast, plan.study.seed)
    total = plan.size
    done = plan.count_among(finished)
    if done == total:
        return Counter()
    expect_trials(calls.store, _pending(plan, finished))
    group_size = MOST_AT_ONCE if plan.protocol.repeats_together else 1
    groups = _grouped(_pending(plan, finished), group_size)
    label = f"{plan.study.name} · {plan.cast.respondent}"
    with _progress_line(progress, label, total, done, calls):
        return await Workers(plan, playing.play, groups, calls, progress.advance).run()


async def _measure(
    plan: Plan,
    measure: Pass,
    due: Sequence[TrialId],
    total: int,
    calls: Calls,
    progress: ProgressBar,
) -> Counter[str]:
    if not due or plan.scoring is None:
        return Counter()
    label = f"scoring · {plan.scoring.name}"
    with _progress_line(progress, label, total, total - len(due), calls):
        return await Workers(plan, measure, _grouped(due, 1), calls, progress.advance).run()


def _pending(plan: Plan, finished: TrialIdsByPrompt) -> Iterator[TrialId]:
    for trial in plan.trials():
        if trial.repeat not in finished.get(trial.prompt, ()):
            yield trial


def _grouped(trials: Iterable[TrialId], size: int) -> Iterator[list[TrialId]]:
    """Groups of at most `size` trials, which are all repeats of one prompt."""
    for _, repeats in groupby(trials, lambda trial: (trial.seed, trial.prompt)):
        while group := list(islice(repeats, size)):
            yield group


@contextmanager
def _progress_line(
    progress: ProgressBar, label: str, total: int, done: int, calls: Calls
) -> Iterator[None]:
    """A line of the progress bar. It stays on screen, but counts only the calls of this block."""
    made_before = calls.made
    made_at_end: int | None = None

    def calls_in_block() -> int:
        made = calls.made if made_at_end is None else made_at_end
        return made - made_before

    progress.begin(label, total, done, calls_in_block)
    yield
    made_at_end = calls.made


@asynccontextmanager
async def _closing_players(plans: Sequence[Plan]) -> AsyncIterator[None]:
    for plan in plans:
        for player in plan.respondents:
            player.begin_run()
    try:
        yield
    finally:
        for plan in plans:
            await _close_players(plan)


async def _close_players(plan: Plan, keep_for: Plan | None = None) -> None:
    """Close the plan's respondents, so that several local models need not fit in memory at once."""
    still_needed = keep_for.respondents if keep_for else []
    for player in plan.respondents:
        if player not in still_needed:
            await player.close()
