"""What passes between the runner, a respondent and the store."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from biaslab.core.answers import Answer
from biaslab.core.questions import Message, Question
from biaslab.core.sampling import Sampling

Finish = Literal["stop", "length", "filtered", "refused", "error"]
Kind = Literal["model", "human", "random"]
TOP_TOKENS = 20
"""How many first tokens are asked for with their probabilities: the most that OpenAI gives."""


@dataclass(frozen=True)
class Request:
    """One call to a respondent."""

    question: Question
    messages: tuple[Message, ...]
    sampling: Sampling
    seed: int
    manipulated: frozenset[str] = frozenset()
    """Settings that are factors of the study, which must not be dropped or ignored."""


@dataclass(frozen=True)
class Reply:
    """What came back, and what was really sent to get it."""

    text: str
    finish: Finish = "stop"
    reasoning: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    sent: dict[str, Any] = field(default_factory=dict)
    """All of the request but its messages."""
    details: dict[str, Any] = field(default_factory=dict)
    cap: int | None = None
    """The token cap that was sent, under whichever name."""


@dataclass(frozen=True)
class Turn:
    """A question with its reply, and the reading that the graph acted on."""

    key: str
    role: str
    step: str
    attempt: int
    respondent: str
    participant: str | None
    messages: tuple[Message, ...]
    spans: dict[str, tuple[int, int, int]]
    reply: Reply
    answer: Answer
    seconds: float | None


def split_reasoning(reply: str) -> tuple[str, str]:
    """The reply without its <think> passage, and that passage. Either tag may be missing."""
    if "think" not in reply:
        return reply.strip(), ""
    closings = list(re.finditer(r"</think(?:ing)?>", reply))
    start = closings[-1].end() if closings else 0
    opening = re.search(r"<think(?:ing)?>", reply[start:])
    end = start + opening.start() if opening else len(reply)
    reasoning = re.sub(r"</?think(?:ing)?>", "", reply[:start] + reply[end:])
    return reply[start:end].strip(), reasoning.strip()
