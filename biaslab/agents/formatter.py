"""The formatter splits a reply that covers several topics into verbatim pieces."""

from collections.abc import Sequence

from biaslab.agents.chat import Prompts, prompt
from biaslab.core.answers import Answer, Pieces
from biaslab.core.questions import Question


def split(text: str, topics: Sequence[str], prompts: Prompts) -> Question:
    """The question that asks for the part of the text on each topic."""
    keys = tuple(_key_of_topic(index) for index in range(len(topics)))
    return Question(
        text=prompt(prompts, "formatter", text=text, topics=topics),
        answer=Pieces(keys=keys, source=text),
    )


def piece(pieces: Answer, topic_index: int) -> Answer:
    """The part on one topic. A topic that the text passes over is unparsed."""
    if not isinstance(pieces.value, dict):
        return Answer(status=pieces.status)
    text = pieces.value[_key_of_topic(topic_index)]
    if not text:
        return Answer(status="unparsed")
    return Answer(status="answered", text=text)


def _key_of_topic(index: int) -> str:
    """The prompt numbers the topics from 1."""
    return str(index + 1)
