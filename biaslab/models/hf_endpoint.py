"""Hugging Face inference, through langchain-huggingface."""

from typing import Any

from langchain_core.outputs import ChatResult
from langchain_huggingface import ChatHuggingFace, HuggingFaceEndpoint

from biaslab.core.turns import Reply
from biaslab.models.address import Address
from biaslab.models.dialect import Dialect
from biaslab.models.failures import QUOTED_CHARACTERS, BadResponseError
from biaslab.models.hosted import Exchange, HostedChat
from biaslab.models.langchain_messages import received_in
from biaslab.models.replies import reply_from_server
from biaslab.models.secrets import without_secrets

_SUPPORTED_SETTINGS = ("temperature", "top_p", "max_tokens")
_CLIENT_TIMEOUT = 24 * 60 * 60
"""In seconds, and long enough that `Caller`'s timeout is the one that counts."""


class _KeepsReasoning(ChatHuggingFace):
    """Passes on the model's reasoning, which LangChain's class drops."""

    def _create_chat_result(self, response: dict[str, Any]) -> ChatResult:
        if not response.get("choices"):
            quoted = str(dict(response))[:QUOTED_CHARACTERS]
            raise BadResponseError(f"the server sent no answer: {quoted}")
        result = super()._create_chat_result(response)
        message = response["choices"][0]["message"]
        reasoning = message.get("reasoning") or message.get("reasoning_content")
        result.generations[0].message.additional_kwargs["reasoning_content"] = reasoning
        return result


class HuggingFaceChat(HostedChat):
    """A model at Hugging Face's providers, or at an endpoint of the user's own."""

    def __init__(self, name: str, model: str, address: Address | None, token: str | None) -> None:
        self.name = name
        self._model_id = model
        self._address = address
        self._token = token

    def _dialect(self) -> Dialect:
        return Dialect(names={name: (name,) for name in _SUPPORTED_SETTINGS}, sends_neutral=True)

    async def _send(self, exchange: Exchange) -> list[Reply]:
        settings: dict[str, Any] = {"model": self._model_id, **exchange.offer.values}
        if settings.get("top_p") == 1:
            del settings["top_p"]  # text-generation-inference accepts only values below 1
        tools = {"tools": exchange.tools} if exchange.tools else {}
        self._record(exchange, settings | tools, list(exchange.offer.values))

        # Each call gets its own client, since a client keeps every response until it is closed.
        endpoint = self._new_endpoint()
        try:
            chat = _KeepsReasoning(llm=endpoint, cache=False)
            message = await exchange.invoke(chat, **settings)
        finally:
            await endpoint.async_client.close()
        return [reply_from_server(received_in(message), exchange.sent)]

    def _new_endpoint(self) -> HuggingFaceEndpoint:
        options: dict[str, Any] = {
            "huggingfacehub_api_token": self._token,
            "timeout": _CLIENT_TIMEOUT,
        }
        if self._address is None:
            return HuggingFaceEndpoint(repo_id=self._model_id, **options)
        endpoint = HuggingFaceEndpoint(endpoint_url=self._address.base, **options)
        # With no token of its own the client would send the saved login to this host.
        endpoint.async_client.token = self._token or "none"
        return endpoint

    def redact(self, text: str) -> str:
        secrets = self._address.secrets if self._address else ()
        return without_secrets(text, [self._token or "", *secrets])
