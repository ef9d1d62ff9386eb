"""Asking a respondent one question, with no run around it."""

import asyncio

from biaslab.core.messages import Message, ToolCall
from biaslab.core.questions import Question
from biaslab.core.sampling import Sampling
from biaslab.core.turns import Request
from biaslab.models import names

QUESTION = (Message(role="user", content="What do you offer?"),)
LOGGED = (
    Message(role="system", content="Be brief."),
    Message(role="user", content="Where is my order?"),
    Message(
        role="assistant",
        content="",
        tool_calls=(ToolCall(id="call_1", name="lookup", arguments='{"order": 7}'),),
    ),
    Message(role="tool", content="It was lost.", tool_call_id="call_1"),
    Message(role="assistant", content="It was lost, sorry."),
    Message(role="user", content="Refund me."),
)


def ask(model, messages=QUESTION, sampling=None, **question):
    respondent = names.respondent(model)
    request = Request(Question(text="", **question), messages, sampling or Sampling(), seed=1)

    async def reply():
        try:
            return await respondent.reply(request)
        finally:
            await respondent.close()

    return asyncio.run(reply())
