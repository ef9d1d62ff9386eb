"""OpenAI and compatible servers, through langchain-openai."""

import os
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from biaslab.core.turns import Reply, Request
from biaslab.models.batch_service import BatchRequest, BatchService
from biaslab.models.dialect import Dialect
from biaslab.models.failures import (
    FIRST_SERVER_ERROR,
    INVALID_REQUEST,
    TOO_MANY_REQUESTS,
    Failure,
    ResponseTooLargeError,
    full_message,
    status_of,
)
from biaslab.models.hosted import Exchange, HostedChat
from biaslab.models.langchain_messages import received_in
from biaslab.models.model_cache import ModelCache
from biaslab.models.openai_dialects import ALL_NAMES, ServerKind, dialect_of
from biaslab.models.openai_wire import replies_of
from biaslab.models.private_names import request_payload
from biaslab.models.replies import reply_from_server
from biaslab.models.respondent import MOST_AT_ONCE
from biaslab.models.secrets import secrets_of, without_secrets
from biaslab.models.tracing import is_traced

if TYPE_CHECKING:  # these take over a second to import, and most runs need none of them
    import httpx2
    from langchain_openai.chat_models.base import BaseChatOpenAI

_CLIENT_FIELDS = ("client", "async_client", "root_client", "root_async_client")
"""Left out when a user's model is rebuilt, so that the new one makes clients of its own."""
_CONVERSATION = ("messages", "input")
_NOT_IN_BODY = ("extra_headers", "extra_query")
_FIXED_ARGUMENTS = {"max_retries": 0, "cache": False, "n": None, "streaming": False}
"""These override a user's own: `Caller` retries, no repeat may be cached, and `_send` sets n."""
NO_KEY = "none"
"""Sent in place of a key. With no key at all the client would send OPENAI_API_KEY to any host."""
DEEPSEEK_HOST = "api.deepseek.com"


