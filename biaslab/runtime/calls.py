"""The calls of one run. They belong to it, not to a trial, so no trial's failure cancels one."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from typing import Any

from langsmith import tracing_context

from biaslab.agents import chat
from biaslab.agents.reading import read
from biaslab.agents.reading.probabilities import option_probabilities
from biaslab.core.answers import Answer
from biaslab.core.trials import TrialId
from biaslab.core.turns import Reply, Request, Turn
from biaslab.errors import BiaslabError, StoppedError
from biaslab.models.caller import Caller, Limits
from biaslab.models.reply_checks import ReplyChecks
from biaslab.models.respondent import Respondent
from biaslab.runtime.budget import Budget
from biaslab.store.store import Store
from biaslab.store.turns import add_turns, add_warning

GRACE_SECONDS = 10


@dataclass(slots=True)
class Call:
    """A turn that a model has yet to take."""

    key: str
    trial: TrialId
    respondent: Respondent
    role: str
    step: str
    attempt: int
    request: Request
    cap_key: str
    """The key of the study that sets this role's token cap."""


class Calls:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        say: Callable[[str], None] = lambda _: None,
        budget: Budget | None = None,
    ) -> None:
        self.store = store
        self.limits = limits
        self.made = 0
        self.stopping = asyncio.Event()
        self.cause: BiaslabError | None = None
        self._say = say
        self._budget = budget
        self._warned: set[tuple[str, str]] = set()
        self._callers: dict[str, tuple[Caller, ReplyChecks]] = {}
        self._in_flight: set[asyncio.Task[None]] = set()
        self._waiters: dict[str, list[asyncio.Future[Answer]]] = {}
        self._gathering: dict[tuple[object, ...], list[Call]] = {}

    def answer(self, call: Call) -> "asyncio.Future[Answer]":
        """Join the identical call in flight, or make it. The turn is stored before it returns.

        Repeats of a prompt that are asked in the same moment are sent and stored together.
        """
        waiter: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        if call.key not in self._waiters:
            request = call.request
            alike = (
                call.respondent,
                id(request.messages),
                id(request.sampling),
                id(request.question),
            )
            if alike not in self._gathering:
                self._gathering[alike] = []
                self._start(self._gathered(alike))
            self._gathering[alike].append(call)
        self._waiters.setdefault(call.key, []).append(waiter)
        return waiter

    def stop(self, cause: BiaslabError) -> None:
        """Start no more calls. The first cause is the one reported."""
        self.cause = self.cause or cause
        self.stopping.set()

    @contextmanager
    def stopped_by(self, interrupted: asyncio.Event) -> Iterator[None]:
        async def listen() -> None:
            await interrupted.wait()
            self._say("Storing the replies that are on their way. Ctrl-C again does not wait.")
            self.stop(StoppedError("Interrupted."))

        listener = asyncio.create_task(listen())
        try:
            yield
        finally:
            listener.cancel()

    async def drain(self) -> None:
        """Wait for the calls in flight. When stopping, wait briefly, and only for paid ones."""
        stopped = asyncio.create_task(self.stopping.wait())
        while self._in_flight and not self.cause:
            await asyncio.wait([stopped, *self._in_flight], return_when="FIRST_COMPLETED")
        stopped.cancel()
        tasks = set(self._in_flight)
        paid = {t for t in tasks if any(t in c.on_the_wire for c, _ in self._callers.values())}
        for task in tasks - paid:
            task.cancel()
        if paid:
            await asyncio.wait(paid, timeout=GRACE_SECONDS)
        for task in paid:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # A fresh context, or a user's agent would take itself for a part of our graph.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)

    async def _gathered(self, alike: tuple[object, ...]) -> None:
        await self._send(self._gathering.pop(alike))

    async def _send(self, calls: list[Call]) -> None:
        """Make one call for as many as it can take, and leave the rest to others."""
        name = calls[0].respondent.name
        if name not in self._callers:
            self._callers[name] = Caller(calls[0].respondent, self.limits), ReplyChecks()
        size = self._callers[name][0].most_at_once
        for start in range(size, len(calls), size):
            self._start(self._send(calls[start : start + size]))
        calls = calls[:size]
        try:
            answers = await self._take_turns(calls)
        except BaseException as error:
            if isinstance(error, BiaslabError):
                self.stop(error)
            for waiter in (waiter for call in calls for waiter in self._waiting_for(call)):
                waiter.set_exception(error) if isinstance(error, Exception) else waiter.cancel()
            if not isinstance(error, Exception):
                raise
            return
        for call, answer in zip(calls, answers, strict=False):
            for waiter in self._waiting_for(call):
                waiter.set_result(answer)
        if rest := calls[len(answers) :]:
            self._start(self._send(rest))

    def _waiting_for(self, call: Call) -> list["asyncio.Future[Answer]"]:
        return [waiter for waiter in self._waiters.pop(call.key) if not waiter.done()]

    async def _take_turns(self, calls: list[Call]) -> list[Answer]:
        first, budget = calls[0], self._budget
        name, (caller, watch) = first.respondent.name, self._callers[first.respondent.name]
        allowed = budget.spending(name, first.request, len(calls)) if budget else nullcontext()
        async with allowed as grant:
            requests = [call.request for call in calls[: grant.replies if grant else None]]
            with untraced_if_person(first.trial):
                replies, seconds = await caller.call(requests, self._go_on)
            if grant:
                grant.book(replies)
        answers = self._record(calls, replies, seconds)
        for finding in (
            f for reply in replies for f in watch.findings(first.request, reply, first.cap_key)
        ):
            if finding.stop:
                self.stop(StoppedError(f"{name}: {finding.text}"))
            if (name, finding.text) not in self._warned:
                self._warned.add((name, finding.text))
                add_warning(self.store, name, finding.text)
                self._say(f"Warning: {name}: {finding.text}")
        return answers

    def _record(self, calls: list[Call], replies: list[Reply], seconds: float) -> list[Answer]:
        question, messages = calls[0].request.question, calls[0].request.messages
        asked = "\n".join(message.content for message in messages if message.role != "assistant")
        spans, turns = chat.spans(question, messages), []
        reading = cache(
            lambda text, finish: read(text, question.answer, finish=finish, prompt=asked)
        )
        for call, reply in zip(calls, replies, strict=False):
            answer = reading(reply.text, reply.finish)
            if question.probabilities:
                chances = option_probabilities(
                    reply.details.get("first_tokens", ()), question.answer
                )
                answer = answer.model_copy(update={"probabilities": chances})
            who = (call.key, call.role, call.step, call.attempt, call.respondent.name, None)
            turns.append((call.trial, Turn(*who, messages, spans, reply, answer, seconds)))
        add_turns(self.store, turns)
        self.made += len(turns)
        return [turn.answer for _, turn in turns]

    def _go_on(self) -> None:
        if self.cause:
            raise self.cause


def untraced_if_person(trial: TrialId) -> AbstractContextManager[object]:
    """A participant's words go to no tracing service, whatever the environment says."""
    return tracing_context(enabled=False) if trial.participant else nullcontext()
