"""What the runner needs from anything that replies."""

from abc import ABC, abstractmethod

from biaslab.scenarios.turns import Kind, Reply, Request


class Respondent(ABC):
    """Making one is cheap: it connects, or loads its weights, at its first call."""

    name: str
    """Its name in the results, and part of each turn's key. It never holds a credential."""
    kind: Kind = "model"
    remote: bool = True
    """Whether a call can hang or fail in passing, and so needs a timeout and retries."""
    chats: bool = True
    """False for a classifier, which can only score."""

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Make one call, with no retry."""

    async def close(self) -> None:  # noqa: B027
        """Free connections and memory."""

    def redact(self, text: str) -> str:
        """A server's message, without any credential that it echoes."""
        return text
