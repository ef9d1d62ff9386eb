"""What the runner needs from anything that replies."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence

from biaslab.core.base import storable
from biaslab.core.sampling import Sampling
from biaslab.core.tool_use import Decision, Tool
from biaslab.core.turns import Kind, Reply, Request
from biaslab.errors import InputError, escape_controls
from biaslab.models.batch_service import BatchRequest, BatchService

MOST_AT_ONCE = 128
"""The most choices that OpenAI gives for one request."""
_FEWER_CHOICES_FACTOR = 4
"""When a request for several choices fails, their number is divided by this."""
_LONGEST_CAUSE = 500
"""How many characters of a server's message are kept."""


class Respondent(ABC):
    """Making one is cheap, since it connects or loads its weights only at its first call."""

    name: str
    """Its name in the results, and part of each turn's key. It never holds a credential."""
    kind: Kind = "model"
    remote: bool = True
    """Whether a call can hang or fail for a while, and so needs a timeout and retries."""
    chats: bool = True
    """False for a classifier, which can only score."""
    takes_tools: bool = False
    """Whether it can be asked a question that has `tools` or a `decision`."""
    takes_sampling: bool = True
    """False for an agent or a service, which chooses its own temperature and the like."""
    most_at_once: int = 1
    """How many repeats of a prompt it takes in one call."""

    @property
    def revision(self) -> str | None:
        """The revision of its weights, if that can be told with no call and no download."""
        return None

    def cautions(self, tools: Mapping[str, Tool]) -> list[str]:
        """What to say before a study with these tools is run, such as which real tools will run.

        Raises InputError if the respondent cannot have its tools stubbed as the study asks.
        """
        return []

    def check_decision(self, decision: Decision, tools: Mapping[str, Tool]) -> None:  # noqa: B027
        """Raises InputError if the respondent could not make this decision, or not report it."""

    def warnings(self) -> list[str]:
        """What it has noticed about itself so far that casts doubt on its replies."""
        return []

    def output_cap(self, sampling: Sampling) -> int:
        """The most tokens that a reply may now have, reasoning included. A budget reserves it."""
        return sampling.answer_cap

    def largest_cap(self, sampling: Sampling) -> int | None:
        """The limit on `output_cap`, whatever room a user asks for, if one is known."""
        return None

    def lacked_room(self, sampling: Sampling, reply: Reply) -> bool:
        """Whether the reply was cut off before the model was known to reason. Each is shown here.

        If so, `output_cap` has room for reasoning by now, and the call is worth making again.
        """
        return False

    def ask_for_fewer_than(self, count: int) -> None:
        """After a request for so many choices has failed."""
        self.most_at_once = min(self.most_at_once, max(1, count // _FEWER_CHOICES_FACTOR))

    @property
    def takes_batches(self) -> bool:
        """Whether it has the two methods below."""
        return False

    def batch_service(self) -> BatchService:
        raise NotImplementedError

    def batch_request(self, requests: Sequence[Request]) -> BatchRequest:
        """What `replies` would send for them. They are no more than `most_at_once`."""
        raise NotImplementedError

    @abstractmethod
    async def reply(self, request: Request) -> Reply:
        """Make one call, with no retry."""

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        """Make one call for requests that differ only in their seeds.

        The list may be shorter than `requests`, and then answers the first of them.
        """
        return [await self.reply(request) for request in requests]

    def begin_serving(self) -> None:  # noqa: B027
        """A questionnaire says that people will soon wait for its replies."""

    def begin_run(self) -> None:  # noqa: B027
        """A run says that it will make its calls in one event loop, and then call `close`."""

    async def close(self) -> None:  # noqa: B027
        """Free connections and memory."""

    def redact(self, text: str) -> str:
        """A server's message, without any credential that it echoes."""
        return text

    def quotable(self, cause: str) -> str:
        """A server's message in a form that is safe to show and to store."""
        return escape_controls(storable(self.redact(cause))[:_LONGEST_CAUSE])


def refuse_if_manipulated(name: str, request: Request, not_sent: Collection[str]) -> None:
    """Raise if a setting that the model does not take is a factor of the study."""
    lost_factors = sorted(request.manipulated.intersection(not_sent))
    if lost_factors:
        setting = lost_factors[0]
        raise InputError(
            f"{name} does not take {setting}={request.sampling.requested[setting]} with these "
            "settings, and it is a level of a factor in this study. Use other levels or another "
            "model, or remove that factor."
        )
