"""The private names of LangChain that biaslab calls, since no public one does their job.

`openai_reasoning.py` and `hf_endpoint.py` also override `_create_chat_result`, and the first
`_get_request_payload`. pyproject.toml keeps each library below its next major version, and
tests/models/test_private_names.py tries each name.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage


def request_payload(model: Any, messages: "list[BaseMessage]", **arguments: Any) -> dict[str, Any]:
    """What a model for OpenAI or Anthropic would give the SDK, with `extra_body` merged in."""
    payload: dict[str, Any] = model._get_request_payload(messages, **arguments)
    extra_body = payload.pop("extra_body", None) or {}
    return payload | extra_body


def models_own_arguments(tool: Any, arguments: dict[str, Any]) -> dict[str, Any]:
    """A tool's arguments without those that LangGraph puts in, such as the state or the store."""
    own: dict[str, Any] = tool._filter_injected_args(arguments)
    return own


def anthropic_client(model: Any) -> Any:
    """The SDK's client, with whichever address and credentials the model has."""
    return model._async_client