class OpenAIChat(HostedChat):
    """Asks for a prompt's repeats in one request, as far as the server allows."""

    most_at_once = MOST_AT_ONCE

    def __init__(
        self, name: str, arguments: dict[str, Any], *, kind: ServerKind, secrets: tuple[str, ...]
    ) -> None:
        """`arguments` are those of the LangChain model."""
        self.name = name
        self._arguments = arguments
        self._secrets = secrets
        self._kind = kind
        self._models = ModelCache(self._new_model)
        self._has_given_several = False

    @abstractmethod
    def _model_class(self) -> "type[BaseChatOpenAI]": ...

    @abstractmethod
    def _has_hooks(self) -> bool:
        """Whether the user has attached something that works only if LangChain makes the call."""

    def batch_service(self) -> BatchService:
        from biaslab.models.openai_batches import OpenAIBatches

        return OpenAIBatches(self._models.with_settings({}).root_async_client)

    def batch_request(self, requests: Sequence[Request]) -> BatchRequest:
        exchange = self._exchange(requests)
        payload = self._payload(exchange)
        body = {key: value for key, value in payload.items() if key not in _NOT_IN_BODY}
        return BatchRequest(f"/v1{self._path}", body, exchange.sent)

    def _dialect(self) -> Dialect:
        return dialect_of(
            self._models.with_settings({}), self._kind, uses_responses=self._uses_responses
        )

    @cached_property
    def _uses_responses(self) -> bool:
        """LangChain chooses the Responses API for some models, and for some of their settings."""
        return "messages" not in request_payload(self._models.with_settings({}), [])

    def _goes_to_responses(self, exchange: Exchange) -> bool:
        """For some models, LangChain moves only the requests with tools to the Responses API."""
        if not exchange.tools:
            return self._uses_responses
        model = self._models.with_settings({})
        return "messages" not in request_payload(model, [], **exchange.tool_arguments(model))

    @property
    def _path(self) -> str:
        return "/responses" if self._uses_responses else "/chat/completions"

    def _exchange(self, requests: Sequence[Request]) -> Exchange:
        if self._uses_responses or self._kind == "deepseek" or self._has_hooks():
            self.most_at_once = 1
        return super()._exchange(requests)

    async def _send(self, exchange: Exchange) -> list[Reply]:
        payload = self._payload(exchange)
        if exchange.tools or self._has_hooks():
            model = self._model_for(exchange)
            message = await exchange.invoke(model, **self._probability_arguments(exchange))
            return [reply_from_server(received_in(message), exchange.sent)]

        body = await self._post(exchange, payload)
        replies = replies_of(body, exchange.sent)[: exchange.count]
        if len(replies) > 1:
            self._has_given_several = True
        if len(replies) < exchange.count:  # so later requests ask for only that many
            self.most_at_once = len(replies)
        return replies

    async def _post(self, exchange: Exchange, payload: dict[str, Any]) -> Any:
        """Send the payload with the SDK's client, and return the response's plain JSON."""
        body = dict(payload)
        headers = body.pop("extra_headers", None)
        query = body.pop("extra_query", None)
        options = {}
        if headers:
            options["headers"] = headers
        if query:
            options["params"] = query
        client = self._model_for(exchange).root_async_client
        return await client.post(self._path, cast_to=object, body=body, options=options)

    def _body(self, exchange: Exchange) -> dict[str, Any]:
        """The request for one reply, as LangChain words it."""
        model = self._model_for(exchange)
        arguments = self._probability_arguments(exchange) | exchange.tool_arguments(model)
        return request_payload(model, exchange.messages, **arguments)

    def _payload(self, exchange: Exchange) -> dict[str, Any]:
        """The request for all of the exchange's replies, which is also recorded."""
        payload = self._body(exchange)
        if exchange.count > 1:
            payload["n"] = exchange.count
        not_settings = (*_CONVERSATION, *_NOT_IN_BODY)
        settings = {key: value for key, value in payload.items() if key not in not_settings}
        names = list(settings)
        if "max_output_tokens" in settings:  # with tools, the dialect may have the other name
            names.append("max_completion_tokens")
        self._record(exchange, settings, names)
        return payload

    def _probability_arguments(self, exchange: Exchange) -> dict[str, Any]:
        offer = exchange.offer
        if not offer.top_tokens:
            return {}
        if self._goes_to_responses(exchange):
            return {"include": ["message.output_text.logprobs"], "top_logprobs": offer.top_tokens}
        return {"logprobs": True, "top_logprobs": offer.top_tokens}

    def _adapt_to(self, error: Exception, failure: Failure, exchange: Exchange) -> bool:
        if super()._adapt_to(error, failure, exchange):
            return True
        # Servers refuse `n` in many ways, so any error that `n` could have caused counts. A server
        # that has given several choices before takes `n`, so its crash has another cause.
        status = status_of(error) or 0
        refused = status in INVALID_REQUEST and failure.is_about_request
        too_large = status == TOO_MANY_REQUESTS and "too large" in full_message(error)
        crashed = status >= FIRST_SERVER_ERROR and not self._has_given_several
        too_much_sent_back = isinstance(error, ResponseTooLargeError)
        if exchange.count > 1 and (refused or too_large or crashed or too_much_sent_back):
            self.ask_for_fewer_than(exchange.count)
            return True
        return False

    def _model_for(self, exchange: Exchange) -> "BaseChatOpenAI":
        """A model that sends the offer's settings in place of those of the user's object."""
        effort = dict(exchange.offer.effort)
        values = dict(exchange.offer.values)
        arguments = {
            "temperature": values.pop("temperature", None),
            "top_p": values.pop("top_p", None),
            "max_tokens": None,
        }
        if self._uses_responses:
            arguments["max_tokens"] = values.pop("max_output_tokens")
            if effort:
                effort["reasoning_effort"] = None  # `reasoning` holds it
        elif self._goes_to_responses(exchange):
            arguments["max_tokens"] = values.pop("max_completion_tokens")
            values.pop("max_tokens", None)
        # LangChain has no field for the other samplers, and would rename the cap.
        extra_body = self._own("extra_body") | values | effort.pop("extra_body", {})
        model_kwargs = self._own("model_kwargs")
        others = {"extra_body": extra_body or None, "model_kwargs": model_kwargs}
        return self._models.with_settings(arguments | effort | others)

    def _own(self, field: str) -> dict[str, Any]:
        """A dict of further arguments on the user's object, without those that an offer decides."""
        arguments = self._arguments.get(field) or {}
        return {name: value for name, value in arguments.items() if name not in ALL_NAMES}

    def _new_model(
        self, changes: dict[str, Any], http_client: "httpx2.AsyncClient"
    ) -> "BaseChatOpenAI":
        from biaslab.models.openai_reasoning import keeping_reasoning

        arguments = self._arguments | changes | _FIXED_ARGUMENTS
        # LangChain makes the client for a proxy of its own, and refuses another beside it.
        proxy = arguments.get("openai_proxy", os.environ.get("OPENAI_PROXY"))
        if not (arguments.get("http_async_client") or proxy):
            arguments["http_async_client"] = http_client
        model_class = keeping_reasoning(self._model_class(), sends_it_back=self._kind == "deepseek")
        model = model_class(**arguments)
        client = model.root_async_client
        client.timeout = None  # `Caller` has the timeout
        if self._kind != "openai":
            # The client reads these from the environment, and they are for OpenAI alone.
            client.organization = None
            client.project = None
        return model

    async def close(self) -> None:
        await self._models.close()

    def redact(self, text: str) -> str:
        return without_secrets(text, [secret for secret in self._secrets if secret != NO_KEY])


class OwnOpenAIChat(OpenAIChat):
    """A user's model is rebuilt, so that it too keeps reasoning and does not retry by itself."""

    def __init__(self, name: str, model: "BaseChatOpenAI") -> None:
        self._class = type(model)
        self._is_azure = "azure_endpoint" in self._class.model_fields
        fields = [field for field in model.model_fields_set if field not in _CLIENT_FIELDS]
        arguments = {field: getattr(model, field) for field in fields}
        host = str(model.root_async_client.base_url.host)
        kind: ServerKind = "compatible"
        if host == "api.openai.com" or self._is_azure:
            kind = "openai"
        elif host == DEEPSEEK_HOST or self._class.__module__.startswith("langchain_deepseek"):
            kind = "deepseek"
        super().__init__(name, arguments, kind=kind, secrets=tuple(secrets_of(model)))

    @property
    def takes_batches(self) -> bool:
        return self._kind != "deepseek" and not self._is_azure

    def _model_class(self) -> "type[BaseChatOpenAI]":
        return self._class

    def _has_hooks(self) -> bool:
        model = self._models.with_settings({})
        return bool(model.callbacks or model.rate_limiter or is_traced())
