"""OpenAI and compatible servers, through langchain-openai."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Self

import openai
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from langchain_openai.chat_models.base import BaseChatOpenAI
from langsmith.utils import tracing_is_enabled

from biaslab.core.hashing import canonical
from biaslab.core.sampling import Sampling
from biaslab.core.turns import Reply, Request
from biaslab.models.address import Address
from biaslab.models.chat_model import (
    messages_of,
    refuse_if_manipulated,
    reply_of,
    secrets_of,
    without_secrets,
)
from biaslab.models.failures import (
    FIRST_SERVER_ERROR,
    INVALID_REQUEST,
    TOO_MANY_REQUESTS,
    ResponseTooLargeError,
    diagnose,
    full_message,
    status_of,
)
from biaslab.models.openai_settings import ServerSettings, settings_not_sent
from biaslab.models.openai_wire import checked_body, replies_of
from biaslab.models.respondent import MOST_AT_ONCE, Respondent
from biaslab.models.response_limit import limit_response

_CLIENT_FIELDS = ("client", "async_client", "root_client", "root_async_client")
"""Left out when a user's model is rebuilt, so that the new one makes clients of its own."""
_NOT_SETTINGS = ("messages", "input", "stream", "extra_headers", "extra_query")
"""The parts of a request that are not recorded among the settings that were sent."""
_FIXED_ARGUMENTS = {"max_retries": 0, "cache": False, "n": None, "streaming": False}
"""These override a user's own: `Caller` retries, no repeat may be cached, and `replies` sets n."""
_NO_KEY = "none"
"""Sent in place of a key. With no key at all the client would send OPENAI_API_KEY to any host."""
_FEWER_CHOICES_FACTOR = 4
"""When a request for several choices fails, their number is divided by this."""


