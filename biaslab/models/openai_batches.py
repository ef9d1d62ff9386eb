"""OpenAI's Batch API, through its SDK."""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from openai import AsyncOpenAI

from biaslab.core.turns import Reply
from biaslab.models.batch_service import (
    BatchItemError,
    BatchRequest,
    BatchService,
    BatchState,
    Search,
)
from biaslab.models.failures import BadResponseError
from biaslab.models.openai_wire import replies_of
from biaslab.models.replies import Sent
from biaslab.models.response_limit import no_limit

_ENDED = ("completed", "failed", "expired", "cancelled")
_LABEL_KEY = "biaslab"
_OK = 200


class OpenAIBatches(BatchService):
    def __init__(self, client: AsyncOpenAI) -> None:
        self._client = client

    async def submit(self, label: str, requests: Mapping[str, BatchRequest]) -> str:
        lines = []
        for request_id, request in requests.items():
            line = {"custom_id": request_id, "method": "POST", "url": request.path}
            lines.append(json.dumps(line | {"body": request.body}) + "\n")
        content = "".join(lines).encode()
        file = await self._client.files.create(file=(f"{label}.jsonl", content), purpose="batch")
        path: Any = next(iter(requests.values())).path
        batch = await self._client.batches.create(
            input_file_id=file.id,
            endpoint=path,
            completion_window="24h",
            metadata={_LABEL_KEY: label},
        )
        return batch.id

    async def search(
        self, label: str, size: int, since: datetime, known: Collection[str]
    ) -> Search:
        async for batch in self._client.batches.list(limit=100):  # the newest first
            if (batch.metadata or {}).get(_LABEL_KEY) == label:
                return Search(batch.id)
            if batch.created_at < since.timestamp():
                break
        return Search()

    async def state(self, batch_id: str) -> BatchState:
        batch = await self._client.batches.retrieve(batch_id)
        errors = batch.errors.data if batch.errors else None
        return BatchState(
            ended=batch.status in _ENDED,
            word=batch.status,
            cancelled=batch.status == "cancelled",
            cause=f"{errors[0].code}: {errors[0].message}" if errors else "",
        )

    async def results(
        self, batch_id: str, sent: Mapping[str, Sent]
    ) -> dict[str, list[Reply] | Exception]:
        batch = await self._client.batches.retrieve(batch_id)
        results: dict[str, list[Reply] | Exception] = {}
        for file_id in (batch.output_file_id, batch.error_file_id):
            if not file_id:
                continue
            with no_limit():
                file = await self._client.files.content(file_id)
            for line in file.content.splitlines():
                result = json.loads(line)
                if result.get("response"):  # one that expired or was cancelled has none
                    request_id = result["custom_id"]
                    results[request_id] = _outcome_of(result["response"], sent[request_id])
        return results


def _outcome_of(response: dict[str, Any], sent: Sent) -> list[Reply] | Exception:
    if response["status_code"] != _OK:
        return BatchItemError(response["status_code"], response.get("body"))
    try:
        return replies_of(response["body"], sent)
    except BadResponseError as error:
        return error
