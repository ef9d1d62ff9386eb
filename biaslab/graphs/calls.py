"""The calls of one run. They belong to it, not to a trial, so no trial's failure cancels one."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass

from langsmith import tracing_context

from biaslab.agents import chat
from biaslab.agents.reading import read
from biaslab.agents.reading.probabilities import option_probabilities
from biaslab.errors import BiaslabError, StoppedError
from biaslab.graphs.budget import Budget
from biaslab.models.caller import Caller, Limits
from biaslab.models.respondent import Respondent
from biaslab.models.watch import Watch
from biaslab.scenarios.answers import Answer
from biaslab.scenarios.trials import TrialId
from biaslab.scenarios.turns import Reply, Request, Turn
from biaslab.store.store import Store

GRACE_SECONDS = 10


@dataclass(frozen=True)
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
        self._callers: dict[str, tuple[Caller, Watch]] = {}
        self._in_flight: dict[str, asyncio.Task[Answer]] = {}

    def answer(self, call: Call) -> Awaitable[Answer]:
        """Join the identical call in flight, or make it. The turn is stored before it returns."""
        task = self._in_flight.get(call.key)
        if task is None:
            # A fresh context, or a user's agent would take itself for a part of our graph.
            task = asyncio.create_task(self._take_turn(call), context=contextvars.Context())
            self._in_flight[call.key] = task
            task.add_done_callback(lambda done: self._forget(call.key, done))
        return asyncio.shield(task)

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
            await asyncio.wait([stopped, *self._in_flight.values()], return_when="FIRST_COMPLETED")
        stopped.cancel()
        tasks = set(self._in_flight.values())
        paid = {t for t in tasks if any(t in c.on_the_wire for c, _ in self._callers.values())}
        for task in tasks - paid:
            task.cancel()
        if paid:
            await asyncio.wait(paid, timeout=GRACE_SECONDS)
        for task in paid:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _take_turn(self, call: Call) -> Answer:
        name, request = call.respondent.name, call.request
        if name not in self._callers:
            self._callers[name] = Caller(call.respondent, self.limits), Watch()
        caller, watch = self._callers[name]
        try:
            budget = self._budget
            async with budget.spending(name, request) if budget else nullcontext() as book:
                with untraced_if_person(call.trial):
                    reply, seconds = await caller.call(request, self._go_on)
                if book:
                    book(reply)
            answer = self._record(call, reply, seconds)
            for finding in watch.findings(request, reply, call.cap_key):
                if finding.stop:
                    self.stop(StoppedError(f"{name}: {finding.text}"))
                if (name, finding.text) not in self._warned:
                    self._warned.add((name, finding.text))
                    self.store.add_warning(name, finding.text)
                    self._say(f"Warning: {name}: {finding.text}")
        except BiaslabError as error:
            self.stop(error)
            raise
        return answer

    def _record(self, call: Call, reply: Reply, seconds: float) -> Answer:
        question, messages = call.request.question, call.request.messages
        asked = "\n".join(message.content for message in messages if message.role != "assistant")
        answer = read(reply.text, question.answer, finish=reply.finish, prompt=asked)
        if question.probabilities:
            chances = option_probabilities(reply.details.get("first_tokens", ()), question.answer)
            answer = answer.model_copy(update={"probabilities": chances})
        turn = Turn(
            key=call.key,
            role=call.role,
            step=call.step,
            attempt=call.attempt,
            respondent=call.respondent.name,
            participant=None,
            messages=messages,
            spans=chat.spans(question, messages),
            reply=reply,
            answer=answer,
            seconds=seconds,
        )
        self.store.add_turns(call.trial, [turn])
        self.made += 1
        return answer

    def _go_on(self) -> None:
        if self.cause:
            raise self.cause

    def _forget(self, key: str, task: asyncio.Task[Answer]) -> None:
        del self._in_flight[key]
        if not task.cancelled():
            task.exception()  # its trials may have gone, and asyncio would log it as unseen


def untraced_if_person(trial: TrialId) -> AbstractContextManager[object]:
    """A participant's words go to no tracing service, whatever the environment says."""
    return tracing_context(enabled=False) if trial.participant else nullcontext()
