"""The calls in flight. They belong to the run, so no trial's failure cancels one."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from biaslab.core.answers import Answer
from biaslab.core.trials import TrialId
from biaslab.core.turns import Reply, Request, Turn
from biaslab.errors import BiaslabError, InputError, StoppedError
from biaslab.models.caller import Caller, Limits, stopped_error
from biaslab.models.failures import CapTooLargeError
from biaslab.models.hosted import HostedChat
from biaslab.models.replies import is_past_cap
from biaslab.models.reply_checks import ReplyChecks
from biaslab.models.respondent import Respondent
from biaslab.models.tool_steps import MOST_STEPS, has_tools
from biaslab.runtime.batch_waves import Waves
from biaslab.runtime.budget import Budget
from biaslab.runtime.group_commit import GroupCommit
from biaslab.runtime.prepared_prompt import PreparedPrompt
from biaslab.runtime.recording import Call, turns_of
from biaslab.store.batches import release_turn
from biaslab.store.store import Store
from biaslab.store.turns import add_turns, add_warning, stored_answer

GRACE_SECONDS = 10
"""How long a run that is stopping waits for the replies that it has to pay for."""
_HANDOVER_SECONDS = 0.005
"""Time enough for a waiting request to take the place that a reply has freed."""


class Calls:
    """Sends calls to models, stores each reply, and hands its answer to the trials that wait."""

    def __init__(
        self,
        store: Store,
        limits: Limits,
        say: Callable[[str], None] = lambda _: None,
        budget: Budget | None = None,
        waves: Waves | None = None,
    ) -> None:
        self.waves = waves
        self.store = store
        self.commits = GroupCommit(store, self.stop)
        self.limits = limits
        self.made = 0
        """How many replies have been stored."""
        self.stopping = asyncio.Event()
        self.cause: BiaslabError | None = None
        """Why the run is stopping, once it is."""
        self._say = say
        self._budget = budget
        self._warned: set[tuple[str, str]] = set()
        """The respondent's name and the text of each warning so far."""
        self._callers: dict[str, Caller] = {}
        self._reply_checks: dict[str, ReplyChecks] = {}
        self._in_flight: set[asyncio.Task[None]] = set()
        self._storing: set[asyncio.Task[Any] | None] = set()
        """The tasks whose replies have come, and wait for their commit."""
        self._waiters: dict[str, list[asyncio.Future[Answer]]] = {}
        """By a turn's key, the asks that wait for its answer."""
        self._unsent: dict[PreparedPrompt, list[Call]] = {}
        self._taken: list[tuple[PreparedPrompt, Turn]] | None = None
        """The turns stored within `at_once`. It is None outside."""

    def answer(self, call: Call) -> "asyncio.Future[Answer]":
        """Join the identical call in flight, or make it. The answer comes once the turn is stored.

        Repeats of a prompt that are asked in the same moment are sent and stored together.
        """
        waiter: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        answer = self._answer_from_batch(call)
        if answer is not None:
            waiter.set_result(answer)
            return waiter
        if call.key not in self._waiters:
            self._waiters[call.key] = []
            self._enqueue(call)
        self._waiters[call.key].append(waiter)
        return waiter

    def stop(self, cause: BiaslabError) -> None:
        """Start no more calls. The first cause is the one reported."""
        if self.cause is None:
            self.cause = cause
        self.stopping.set()

    @contextmanager
    def stopped_by(self, interrupted: asyncio.Event) -> Iterator[None]:
        """Within this block, stop the run when the event is set, as it is by Ctrl-C."""

        async def listen() -> None:
            await interrupted.wait()
            self._say("Storing the replies that are on their way. Ctrl-C again does not wait.")
            self.stop(StoppedError("Interrupted."))

        listener = asyncio.create_task(listen())
        try:
            yield
        finally:
            listener.cancel()

    @contextmanager
    def at_once(self) -> Iterator[list[tuple[PreparedPrompt, Turn]]]:
        """Within this block no call waits for a batch, and each turn is added to the list."""
        self._taken = []
        try:
            yield self._taken
        finally:
            self._taken = None

    async def drain(self) -> None:
        """Wait for the calls in flight. When stopping, wait briefly, and only for paid ones."""
        stopped = asyncio.create_task(self.stopping.wait())
        while self._in_flight and not self.cause:
            await asyncio.wait([stopped, *self._in_flight], return_when="FIRST_COMPLETED")
        stopped.cancel()

        unfinished = set(self._in_flight)
        paid = {task for task in unfinished if self._is_paid_for(task)}
        for task in unfinished - paid:
            task.cancel()
        if paid:
            await asyncio.wait(paid, timeout=GRACE_SECONDS)
        for task in paid:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)

    def _is_paid_for(self, task: asyncio.Task[None]) -> bool:
        if task in self._storing:
            return True
        return any(task in caller.on_the_wire for caller in self._callers.values())

    def _enqueue(self, call: Call) -> None:
        # The task starts in the event loop's next round. Until then, other repeats can join it.
        if call.prompt not in self._unsent:
            self._unsent[call.prompt] = []
            self._start(self._send_unsent(call.prompt))
        self._unsent[call.prompt].append(call)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, or a user's agent would take itself for a part of our graph.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def _send_unsent(self, prompt: PreparedPrompt) -> None:
        await self._send(self._unsent.pop(prompt))

    async def _send(self, calls: list[Call]) -> None:
        """Send as many calls of one prompt as fit in a request, and start tasks for the rest."""
        size = self._caller_of(calls[0].prompt.respondent).most_at_once
        if _takes_steps(calls[0].prompt):
            size = 1
        for start in range(size, len(calls), size):
            self._start(self._send(calls[start : start + size]))
        batch = calls[:size]

        try:
            answers = await self._take_turns(batch)
        except Exception as error:
            error = _with_fix(error, batch[0].prompt)
            if isinstance(error, BiaslabError):
                self.stop(error)
            for waiter in self._pop_waiters(*batch):
                waiter.set_exception(error)
            return
        except BaseException:  # such as the cancellation of this task
            for waiter in self._pop_waiters(*batch):
                waiter.cancel()
            raise

        for call, answer in zip(batch, answers, strict=False):
            for waiter in self._pop_waiters(call):
                waiter.set_result(answer)
        # The budget, or the model itself, may have allowed only the first few replies.
        unanswered = batch[len(answers) :]
        if unanswered:
            self._start(self._send(unanswered))

    def _caller_of(self, respondent: Respondent) -> Caller:
        if respondent.name not in self._callers:
            self._callers[respondent.name] = Caller(respondent, self.limits)
        return self._callers[respondent.name]

    def _pop_waiters(self, *calls: Call) -> list["asyncio.Future[Answer]"]:
        """The asks that still wait for these calls. One that was cancelled no longer does."""
        waiting = []
        for call in calls:
            waiting += [waiter for waiter in self._waiters.pop(call.key) if not waiter.done()]
        return waiting

    async def _take_turns(self, calls: list[Call]) -> list[Answer]:
        """Get replies to the first few calls, or to all. Store them, and return their answers."""
        if _takes_steps(calls[0].prompt):
            self._check_allows_steps(calls[0].prompt.respondent)
        takes_batches = calls[0].prompt.respondent.takes_batches
        if self.waves and self.waves.submits and takes_batches and self._taken is None:
            async with self.waves.queue.queue_unless_first(calls):
                return await self._take_turns_now(calls)
        return await self._take_turns_now(calls)

    def _check_allows_steps(self, respondent: Respondent) -> None:
        """Each step depends on the one before, so neither its cost nor its request is known yet."""
        cause = f"With tools, {respondent.name} makes up to {MOST_STEPS} requests for a reply"
        if self._budget and self._budget.unit != "call":
            raise InputError(
                f"{cause}, so no budget in dollars or tokens can be kept. Give it in calls, as in "
                "--budget 1000calls, where each reply counts as one."
            )
        if self.waves and self.waves.submits and respondent.takes_batches:
            raise InputError(f"{cause}, which a batch cannot hold. Leave out --batch.")

    async def _take_turns_now(self, calls: list[Call]) -> list[Answer]:
        with untraced_if_person(calls[0].trial):
            replies, seconds = await self._call_model(calls)
        # All of them are asked again, or the ones that reasoned briefly would be favoured.
        if self._lacked_room(calls[0].prompt, replies):
            return []
        if self.waves:
            self.waves.queue.note_answered(calls, replies)
        # A person may be erased at any moment. A live group checks that within `_store_turns`, so
        # a turn in a trial with people must go through it, and cannot wait for a shared commit.
        if calls[0].trial.participant:
            return self._store_turns(calls, replies, seconds)
        return await self._store_turns_with_others(calls, replies, seconds)

    async def _call_model(self, calls: list[Call]) -> tuple[list[Reply], float]:
        prompt = calls[0].prompt
        name = prompt.respondent.name
        caller = self._caller_of(prompt.respondent)
        if self._budget is None:
            requests = [prompt.request(call.key) for call in calls]
            return await caller.call(requests, self._before_request)

        cap = prompt.respondent.output_cap(prompt.sampling)
        requests = [prompt.request(call.key, cap) for call in calls]
        async with self._budget.spending(name, requests[0], len(calls)) as grant:
            replies, seconds = await caller.call(
                requests[: grant.replies], self._before_request, grant.book_lost_try
            )
            self._budget.book(name, requests[0], replies)
        if self._budget.unit != "call" and any(is_past_cap(reply) for reply in replies):
            cause = "the server ignores the cap, so no budget can be kept"
            self.stop(stopped_error(name, cause, "Leave out --budget"))
        return replies, seconds

    def _answer_from_batch(self, call: Call) -> Answer | None:
        """Store the turn, if a batch has brought its reply."""
        reply = self.waves.reply_to(call) if self.waves else None
        if reply is None:
            return None
        with self.store.writing():
            release_turn(self.store, call.key)
            if self._lacked_room(call.prompt, [reply]):
                return None
            [answer] = self._store_turns([call], [reply], seconds=None)
        return answer

    def _lacked_room(self, prompt: PreparedPrompt, replies: Sequence[Reply]) -> bool:
        return any(prompt.respondent.lacked_room(prompt.sampling, reply) for reply in replies)

    def _store_turns(
        self, calls: list[Call], replies: Sequence[Reply], seconds: float | None
    ) -> list[Answer]:
        turns = turns_of(calls, replies, seconds)
        self._add_turns(calls, turns)
        return self._note_stored(calls, replies, turns)

    async def _store_turns_with_others(
        self, calls: list[Call], replies: Sequence[Reply], seconds: float
    ) -> list[Answer]:
        """As `_store_turns`, in one commit with whatever else has just come."""
        caller = self._caller_of(calls[0].prompt.respondent)
        task = asyncio.current_task()
        self._storing.add(task)
        try:
            # A server that takes fewer calls at once than the user allows would be idle while we
            # read and store, so we pause to let the next request leave. Only as many replies pause
            # as the server withholds places, so a kill still loses no more than the concurrency.
            if len(self._storing) <= caller.places_withheld:
                await asyncio.sleep(_HANDOVER_SECONDS)
            turns = turns_of(calls, replies, seconds)
            await self.commits.write(lambda: self._add_turns(calls, turns))
        finally:
            self._storing.discard(task)
        return self._note_stored(calls, replies, turns)

    def _add_turns(self, calls: list[Call], turns: list[Turn]) -> None:
        trials = [call.trial for call in calls]
        add_turns(self.store, list(zip(trials, turns, strict=False)))

    def _note_stored(
        self, calls: list[Call], replies: Sequence[Reply], turns: list[Turn]
    ) -> list[Answer]:
        """Count and check the turns that have been stored, and return their answers."""
        prompt = calls[0].prompt
        self.made += len(turns)
        if self._taken is not None:
            self._taken += [(prompt, turn) for turn in turns]
        self._check_replies(prompt, prompt.request(calls[0].key), replies)
        if calls[0].trial.participant:
            # Another of a server's processes may have asked too. The reply stored first stands.
            return [stored_answer(self.store, turn.key) or turn.answer for turn in turns]
        return [turn.answer for turn in turns]

    def _check_replies(
        self, prompt: PreparedPrompt, request: Request, replies: Sequence[Reply]
    ) -> None:
        """Warn of anything suspicious in the replies, and stop the run if it makes them useless."""
        name = prompt.respondent.name
        if name not in self._reply_checks:
            self._reply_checks[name] = ReplyChecks(prompt.respondent)
        for reply in replies:
            for finding in self._reply_checks[name].findings(request, reply, prompt.limit_keys):
                if finding.stop:
                    self.stop(StoppedError(f"{name}: {finding.text}"))
                self._warn_once(name, finding.text)

    def _warn_once(self, name: str, text: str) -> None:
        if (name, text) not in self._warned:
            self._warned.add((name, text))
            add_warning(self.store, name, text)
            self._say(f"Warning: {name}: {text}")

    def _before_request(self) -> None:
        """What has come is committed first, so a kill loses no more replies than are in flight."""
        self.commits.commit_now()
        if self.cause:
            raise self.cause


def _takes_steps(prompt: PreparedPrompt) -> bool:
    """Whether biaslab itself answers the respondent's tool calls, with a request for each step."""
    return isinstance(prompt.respondent, HostedChat) and has_tools(prompt.question)


def _with_fix(error: Exception, prompt: PreparedPrompt) -> Exception:
    if not isinstance(error, CapTooLargeError):
        return error
    key = prompt.limit_keys.room if prompt.sampling.reasoning_tokens else prompt.limit_keys.cap
    return CapTooLargeError(f"{error}. Give the server a longer context, or lower --set {key}")


def untraced_if_person(trial: TrialId) -> AbstractContextManager[object]:
    """A participant's words go to no tracing service, whatever the environment says."""
    if not trial.participant:
        return nullcontext()
    from langsmith import tracing_context

    return tracing_context(enabled=False)