class OpenAIChat(Respondent):
    """Asks for a prompt's repeats in one request, as far as the server allows."""

    most_at_once = MOST_AT_ONCE

    def __init__(
        self,
        name: str,
        model_class: type[BaseChatOpenAI],
        arguments: dict[str, Any],
        *,
        official: bool,
        secrets: tuple[str, ...],
    ) -> None:
        """`official` says whether the server is OpenAI's or Azure's, and not just compatible."""
        self.name = name
        self._model_class = _keeping_reasoning(model_class)
        self._arguments = arguments
        self._secrets = secrets
        self._official = official
        self._settings = ServerSettings(arguments, official=official)
        self._models_by_settings: dict[str, BaseChatOpenAI] = {}
        self._http_client: Any = None
        self._has_given_several = False

    @classmethod
    def from_address(cls, name: str, model: str, address: Address, *, official: bool) -> Self:
        arguments = {
            "model": model,
            "base_url": address.base,
            "api_key": address.key or _NO_KEY,
            "default_query": address.query or None,
            "use_responses_api": None if official else False,  # None lets LangChain choose
        }
        return cls(name, ChatOpenAI, arguments, official=official, secrets=address.secrets)

    @classmethod
    def from_model(cls, name: str, model: BaseChatOpenAI) -> Self:
        """Rebuild a user's model, so that it too keeps reasoning and does not retry by itself."""
        fields = [field for field in model.model_fields_set if field not in _CLIENT_FIELDS]
        arguments = {field: getattr(model, field) for field in fields}
        host = str(model.root_async_client.base_url.host)
        official = host == "api.openai.com" or hasattr(model, "azure_endpoint")
        secrets = tuple(secrets_of(model))
        return cls(name, type(model), arguments, official=official, secrets=secrets)

    async def reply(self, request: Request) -> Reply:
        replies = await self.replies([request])
        return replies[0]

    async def replies(self, requests: Sequence[Request]) -> list[Reply]:
        """If the server refuses something that can be done without, ask again without it."""
        request = requests[0]
        messages = messages_of(request)
        while True:
            model = self._model_for(request.sampling)
            call_arguments = {}
            if request.question.probabilities:
                call_arguments = self._settings.probability_arguments()
            payload = model._get_request_payload(messages, **call_arguments)
            # `_post` skips the step in which the SDK would merge these into the request's body.
            payload |= payload.pop("extra_body", None) or {}
            sent = {key: value for key, value in payload.items() if key not in _NOT_SETTINGS}
            not_sent = settings_not_sent(request.sampling, sent)
            refuse_if_manipulated(self.name, request, not_sent)

            uses_responses_api = "messages" not in payload
            needs_langchain = uses_responses_api or _has_hooks(model)
            if needs_langchain:
                self.most_at_once = 1
            count = min(len(requests), self.most_at_once)
            if count > 1:
                payload["n"] = count

            try:
                if needs_langchain:
                    message = await model.ainvoke(messages, **call_arguments)
                    return [reply_of(message, sent, not_sent)]
                body = await _post(model, payload)
            except (openai.APIStatusError, ResponseTooLargeError) as error:
                if self._adapt_to(error, sent, request.sampling, count):
                    continue
                raise
            return self._read_choices(body, sent, not_sent, count)

    def _read_choices(
        self, body: Any, sent: dict[str, Any], not_sent: list[str], count: int
    ) -> list[Reply]:
        """The replies in a response. If they are too few, later requests ask for only that many."""
        if count > 1:
            sent = sent | {"n": count}
        replies = replies_of(body, sent, sorted(not_sent))[:count]
        if len(replies) > 1:
            self._has_given_several = True
        if len(replies) < count:
            self.most_at_once = len(replies)
        return replies

    def _adapt_to(
        self, error: Exception, sent: dict[str, Any], sampling: Sampling, count: int
    ) -> bool:
        """Leave out a setting, or ask for fewer than `count` choices. False if neither can help."""
        status = status_of(error) or 0
        message = full_message(error)
        refused = status in INVALID_REQUEST and diagnose(error).action == "stop"
        if refused and self._settings.leave_out_refused(message, sent, sampling):
            return True

        # Servers refuse `n` in many ways, so any error that `n` could have caused counts. A server
        # that has given several choices before takes `n`, so its crash has another cause.
        too_large = status == TOO_MANY_REQUESTS and "too large" in message
        crashed = status >= FIRST_SERVER_ERROR and not self._has_given_several
        too_much_sent_back = isinstance(error, ResponseTooLargeError)
        if count > 1 and (refused or too_large or crashed or too_much_sent_back):
            fewer = max(1, count // _FEWER_CHOICES_FACTOR)
            self.most_at_once = min(self.most_at_once, fewer)
            return True
        return False

    def _model_for(self, sampling: Sampling) -> BaseChatOpenAI:
        sampling_arguments = self._settings.sampling_arguments(sampling)
        key = canonical(sampling_arguments)
        if key not in self._models_by_settings:
            self._models_by_settings[key] = self._new_model(sampling_arguments)
        return self._models_by_settings[key]

    def _new_model(self, sampling_arguments: dict[str, Any]) -> BaseChatOpenAI:
        if self._http_client is None:
            # The library's shared client would outlive the event loop that it is tied to.
            hooks = {"response": [limit_response]}
            self._http_client = openai.DefaultAsyncHttpxClient(event_hooks=hooks)
        arguments = self._arguments | sampling_arguments | _FIXED_ARGUMENTS
        if not (arguments.get("http_async_client") or arguments.get("openai_proxy")):
            arguments["http_async_client"] = self._http_client
        model = self._model_class(**arguments)
        client = model.root_async_client
        client.timeout = None  # `Caller` has the timeout
        if not self._official:
            # The client reads these from the environment, and they are for OpenAI alone.
            client.organization = None
            client.project = None
        return model

    async def close(self) -> None:
        if self._http_client is not None:
            await self._http_client.aclose()
        self._http_client = None
        self._models_by_settings = {}

    def redact(self, text: str) -> str:
        return without_secrets(text, [secret for secret in self._secrets if secret != _NO_KEY])


def _has_hooks(model: BaseChatOpenAI) -> bool:
    """Whether the user has attached something that works only if LangChain makes the call."""
    return bool(model.callbacks or model.rate_limiter or tracing_is_enabled())


async def _post(model: BaseChatOpenAI, payload: dict[str, Any]) -> Any:
    """Ask for a chat completion with the model's client, and return the response's plain JSON."""
    body = dict(payload)
    headers = body.pop("extra_headers", None)
    query = body.pop("extra_query", None)
    options = {}
    if headers:
        options["headers"] = headers
    if query:
        options["params"] = query
    client = model.root_async_client
    return await client.post("/chat/completions", cast_to=object, body=body, options=options)


@cache
def _keeping_reasoning(base: type[BaseChatOpenAI]) -> type[BaseChatOpenAI]:
    """A subclass that checks a response, and passes on the reasoning that LangChain drops."""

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

    return KeepsReasoning
