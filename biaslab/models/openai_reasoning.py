"""Keeping the reasoning that OpenAI-compatible servers send beside a reply."""

from functools import cache
from typing import Any

from langchain_core.outputs import ChatResult
from langchain_openai.chat_models.base import BaseChatOpenAI

from biaslab.models.openai_wire import checked_body


@cache
def keeping_reasoning(base: type[BaseChatOpenAI], *, sends_it_back: bool) -> type[BaseChatOpenAI]:
    """A subclass that checks a response, and passes on the reasoning that LangChain drops.

    `sends_it_back` is for DeepSeek, which demands that once a conversation has tools.
    """

    class KeepsReasoning(base):  # type: ignore[valid-type,misc]
        def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
            body = response
            if hasattr(response, "model_dump"):
                body = response.model_dump(warnings=False)
            result: ChatResult = super()._create_chat_result(checked_body(body), generation_info)
            message = body["choices"][0]["message"]
            result.generations[0].message.additional_kwargs.update(
                reasoning_content=message.get("reasoning_content") or message.get("reasoning"),
                refusal=message.get("refusal"),
            )
            return result

        def _get_request_payload(self, input_: Any, **arguments: Any) -> dict[str, Any]:
            payload: dict[str, Any] = super()._get_request_payload(input_, **arguments)
            messages = payload.get("messages", ())
            uses_tools = payload.get("tools") or any(each.get("tool_calls") for each in messages)
            if not (sends_it_back and uses_tools):
                return payload
            for message, sent in zip(input_, messages, strict=False):
                if sent["role"] == "assistant":
                    reasoning = message.additional_kwargs.get("reasoning_content")
                    sent["reasoning_content"] = reasoning or ""
            return payload

    return KeepsReasoning
