"""The life of a batch, which is the same at OpenAI and Anthropic under different names."""

import json
import random
import re
import time
from dataclasses import dataclass, field

from tests.support.providers.base import Received, Rejection
from tests.support.server import DROP, Response

DAY = 24 * 60 * 60


@dataclass
class Item:
    """One request of a batch. It has no response if the batch ended before reaching it."""

    custom_id: str
    path: str
    raw: bytes
    record: Received | None = None
    response: Response | None = None


@dataclass
class Batch:
    id: str
    fate: str
    items: list
    request: dict
    errors: list = field(default_factory=list)
    created_at: int = field(default_factory=lambda: int(time.time()))
    polls: int = 0
    cancelling: bool = False
    ended: bool = False

    @property
    def custom_ids(self):
        return [item.custom_id for item in self.items]

    @property
    def bodies(self):
        return [json.loads(item.raw) for item in self.items]

    @property
    def first_half(self):
        return self.items[: len(self.items) // 2]

    def shuffled(self):
        """The items in a repeatable order that is never the one in which they came."""
        items = random.Random(0).sample(self.items, len(self.items))
        return items[::-1] if items == self.items else items


def raw_values(raw, name):
    """The exact bytes of each outermost value that has this name in a JSON text."""
    text, position, values = raw.decode(), 0, []
    pattern = re.compile(rf'"{name}"\s*:\s*')
    while match := pattern.search(text, position):
        _, position = json.JSONDecoder().raw_decode(text, match.end())
        values.append(text[match.end() : position].encode())
    return values


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def download(data):
    return Response(200, data, {"content-type": "application/octet-stream"})


class Batching:
    """Adds batches to a StandIn. Tests may read `batches`, and set:

    polls_until_done: how many times a batch is retrieved unfinished. Listing is not a poll.
    next_batches: the fates of the coming batches, after which all are "completed".
        "partial": the first item, the third and so on get a 500.
        "expired", "cancelled": only the first half of the items, rounded down, is done.
        "failed" (OpenAI only): nothing is done.
        A Response or DROP: the request to create it gets that, and no batch comes to exist.
    on_stage: called with "uploaded", "created", "polled" or "downloading", after the work is
        done and before the response is sent. It may return a Response or DROP to send instead.

    Items are answered and billed when the batch is created, so one that the client forgets
    still shows in `received`. If the client cancels, the second half is taken back.
    Creating a batch is not idempotent: a request that is sent again makes a second batch.
    """

    fates = ("completed", "partial", "expired", "cancelled")

    def __init__(self, model):
        super().__init__(model)
        self.batches = []
        self.polls_until_done = 1
        self.next_batches = []
        self.on_stage = lambda stage: None

    def staged(self, stage, response):
        replacement = self.on_stage(stage)
        if replacement is DROP or isinstance(replacement, Response):
            return replacement
        return response

    def start_batch(self, batch_id, items, request, errors=()):
        with self.lock:
            fate = self.next_batches.pop(0) if self.next_batches else "completed"
            if fate is DROP or isinstance(fate, Response):
                raise Rejection(fate)
            if fate not in self.fates:
                raise ValueError(f"The fate {fate!r} is not one of {self.fates}")
            batch = Batch(batch_id, "failed" if errors else fate, items, request, list(errors))
            if batch.fate != "failed":
                self._run(batch)
            self.batches.append(batch)
        return batch

    def _run(self, batch):
        stops_early = batch.fate in ("expired", "cancelled")
        for index, item in enumerate(batch.first_half if stops_early else batch.items):
            item.record = self.record(item.path, item.raw, batched=True)
            unlucky = batch.fate == "partial" and index % 2 == 0
            response = self.server_error() if unlucky else self.respond(item.record)
            if response is DROP:
                response = self.server_error()
            item.response = self.settle(item.record, response)

    def find_batch(self, batch_id):
        for batch in self.batches:
            if batch.id == batch_id:
                return batch
        raise Rejection(self.error(404, f"No batch found with id '{batch_id}'."))

    def retrieve_batch(self, request, batch_id):
        with self.lock:
            batch = self.find_batch(batch_id)
            batch.polls += 1
            if batch.cancelling or batch.polls > self.polls_until_done:
                batch.ended = True
            description = self.describe(batch)
        return self.staged("polled", Response(200, description))

    def cancel_batch(self, request, batch_id):
        with self.lock:
            batch = self.find_batch(batch_id)
            if batch.ended:
                return self.too_late_to_cancel(batch)
            batch.cancelling, batch.fate = True, "cancelled"
            for item in batch.items[len(batch.first_half) :]:
                if item.record:
                    self.received.remove(item.record)
                item.record = item.response = None
            return Response(200, self.describe(batch))

    def page_of_batches(self, limit, after=None, before=None):
        """The newest come first."""
        batches = self.batches[::-1]
        if before:
            batches = batches[: batches.index(self.find_batch(before))]
        if after:
            batches = batches[batches.index(self.find_batch(after)) + 1 :]
        page = batches[-limit:] if before else batches[:limit]
        return {
            "data": [self.describe(batch) for batch in page],
            "first_id": page[0].id if page else None,
            "last_id": page[-1].id if page else None,
            "has_more": len(batches) > limit,
        }
