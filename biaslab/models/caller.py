"""The one retry layer. The SDKs' and LangGraph's own are off."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from biaslab.core.base import Frozen, storable
from biaslab.core.questions import Message
from biaslab.core.turns import Reply, Request, split_reasoning
from biaslab.errors import BiaslabError, StoppedError
from biaslab.models.failures import CallFailedError, Failure, ServerDownError, diagnose
from biaslab.models.limiter import Limiter
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

FIRST_BACKOFF = 0.5
_LONGEST_BACKOFF = 30
_LONGEST_WAIT = 900
_RATE_LIMIT_PATIENCE = 4
"""A 429 says nothing against the request, so it may be retried this many times as often."""
_LOCAL_CALLS = 4096  # a local model bounds its own batches
_DEAD_AFTER = 20
"""Different prompts that fail in a row before the server counts as down."""


class Limits(Frozen):
    concurrency: int = Field(16, ge=1, le=1024)
    timeout: float = Field(300, gt=0)
    retries: int = Field(4, ge=0, le=100)
    per_request: int = Field(MOST_AT_ONCE, ge=1, le=MOST_AT_ONCE)


class Caller:
    """Calls one respondent within the limits."""

    def __init__(self, respondent: Respondent, limits: Limits) -> None:
        self.respondent = respondent
        self._limits = limits
        self._limiter = Limiter(limits.concurrency if respondent.remote else _LOCAL_CALLS)
        self._failing: set[tuple[Message, ...]] = set()
        self.on_the_wire: set[asyncio.Task[Any] | None] = set()
        """Tasks whose request a server has, and will charge for."""

    @property
    def most_at_once(self) -> int:
        return min(self.respondent.most_at_once, self._limits.per_request)

    async def call(
        self, requests: Sequence[Request], go_on: Callable[[], None]
    ) -> tuple[list[Reply], float]:
        """Replies to the first few, and the seconds taken. `go_on` raises once the run stops."""
        tries = {"retry": 0, "slow-down": 0}
        while True:
            async with self._limiter.place():
                go_on()
                start = time.monotonic()
                outcome = await self._once(requests[: self.most_at_once])
                if isinstance(outcome, list):
                    self._limiter.succeeded()
                    self._failing.clear()
                    return list(map(_tidied, outcome)), time.monotonic() - start
                tries[outcome.action] += 1
                wait = self._wait(outcome, tries[outcome.action], requests[0])
                if outcome.action == "slow-down":
                    self._limiter.slow_down(outcome.wait)
            go_on()
            await asyncio.sleep(wait)

    async def _once(self, requests: Sequence[Request]) -> list[Reply] | Failure:
        if self.respondent.remote:
            self.on_the_wire.add(asyncio.current_task())
        try:
            async with asyncio.timeout(self._limits.timeout if self.respondent.remote else None):
                return await self.respondent.replies(requests)
        except BiaslabError:
            raise
        except Exception as error:  # each provider has exceptions of its own
            failure = diagnose(error)
        finally:
            self.on_the_wire.discard(asyncio.current_task())
        cause = storable(self.respondent.redact(failure.cause))[:500]
        if failure.action == "stop":
            raise self._stopped(cause, failure.fix)
        if failure.action in ("filtered", "overlong"):
            reply = Reply(
                "",
                finish="filtered" if failure.action == "filtered" else "error",
                sent=requests[0].sampling.requested,
                details={"error": cause},
            )
            return [reply] * len(requests)
        return replace(failure, cause=cause)

    def _wait(self, failure: Failure, tries: int, request: Request) -> float:
        patience = _RATE_LIMIT_PATIENCE if failure.action == "slow-down" else 1
        if tries > self._limits.retries * patience * self.respondent.remote:
            self._failing.add(request.messages)
            if len(self._failing) >= _DEAD_AFTER:
                self._failing.clear()
                raise ServerDownError(f"{self.respondent.name}: {failure.cause}")
            raise CallFailedError(f"{self.respondent.name}: {failure.cause}")
        if failure.wait is None:
            return min(_LONGEST_BACKOFF, FIRST_BACKOFF * 2.0 ** (tries - 1)) * random.uniform(
                0.7, 1
            )
        if failure.wait > _LONGEST_WAIT:
            raise self._stopped(failure.cause, f"The server asks for {failure.wait:.0f} s. Wait")
        return failure.wait

    def _stopped(self, cause: str, fix: str) -> StoppedError:
        return StoppedError(
            f"{self.respondent.name}: {cause}. {fix}, and run again. What was answered is stored."
        )


def _tidied(reply: Reply) -> Reply:
    text, thoughts = split_reasoning(storable(reply.text))
    if text == reply.text and not reply.reasoning:
        return reply
    return replace(reply, text=text, reasoning=storable(reply.reasoning) or thoughts)
