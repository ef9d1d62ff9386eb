"""Calling a respondent with a timeout and retries. The SDKs' and LangGraph's retries are off."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from pydantic import Field

from biaslab.core.base import Frozen
from biaslab.core.questions import Message
from biaslab.core.turns import Reply, Request
from biaslab.errors import BiaslabError, StoppedError
from biaslab.models.failures import (
    CallFailedError,
    CapTooLargeError,
    Failure,
    ServerDownError,
    diagnose,
)
from biaslab.models.limiter import Limiter
from biaslab.models.replies import Sent, reply_to_refused_prompt, with_reasoning_apart
from biaslab.models.respondent import MOST_AT_ONCE, Respondent

FIRST_BACKOFF = 0.5
"""The seconds before the first retry. Each further wait is twice as long."""
_LONGEST_BACKOFF = 30
_JITTER = (0.7, 1)
"""A backoff is scaled by a random factor in this range, so that calls do not retry together."""
_LONGEST_WAIT = 900
"""The run stops if a server asks it to wait for more seconds than this."""
_RATE_LIMIT_PATIENCE = 4
"""A rate limit (429) says nothing against the request, so it gets this many times the retries."""
_LOCAL_CONCURRENCY = 4096
"""So high as to be no limit, since a local model bounds its own batches."""
_DOWN_AFTER_PROMPTS = 20
"""The server counts as down once this many different prompts have failed in a row."""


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
        self._limiter = Limiter(limits.concurrency if respondent.remote else _LOCAL_CONCURRENCY)
        self._failed_prompts: set[tuple[Message, ...]] = set()
        """The prompts that have used up their retries since the last reply."""
        self.on_the_wire: set[asyncio.Task[Any] | None] = set()
        """The tasks whose request has gone to a server, which will charge for it."""

    @property
    def most_at_once(self) -> int:
        return min(self.respondent.most_at_once, self._limits.per_request)

    @property
    def places_withheld(self) -> int:
        return self._limiter.places_withheld

    async def call(
        self,
        requests: Sequence[Request],
        raise_if_stopped: Callable[[], None],
        book_lost_try: Callable[[], None] = lambda: None,
    ) -> tuple[list[Reply], float]:
        """Make one call, with retries. It may answer only the first few of the requests.

        `book_lost_try` is told of each try that gave no reply, but may be charged for.
        Returns the replies, and the seconds that the last try took.
        """
        failures = {"retry": 0, "slow-down": 0}  # each kind has its own number of retries
        while True:
            async with self._limiter.place():
                raise_if_stopped()
                start = time.monotonic()
                outcome = await self._call_once(requests[: self.most_at_once])
                if isinstance(outcome, list):
                    self._limiter.succeeded()
                    self._failed_prompts.clear()
                    replies = [with_reasoning_apart(reply) for reply in outcome]
                    return replies, time.monotonic() - start

                if outcome.may_be_billed:
                    book_lost_try()
                failures[outcome.action] += 1
                if failures[outcome.action] > self._retries_allowed(outcome):
                    self._give_up(requests[0], outcome)
                wait = self._seconds_to_wait(outcome, failures[outcome.action])
                if outcome.action == "slow-down":
                    is_first = failures["slow-down"] == 1
                    if is_first and outcome.wait is None and self._limiter.is_probing:
                        wait = 0  # it was one call too many, and need only wait for a place
                    self._limiter.slow_down(outcome.wait)
            raise_if_stopped()
            await asyncio.sleep(wait)

    async def _call_once(self, requests: Sequence[Request]) -> list[Reply] | Failure:
        """The replies, or a failure after which the call is worth trying again."""
        timeout = None
        if self.respondent.remote:
            timeout = self._limits.timeout
            self.on_the_wire.add(asyncio.current_task())
        try:
            async with asyncio.timeout(timeout):
                return await self.respondent.replies(requests)
        except BiaslabError:
            raise
        except Exception as error:  # each provider has exceptions of its own
            failure = diagnose(error)
        finally:
            self.on_the_wire.discard(asyncio.current_task())

        cause = self.respondent.quotable(failure.cause)
        if failure.action == "stop":
            raise stopped_error(self.respondent.name, cause, failure.fix)
        if failure.action == "cap-too-large":
            raise CapTooLargeError(f"{self.respondent.name}: {cause}")
        if failure.finish:
            return [reply_to_refused_prompt(failure.finish, cause, Sent())] * len(requests)
        return replace(failure, cause=cause)

    def _retries_allowed(self, failure: Failure) -> int:
        if not self.respondent.remote:
            return 0
        if failure.action == "slow-down":
            return self._limits.retries * _RATE_LIMIT_PATIENCE
        return self._limits.retries

    def _give_up(self, request: Request, failure: Failure) -> NoReturn:
        message = f"{self.respondent.name}: {failure.cause}"
        self._failed_prompts.add(request.messages)
        if len(self._failed_prompts) >= _DOWN_AFTER_PROMPTS:
            self._failed_prompts.clear()
            raise ServerDownError(message)
        raise CallFailedError(message)

    def _seconds_to_wait(self, failure: Failure, failures_so_far: int) -> float:
        """As long as the server asks for, or else an exponential backoff."""
        if failure.wait is None:
            backoff = min(_LONGEST_BACKOFF, FIRST_BACKOFF * 2.0 ** (failures_so_far - 1))
            return backoff * random.uniform(*_JITTER)
        if failure.wait > _LONGEST_WAIT:
            fix = f"The server asks for {failure.wait:.0f} s. Wait"
            raise stopped_error(self.respondent.name, failure.cause, fix)
        return failure.wait


def stopped_error(name: str, cause: str, fix: str) -> StoppedError:
    return StoppedError(f"{name}: {cause}. {fix}, and run again. What was answered is stored.")
