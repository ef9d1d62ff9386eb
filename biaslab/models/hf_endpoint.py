"""Hugging Face inference, through langchain-huggingface."""

from typing import Any

from langchain_core.outputs import ChatResult
from langchain_huggingface import ChatHuggingFace, HuggingFaceEndpoint

from biaslab.core.turns import Reply, Request
from biaslab.models.address import Address
from biaslab.models.chat_model import messages_of, refuse_if_manipulated, reply_of, without_secrets
from biaslab.models.failures import BadResponseError
from biaslab.models.respondent import Respondent

_STANDARD = ("temperature", "top_p", "max_tokens")


class _KeepsReasoning(ChatHuggingFace):
    def _create_chat_result(self, response: dict[str, Any]) -> ChatResult:
        if not response.get("choices"):
            raise BadResponseError(f"the server sent no answer: {str(dict(response))[:300]}")
        result = super()._create_chat_result(response)
        said = response["choices"][0]["message"]
        reasoning = said.get("reasoning") or said.get("reasoning_content")
        result.generations[0].message.additional_kwargs["reasoning_content"] = reasoning
        return result


class HuggingFaceChat(Respondent):
    """A model at Hugging Face's providers, or at an endpoint of the user's own."""

    def __init__(self, name: str, model: str, address: Address | None, token: str | None) -> None:
        self.name = name
        self._id = model
        self._address = address
        self._token = token

    async def reply(self, request: Request) -> Reply:
        settings = request.sampling.complete
        sent: dict[str, Any] = {"model": self._id} | {name: settings[name] for name in _STANDARD}
        if sent["top_p"] == 1:
            del sent["top_p"]  # text-generation-inference accepts only values below 1
        not_sent = [name for name in request.sampling.requested if name not in _STANDARD]
        refuse_if_manipulated(self.name, request, not_sent)
        # A client for each call: this one holds on to every response until it is closed.
        place: dict[str, Any] = {"repo_id": self._id}
        if self._address:
            place = {"endpoint_url": self._address.base}
        endpoint = HuggingFaceEndpoint(**place, huggingfacehub_api_token=self._token, timeout=86400)
        if self._address:
            # With no token of its own the client would send the saved login to this host.
            endpoint.async_client.token = self._token or "none"
        try:
            chat = _KeepsReasoning(llm=endpoint, cache=False)
            message = await chat.ainvoke(messages_of(request), **sent)
        finally:
            await endpoint.async_client.close()
        return reply_of(message, sent, not_sent)

    def redact(self, text: str) -> str:
        secrets = self._address.secrets if self._address else ()
        return without_secrets(text, [self._token or "", *secrets])
