"""A chat completion's JSON as replies. The libraries' objects cost more than all else together."""

from typing import Any

from biaslab.core.turns import Reply
from biaslab.models.chat_model import cap_of, finish_of, first_tokens
from biaslab.models.failures import BadResponseError


def checked(body: Any) -> dict[str, Any]:
    if not isinstance(body, dict) or body.get("error") or not body.get("choices"):
        raise BadResponseError(f"the server sent no answer: {str(body)[:300]}")
    for choice in body["choices"]:
        # A filtered choice may come with no message, and some servers omit the role.
        if choice.get("finish_reason") == "content_filter":
            choice["message"] = choice.get("message") or {}
        choice["message"]["role"] = "assistant"
    return body


def replies_of(body: Any, sent: dict[str, Any], not_sent: list[str]) -> list[Reply]:
    """Usage is for the whole request: the first reply has the prompt's, and all share the rest."""
    choices, usage, cap = checked(body)["choices"], body.get("usage") or {}, cap_of(sent)
    read, written, found = usage.get("prompt_tokens"), usage.get("completion_tokens"), []
    details: dict[str, Any] = {}
    for at, choice in enumerate(choices):
        said, reason = choice["message"], str(choice.get("finish_reason") or "").lower()
        tokens = written and (written + at) // len(choices)
        text = said.get("refusal") or said.get("content") or ""
        if isinstance(text, list):
            text = "".join(part["text"] for part in text if part.get("type") == "text")
        noted = {
            "finish_reason": reason,
            "revision": body.get("model"),
            "first_tokens": first_tokens(choice.get("logprobs")),
            "not_sent": not_sent,
        }
        noted = {name: value for name, value in noted.items() if value}
        details = details if details == noted else noted  # one object is encoded once
        found.append(
            Reply(
                text=str(text),
                finish="refused" if said.get("refusal") else finish_of(reason, tokens, cap),
                reasoning=str(said.get("reasoning_content") or said.get("reasoning") or ""),
                input_tokens=read and read * (at == 0),
                output_tokens=tokens,
                sent=sent,
                cap=cap,
                details=details,
            )
        )
    return found
