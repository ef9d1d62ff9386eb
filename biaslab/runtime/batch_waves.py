"""A run in batches, wave by wave.

Every trial is played up to its first turn that has no reply. Those turns are submitted together,
and when their replies have come, the trials are played again and get one step further.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from biaslab.core.turns import Reply, Request
from biaslab.errors import BiaslabError, StoppedError, counted
from biaslab.models.caller import Limits, stopped_error
from biaslab.models.failures import CallFailedError, diagnose
from biaslab.models.replies import reply_to_refused_prompt, with_reasoning_apart
from biaslab.models.respondent import Respondent
from biaslab.runtime.batch_queue import BatchQueue, InBatchError, Queued
from biaslab.runtime.batch_tracking import Ending, TrackedBatch
from biaslab.runtime.budget import Budget
from biaslab.runtime.recording import Call
from biaslab.store import batches
from biaslab.store.store import Store

FIRST_POLL_SECONDS = 1.0
"""Each further wait is twice as long."""
_LONGEST_POLL_SECONDS = 60
# Both are well within what OpenAI and Anthropic take in one batch.
MOST_REQUESTS = 10_000
MOST_BYTES = 100_000_000


class Waves:
    """Even a run that submits nothing collects, so that no reply is paid for twice."""

    def __init__(
        self,
        store: Store,
        limits: Limits,
        say: Callable[[str], None],
        budget: Budget | None,
        *,
        submits: bool,
    ) -> None:
        self.submits = submits
        self.queue = BatchQueue()
        self._store = store
        self._limits = limits
        self._say = say
        self._budget = budget
        self._awaited: dict[str, TrackedBatch] = {}
        self._reserved: dict[str, Request] = {}
        """By turn, the requests that this run's budget pays for."""
        self._reserved_cost = 0.0
        self._most_in_wave: dict[str, int] = {}
        self._failures: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}
        """By turn, the cause of its last failure."""
        self._stop: BiaslabError | None = None

    def reply_to(self, call: Call) -> Reply | None:
        """The reply that a batch has brought, or None if the turn is in no batch."""
        respondent = call.prompt.respondent
        if call.key in self._given_up:
            raise CallFailedError(f"{respondent.name}: {self._given_up[call.key]}")
        batched = batches.batched_turn(self._store, call.key)
        if batched is None:
            return None
        if batched.reply is not None:
            return batched.reply
        if batched.label not in self._awaited:
            batch = TrackedBatch(self._store, batched.label, respondent, self._limits)
            self._awaited[batched.label] = batch
            self._say(f"{respondent.name}: collecting an earlier run's batch.")
        raise InBatchError

    async def run_wave(self, stopping: asyncio.Event) -> bool:
        """Submit what is queued, and collect all that is awaited. False if there was neither."""
        if self._stop:  # raised only now, when the wave's replies have become turns
            raise self._stop
        await self._submit(stopping)
        if not self._awaited:
            return False
        self._say(
            "Waiting for the provider, which can take a day. If you stop now, the same command "
            "collects the replies later."
        )
        wait = FIRST_POLL_SECONDS
        while self._awaited and not stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), wait)
            wait = min(2 * wait, _LONGEST_POLL_SECONDS)
            await self._poll()
        return True

    async def _submit(self, stopping: asyncio.Event) -> None:
        self._reserved_cost = 0
        for respondent, groups in self.queue.take().items():
            most_requests = self._most_in_wave.get(respondent.name)
            wave = list(islice(self._affordable_requests(groups), most_requests))
            for part in _in_batches(wave):
                if stopping.is_set():
                    return
                batch = await TrackedBatch.submit(self._store, respondent, part, self._limits)
                self._awaited[batch.record.label] = batch
                if batch.record.provider_id:
                    size = counted(len(part), "request")
                    self._say(f"{respondent.name}: submitted {size} as {batch.record.provider_id}.")

    def _affordable_requests(self, groups: Sequence[list[Call]]) -> Iterator[Queued]:
        """What the budget does not cover now waits for a later wave."""
        for calls in groups:
            prompt = calls[0].prompt
            while calls:
                count = min(len(calls), prompt.respondent.most_at_once, self._limits.per_request)
                count = self._reserve(calls[:count])
                if count == 0:
                    return
                requests = [prompt.request(call.key) for call in calls[:count]]
                yield Queued(calls[:count], prompt.respondent.batch_request(requests))
                calls = calls[count:]

    def _reserve(self, calls: Sequence[Call]) -> int:
        """Reserve the highest cost of as many of the calls as fit, and return their number.

        No other call is made until the wave is collected, so nothing else can take that share.
        """
        if self._budget is None:
            return len(calls)
        prompt = calls[0].prompt
        request = prompt.request(calls[0].key, prompt.respondent.output_cap(prompt.sampling))
        cost = self._budget.highest_cost(prompt.respondent.name, request, batched=True)
        count = self._budget.how_many_fit(cost, len(calls), besides=self._reserved_cost)
        if count == 0 and not (self._reserved_cost or self._awaited):
            raise self._budget.reached(cost, request)
        self._reserved_cost += count * cost
        self._reserved.update(dict.fromkeys((call.key for call in calls[:count]), request))
        return count

    async def _poll(self) -> None:
        for label, batch in list(self._awaited.items()):
            ending = await batch.poll()
            if ending is not None:
                self._collect(batch, ending)
                del self._awaited[label]

    def _collect(self, batch: TrackedBatch, ending: Ending) -> None:
        respondent = batch.respondent
        replies = {}
        for request_id, request in batch.requests.items():
            its_replies = self._replies_of(batch, request_id, ending)
            for turn, reply in zip(request.turns, its_replies, strict=False):
                details = reply.details | {"batch": batch.record.provider_id}
                replies[turn] = replace(with_reasoning_apart(reply), details=details)
        batches.close_batch(self._store, batch.record.label, replies)

        asked = sum(len(request.turns) for request in batch.requests.values())
        self._say(f"{respondent.name}: collected {len(replies):,} of {asked:,} replies.")
        if ending.was_too_large:
            self._most_in_wave[respondent.name] = batch.record.size // 2
        if ending.cancelled:
            cause = f"batch {batch.record.provider_id} was cancelled"
            advice = "What was answered is stored, and the same command submits the rest"
            self._stop = StoppedError(f"{respondent.name}: {cause}. {advice}.")

    def _replies_of(self, batch: TrackedBatch, request_id: str, ending: Ending) -> list[Reply]:
        """None, or too few, if the request is to be made again."""
        respondent = batch.respondent
        turns = batch.requests[request_id].turns
        result = ending.results.get(request_id)
        if result is None:
            if not ending.was_too_large:  # which says nothing against this request
                self._note_failure(turns, respondent.quotable(ending.cause))
            return []
        if isinstance(result, list):
            self._book(respondent, turns, result)
            if len(result) < len(turns):
                respondent.most_at_once = len(result)
            return result

        failure = diagnose(result)
        cause = respondent.quotable(failure.cause)
        if failure.may_be_billed or failure.finish == "length":
            self._book(respondent, turns, [Reply("")] * len(turns))
        if failure.finish:
            reply = reply_to_refused_prompt(failure.finish, cause, batch.sent(request_id))
            return [reply] * len(turns)
        if failure.action == "cap-too-large":
            self._given_up.update(dict.fromkeys(turns, cause))
        elif failure.is_about_request and len(turns) > 1:
            respondent.ask_for_fewer_than(len(turns))
        elif failure.action == "stop":
            self._stop = stopped_error(respondent.name, cause, failure.fix)
        else:
            self._note_failure(turns, cause)
        return []

    def _book(self, respondent: Respondent, turns: Sequence[str], replies: list[Reply]) -> None:
        request = self._reserved.get(turns[0])
        if self._budget and request:
            self._budget.book(respondent.name, request, replies, batched=True)

    def _note_failure(self, turns: Sequence[str], cause: str) -> None:
        for turn in turns:
            self._failures[turn] += 1
            if self._failures[turn] > self._limits.retries:
                self._given_up[turn] = cause


def waves_for(
    store: Store,
    limits: Limits,
    say: Callable[[str], None],
    budget: Budget | None,
    *,
    submits: bool,
) -> Waves | None:
    """None if there is nothing to submit or to collect, which spares each call a query."""
    for respondent, size in batches.open_batches(store):
        say(
            f"{respondent}: an earlier run left a batch of {counted(size, 'request')} open. Only a "
            "command that asks the same questions with the same settings collects it."
        )
    if submits or batches.has_batched_turns(store):
        return Waves(store, limits, say, budget, submits=submits)
    return None


def _in_batches(wave: Sequence[Queued]) -> Iterator[list[Queued]]:
    batch: list[Queued] = []
    size = 0
    for queued in wave:
        its_size = len(json.dumps(queued.request.body))
        if batch and (len(batch) == MOST_REQUESTS or size + its_size > MOST_BYTES):
            yield batch
            batch = []
            size = 0
        batch.append(queued)
        size += its_size
    if batch:
        yield batch
