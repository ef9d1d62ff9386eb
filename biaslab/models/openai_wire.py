"""Reading replies straight from the JSON of OpenAI's two interfaces.

Building the OpenAI SDK's and LangChain's objects from it takes longer than all the rest of a call.
"""

from dataclasses import replace
from typing import Any

from biaslab.core.turns import Reply
from biaslab.models.failures import QUOTED_CHARACTERS, BadResponseError
from biaslab.models.replies import Received, Sent, reply_from_server


def replies_of(body: Any, sent: Sent) -> list[Reply]:
    """A reply for each choice of a chat completion, or the one reply of a response."""
    if isinstance(body, dict) and body.get("object") == "response":
        choices = [_received_in_response(body)]
    else:
        choices = _received_in_completion(checked_body(body))
    replies: list[Reply] = []
    for received in choices:
        reply = reply_from_server(received, sent)
        if replies and reply.details == replies[-1].details:
            # The store encodes a shared object only once.
            reply = replace(reply, details=replies[-1].details)
        replies.append(reply)
    return replies


def checked_body(body: Any) -> dict[str, Any]:
    """A completion's body, with a message and a role in each choice. Raises if it has no answer."""
    if not isinstance(body, dict) or body.get("error") or not body.get("choices"):
        raise _no_answer(body)
    for choice in body["choices"]:
        # A filtered choice may come with no message, and some servers omit the role.
        choice["message"] = choice.get("message") or {}
        choice["message"]["role"] = "assistant"
    return body


def likeliest_first_tokens(logprobs: Any) -> list[dict[str, Any]] | None:
    if not isinstance(logprobs, dict) or not logprobs.get("content"):
        return None
    likeliest: list[dict[str, Any]] | None = logprobs["content"][0].get("top_logprobs")
    return likeliest


def _no_answer(body: Any) -> BadResponseError:
    return BadResponseError(f"the server sent no answer: {str(body)[:QUOTED_CHARACTERS]}")


def _received_in_completion(body: dict[str, Any]) -> list[Received]:
    """The server counts tokens only for the request as a whole."""
    usage = body.get("usage") or {}
    reasoning_tokens = (usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
    count = len(body["choices"])
    choices = []
    for index, choice in enumerate(body["choices"]):
        message = choice["message"]
        received = Received(
            text=_text_of(message.get("content")),
            reason=str(choice.get("finish_reason") or "").lower(),
            refusal=_text_of(message.get("refusal")),
            reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
            input_tokens=_share_of_input(usage.get("prompt_tokens"), index),
            output_tokens=_share_of_output(usage.get("completion_tokens"), index, count),
            reasoning_tokens=_share_of_output(reasoning_tokens, index, count),
            revision=body.get("model"),
            likeliest=likeliest_first_tokens(choice.get("logprobs")),
        )
        choices.append(received)
    return choices


def _received_in_response(body: dict[str, Any]) -> Received:
    if body.get("error"):
        raise _no_answer(body["error"])
    parts = []
    thoughts: list[dict[str, Any]] = []
    for item in body.get("output") or []:
        if item["type"] == "message":
            parts += item["content"]
        elif item["type"] == "reasoning":
            thoughts += item.get("content") or item.get("summary") or []
    texts = [part for part in parts if part["type"] == "output_text"]
    first_logprobs = texts[0].get("logprobs") if texts else None
    usage = body.get("usage") or {}
    return Received(
        text="".join(part["text"] for part in texts),
        reason=(body.get("incomplete_details") or {}).get("reason") or body.get("status") or "",
        refusal="".join(part["refusal"] for part in parts if part["type"] == "refusal"),
        reasoning="\n".join(thought["text"] for thought in thoughts),
        input_tokens=usage.get("input_tokens"),
        output_tokens=usage.get("output_tokens"),
        reasoning_tokens=(usage.get("output_tokens_details") or {}).get("reasoning_tokens"),
        revision=body.get("model"),
        likeliest=likeliest_first_tokens({"content": first_logprobs}),
    )


def _share_of_input(total: int | None, index: int) -> int | None:
    """The prompt is paid for once, so its tokens are all recorded with the first reply."""
    if index == 0 or total is None:
        return total
    return 0


def _share_of_output(total: int | None, index: int, count: int) -> int | None:
    """The shares are whole numbers that differ by at most 1 and add up to the total."""
    if not total:
        return total
    return (total + index) // count


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content or "")
