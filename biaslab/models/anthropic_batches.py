"""Anthropic's Message Batches, through its SDK."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from anthropic import AsyncAnthropic
from anthropic.types import Message

from biaslab.core.turns import Reply
from biaslab.models.batch_service import (
    BatchItemError,
    BatchRequest,
    BatchService,
    BatchState,
    Search,
)
from biaslab.models.failures import FIRST_SERVER_ERROR, BadResponseError
from biaslab.models.replies import Received, Sent, reply_from_server
from biaslab.models.response_limit import no_limit

_STATUS_OF_ERROR = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
}
"""A result names only the type of its error. The other types are the server's own failures."""


class AnthropicBatches(BatchService):
    def __init__(self, client: AsyncAnthropic) -> None:
        self._batches = client.messages.batches

    async def submit(self, label: str, requests: Mapping[str, BatchRequest]) -> str:
        entries: list[Any] = []
        for request_id, request in requests.items():
            entries.append({"custom_id": request_id, "params": request.body})
        batch = await self._batches.create(requests=entries)
        return batch.id

    async def search(
        self, label: str, size: int, since: datetime, known: Collection[str]
    ) -> Search:
        """A batch has no metadata here, so it is told by its size and then by its results' ids."""
        is_undecided = False
        async for batch in self._batches.list(limit=100):  # the newest first
            if batch.created_at < since:
                break
            counts = batch.request_counts
            ended = counts.succeeded + counts.errored + counts.expired + counts.canceled
            if batch.id in known or counts.processing + ended != size:
                continue
            if batch.processing_status != "ended":
                is_undecided = True
            elif await self._has_label(batch.id, label):
                return Search(batch.id)
        return Search(is_undecided=is_undecided)

    async def _has_label(self, batch_id: str, label: str) -> bool:
        with no_limit():
            ids = [result.custom_id async for result in await self._batches.results(batch_id)]
        return any(request_id.startswith(label) for request_id in ids)

    async def state(self, batch_id: str) -> BatchState:
        batch = await self._batches.retrieve(batch_id)
        return BatchState(
            ended=batch.processing_status == "ended",
            word=batch.processing_status,
            cancelled=batch.cancel_initiated_at is not None,
        )

    async def results(
        self, batch_id: str, sent: Mapping[str, Sent]
    ) -> dict[str, list[Reply] | Exception]:
        with no_limit():
            entries = [entry async for entry in await self._batches.results(batch_id)]
        results: dict[str, list[Reply] | Exception] = {}
        for entry in entries:
            result = entry.result
            if result.type == "succeeded":
                results[entry.custom_id] = _outcome_of(result.message, sent[entry.custom_id])
            elif result.type == "errored":
                error = result.error.error
                status = _STATUS_OF_ERROR.get(error.type, FIRST_SERVER_ERROR)
                results[entry.custom_id] = BatchItemError(status, error.message)
        return results


def _outcome_of(message: Message, sent: Sent) -> list[Reply] | Exception:
    usage = message.usage
    cached_tokens = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
    output_details = usage.output_tokens_details
    thoughts = [block.thinking for block in message.content if block.type == "thinking"]
    received = Received(
        text="".join(block.text for block in message.content if block.type == "text"),
        reason=message.stop_reason or "",
        reasoning="\n".join(thoughts).strip(),
        input_tokens=usage.input_tokens + cached_tokens,
        output_tokens=usage.output_tokens,
        reasoning_tokens=output_details.thinking_tokens if output_details else None,
        revision=message.model,
    )
    try:
        return [reply_from_server(received, sent)]
    except BadResponseError as error:
        return error
