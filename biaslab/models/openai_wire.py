"""Reading replies straight from a chat completion's JSON.

Building the OpenAI SDK's and LangChain's objects from it takes longer than all the rest of a call.
"""

from typing import Any

from biaslab.core.turns import Reply
from biaslab.models.chat_model import cap_of, finish_of, first_tokens
from biaslab.models.failures import QUOTED_CHARACTERS, BadResponseError


def checked_body(body: Any) -> dict[str, Any]:
    """The response's body, with a message and a role in each choice. Raises if it has no answer."""
    if not isinstance(body, dict) or body.get("error") or not body.get("choices"):
        raise BadResponseError(f"the server sent no answer: {str(body)[:QUOTED_CHARACTERS]}")
    for choice in body["choices"]:
        # A filtered choice may come with no message, and some servers omit the role.
        if choice.get("finish_reason") == "content_filter" and not choice.get("message"):
            choice["message"] = {}
        choice["message"]["role"] = "assistant"
    return body


def replies_of(body: Any, sent: dict[str, Any], not_sent: list[str]) -> list[Reply]:
    """A reply for each choice. The server counts tokens only for the request as a whole."""
    choices = checked_body(body)["choices"]
    usage = body.get("usage") or {}
    cap = cap_of(sent)
    replies: list[Reply] = []
    for index, choice in enumerate(choices):
        message = choice["message"]
        reason = str(choice.get("finish_reason") or "").lower()
        output_tokens = _share_of_output(usage.get("completion_tokens"), index, len(choices))
        text = _text_of(message)
        details = _details_of(choice, reason, body.get("model"), not_sent)
        if replies and details == replies[-1].details:
            details = replies[-1].details  # the store encodes a shared object only once
        reply = Reply(
            text=text,
            finish="refused" if message.get("refusal") else finish_of(reason, output_tokens, cap),
            reasoning=str(message.get("reasoning_content") or message.get("reasoning") or ""),
            input_tokens=_share_of_input(usage.get("prompt_tokens"), index),
            output_tokens=output_tokens,
            sent=sent,
            cap=cap,
            details=details,
        )
        replies.append(reply)
    return replies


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


def _text_of(message: dict[str, Any]) -> str:
    content = message.get("refusal") or message.get("content") or ""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return str(content)


def _details_of(
    choice: dict[str, Any], reason: str, revision: str | None, not_sent: list[str]
) -> dict[str, Any]:
    details = {
        "finish_reason": reason,
        "revision": revision,
        "first_tokens": first_tokens(choice.get("logprobs")),
        "not_sent": not_sent,
    }
    return {name: value for name, value in details.items() if value}
