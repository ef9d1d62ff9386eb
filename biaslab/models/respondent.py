"""What the runner needs from anything that replies."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from biaslab.core.sampling import Sampling
from biaslab.core.turns import Kind, Reply, Request

MOST_AT_ONCE = 128
"""The most choices that OpenAI gives for one request."""


class Respondent(ABC):
    """Making one is cheap, since it connects or loads its weights only at its first call."""

    name: str
    """Its name in the results, and part of each turn's key. It never holds a credential."""
    kind: Kind = "model"
    remote: bool = True
    """Whether a call can hang or fail for a while, and so needs a timeout and retries."""
    chats: bool = True
    """False for a classifier, which can only score."""
    most_at_once: int = 1
    """How many repeats of a prompt it takes in one call."""

    @property
    def revision(self) -> str | None:
        """The revision of its weights, if that can be told with no call and no download."""
        return None

    def output_cap(self, sampling: Sampling) -> int:
        """The most tokens that a reply may now have, reasoning included. A budget reserves it."""
        return sampling.answer_cap

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Make one call, with no retry."""

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        """Make one call for requests that differ only in their seeds.

        The list may be shorter than `requests`, and then answers the first of them.
        """
        return [await self.reply(request) for request in requests]

    async def close(self) -> None:  # noqa: B027
        """Free connections and memory."""

    def redact(self, text: str) -> str:
        """A server's message, without any credential that it echoes."""
        return text
