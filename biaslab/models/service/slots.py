"""The slots of a request template, and what a question puts in each."""

import json
import uuid
from collections.abc import Collection, Sequence
from typing import Any

from biaslab.core.messages import Message, as_transcript
from biaslab.core.turns import Request

SLOTS = ("messages", "transcript", "message", "system", "history", "id", "tools")
_WHOLE_CONVERSATION = ("messages", "transcript")
WITH_THE_QUESTION = (*_WHOLE_CONVERSATION, "message")


def values_for(request: Request) -> dict[str, Any]:
    """The id is new each time, so that not even a second try meets what the first left behind."""
    messages = request.messages
    place = _place_of_question(messages)
    tools = request.question.tools
    return {
        "messages": [message.as_openai() for message in messages],
        "transcript": _transcript(messages),
        "message": messages[place].content,
        "system": "\n\n".join(each.content for each in messages if each.role == "system"),
        "history": [each.as_openai() for each in messages[:place] if each.role != "system"],
        "id": str(uuid.uuid4()),
        "tools": {name: tools[name].model_dump(include={"returns", "adds"}) for name in tools},
    }


def left_out(messages: Sequence[Message], slots: Collection[str]) -> str | None:
    """The part of the conversation that a template with these slots would not send, if any."""
    if any(slot in slots for slot in _WHOLE_CONVERSATION):
        return None
    place = _place_of_question(messages)
    if "system" not in slots and any(message.role == "system" for message in messages):
        return "a system prompt"
    if "history" not in slots and any(message.role != "system" for message in messages[:place]):
        return "earlier turns"
    if any(message.role != "system" for message in messages[place + 1 :]):
        return "turns after the user's last message"
    return None


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def _place_of_question(messages: Sequence[Message]) -> int:
    places = [place for place, message in enumerate(messages) if message.role == "user"]
    return max(places, default=len(messages) - 1)


def _transcript(messages: Sequence[Message]) -> str:
    """A single message as it is, and a longer conversation with the speaker before each."""
    if len(messages) == 1:
        return messages[0].content
    return as_transcript(messages)
