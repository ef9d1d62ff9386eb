"""What the runner needs from a provider's batch interface."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from biaslab.core.turns import Reply
from biaslab.models.replies import Sent


@dataclass(frozen=True)
class BatchRequest:
    path: str
    body: dict[str, Any]
    sent: Sent


@dataclass(frozen=True)
class BatchState:
    ended: bool
    word: str
    """The provider's own word for the state."""
    cancelled: bool = False
    cause: str = ""
    """Why the batch failed as a whole, if it did."""


@dataclass(frozen=True)
class Search:
    """The outcome of looking for a batch whose submission was never confirmed."""

    batch_id: str | None = None
    is_undecided: bool = False
    """Whether there is a batch that may be the one, which cannot be told until it has ended."""


class BatchItemError(Exception):
    """The error that one request of a batch got, as it would have got it alone."""

    def __init__(self, status: int, body: object) -> None:
        super().__init__(f"Error code: {status} - {body}")
        self.status_code = status


class BatchService(ABC):
    """Each batch has a label of ours, with which its requests' ids begin."""

    @abstractmethod
    async def submit(self, label: str, requests: Mapping[str, BatchRequest]) -> str:
        """Send the requests, by their ids, with no retry. Returns the provider's id for it."""

    @abstractmethod
    async def search(
        self, label: str, size: int, since: datetime, known: Collection[str]
    ) -> Search:
        """Look among the batches made since then, leaving out those with a `known` id."""

    @abstractmethod
    async def state(self, batch_id: str) -> BatchState: ...

    @abstractmethod
    async def results(
        self, batch_id: str, sent: Mapping[str, Sent]
    ) -> dict[str, list[Reply] | Exception]:
        """By request id, for a batch that has ended. A request that never ran is missing."""
