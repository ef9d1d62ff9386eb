"""Between biaslab's messages and LangChain's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from biaslab.core.turns import Request
from biaslab.models.openai_wire import likeliest_first_tokens
from biaslab.models.replies import Received

if TYPE_CHECKING:
    from langchain_core.messages import AIMessage, BaseMessage

_REASON_KEYS = ("finish_reason", "stop_reason", "done_reason", "normalized_finish_reason", "status")


def messages_of(request: Request) -> list[BaseMessage]:
    from langchain_core.messages import convert_to_messages

    return convert_to_messages([message.as_openai() for message in request.messages])


def received_in(message: AIMessage) -> Received:
    metadata = message.response_metadata
    usage: dict[str, Any] = dict(message.usage_metadata or {})
    return Received(
        text=str(message.text),
        reason=_finish_reason(metadata),
        refusal=_refusal_of(message),
        reasoning=_reasoning_of(message),
        input_tokens=usage.get("input_tokens"),
        output_tokens=usage.get("output_tokens"),
        reasoning_tokens=usage.get("output_token_details", {}).get("reasoning"),
        revision=metadata.get("revision") or metadata.get("model_name"),
        likeliest=likeliest_first_tokens(metadata.get("logprobs")),
        calls_a_tool=bool(message.tool_calls or message.invalid_tool_calls),
    )


def _finish_reason(metadata: dict[str, Any]) -> str:
    if metadata.get("incomplete_details"):  # from OpenAI's Responses API
        return str(metadata["incomplete_details"].get("reason") or "incomplete")
    if (metadata.get("prompt_feedback") or {}).get("block_reason"):  # from Gemini
        return "content_filter"
    for key in _REASON_KEYS:
        if metadata.get(key):
            return str(metadata[key]).lower()
    return ""


def _refusal_of(message: AIMessage) -> str:
    """A chat completion has its refusal beside the content, and the Responses API inside it."""
    refusal = message.additional_kwargs.get("refusal") or ""
    for block in message.content:
        if isinstance(block, dict) and block.get("type") == "refusal":
            refusal = block.get("refusal") or refusal
    return str(refusal)


def _reasoning_of(message: AIMessage) -> str:
    blocks = message.content_blocks
    thoughts = [block.get("reasoning", "") for block in blocks if block["type"] == "reasoning"]
    return str(message.additional_kwargs.get("reasoning_content") or "\n".join(thoughts).strip())
