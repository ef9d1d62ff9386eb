"""The calls of one wave, while they wait to be submitted in batches."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from biaslab.core.turns import Reply
from biaslab.models.batch_service import BatchRequest
from biaslab.models.respondent import Respondent
from biaslab.runtime.recording import Call


class InBatchError(Exception):
    """A turn waits in a batch. Its trial is played again once that has been collected."""


class Queued(NamedTuple):
    """One request for a batch, with the calls that it answers."""

    calls: list[Call]
    request: BatchRequest


class BatchQueue:
    """A request is queued only after one like it has been answered at once.

    That call shows which settings the model refuses, which a batch would show only hours later.
    """

    def __init__(self) -> None:
        self._groups: list[list[Call]] = []
        self._keys: set[str] = set()
        self._proven: set[Hashable] = set()
        self._locks: defaultdict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def queue_unless_first(self, calls: Sequence[Call]) -> AsyncIterator[None]:
        """Queue the calls and raise InBatchError, or let the block make the first of their kind."""
        kind = _kind_of(calls)
        async with self._locks[kind]:
            if kind in self._proven:
                self._add(calls)
                raise InBatchError
            yield

    def note_answered(self, calls: Sequence[Call], replies: Sequence[Reply]) -> None:
        if any("error" not in reply.details for reply in replies):
            self._proven.update({_kind_of(calls), _kind_of(calls[:1])})

    def take(self) -> dict[Respondent, list[list[Call]]]:
        """Empty the queue. The calls of one group are repeats of one prompt."""
        groups_of = defaultdict(list)
        for group in self._groups:
            groups_of[group[0].prompt.respondent].append(group)
        self._groups = []
        self._keys = set()
        return groups_of

    def _add(self, calls: Sequence[Call]) -> None:
        new_calls = [call for call in calls if call.key not in self._keys]  # arms may share a turn
        if new_calls:
            self._groups.append(new_calls)
            self._keys.update(call.key for call in new_calls)


def _kind_of(calls: Sequence[Call]) -> Hashable:
    prompt = calls[0].prompt
    return prompt.respondent.name, prompt.sampling, prompt.question.probabilities, len(calls) > 1
