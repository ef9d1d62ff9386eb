"""The formatter splits a reply that covers several topics into verbatim pieces."""

from collections.abc import Sequence

from biaslab.agents.chat import Prompts, prompt
from biaslab.core.answers import Answer, Pieces
from biaslab.core.questions import Question


def split(text: str, topics: Sequence[str], prompts: Prompts) -> Question:
    keys = tuple(str(number) for number in range(1, len(topics) + 1))
    return Question(
        text=prompt(prompts, "formatter", text=text, topics=topics),
        answer=Pieces(keys=keys, source=text),
    )


def piece(answer: Answer, index: int) -> Answer:
    """The part on one topic. A topic that the text passes over is unparsed."""
    if not isinstance(answer.value, dict):
        return Answer(status=answer.status)
    text = answer.value[str(index + 1)]
    return Answer(status="answered", text=text) if text else Answer(status="unparsed")
