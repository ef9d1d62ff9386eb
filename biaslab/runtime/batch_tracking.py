"""One batch, from the moment before it is submitted until the provider has its results."""

import asyncio
import time
import uuid
from collections.abc import Awaitable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self, TypeVar

from biaslab.core.turns import Reply
from biaslab.models.caller import Limits, stopped_error
from biaslab.models.failures import FIRST_SERVER_ERROR, Failure, diagnose, status_of
from biaslab.models.replies import Sent
from biaslab.models.respondent import Respondent
from biaslab.runtime.batch_queue import Queued
from biaslab.store import batches
from biaslab.store.store import Store

T = TypeVar("T")

SEARCH_SECONDS = 20
"""How long a batch whose submission was cut short gets to show up in the provider's list."""
_CLOCK_ERROR = timedelta(days=1)
_KEPT_BY_PROVIDERS = timedelta(days=29)
_NOT_FOUND = 404
_NO_SUCH_ROUTE = (404, 405)
_LEAST_TRIES = 10
"""A wait of hours should outlast a short break in the connection, whatever the retries are."""


class Ending(NamedTuple):
    results: dict[str, list[Reply] | Exception]
    """By request id. A request that never ran is missing."""
    cause: str
    """Why any request never ran."""
    cancelled: bool = False
    was_too_large: bool = False
    """Whether the account may not queue so many requests at once."""


class TrackedBatch:
    def __init__(self, store: Store, label: str, respondent: Respondent, limits: Limits) -> None:
        self.respondent = respondent
        self.record = batches.batch_of(store, label)
        self.requests = batches.requests_of(store, label)
        self._store = store
        self._limits = limits
        self._refusal: Failure | None = None
        self._refused_at = 0.0
        self._cause_if_not_found = "the batch never reached the provider"
        self._first_searched: float | None = None
        self._failures_in_a_row = 0

    @classmethod
    async def submit(
        cls, store: Store, respondent: Respondent, queued: Sequence[Queued], limits: Limits
    ) -> Self:
        """Record the batch, and only then send it, once."""
        label = f"biaslab-{uuid.uuid4().hex}"
        by_id = {f"{label}-{number}": entry for number, entry in enumerate(queued)}
        records = {}
        for request_id, entry in by_id.items():
            turns = [call.key for call in entry.calls]
            records[request_id] = batches.BatchedRequest(turns, asdict(entry.request.sent))
        batches.add_batch(store, label, respondent.name, records)

        batch = cls(store, label, respondent, limits)
        requests = {request_id: entry.request for request_id, entry in by_id.items()}
        try:
            provider_id = await batch._in_time(respondent.batch_service().submit(label, requests))
        except Exception as error:  # each provider has exceptions of its own
            batch._note_failed_submission(error)
        else:
            batch._confirm(provider_id)
        return batch

    def sent(self, request_id: str) -> Sent:
        return Sent(**self.requests[request_id].sent)

    async def poll(self) -> Ending | None:
        """None while there is nothing to collect yet."""
        if self._refusal:
            if time.monotonic() < self._refused_at + (self._refusal.wait or 0):
                return None
            return Ending({}, self._refusal.cause)
        try:
            ending = await self._in_time(self._ask_provider())
        except Exception as error:
            return self._after_failed_poll(error)
        self._failures_in_a_row = 0
        return ending

    async def _ask_provider(self) -> Ending | None:
        if self.record.provider_id is None:
            return await self._search()
        service = self.respondent.batch_service()
        state = await service.state(self.record.provider_id)
        if not state.ended:
            return None
        sent = {request_id: self.sent(request_id) for request_id in self.requests}
        results = await service.results(self.record.provider_id, sent)
        cause = f"batch {self.record.provider_id} ended without it"
        if state.cause:
            cause = f"batch {self.record.provider_id} {state.word}: {state.cause}"
        was_too_large = "limit" in state.cause and self.record.size > 1
        return Ending(results, cause, state.cancelled, was_too_large)

    async def _search(self) -> Ending | None:
        """The provider may have the batch, although its answer to the submission never came."""
        record = self.record
        known = batches.provider_ids(self._store)
        service = self.respondent.batch_service()
        found = await service.search(
            record.label, record.size, record.created - _CLOCK_ERROR, known
        )
        if found.batch_id:
            self._confirm(found.batch_id)
            return None
        if self._first_searched is None:
            self._first_searched = time.monotonic()
        if found.is_undecided or time.monotonic() - self._first_searched < SEARCH_SECONDS:
            return None
        return Ending({}, self._cause_if_not_found)

    def _confirm(self, provider_id: str) -> None:
        batches.confirm_batch(self._store, self.record.label, provider_id)
        self.record.provider_id = provider_id

    def _note_failed_submission(self, error: Exception) -> None:
        failure = diagnose(error)
        status = status_of(error)
        if status is None or status >= FIRST_SERVER_ERROR or failure.action == "retry":
            self._cause_if_not_found = failure.cause
            return
        # The provider has said no, so there is no batch to look for.
        batches.close_batch(self._store, self.record.label, {})
        if status in _NO_SUCH_ROUTE:
            fix = "The server has no batch interface. Leave out --batch"
            raise self._stopped(failure.cause, fix)
        if failure.action == "stop":
            fix = "The batch was refused. Leave out --batch"
            raise self._stopped(failure.cause, fix if failure.is_about_request else failure.fix)
        self._refusal = failure
        self._refused_at = time.monotonic()

    def _after_failed_poll(self, error: Exception) -> Ending | None:
        failure = diagnose(error)
        if status_of(error) == _NOT_FOUND:
            if datetime.now(UTC) - self.record.created > _KEPT_BY_PROVIDERS:
                return Ending({}, "the provider has deleted its batch")
            fix = "The provider does not show the batch to this key. Use the key that submitted it"
            raise self._stopped(failure.cause, fix)
        if failure.action == "stop":
            raise self._stopped(failure.cause, failure.fix)
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= max(_LEAST_TRIES, self._limits.retries):
            raise self._stopped(failure.cause, "The batch goes on at the provider. Wait")
        return None

    async def _in_time(self, work: Awaitable[T]) -> T:
        async with asyncio.timeout(self._limits.timeout):
            return await work

    def _stopped(self, cause: str, fix: str) -> Exception:
        return stopped_error(self.respondent.name, self.respondent.quotable(cause), fix)
