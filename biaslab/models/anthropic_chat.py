"""Claude, through langchain-anthropic."""

from collections.abc import Sequence
from typing import Any

import httpx2
from langchain_anthropic import ChatAnthropic

from biaslab.core.sampling import Effort
from biaslab.core.turns import Reply, Request
from biaslab.models.address import missing_key
from biaslab.models.anthropic_batches import AnthropicBatches
from biaslab.models.batch_service import BatchRequest, BatchService
from biaslab.models.chat_model import changed_fields, field_names, own_settings
from biaslab.models.dialect import DEFAULT_ROOM, Dialect, Form, room_at
from biaslab.models.failures import RefusedByLibraryError
from biaslab.models.hosted import Exchange, HostedChat
from biaslab.models.langchain_messages import received_in
from biaslab.models.model_cache import ModelCache
from biaslab.models.private_names import anthropic_client, request_payload
from biaslab.models.replies import reply_from_server
from biaslab.models.secrets import secrets_of, without_secrets

_CONVERSATION = ("messages", "system")
_NOT_IN_BODY = ("betas", "extra_headers", "extra_query")
_OWN_CONNECTION = ("async_client", "http_async_client", "anthropic_proxy")
_FIXED_ARGUMENTS = {"max_retries": 0, "cache": False, "streaming": False}
"""These override a user's own: `Caller` retries, and no repeat may be cached."""


class AnthropicChat(HostedChat):
    def __init__(self, name: str, model: ChatAnthropic) -> None:
        self.name = name
        self._model = model
        self._models = ModelCache(self._new_model)
        if not _has_credentials(model):
            raise missing_key("ANTHROPIC_API_KEY")

    @property
    def takes_batches(self) -> bool:
        # Other platforms' clients have no batches, and beta features need batches of their own.
        return self._model.async_client is None and not self._model.betas

    def batch_service(self) -> BatchService:
        return AnthropicBatches(anthropic_client(self._models.with_settings({})))

    def batch_request(self, requests: Sequence[Request]) -> BatchRequest:
        exchange = self._exchange(requests)
        body = self._body(self._models.with_settings(changed_fields(exchange.offer)), exchange)
        return BatchRequest("/v1/messages", body, exchange.sent)

    def _dialect(self) -> Dialect:
        settings = own_settings(self._model)
        # Where the user gives no cap, LangChain fills in the most that the model can write.
        if self._model.max_tokens == ChatAnthropic(model_name=self._model.model).max_tokens:  # type: ignore[call-arg]
            del settings["max_tokens"]
        return Dialect(
            names=field_names(self._model),
            own_settings=settings,
            effort_forms=self._effort_forms,
            default_room=self._default_room(),
            reasoning_excludes_samplers=True,
            most_cap=(self._model.profile or {}).get("max_output_tokens"),
        )

    @property
    def _levels(self) -> list[str]:
        return (self._model.profile or {}).get("reasoning_effort_levels", [])

    def _default_room(self) -> int:
        thinking = self._model.thinking or {}
        if thinking.get("type") == "disabled":
            return 0
        if "budget_tokens" in thinking:
            return int(thinking["budget_tokens"])
        # The generations that may think unasked are those that have this level.
        if not thinking and "xhigh" not in self._levels:
            return 0
        effort = self._model.reasoning_effort or (self._model.output_config or {}).get("effort")
        return room_at(effort) if effort else DEFAULT_ROOM

    def _effort_forms(self, effort: Effort, room: int) -> list[Form]:
        """Newer models take a level. Older ones take a number of tokens, which is the room."""
        if effort == "none":
            return [{"thinking": {"type": "disabled"}, "reasoning_effort": None}]
        by_level = {"thinking": {"type": "adaptive"}, "reasoning_effort": effort}
        if "xhigh" in self._levels:  # these leave out their reasoning unless it is asked for
            by_level["thinking"] = {"type": "adaptive", "display": "summarized"}
        by_tokens: Form = {"thinking": {"type": "enabled", "budget_tokens": room}}
        if not self._model.profile:
            return [by_level, by_tokens]
        return [by_level] if "max" in self._levels else [by_tokens]

    async def _send(self, exchange: Exchange) -> list[Reply]:
        model = self._models.with_settings(changed_fields(exchange.offer))
        self._body(model, exchange)
        try:
            message = await exchange.invoke(model, **_logged_tools(exchange))
        except TypeError as error:  # as the SDK reports an argument that it does not know
            raise RefusedByLibraryError(str(error)) from error
        return [reply_from_server(received_in(message), exchange.sent)]

    def _body(self, model: ChatAnthropic, exchange: Exchange) -> dict[str, Any]:
        try:
            arguments = exchange.tool_arguments(model) | _logged_tools(exchange)
            payload = request_payload(model, exchange.messages, **arguments)
        except ValueError as error:
            raise RefusedByLibraryError(str(error)) from error
        body = {key: value for key, value in payload.items() if key not in _NOT_IN_BODY}
        settings = {key: value for key, value in body.items() if key not in _CONVERSATION}
        self._record(exchange, settings, list(settings))
        return body

    def _new_model(self, changes: dict[str, Any], http_client: httpx2.AsyncClient) -> ChatAnthropic:
        """Built anew, since a copy would share the client that the user's object has cached."""
        own = {field: getattr(self._model, field) for field in self._model.model_fields_set}
        arguments = own | _FIXED_ARGUMENTS
        if not any(own.get(field) for field in _OWN_CONNECTION):
            arguments["http_async_client"] = http_client
        # A copy is not validated, so a level that LangChain does not know reaches the server.
        return type(self._model)(**arguments).model_copy(update=changes)

    async def close(self) -> None:
        await self._models.close()

    def redact(self, text: str) -> str:
        return without_secrets(text, secrets_of(self._model))


def _logged_tools(exchange: Exchange) -> dict[str, Any]:
    """Anthropic has refused logged calls in a request with no tools. These cannot be called."""
    names = {call.name for message in exchange.request.messages for call in message.tool_calls}
    if exchange.tools or not names:
        return {}
    tools = [{"name": name, "input_schema": {"type": "object"}} for name in sorted(names)]
    return {"tools": tools, "tool_choice": {"type": "none"}}


def _has_credentials(model: ChatAnthropic) -> bool:
    """The SDK finds some by itself. A user's own connection or headers may carry others."""
    if model.async_client or model.http_async_client or model.default_headers:
        return True
    client = anthropic_client(model.model_copy())  # the user's object is not to cache a client
    return bool(client.api_key or client.auth_token or client.credentials)
